import type { YamlNode } from "@cfg/resources";
import type { Field } from "./field.js";

/** Matches the items that exist after an edit with those that existed before it. */
export class Pairing<Old> {
  /** For each current item, the old item that it continues. */
  readonly partners: (Old | undefined)[];
  readonly unpaired: Set<Old>;

  constructor(
    old: Iterable<Old>,
    private readonly present: readonly YamlNode[],
    private readonly nodeOf: (old: Old) => YamlNode,
  ) {
    this.partners = present.map(() => undefined);
    this.unpaired = new Set(old);
  }

  /** Pairs, in order, those that are left and have equal keys. */
  by(keyOf: (node: YamlNode) => unknown, accepts?: (old: YamlNode, present: YamlNode) => boolean): this {
    return this.byKeys(
      (old) => keyOf(this.nodeOf(old)),
      (index) => keyOf(this.present[index]!),
      accepts,
    );
  }

  byKeys(
    keyOfOld: (old: Old) => unknown,
    keyAt: (index: number) => unknown,
    accepts?: (old: YamlNode, present: YamlNode) => boolean,
  ): this {
    if (this.unpaired.size === 0 || !this.partners.includes(undefined)) return this;
    const waiting = new Map<unknown, Old[]>();
    for (const old of Array.from(this.unpaired).reverse()) {
      const key = keyOfOld(old);
      if (key !== undefined) (waiting.get(key) ?? waiting.set(key, []).get(key)!).push(old);
    }
    this.present.forEach((node, index) => {
      const stack = this.partners[index] === undefined ? waiting.get(keyAt(index)) : undefined;
      const old = stack?.at(-1);
      if (old === undefined || accepts?.(this.nodeOf(old), node) === false) return;
      this.partners[index] = stack!.pop();
      this.unpaired.delete(old);
    });
    return this;
  }
}

/** The text under an item's key. */
export function keyText(item: YamlNode | undefined, key: string | undefined): string | undefined {
  return key !== undefined && item?.kind === "map" ? item.getText(key) : undefined;
}

/** Every scalar in a node with its path, as a text. */
export function leavesOf(node: YamlNode, path = ""): string[] {
  if (node.kind === "scalar") return [`${path}=${node.text}`];
  if (node.kind === "list") return node.items.flatMap((item) => leavesOf(item, `${path}[]`));
  return node.entries.flatMap(({ key, value }) => leavesOf(value, `${path}.${key}`));
}

/** Which field each item of a list continues. An item is known by its keys or its content, and last by its position. */
export function pairItems(old: readonly Field[], items: readonly YamlNode[], keys: readonly string[]): Pairing<Field> {
  const firstKey = (item: YamlNode): string | undefined => keyText(item, keys[0]);
  const pairing = new Pairing(old, items, (field) => field.node!)
    .by((item) => item)
    // A patch may put an item with the same key before it.
    .by((item) => firstKey(item) && placeOf(item) && `${placeOf(item)!} ${firstKey(item)!}`)
    .by((item) => firstKey(item) && keys.map((key) => keyText(item, key)).join("\n"))
    .by(firstKey)
    .by((item) => leavesOf(item).sort().join("\n"))
    // A JSON patch works on a copy, in which an item whose key it changes still has its place in the file.
    .by(placeOf);

  // What has no key continues the item that stood behind the same neighbour.
  const oldNeighbours = neighbours(old.map((field) => (pairing.unpaired.has(field) ? undefined : field)));
  const neighbourOf = new Map(old.map((field, index) => [field, oldNeighbours[index]]));
  const newNeighbours = neighbours(pairing.partners);
  return pairing.byKeys(
    (field) => (firstKey(field.node!) === undefined ? neighbourOf.get(field) : undefined),
    (index) => newNeighbours[index],
  );
}

function placeOf(item: YamlNode): string | undefined {
  return item.kind === "map" && item.file ? `${String(item.offset)} ${item.file.path}` : undefined;
}

/** For each position, the nearest paired item up to it. */
function neighbours(paired: readonly (Field | undefined)[]): (Field | "start")[] {
  let last: Field | "start" = "start";
  return paired.map((field) => (last = field ?? last));
}
