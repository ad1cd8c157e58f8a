import { scalarToPlain, type PlainValue, type YamlNode } from "../yaml/index.js";
import { resolvedEntries } from "../yaml/resolve.js";

/** For each object and array of a draft, the node that it was made from. */
export type Sources = ReadonlyMap<unknown, YamlNode>;

/** A tree as plain data that may be changed freely, and what is needed to write the changes back. */
export interface Draft {
  readonly value: PlainValue;
  readonly sources: Sources;
}

/** Like `toPlain`, but remembers where each object and array came from. */
export function draftOf(root: YamlNode): Draft {
  const sources = new Map<unknown, YamlNode>();

  function convert(node: YamlNode, parentInFlow: boolean): PlainValue {
    if (node.kind === "scalar") return scalarToPlain(node, parentInFlow);

    const inFlow = parentInFlow || node.flow;
    const value =
      node.kind === "list"
        ? node.items.map((item) => convert(item, inFlow))
        : Object.fromEntries(
            resolvedEntries(node, node === root).map(({ key, value }) => [key, convert(value, inFlow)]),
          );
    sources.set(value, node);
    return value;
  }

  return { value: convert(root, false), sources };
}

/** Whether a value is an object literal, of any realm, and not an array, a `Map`, a `Date` or a class's instance. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Freezes a value and all that it holds. */
export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null) for (const part of Object.values(value)) deepFreeze(part);
  return Object.freeze(value);
}
