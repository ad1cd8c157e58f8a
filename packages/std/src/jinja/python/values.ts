import { type Reference, type Unknown, UnknownException } from "@cfg/plugin-sdk";
import {
  type Float,
  type Instance,
  isInstance,
  isInt,
  isNumeric as isModelNumeric,
  isReference,
  isUnknown,
  magnitudeOf,
  type Numeric,
  type Value,
} from "@cfg/plugin-sdk/values";
import { fail } from "../errors.js";
import type { Journal } from "../journal.js";
import type { TemplateLimits } from "../limits.js";

/**
 * A value as Python has it. The model's values are among them as they are, without a copy; so a list or dict may hold
 * an unknown or a reference, and whatever takes an item out passes it through `known`.
 */
export type PyValue =
  null | boolean | number | bigint | Float | string | PyValue[] | PyDict | PyObject | Instance | Unknown | Reference;

export type PyDict = Map<PyValue, PyValue>;
export type Keywords = ReadonlyMap<string, PyValue>;

export interface InstanceReader {
  /** The attribute or relation of an instance, or undefined if the entity lacks it or the relation is empty. */
  attributeOf(instance: Instance, name: string): PyValue | undefined;
}

/** What Python's operations need from whoever runs them. */
export interface Runtime extends InstanceReader {
  readonly limits: TemplateLimits;
  readonly journal: Journal;
  /** Refuses a change to a list or dict of the model. */
  checkChangeable(collection: PyValue[] | PyDict): void;
}

/** Any value that the model has no counterpart of. It shows only what `attribute` hands out. */
export abstract class PyObject {
  abstract readonly typeName: string;
  attribute?(name: string): PyValue | undefined;
  call?(args: readonly PyValue[], keywords: Keywords): PyValue;
  iterate?(): Iterable<PyValue>;
  length?(): number;
  repr?(): string;
}

export class Tuple extends PyObject {
  readonly typeName = "tuple";

  /** @param fields Names under which the first items can be read too. */
  constructor(
    readonly items: readonly PyValue[],
    private readonly fields?: readonly string[],
  ) {
    super();
  }

  override attribute(name: string): PyValue | undefined {
    return this.fields && this.items[this.fields.indexOf(name)];
  }

  override length(): number {
    return this.items.length;
  }
}

/** Text that needs no escaping in HTML. */
export class Markup extends PyObject {
  readonly typeName = "Markup";

  constructor(readonly text: string) {
    super();
  }
}

/** What an absent name, key or attribute gives. A mild one prints as nothing, is false and iterates as empty. */
export class Undefined extends PyObject {
  readonly typeName = "undefined value";

  constructor(
    private readonly describe: () => string,
    readonly isStrict = true,
    private readonly help?: () => string | undefined,
  ) {
    super();
  }

  fail(): never {
    return fail(this.describe(), this.help?.());
  }

  /** Gives what a mild one stands for, and fails for a strict one. */
  orMildly<T>(result: T): T {
    return this.isStrict ? this.fail() : result;
  }

  override iterate(): Iterable<PyValue> {
    return this.orMildly([]);
  }

  override length(): number {
    return this.orMildly(0);
  }

  override repr(): string {
    return "Undefined";
  }
}

export class PyFunction extends PyObject {
  readonly typeName = "function";

  constructor(override readonly call: (args: readonly PyValue[], keywords: Keywords) => PyValue) {
    super();
  }
}

/** Refuses a value that cannot be read at compile time. */
export function known(value: PyValue): PyValue {
  if (typeof value !== "object" || value === null || isInstance(value)) return value;
  if (isUnknown(value)) throw new UnknownException("an unknown was read");
  if (isReference(value)) fail(`a reference (${value.type}) has no value before deployment, so it cannot be read here`);
  return value;
}

/** A value of the model, typed as Python's. Its lists and dicts must not be changed. */
export function fromModel(value: Value): PyValue {
  return value as PyValue;
}

export function isNumeric(value: PyValue): value is Numeric {
  return isModelNumeric(value as Value);
}

export function isPyDict(value: PyValue | undefined): value is PyDict {
  return value instanceof Map;
}

/** The characters of a string or of markup. */
export function stringOf(value: PyValue | undefined): string | undefined {
  return typeof value === "string" ? value : value instanceof Markup ? value.text : undefined;
}

/** The items of a list or a tuple, not yet checked by `known`. */
export function itemsOf(value: PyValue): readonly PyValue[] | undefined {
  return Array.isArray(value) ? value : value instanceof Tuple ? value.items : undefined;
}

/** The type's name with its article, for messages. An undefined value fails with its own message instead. */
export function describe(value: PyValue): string {
  if (value instanceof Undefined) value.fail();
  if (known(value) === null) return "None";
  const name = typeNameOf(value);
  return `${/^[aeiou]/.test(name) ? "an" : "a"} ${name}`;
}

function typeNameOf(value: PyValue): string {
  if (value instanceof PyObject) return value.typeName;
  if (Array.isArray(value)) return "list";
  if (isPyDict(value)) return "dict";
  if (isInstance(value)) return "instance";
  if (typeof value === "string") return "string";
  return typeof value === "boolean" ? "bool" : isInt(value) ? "int" : "float";
}

export function isTruthy(value: PyValue): boolean {
  if (typeof value === "boolean") return value;
  if (typeof value === "string" || Array.isArray(value)) return value.length > 0;
  if (value instanceof PyObject) return value instanceof Markup ? value.text !== "" : value.length?.() !== 0;
  if (isNumeric(value)) return magnitudeOf(value) !== 0;
  return isPyDict(value) ? value.size > 0 : known(value) !== null;
}

export function callValue(callee: PyValue, args: readonly PyValue[], keywords: Keywords): PyValue {
  return callee instanceof PyObject && callee.call
    ? callee.call(args, keywords)
    : fail(`cannot call ${describe(callee)}`);
}

export function expectString(value: PyValue): string {
  return stringOf(value) ?? fail(`expected a string, found ${describe(value)}`);
}

export function expectDict(value: PyValue): PyDict {
  return isPyDict(value) ? value : fail(`expected a dict, found ${describe(value)}`);
}

export function expectNumber(value: PyValue): Numeric {
  return isNumeric(value) ? value : fail(`expected a number, found ${describe(value)}`);
}

/** An int or a bool that serves as a count or a position; one beyond all of those loses precision. */
export function expectInt(value: PyValue): number {
  return isInt(value) || typeof value === "boolean" ? Number(value) : fail(`expected an int, found ${describe(value)}`);
}
