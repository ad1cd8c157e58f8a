/** Marks the objects among values. It is registered, so that two copies of this package recognise each other's. */
export const KIND: unique symbol = Symbol.for("cfg.kind");

/** An exact int: a safe whole `number`, or a `bigint` beyond that range. */
export type Int = number | bigint;

/** A float without a fraction, boxed so that `2.0` differs from the int `2`. Other floats are bare numbers. */
export class Float {
  constructor(readonly value: number) {}

  get [KIND](): "float" {
    return "float";
  }
}

/** A value that is not available at compile time. Each unknown is equal only to itself. */
export class Unknown {
  get [KIND](): "unknown" {
    return "unknown";
  }
}

/** A value that is resolved at deployment, such as a secret. */
export class Reference<Target = unknown> {
  /** Only carries the type of the value referred to. */
  declare readonly _target?: Target;

  /**
   * @param type The name under which the deployer resolves it, such as `std::Environment`.
   * @param target The type string of the value it stands for.
   * @param args What the deployer needs; may hold other references.
   */
  constructor(
    readonly type: string,
    readonly target: string,
    readonly args: Dict,
  ) {}

  get [KIND](): "reference" {
    return "reference";
  }
}

/** An instance of an entity. */
export interface Instance {
  readonly [KIND]: "instance";
}

/** A list of the model. */
export type List = readonly Value[];

/** A dict of the model; its keys keep their order. */
export type Dict = ReadonlyMap<string, Value>;

/** Any value of a model, exactly. */
export type Value = null | boolean | Int | Float | string | List | Dict | Instance | Unknown | Reference;

/** The kinds of value. */
export type Kind =
  "null" | "bool" | "int" | "float" | "string" | "list" | "dict" | "instance" | "unknown" | "reference";

/** An operation that the values given to it do not allow. The message is for the model's author. */
export class ValueError extends Error {
  override readonly name: string = "ValueError";
}

function brandOf(value: unknown): unknown {
  return typeof value === "object" && value !== null ? (value as { [KIND]?: unknown })[KIND] : undefined;
}

/** The kind of a value. */
export function kindOf(value: Value): Kind {
  switch (typeof value) {
    case "string":
      return "string";
    case "number":
      return Number.isInteger(value) ? "int" : "float";
    case "boolean":
      return "bool";
    case "bigint":
      return "int";
    default:
      if (value === null) return "null";
      if (isList(value)) return "list";
      return isDict(value) ? "dict" : value[KIND];
  }
}

/** Whether the value is an int. A bool is not. */
export function isInt(value: unknown): value is Int {
  return Number.isInteger(value) || typeof value === "bigint";
}

/** Whether the value is a boxed whole float. */
export function isWholeFloat(value: unknown): value is Float {
  return brandOf(value) === "float";
}

/** Whether the value is a list. */
export function isList(value: unknown): value is List {
  return Array.isArray(value);
}

/** Whether the value is a dict. */
export function isDict(value: unknown): value is Dict {
  return value instanceof Map;
}

/** Whether the value is an instance of an entity. */
export function isInstance(value: unknown): value is Instance {
  return brandOf(value) === "instance";
}

/** Whether the value is itself unknown. A list that holds an unknown is not. */
export function isUnknown(value: unknown): value is Unknown {
  return brandOf(value) === "unknown";
}

/** Whether the value is a reference. */
export function isReference(value: unknown): value is Reference {
  return brandOf(value) === "reference";
}

/** The float of this magnitude, boxed if it is whole. */
export function toFloat(value: number): number | Float {
  return Number.isInteger(value) ? new Float(value) : value;
}

const LARGEST_SAFE = BigInt(Number.MAX_SAFE_INTEGER);

/** The int of this whole magnitude, in its one normal form. */
export function toInt(value: number | bigint): Int {
  if (typeof value === "bigint") return value >= -LARGEST_SAFE && value <= LARGEST_SAFE ? Number(value) : value;
  // Adding zero turns -0 into 0.
  return Number.isSafeInteger(value) ? value + 0 : BigInt(value);
}
