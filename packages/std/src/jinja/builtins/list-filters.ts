import { nearestDouble, toFloat } from "@cfg/plugin-sdk/values";
import { fail } from "../errors.js";
import { checkSequenceLength } from "../limits.js";
import { compare, equals, sortedBy } from "../python/comparison.js";
import { Generator } from "../python/generator.js";
import { iterate, lengthOf, toList } from "../python/iteration.js";
import { itemAt } from "../python/indexing.js";
import { DictView } from "../python/objects.js";
import { isWhole, operate } from "../python/operators.js";
import { reverseText } from "../python/strings.js";
import { escapeHtml, str } from "../python/text.js";
import {
  expectDict,
  expectInt,
  isNumeric,
  isTruthy,
  Markup,
  type PyValue,
  type Runtime,
  stringOf,
  Tuple,
  Undefined,
} from "../python/values.js";
import { comparedBy, pathReader } from "./item-keys.js";
import type { Filter, Filters } from "./runtime.js";

export function listFilters(): Filters {
  return { ...readingFilters(), ...orderingFilters(), ...partingFilters() };
}

function orAbsent(item: PyValue | undefined): PyValue {
  return item === undefined ? new Undefined(() => "the sequence is empty, so it has no such item") : item;
}

function readingFilters(): Filters {
  return {
    "length()": (_, items) => lengthOf(items),
    "count()": (_, items) => lengthOf(items),
    "list()": (_, items) => toList(items),
    "items()": ({ runtime }, dict) =>
      Generator.of(runtime.journal, dict instanceof Undefined ? [] : new DictView(expectDict(dict), "items").iterate()),
    "first()": (_, items): PyValue => {
      const [first] = iterate(items);
      return orAbsent(first);
    },
    "last()": (_, items) => orAbsent(Array.isArray(items) ? itemAt(items, -1) : toList(items).at(-1)),
    "random()": (_, items) => orAbsent(toList(items)[Math.floor(Math.random() * lengthOf(items))]),
    "join(d?, attribute?)": ({ runtime }, items, separator = "", attribute = null): PyValue => {
      const parts = toList(items).map(pathReader(runtime, attribute));
      const isMarkup = runtime.isAutoescaping && [separator, ...parts].some((part) => part instanceof Markup);
      return isMarkup
        ? new Markup(parts.map(escapeHtml).join(escapeHtml(separator)))
        : parts.map(str).join(str(separator));
    },
    "sum(attribute?, start?)": ({ runtime }, items, attribute = null, start = 0) =>
      sum(toList(items).map(pathReader(runtime, attribute)), start, runtime),
  };
}

function orderingFilters(): Filters {
  const extreme =
    (direction: number): Filter =>
    ({ runtime }, items, isCaseSensitive = false, attribute = null) => {
      const keyOf = comparedBy(pathReader(runtime, attribute), isCaseSensitive);
      const list = toList(items);
      if (list.length === 0) return orAbsent(undefined);
      return list.reduce((best, item) => (direction * compare(keyOf(item), keyOf(best)) > 0 ? item : best));
    };
  return {
    "min(case_sensitive?, attribute?)": extreme(-1),
    "max(case_sensitive?, attribute?)": extreme(1),
    "reverse()": ({ runtime }, items): PyValue => {
      if (stringOf(items) !== undefined) return reverseText(str(items));
      const reversed = toList(items).reverse();
      return items instanceof Generator ? reversed : Generator.of(runtime.journal, reversed);
    },
    "sort(reverse?, case_sensitive?, attribute?)": (
      { runtime },
      items,
      reverse = false,
      isCaseSensitive = false,
      attribute = null,
    ): PyValue => {
      const paths = stringOf(attribute)?.split(",") ?? [attribute];
      const keys = paths.map((path) => comparedBy(pathReader(runtime, path), isCaseSensitive));
      // A list as key, also for one path: equal keys are then not ordered, so that they may be None or dicts.
      return sortedBy(toList(items), (item) => keys.map((keyOf) => keyOf(item)), isTruthy(reverse));
    },
    "dictsort(case_sensitive?, by?, reverse?)": (
      { runtime },
      dict,
      isCaseSensitive = false,
      by = "key",
      reverse = false,
    ): PyValue => {
      if (by !== "key" && by !== "value") fail("a dict is sorted by 'key' or by 'value'");
      const keyOf = comparedBy(pathReader(runtime, by === "key" ? 0 : 1), isCaseSensitive);
      return sortedBy(new DictView(expectDict(dict), "items").iterate(), keyOf, isTruthy(reverse));
    },
  };
}

function partingFilters(): Filters {
  return {
    "groupby(attribute, default?, case_sensitive?)": (
      { runtime },
      items,
      attribute,
      fallback = null,
      isCaseSensitive = false,
    ): PyValue => {
      const grouperOf = pathReader(runtime, attribute, fallback);
      const keyOf = comparedBy(grouperOf, isCaseSensitive);
      const groups: { key: PyValue; grouper: PyValue; members: PyValue[] }[] = [];
      for (const item of sortedBy(toList(items), keyOf)) {
        const [key, last] = [keyOf(item), groups.at(-1)];
        if (last && equals(last.key, key)) last.members.push(item);
        else groups.push({ key, grouper: grouperOf(item), members: [item] });
      }
      return groups.map(({ grouper, members }) => new Tuple([grouper, members], ["grouper", "list"]));
    },
    "batch(linecount, fill_with?)": ({ runtime }, items, count, filler = null): PyValue => {
      const [list, size] = [toList(items), expectInt(count)];
      if (size < 1) fail("a batch holds at least one item");
      const rows = Array.from({ length: Math.ceil(list.length / size) }, (_, row) =>
        list.slice(row * size, (row + 1) * size),
      );
      const last = rows.at(-1);
      if (last && filler !== null) {
        checkSequenceLength(runtime.limits, size);
        while (last.length < size) last.push(filler);
      }
      return Generator.of(runtime.journal, rows);
    },
    "slice(slices, fill_with?)": ({ runtime }, items, count, filler = null): PyValue => {
      const [list, columnCount] = [toList(items), expectInt(count)];
      if (columnCount < 1) fail("there must be at least one slice");
      checkSequenceLength(runtime.limits, columnCount);
      const longCount = list.length % columnCount;
      const startOf = (column: number): number =>
        column * Math.floor(list.length / columnCount) + Math.min(column, longCount);
      const columns = Array.from({ length: columnCount }, (_, column) => [
        ...list.slice(startOf(column), startOf(column + 1)),
        ...(filler !== null && column >= longCount ? [filler] : []),
      ]);
      return Generator.of(runtime.journal, columns);
    },
  };
}

/** Python's `sum`, which since 3.12 makes up for the rounding of floats: ten times 0.1 is 1.0. */
function sum(values: readonly PyValue[], start: PyValue, runtime: Runtime): PyValue {
  if (stringOf(start) !== undefined) fail("cannot sum strings", "use `join`");
  let total = start;
  let lost = 0;
  for (const value of values) {
    const next = operate("+", total, value, runtime);
    if (isNumeric(total) && isNumeric(value) && !isWhole(total) && !isWhole(value)) {
      const [before, added] = [nearestDouble(total), nearestDouble(value)];
      const [larger, smaller] = Math.abs(before) >= Math.abs(added) ? [before, added] : [added, before];
      lost += larger - (before + added) + smaller;
    }
    total = next;
  }
  return lost !== 0 && Number.isFinite(lost) ? operate("+", total, toFloat(lost), runtime) : total;
}
