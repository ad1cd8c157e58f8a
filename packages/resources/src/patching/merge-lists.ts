import { describeNode, isEmpty, isNull, type ListNode, type ScalarNode, type YamlNode } from "../yaml/index.js";
import { errorAt, type Warn } from "../yaml/report.js";
import { directiveWord } from "./directives.js";
import { KeyedItems, keyText, type ItemId } from "./keyed-items.js";
import { ListLosses } from "./list-losses.js";

/** Merges an item of the patch into one of the target; either may be missing. Nothing means that it is deleted. */
export type MergeItem = (target: YamlNode | undefined, patch: YamlNode | undefined) => YamlNode | undefined;

/** The union of two lists of scalars: the patch's, then the target's, without repeats. */
export function uniteScalars(target: ListNode, patch: ListNode | undefined): YamlNode[] {
  const byText = new Map<string, ScalarNode>();
  const added = patch?.items ?? [];
  for (const [position, item] of [...added, ...target.items].entries()) {
    if (isEmpty(item) || directiveWord(item) !== undefined) continue;
    if (item.kind !== "scalar") {
      throw errorAt("merge-conflict", `this list merges as a set of scalars, but holds ${describeNode(item)}`, item);
    }
    // Of `1` and `"1"`, the target's last wins, or else the patch's first.
    if (position >= added.length || !byText.has(item.text)) byText.set(item.text, item);
  }
  return [...byText.values()];
}

/**
 * The items of a list that merges by keys: those of the patch, then the target's others. When the patch adds the whole
 * list, `target` and `patch` are the same node.
 */
export function mergeKeyedItems(
  target: ListNode,
  patch: ListNode | undefined,
  keys: readonly string[],
  mergeItem: MergeItem,
  warn: Warn | undefined,
): YamlNode[] {
  const others = patch === undefined || keys.length === 1 ? regularItems(target, keys[0]!) : undefined;
  const patchItems = others && patch && regularItems(patch, keys[0]!);
  if (others === undefined || (patch !== undefined && patchItems === undefined)) {
    return mergeIrregularItems(target, patch, keys, mergeItem, warn);
  }
  const merged: YamlNode[] = [];
  patchItems?.forEach((item, id) => {
    merged.push(mergeItem(others.get(id), item)!);
    others.delete(id);
  });
  others.forEach((item) => merged.push(mergeItem(item, undefined)!));
  return merged;
}

/** A list's items by their key, if each has its own and none has a directive. */
function regularItems({ items }: ListNode, key: string): Map<string, YamlNode> | undefined {
  const byKey = new Map<string, YamlNode>();
  for (const item of items) {
    const id = item.kind === "map" ? item.getText(key) : undefined;
    if (!id || directiveWord(item) !== undefined) return undefined;
    byKey.set(id, item);
  }
  return byKey.size === items.length ? byKey : undefined;
}

/** The same for any two lists, in kustomize's order and with its losses, which are reported. */
export function mergeIrregularItems(
  target: ListNode,
  patch: ListNode | undefined,
  allKeys: readonly string[],
  mergeItem: MergeItem,
  warn: Warn | undefined,
): YamlNode[] {
  const { keys, ids } = listIds([...(patch?.items ?? []), ...target.items], allKeys);
  const targetItems = new KeyedItems(keys, target.items);
  const patchItems = patch === target ? targetItems : new KeyedItems(keys, patch?.items ?? []);
  const result = new KeyedItems(keys, []);
  const losses = warn && new ListLosses(target, patch, keys);

  let dropsEmptyItems = false;
  for (const id of ids) {
    const [targetItem, patchItem] = [targetItems.find(id), patchItems.find(id)];
    const merged = targetItem === undefined && patchItem === undefined ? undefined : mergeItem(targetItem, patchItem);
    if (merged === undefined || isEmpty(merged)) {
      const removed = targetItems.remove(id);
      dropsEmptyItems = true;
      if (patchItem !== undefined) losses?.noteDeletion(patchItem, removed);
    } else {
      result.put(id, merged);
      if (patchItem !== undefined) losses?.noteMerge(patchItem, merged);
    }
  }
  for (const item of targetItems.toArray()) {
    if (!(dropsEmptyItems && isEmpty(item)) && !isNull(item)) addRemainingItem(result, item, keys);
  }

  const items = result.toArray();
  if (warn !== undefined) losses?.report(items, warn);
  // An item can end up in several places, and each must be a node of its own.
  return new Set(items).size === items.length ? items : items.map((item) => item.clone());
}

/** The distinct ids of the items, over those keys that some item states. */
function listIds(items: readonly YamlNode[], allKeys: readonly string[]): { keys: readonly string[]; ids: ItemId[] } {
  const partOf = (item: YamlNode, key: string): string =>
    item.kind === "map" && !isNull(item.get(key)) ? (keyText(item, key) ?? "") : "";
  const stated =
    allKeys.length === 1 ? allKeys : allKeys.filter((key) => items.some((item) => partOf(item, key) !== ""));
  const keys = stated.length > 0 ? stated : allKeys;

  const distinct = new Map<string, ItemId>();
  for (const item of items) {
    const id = keys.map((key) => partOf(item, key));
    distinct.set(id.join("\0"), id);
  }
  const ids = [...distinct.values()];
  return { keys, ids: keys.length === 1 ? ids : fillBlanks(ids) };
}

/**
 * Ids that agree wherever both have a part, and are equal at one (if only as blanks), fill each other's blanks. Each id is compared as it was when
 * its turn came, so one that precedes several full ones ends up as the last of them.
 */
function fillBlanks(ids: ItemId[]): ItemId[] {
  if (!ids.some((id) => id.includes(""))) return ids;
  const isGrouped = ids.every((id) => id[0] !== "");
  const groups = new Map<string | undefined, number[]>();
  const groupOf = (id: ItemId): string | undefined => (isGrouped ? id[0] : undefined);
  for (const [position, id] of ids.entries()) {
    if (groups.get(groupOf(id))?.push(position) === undefined) groups.set(groupOf(id), [position]);
  }
  for (const [position, id] of ids.entries()) {
    for (const otherPosition of groups.get(groupOf(id))!) {
      const other = ids[otherPosition]!;
      const agree = id.every((part, index) => part === "" || other[index] === "" || other[index] === part);
      if (!agree || !id.some((part, index) => other[index] === part)) continue;
      ids[position] = ids[otherPosition] = id.map((part, index) => part || other[index]!);
    }
  }
  return ids;
}

/** Every item of the target is set once more at the end, which undoes a `replace` and collapses repeated keys. */
function addRemainingItem(result: KeyedItems, item: YamlNode, keys: readonly string[]): void {
  if (item.kind !== "map") {
    const message = `the items of this list are maps with a \`${keys[0]!}\`, but this one is ${describeNode(item)}`;
    throw errorAt("merge-conflict", message, item);
  }
  const id = keys.map((key) => keyText(item, key)).filter((part) => part !== undefined);
  if (id.length === 0) {
    keylessItemWipesList(result, item);
    return;
  }
  for (let missing = keys.length - id.length; missing > 0; missing--) result.append(item);
  if (keys.length > 1) result.remove(id);
  result.put(id, item);
}

function keylessItemWipesList(result: KeyedItems, item: YamlNode): void {
  result.clear();
  result.append(item);
}
