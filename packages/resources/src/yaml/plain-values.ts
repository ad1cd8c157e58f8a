import { isYamlNode, ListNode, MapEntry, MapNode, newScalar, NO_ORIGIN } from "./node.js";
import type { Origin, ScalarNode, YamlNode } from "./node.js";
import { newString } from "./edit.js";
import { DEFAULT_YAML_LIMITS } from "./limits.js";
import { jsonFloat } from "./numbers.js";
import { errorAt, type Warn } from "./report.js";
import { resolvedEntries, resolveText, resolveType, type ResolveOptions } from "./resolve.js";
import { typeOfPlain } from "./scalar-types.js";

/** A resolved scalar. An integer that a number cannot hold is a bigint. */
export type PlainScalar = string | number | bigint | boolean | null;

/** A resolved value. */
export type PlainValue = PlainScalar | PlainValue[] | { [key: string]: PlainValue };

/** The resolved value as plain JavaScript. `__proto__` is an own key like any other. */
export function toPlain(node: YamlNode, options: ResolveOptions = {}): PlainValue {
  return plainOf(node, false, true, options.warn);
}

function plainOf(node: YamlNode, inFlow: boolean, isTop: boolean, warn: Warn | undefined): PlainValue {
  if (node.kind === "scalar") return scalarToPlain(node, inFlow, warn);
  const flow = inFlow || node.flow;
  if (node.kind === "list") return node.items.map((item) => plainOf(item, flow, false, warn));
  let record: Record<string, PlainValue> = {};
  for (const { key, value } of resolvedEntries(node, isTop)) {
    const plain = plainOf(value, flow, false, warn);
    if (key === "__proto__") record = { ...record, [key]: plain };
    else record[key] = plain;
  }
  return record;
}

/** The resolved value of a scalar. `inFlow` says whether it lies anywhere inside `[…]` or `{…}`. */
export function scalarToPlain(node: ScalarNode, inFlow: boolean, warn?: Warn): PlainScalar {
  const type = resolveType(node, inFlow);
  const text = resolveText(node, type, inFlow, warn);
  if (type === "string") return text;
  if (type === "null") return null;
  if (type === "boolean") return text === "true";
  return type === "integer" && !Number.isSafeInteger(Number(text)) ? BigInt(text) : Number(text);
}

/**
 * Nodes for plain JavaScript, all with one origin. A `Map` is a map, `toJSON` is called, nodes are copied, and
 * properties that are `undefined` are left out.
 */
export function fromPlain(value: unknown, origin: Origin = NO_ORIGIN): YamlNode {
  return nodeOf(value, origin, 0);
}

function nodeOf(value: unknown, origin: Origin, depth: number): YamlNode {
  if (typeof value === "string") return newString(value, origin);
  if (value === null || value === undefined) return newScalar("null", "null", origin);
  if (typeof value === "boolean") return newScalar(String(value), "boolean", origin);
  if (typeof value === "bigint" || (typeof value === "number" && Number.isFinite(value))) {
    const text = typeof value === "bigint" ? String(value) : jsonFloat(value);
    return newScalar(text, typeOfPlain(text), origin);
  }
  if (typeof value !== "object") {
    const what = typeof value === "number" ? String(value) : `a ${typeof value}`;
    throw errorAt("invalid-scalar", `a resource cannot hold ${what}`, origin);
  }
  if (isYamlNode(value)) return value.clone();
  if (depth > DEFAULT_YAML_LIMITS["yaml-depth"]) {
    throw errorAt("yaml-limit", "this value contains itself, or nests deeper than any resource", origin);
  }
  const { file, offset } = origin;
  const nested = (part: unknown): YamlNode => nodeOf(part, origin, depth + 1);
  if (Array.isArray(value)) return new ListNode(Array.from(value, nested), false, file, offset);
  if ("toJSON" in value && typeof value.toJSON === "function") return nested((value.toJSON as () => unknown)());
  const entries: MapEntry[] = [];
  const add = (part: unknown, key: unknown): void => {
    if (part !== undefined) entries.push(new MapEntry(String(key), nested(part), file, offset));
  };
  if (value instanceof Map) value.forEach(add);
  else for (const key of Object.keys(value)) add((value as Record<string, unknown>)[key], key);
  return new MapNode(entries, false, file, offset);
}
