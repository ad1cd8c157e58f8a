import { isRecord } from "@cfg/core-types/internal";
import { builtinType } from "./builtin.js";
import type { FieldType } from "./schema.js";

/** A JSON object, as yet unchecked. */
export type JsonObject = Readonly<Record<string, unknown>>;

/** A value, if it is a JSON object. */
export function asObject(value: unknown): JsonObject | undefined {
  return isRecord(value) ? value : undefined;
}

function member(object: unknown, key: string): unknown {
  const checked = asObject(object);
  return checked !== undefined && Object.hasOwn(checked, key) ? checked[key] : undefined;
}

/** The definitions that `$ref` can name. */
export interface Definitions {
  readonly own: JsonObject;
  readonly includeBuiltins: boolean;
}

/** The type that a JSON schema describes. Its parts are looked at only when a merge reaches them. */
export function typeOfSchema(value: unknown, definitions: Definitions): FieldType | undefined {
  let schema = asObject(value);
  const followed = new Set<string>();
  while (typeof schema?.$ref === "string" && schema.$ref !== "") {
    const name = schema.$ref.replace("#/definitions/", "").replaceAll("~1", "/").replaceAll("~0", "~");
    if (followed.has(name)) return undefined;
    followed.add(name);
    schema = asObject(member(definitions.own, name));
    if (schema === undefined && definitions.includeBuiltins) return builtinType(name.split(".").slice(-3).join("."));
  }
  if (schema === undefined) return undefined;
  const { properties, additionalProperties, type, items } = schema;
  return {
    field: (name) => typeOfSchema(member(properties, name) ?? additionalProperties, definitions),
    items: () => (type === "array" ? typeOfSchema(items, definitions) : undefined),
    mergeKeys: mergeKeysOf(schema),
  };
}

function mergeKeysOf(schema: JsonObject): string[] | undefined {
  const strategy = schema["x-kubernetes-patch-strategy"];
  if (typeof strategy !== "string" || !strategy.split(",").includes("merge")) return undefined;
  const keys = schema["x-kubernetes-list-map-keys"] ?? schema["x-kubernetes-patch-merge-key"];
  return [keys].flat().filter((key) => typeof key === "string");
}

/** The type that a field's line comment gives it. Any JSON object with a key counts, even one that is another tool's. */
export function typeOfComment(comment: string): FieldType | undefined {
  try {
    const schema = asObject(JSON.parse(comment));
    if (schema === undefined || Object.keys(schema).length === 0) return undefined;
    const definitions = { own: {}, includeBuiltins: true };
    return typeOfSchema(schema, definitions) ?? typeOfSchema({}, definitions);
  } catch {
    return undefined;
  }
}
