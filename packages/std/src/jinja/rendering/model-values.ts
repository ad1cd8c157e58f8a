import { isPluginException, UnknownException, type Value } from "@cfg/plugin-sdk";
import { fail } from "../errors.js";
import { isIterable, toList } from "../python/iteration.js";
import {
  describe,
  fromModel,
  isPyDict,
  known,
  type PyDict,
  PyObject,
  type PyValue,
  stringOf,
  Undefined,
} from "../python/values.js";

type Collection = PyValue[] | PyDict;

/**
 * Keeps track of the lists and dicts that a rendering has from the model, so that it need not copy them. What they
 * hold is searched only if the template goes on to change something.
 */
export class ModelCollections {
  private readonly unsearched: Collection[] = [];
  private readonly all = new Set<Collection>();

  borrow(value: Value): PyValue {
    if (typeof value !== "object") return value;
    const borrowed = known(fromModel(value));
    this.note(borrowed);
    return borrowed;
  }

  has(collection: Collection): boolean {
    for (let next; (next = this.unsearched.pop());) {
      if (this.all.has(next)) continue;
      this.all.add(next);
      for (const key of next.keys()) this.note(peek(next, key));
    }
    return this.all.has(collection);
  }

  private note(value: PyValue | undefined): void {
    if (Array.isArray(value) || isPyDict(value)) this.unsearched.push(value);
  }
}

/** An item, without the signal or the error that reading an unknown or a reference gives. */
function peek(collection: Collection, key: PyValue): PyValue | undefined {
  try {
    return isPyDict(collection) ? collection.get(key) : collection[key as number];
  } catch (error) {
    if (error instanceof UnknownException || isPluginException(error)) return undefined;
    throw error;
  }
}

/** A value as a plugin can take it. Tuples, ranges and generators become lists; a mildly undefined value is null. */
export function toModel(value: PyValue, borrowed: ModelCollections): Value {
  const convert = (item: PyValue): Value => toModel(item, borrowed);
  if (Array.isArray(value)) return borrowed.has(value) ? (value as Value) : value.map(convert);
  if (isPyDict(value)) {
    if (borrowed.has(value)) return value as Value;
    const keyOf = (key: PyValue): string =>
      stringOf(key) ?? fail(`a plugin takes no dict with ${describe(key)} as a key`);
    return new Map(Array.from(value, ([key, item]) => [keyOf(key), convert(item)]));
  }
  if (!(value instanceof PyObject)) return value;
  if (value instanceof Undefined) return value.orMildly(null);
  return (
    stringOf(value) ??
    (isIterable(value) ? toList(value).map(convert) : fail(`a plugin cannot take ${describe(value)}`))
  );
}
