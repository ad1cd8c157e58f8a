import { fail } from "../errors.js";
import { Generator, type NextItem } from "./generator.js";
import { textLength } from "./strings.js";
import { describe, isPyDict, itemsOf, known, PyObject, type PyValue, stringOf } from "./values.js";

export function isIterable(value: PyValue): boolean {
  if (itemsOf(value) || stringOf(value) !== undefined || isPyDict(value)) return true;
  return value instanceof PyObject && value.iterate?.() !== undefined;
}

/** The items one by one, for a reader that may stop before it meets an unknown. */
export function* iterate(value: PyValue): Iterable<PyValue> {
  for (const item of uncheckedItems(value)) yield known(item);
}

/** All the items, in a new list. */
export function toList(value: PyValue): PyValue[] {
  if (Array.isArray(value)) return value.map(known);
  return value instanceof Generator ? value.takeRest().map(known) : Array.from(uncheckedItems(value), known);
}

/** The items one by one, as the source of a generator. Nothing is read before the first is asked for. */
export function itemReader(value: PyValue): NextItem {
  if (!(value instanceof Generator)) {
    const items = iterate(value)[Symbol.iterator]();
    return () => items.next().value as PyValue | undefined;
  }
  return () => {
    const item = value.next();
    return item === undefined ? undefined : known(item);
  };
}

function uncheckedItems(value: PyValue): Iterable<PyValue> {
  if (isPyDict(value)) return value.keys();
  const items = itemsOf(value) ?? stringOf(value) ?? (value instanceof PyObject ? value.iterate?.() : undefined);
  return items ?? fail(`cannot iterate over ${describe(value)}`);
}

export function lengthOf(value: PyValue): number {
  if (Array.isArray(value)) return value.length;
  if (isPyDict(value)) return value.size;
  const text = stringOf(value);
  if (text !== undefined) return textLength(text);
  if (value instanceof PyObject && value.length) return value.length();
  return fail(`${describe(value)} has no length`, value instanceof Generator ? "put `| list` first" : undefined);
}

/** The items of a value that must have exactly so many. */
export function unpack(value: PyValue, count: number): PyValue[] {
  const items = toList(value);
  return items.length === count ? items : fail(`expected ${count} values to unpack, found ${items.length}`);
}
