import { fail } from "../errors.js";
import { hasKey, setKey } from "../python/dicts.js";
import { Generator, type NextItem, type Transform } from "../python/generator.js";
import { itemReader } from "../python/iteration.js";
import type { Call } from "../python/natives.js";
import { expectString, isTruthy, type PyDict, type PyValue, type Runtime } from "../python/values.js";
import { comparedBy, type KeyOf, pathReader } from "./item-keys.js";
import type { FilterRuntime, Filters } from "./runtime.js";

/** Filters that work through their items only as far as the result is read. */
export function selectingFilters(): Filters {
  return {
    "map(*, **)": (call, items) => transformed(call.runtime, items, mapperOf(call)),
    "select(*, **)": (call, items) => selected(call, items, null, true),
    "reject(*, **)": (call, items) => selected(call, items, null, false),
    "selectattr(__attribute, *, **)": (call, items, attribute) => selected(call, items, attribute, true),
    "rejectattr(__attribute, *, **)": (call, items, attribute) => selected(call, items, attribute, false),
    "unique(case_sensitive?, attribute?)": ({ runtime }, items, isCaseSensitive = false, attribute = null) =>
      distinct(runtime, items, comparedBy(pathReader(runtime, attribute), isCaseSensitive)),
  };
}

function mapperOf({ runtime, rest: [name, ...args], keywords }: Call<FilterRuntime>): KeyOf {
  if (name !== undefined) return (item) => runtime.applyFilter(expectString(name), item, args, keywords);
  const attribute = keywords.get("attribute");
  if (attribute === undefined) fail("map needs the name of a filter, or `attribute=`");
  for (const keyword of keywords.keys()) {
    if (keyword !== "attribute" && keyword !== "default") fail(`map has no parameter '${keyword}'`);
  }
  return pathReader(runtime, attribute, keywords.get("default"));
}

/** Anything that is false counts as empty here, None too. */
function transformed({ journal }: Runtime, items: PyValue, transform: Transform): Generator {
  let nextItem: NextItem | undefined;
  return new Generator(journal, () => (nextItem ??= itemReader(isTruthy(items) ? items : []))(), transform);
}

function selected(
  { runtime, rest: [test, ...args], keywords }: Call<FilterRuntime>,
  items: PyValue,
  attribute: PyValue,
  wanted: boolean,
): Generator {
  const keyOf = pathReader(runtime, attribute);
  const passes = (value: PyValue): boolean =>
    test === undefined ? isTruthy(value) : runtime.applyTest(expectString(test), value, args, keywords);
  return transformed(runtime, items, (item) => (passes(keyOf(item)) === wanted ? item : undefined));
}

function distinct({ journal }: Runtime, items: PyValue, keyOf: KeyOf): Generator {
  const seen: PyDict = new Map();
  return new Generator(journal, itemReader(items), (item) => {
    const key = keyOf(item);
    if (hasKey(seen, key)) return undefined;
    setKey(seen, key, null);
    return item;
  });
}
