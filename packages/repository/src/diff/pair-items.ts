import { diffArrays } from "diff";
import { stepOfMatch } from "@cfg/kustomize/internal";
import { fingerprint, type Value } from "./values.js";

/** An item of a list on both sides, or on one, and the step of a path that leads to it. */
interface ItemPair {
  readonly step: string;
  readonly before: Value | undefined;
  readonly after: Value | undefined;
}

/** The pairs of two lists, and the keys of the items that both have, if their order changed. */
export interface PairedItems {
  readonly pairs: readonly ItemPair[];
  readonly order?: { readonly before: string[]; readonly after: string[] };
}

/** Where the schema names no key, as in custom resources, these usually tell the items apart. */
const USUAL_KEYS = ["name", "key", "id", "host", "path", "type", "port"];

/** Beyond this, aligning two lists takes long and tells little. */
const MOST_EDITS = 1000;

/** Pairs the items of a list by their keys, or else by aligning the items that stayed the same. */
export function pairItems(
  before: readonly Value[],
  after: readonly Value[],
  mergeKeys: readonly string[],
): PairedItems {
  for (const key of [...mergeKeys, ...USUAL_KEYS]) {
    const [old, present] = [itemsByKey(before, key), itemsByKey(after, key)];
    if (old !== undefined && present !== undefined) return pairByKey(old, present, key);
  }
  return { pairs: align(before, after) };
}

/** The items by the text of a field, if each has its own, and a path may show it. */
function itemsByKey(items: readonly Value[], key: string): Map<string, Value> | undefined {
  const byKey = new Map<string, Value>();
  for (const item of items) {
    const field = item.kind === "map" ? item.fields.get(key) : undefined;
    if (field?.kind !== "leaf" || field.isSecret || typeof field.plain === "object") return undefined;
    byKey.set(String(field.plain), item);
  }
  return byKey.size === items.length ? byKey : undefined;
}

function pairByKey(old: ReadonlyMap<string, Value>, present: ReadonlyMap<string, Value>, key: string): PairedItems {
  const removed = Array.from(old.keys(), (name, index) => ({ name, index })).filter(({ name }) => !present.has(name));
  const kept = Array.from(present.keys(), (name, index) => ({ name, index }));
  const pairs = [...removed, ...kept].map(({ name, index }) => ({
    step: stepOfMatch(key, name) ?? String(index),
    before: old.get(name),
    after: present.get(name),
  }));

  const before = Array.from(old.keys()).filter((name) => present.has(name));
  const after = Array.from(present.keys()).filter((name) => old.has(name));
  return before.every((name, index) => name === after[index]) ? { pairs } : { pairs, order: { before, after } };
}

/** Between the items that stayed, the others are paired by position. */
function align(before: readonly Value[], after: readonly Value[]): ItemPair[] {
  const runs = diffArrays(before.map(fingerprint), after.map(fingerprint), { maxEditLength: MOST_EDITS }) ?? [];
  const pairs: ItemPair[] = [];
  let [oldStart, newStart, oldEnd, newEnd] = [0, 0, 0, 0];

  function pairByPosition(oldCount: number, newCount: number): void {
    for (let at = 0; at < Math.max(oldCount, newCount); at++) {
      pairs.push({
        step: String(at < newCount ? newStart + at : oldStart + at),
        before: at < oldCount ? before[oldStart + at] : undefined,
        after: at < newCount ? after[newStart + at] : undefined,
      });
    }
  }

  for (const { added, removed, count } of runs) {
    const stayed = !added && !removed;
    if (stayed) pairByPosition(oldEnd - oldStart, newEnd - newStart);
    if (!added) oldEnd += count;
    if (!removed) newEnd += count;
    if (stayed) [oldStart, newStart] = [oldEnd, newEnd];
  }
  pairByPosition(before.length - oldStart, after.length - newStart);
  return pairs;
}
