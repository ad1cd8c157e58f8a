import {
  deprecated,
  dict,
  exact,
  idOf,
  list,
  optional,
  orReference,
  plugin,
  Unknown,
  type Value,
} from "@cfg/plugin-sdk";
import { checkHeap } from "@cfg/plugin-sdk/advanced";
import { add, isInstance, isUnknown, nestedText, quoted } from "@cfg/plugin-sdk/values";
import { expectInstance, readField } from "../fields.js";
import * as python from "../jinja/python/index.js";
import { checkSize, refuse, refusingBadValues } from "../refusals.js";

const BYTES_PER_ITEM = 8;

const anyList = exact("list");
const listWithReferences = exact(list(orReference("any")));

export const sequence = plugin(
  {
    doc: "`i` consecutive ints, from `start` on.",
    params: { i: exact("int"), start: optional(exact("int"), 0) },
    returns: exact("int[]"),
    pure: true,
  },
  ({ i, start }, { limits }) => {
    checkSize(i, limits, "list-length", "items in one list");
    const length = Math.max(Number(i), 0);
    checkHeap(length * BYTES_PER_ITEM);
    const ints = new Array<number | bigint>(length);
    for (let at = 0; at < length; at++) ints[at] = add(start, at) as number | bigint;
    return ints;
  },
);

export const count = plugin(
  {
    doc: "The number of items. An unknown item counts as one.",
    params: { item_list: listWithReferences },
    returns: "int",
    pure: true,
  },
  ({ item_list }) => item_list.length,
);

/** A long list comes as the same frozen array each time, so a loop that asks for its length need not search it again. */
const allKnown = new WeakSet<object>();
const WORTH_REMEMBERING = 32;

function isAllKnown(items: readonly Value[]): boolean {
  if (allKnown.has(items)) return true;
  if (items.some(isUnknown)) return false;
  if (items.length >= WORTH_REMEMBERING) allKnown.add(items);
  return true;
}

export const len = plugin(
  {
    doc: "The number of items, or unknown if an item is.",
    params: { item_list: listWithReferences },
    returns: "int",
    pure: true,
  },
  ({ item_list }) => (isAllKnown(item_list) ? item_list.length : new Unknown()),
);

export const at = plugin(
  {
    doc: "The item at a position, counted from the end if negative.",
    params: { objects: listWithReferences, index: exact("int") },
    returns: exact(orReference("any")),
    pure: true,
  },
  ({ objects, index }) => {
    const found = objects.at(Number(index));
    return found === undefined ? refuse(`a list of ${objects.length} items has none at position ${index}`) : found;
  },
);

export const unique = plugin(
  {
    doc: "Whether no item repeats. `1`, `1.0` and `true` are the same.",
    params: { item_list: anyList },
    returns: "bool",
    pure: true,
  },
  ({ item_list }) =>
    refusingBadValues(() => {
      const seen: python.PyDict = new Map();
      for (const item of python.iterate(python.fromModel(item_list))) {
        if (python.hasKey(seen, item)) return false;
        python.setKey(seen, item, null);
      }
      return true;
    }),
);

export const flatten = plugin(
  {
    doc: "The items of the items, one level deep: also the characters of a string and the keys of a dict.",
    params: { item_list: anyList },
    returns: anyList,
    pure: true,
  },
  ({ item_list }) => refusingBadValues(() => item_list.map(python.fromModel).flatMap(python.toList) as Value[]),
);

export const item = plugin(
  {
    doc: "What each list or string in `objects` has at a position.",
    params: { objects: anyList, index: exact("int") },
    returns: anyList,
    pure: true,
  },
  ({ objects, index }) =>
    refusingBadValues(() =>
      objects.map((row) => {
        const found = python.itemAt(python.known(python.fromModel(row)), Number(index));
        return found === undefined ? refuse(`${nestedText(row)} has no item at position ${index}`) : (found as Value);
      }),
    ),
);

function fieldOf(value: Value, name: string): Value {
  return readField(expectInstance(value), name);
}

export const key_sort = plugin(
  {
    doc: "The instances, stably sorted by an attribute or a dotted path to one.",
    params: { items: anyList, key: exact("any") },
    returns: anyList,
    pure: true,
  },
  ({ items, key }) => {
    if (typeof key !== "string") refuse(`the key must be the name of an attribute, not ${nestedText(key)}`);
    const path = key.split(".");
    const keyOf = (start: Value): python.PyValue => python.fromModel(path.reduce(fieldOf, start));
    return refusingBadValues(() => python.sortedBy(items, keyOf));
  },
);

export const dict_keys = plugin(
  {
    doc: "The keys, in their order.",
    params: { dct: exact(dict(orReference("any"))) },
    returns: exact("string[]"),
    pure: true,
  },
  ({ dct }) => [...dct.keys()],
);

export const select = deprecated(
  plugin(
    {
      doc: "An attribute of each instance.",
      params: { objects: anyList, attr: "string" },
      returns: anyList,
      pure: true,
    },
    ({ objects, attr }) => objects.map((object) => readField(expectInstance(object), attr)),
  ),
  { replacedBy: "using a list comprehension" },
);

export const filter = deprecated(
  plugin(
    {
      doc: "The list without an instance.",
      params: { values: anyList, not_item: exact("std::Entity") },
      returns: anyList,
      pure: true,
    },
    ({ values, not_item }) =>
      values.some(isUnknown)
        ? new Unknown()
        : values.filter((value) => !isInstance(value) || idOf(value) !== idOf(not_item)),
  ),
  { replacedBy: "using a list comprehension" },
);

export const dict_get = deprecated(
  plugin(
    { doc: "The string under a key.", params: { dct: exact("dict"), key: "string" }, returns: "string", pure: true },
    ({ dct, key }) => {
      const value = dct.get(key);
      if (value === undefined) refuse(`the dict has no key ${quoted(key)}`);
      return typeof value === "string" || isUnknown(value)
        ? value
        : refuse(`the value under ${quoted(key)} is no string`);
    },
  ),
  { replacedBy: "using the `<dict>[<key>]` construct" },
);

export const contains = deprecated(
  plugin(
    { doc: "Whether the dict has a key.", params: { dct: exact("dict"), key: "string" }, returns: "bool", pure: true },
    ({ dct, key }) => dct.has(key),
  ),
  { replacedBy: "the `<key> in <dict>` construct" },
);
