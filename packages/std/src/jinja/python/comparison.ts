import { magnitudeOf } from "@cfg/plugin-sdk/values";
import { fail } from "../errors.js";
import { getKey, hasKey } from "./dicts.js";
import { iterate } from "./iteration.js";
import { Bytes, DictView, Range } from "./objects.js";
import { compareCodeUnits, compareText, isOrderedByCodeUnits } from "./strings.js";
import {
  describe,
  expectString,
  isNumeric,
  isPyDict,
  itemsOf,
  known,
  type PyValue,
  stringOf,
  Undefined,
} from "./values.js";

/** Python's `==`. */
export function equals(left: PyValue, right: PyValue): boolean {
  if (typeof left !== "object" && typeof left === typeof right) return left === right;
  if (known(left) instanceof Undefined || known(right) instanceof Undefined) {
    return [left, right].filter((side) => side instanceof Undefined && side.orMildly(true)).length === 2;
  }
  if (isNumeric(left)) return isNumeric(right) && compare(left, right) === 0;
  if (stringOf(left) !== undefined) return stringOf(left) === stringOf(right);
  if (isPyDict(left)) {
    if (!isPyDict(right) || left.size !== right.size) return false;
    return [...left].every(([key, value]) => hasKey(right, key) && equals(value, getKey(right, key) ?? null));
  }
  if (left instanceof DictView && right instanceof DictView && left.typeName !== "dict_values") {
    return left.length() === right.length() && left.iterate().every((item) => contains(right, item));
  }
  if (left instanceof Range && right instanceof Range) return equals(left.iterate(), right.iterate());
  if (left instanceof Bytes && right instanceof Bytes) return left.bytes.equals(right.bytes);
  const pair = sequencesOfOneType(left, right);
  if (!pair) return left === right;
  return pair[0].length === pair[1].length && pair[0].every((item, at) => equals(item, pair[1][at] ?? null));
}

/** The items of two lists, or of two tuples. */
export function sequencesOfOneType(
  left: PyValue,
  right: PyValue,
): [readonly PyValue[], readonly PyValue[]] | undefined {
  const one = itemsOf(left);
  const other = itemsOf(right);
  return one && other && Array.isArray(left) === Array.isArray(right) ? [one, other] : undefined;
}

/** Below zero if `left` is the smaller, above if it is the greater, and NaN if either is NaN. */
export function compare(left: PyValue, right: PyValue): number {
  if (typeof left === "string" && typeof right === "string") return compareText(left, right);
  if (isNumeric(left) && isNumeric(right)) {
    const one = magnitudeOf(left);
    const other = magnitudeOf(right);
    return one < other ? -1 : one > other ? 1 : one <= other ? 0 : NaN;
  }
  if (stringOf(left) !== undefined && stringOf(right) !== undefined)
    return compare(expectString(left), expectString(right));
  return compareSequences(left, right);
}

function compareSequences(left: PyValue, right: PyValue): number {
  const [one, other] = sequencesOfOneType(left, right) ?? fail(`cannot order ${describe(left)} and ${describe(right)}`);
  const at = one.findIndex((item, index) => index < other.length && !equals(item, other[index] ?? null));
  return at < 0 ? one.length - other.length : compare(one[at] ?? null, other[at] ?? null);
}

/** Python's `item in container`. */
export function contains(container: PyValue, item: PyValue): boolean {
  const text = stringOf(container);
  if (text !== undefined) return text.includes(expectString(item));
  if (isPyDict(container)) return hasKey(container, item);
  if (container instanceof DictView && container.part === "keys" && typeof item === "string")
    return hasKey(container.dict, item);
  for (const candidate of iterate(container)) if (equals(candidate, item)) return true;
  return false;
}

/** A stable sort that works out each key once. Reversed, equal items still keep their order. */
export function sortedBy<Item>(items: readonly Item[], keyOf: (item: Item) => PyValue, isReversed = false): Item[] {
  const direction = isReversed ? -1 : 1;
  const keys = items.map((item) => keyOf(item));
  const order = keys.every(isOrderedByCodeUnits) ? (compareCodeUnits as typeof compare) : compare;
  return keys
    .map((_, at) => at)
    .sort((one, other) => direction * order(keys[one] as PyValue, keys[other] as PyValue))
    .map((at) => items[at] as Item);
}
