import { loaderCodes } from "@cfg/plugin-sdk/internal";

/** The diagnostics of the compiler. */
export const compilerCodes = {
  ...loaderCodes,

  syntax: "The text is not valid in the language; correct it at the caret.",
  "stray-expression":
    'Text such as `10-1`, `"a" "b"` or `f(x)["k"]` is two statements, the second without effect; write what the help shows.',
  "unreadable-file": "A file of the model is missing, cannot be read or is not UTF-8; the message gives the cause.",
  "invalid-project": "`project.yml` is malformed, or a precedence rule in it is; correct the line that is shown.",
  "unknown-project-key": "`project.yml` has a key that neither cfg nor Inmanta knows; correct or remove it.",
  "unmet-requirement": "A module under `requires` in `project.yml` is missing or has another version; install it.",
  "unknown-module": "An import names a module or a submodule that is not there; install it or correct the name.",
  limit: "The input goes past a limit; if it is meant to, raise the limit with `--limit NAME=VALUE`.",

  "unknown-namespace": "A qualified name starts with a namespace that the file does not import; add the import.",
  "unknown-type": "No entity or typedef has this name; correct it or import its namespace.",
  "unknown-plugin": "No plugin has this name; correct it, or export the plugin from the namespace's plugin file.",
  "unknown-implementation": "No implementation has this name; correct it or import its namespace.",
  "unknown-attribute": "The entity has no attribute or relation of this name; correct it or declare it.",
  "unknown-variable": "No variable of this name is in scope; correct it or assign it.",
  "duplicate-name": "One name is declared, imported or passed twice; remove or rename one of the two.",
  "shadowed-variable": "A variable of a block hides an outer one, which keeps its value; rename one of the two.",
  "invalid-definition": "An entity, relation, typedef, index or `implement` breaks a rule that the message states.",
  "invalid-constructor": "A constructor lacks a key field, or makes an entity that does not fit where it stands.",
  "invalid-plugin": "A plugin's or a resource's declaration does not fit the model; correct the declaration.",
  "dataclass-mismatch": "A dataclass and its entity do not pair; paste one of the corrections that are printed.",
  "dataclass-missing": "An entity extends `std::Dataclass` but has no dataclass; paste the one that is printed.",

  "wrong-type": "A value does not have the type that its place requires; nothing is converted implicitly.",
  "invalid-value": "An operator, cast or format cannot be applied to this value, as in a division by zero.",
  "missing-key": "A dict has no such key; test for it with `in` or `is defined`.",
  "double-assignment": "A variable or attribute is given two different values; remove one assignment.",
  "index-clash": "A constructor's key belongs to an instance of another entity, or to two instances.",
  "lookup-failed": "A lookup matches no index, or no instance with its key is ever constructed.",
  "relation-bounds": "A relation has more or fewer members than its multiplicity allows.",
  "empty-relation": "An optional relation is read although it is empty; guard the read with `is defined`.",
  "late-addition":
    "A relation gains a member that depends on the relation being complete; add it to another relation instead.",
  "ambiguous-order":
    "The result depends on which of two relations is completed first; add the precedence rule that the help gives.",
  "unset-attribute": "An instance's attribute or required relation never gets a value; set it or give it a default.",
  "no-implementation": "No implementation applies to an instance; add `implement E using std::none`.",
  "dependency-cycle": "Statements wait for each other, so none can run; break the cycle that is shown.",
  "wrong-arguments": "A call's arguments do not match the plugin's parameters; the help shows its signature.",
  "wrong-result": "A plugin returned a value that does not fit its declared type; correct the plugin.",
  "plugin-error": "A plugin refused its input with a `PluginException`; its message says why.",
  "plugin-crash": "A plugin or a finalizer threw an error that it did not mean to; the notes show its frames.",
  "plugin-warning": "A plugin reports something about its input; its message says what.",
  deprecated: "The plugin is deprecated; call the replacement that the message names.",

  "invalid-resource": "A resource cannot be exported, for example because its id is malformed or is not unique.",
  "resource-left-out":
    "A resource's definition is in Python, or no loaded plugin file exports it, so the export does not use it.",
  "resource-cycle": "Resources require each other in a cycle; remove one of the `requires` that are shown.",
} as const;

/** The code of a diagnostic of the compiler. */
export type CompilerCode = keyof typeof compilerCodes;
