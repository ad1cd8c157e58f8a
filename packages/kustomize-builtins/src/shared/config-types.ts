import { list, optional } from "@cfg/plugin-sdk";
import { looseString, struct } from "@cfg/plugin-sdk/advanced";

/** What every builtin declares: kustomize reads their keys in any case, and passes over unknown ones. */
export const BUILTIN = { apiVersion: "builtin", unknownKeys: "warn", lenient: true } as const;

const TYPE_KEYS = { group: "string", version: "string", kind: "string" } as const;
const ID_KEYS = { ...TYPE_KEYS, name: "string", namespace: "string" } as const;

/** A field in the resources of some type. */
export const fieldSpecType = struct({ ...TYPE_KEYS, path: looseString, create: "bool" });
export const fieldSpecsKey = optional(list(fieldSpecType));
export const FIELD_SPECS_DOC = "The fields to edit. There is no default.";

/** The `target` of a patch. */
export const selectorType = struct({ ...ID_KEYS, labelSelector: "string", annotationSelector: "string" });

/** The `options` of a patch. */
export const patchOptionsType = struct({ allowNameChange: "bool", allowKindChange: "bool" });

/** The `options` of a ConfigMap or Secret generator. */
export const generatorOptionsType = struct({
  labels: "dict[string]",
  annotations: "dict[string]",
  disableNameSuffixHash: "bool",
  immutable: "bool",
});

const FIELD_OPTION_KEYS = { delimiter: "string", index: "int", encoding: "string", create: "bool" } as const;
const SOURCE_KEYS = { ...ID_KEYS, fieldPath: "string" } as const;
const TARGET_KEYS = { select: selectorType, reject: list(selectorType), fieldPaths: "string[]" } as const;

const REPLACEMENT_KEYS = {
  source: struct({ ...SOURCE_KEYS, options: struct(FIELD_OPTION_KEYS) }),
  sourceValue: "string",
  targets: list(struct({ ...TARGET_KEYS, options: struct(FIELD_OPTION_KEYS) })),
} as const;

const looseOptionsType = struct({ ...FIELD_OPTION_KEYS, delimiter: looseString });

/** A replacement in a file of its own. Only there does kustomize take a number as `sourceValue` or `delimiter`. */
export const replacementType = struct({
  source: struct({ ...SOURCE_KEYS, options: looseOptionsType }),
  sourceValue: looseString,
  targets: list(struct({ ...TARGET_KEYS, options: looseOptionsType })),
});

/** An entry of `replacements`: one replacement, or the path of a file of them. */
export const replacementEntryType = struct({ path: "string", ...REPLACEMENT_KEYS });
