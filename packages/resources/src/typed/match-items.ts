import { toPlain, type YamlNode } from "../yaml/index.js";
import { isPlainObject, type Sources } from "./draft.js";

/** How many of the old items that are left are compared with a changed item. It keeps long lists linear. */
const CANDIDATES = 16;

/**
 * For each item of a changed list, the old node that it continues, if any. No node is given twice. An item is known by
 * being the draft's own object; a copy, as `map` and `...` make, by its content, its `name`, or most of its fields.
 */
export function matchItems(
  old: readonly YamlNode[],
  items: readonly unknown[],
  sources: Sources,
): (YamlNode | undefined)[] {
  const unused = new Set(old);
  const matches = items.map((item) => {
    const source = sources.get(item);
    return source !== undefined && unused.delete(source) ? source : undefined;
  });
  if (unused.size === 0) return matches;

  const values = new Map(Array.from(unused, (node) => [node, toPlain(node)]));
  for (const finder of [byKey(contentKey), byKey(nameOf), byResemblance]) {
    const find = finder(values);
    items.forEach((item, index) => {
      if (matches[index] !== undefined || sources.has(item)) return;
      const node = find(item);
      matches[index] = node;
      if (node !== undefined) values.delete(node);
    });
  }
  return matches;
}

/** Given the old nodes that are left and their values, a function that finds the one for an item. */
type Finder = (left: ReadonlyMap<YamlNode, unknown>) => (item: unknown) => YamlNode | undefined;

function byKey(keyOf: (value: unknown) => unknown): Finder {
  return (left) => {
    const queues = new Map<unknown, YamlNode[]>();
    for (const [node, value] of Array.from(left).reverse()) {
      const key = keyOf(value);
      if (key !== undefined && queues.get(key)?.push(node) === undefined) queues.set(key, [node]);
    }
    return (item) => queues.get(keyOf(item))?.pop();
  };
}

const byResemblance: Finder = (left) => (item) => {
  let compared = 0;
  for (const [node, value] of left) {
    if (resembles(value, item)) return node;
    if (++compared === CANDIDATES) break;
  }
  return undefined;
};

/** Whether at least half of an old object's fields are the same in an item. */
function resembles(old: unknown, item: unknown): boolean {
  if (!isPlainObject(old) || !isPlainObject(item)) return false;
  const keys = Object.keys(old);
  const same = keys.filter((key) => Object.hasOwn(item, key) && contentKey(old[key]) === contentKey(item[key]));
  return same.length > 0 && same.length * 2 >= keys.length;
}

function nameOf(value: unknown): unknown {
  return isPlainObject(value) ? value["name"] : undefined;
}

function contentKey(value: unknown): string | undefined {
  try {
    return JSON.stringify(value, (_key, part: unknown) => (typeof part === "bigint" ? { bigint: String(part) } : part));
  } catch {
    // A value that contains itself matches nothing, and is refused when it is written.
    return undefined;
  }
}
