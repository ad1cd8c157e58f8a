import {
  type Checked,
  type Infer,
  MODEL_TYPE,
  type ModelType,
  modelTypeOf,
  type RecordClass,
  type TypeSpec,
} from "@cfg/core-types";
import type { Simplify } from "type-fest";

const DECLARATION: unique symbol = Symbol.for("cfg.dataclass");

/** The arguments that `dataclass` was called with. */
export interface DataclassDeclaration {
  /** The name of the entity that it pairs with. */
  readonly name: string;
  readonly fields: ReadonlyMap<string, ModelType>;
}

type Values<Fields, Names, Result extends boolean> = Simplify<{
  readonly [Name in keyof Fields]: Infer<Fields[Name], Names, { exact: false; result: Result }>;
}>;

/** A class of frozen records. */
export interface Dataclass<Fields, Names> {
  new (fields: Values<Fields, Names, false>): Values<Fields, Names, false>;
  readonly [MODEL_TYPE]: ModelType;
}

/** The `dataclass` function, with the types of entities and typedefs that `Names` gives. */
export type DataclassFactory<Names> = <const Fields extends Readonly<Record<string, TypeSpec>>>(
  name: string,
  fields: { readonly [Name in keyof Fields]: Checked<Fields[Name]> },
) => Dataclass<Fields, Names>;

/** A copy of plain lists and objects that is frozen in depth. Anything else is given as it is. */
export function frozenCopy(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  if (Array.isArray(value)) return Object.freeze(value.map(frozenCopy));
  if (Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.freeze(Object.fromEntries(Object.entries(value).map(([key, item]) => [key, frozenCopy(item)])));
}

/** Makes the base class of a dataclass, untyped. The SDK gives it its types. */
export function defineDataclass(name: string, specs: Readonly<Record<string, TypeSpec>>): RecordClass {
  if (!/^[A-Z]\w*$/.test(name)) {
    throw new TypeError(`a dataclass has the name of its entity, such as "Disk", not "${name}"`);
  }
  const fields = new Map(Object.entries(specs).map(([field, spec]) => [field, modelTypeOf(spec)]));

  // eslint-disable-next-line @typescript-eslint/no-extraneous-class -- its constructor defines the declared fields
  class Base {
    static readonly [DECLARATION]: DataclassDeclaration = { name, fields };

    /** A getter, so that the type names the class that extends this one. */
    static get [MODEL_TYPE](): ModelType {
      return { kind: "dataclass", name, record: this };
    }

    constructor(values: Readonly<Record<string, unknown>>) {
      const stray = Object.keys(values).find((field) => !fields.has(field));
      if (stray !== undefined) throw new TypeError(`the dataclass ${name} has no field '${stray}'`);
      for (const field of fields.keys()) {
        const value = Object.hasOwn(values, field) ? values[field] : undefined;
        if (value === undefined) throw new TypeError(`the dataclass ${name} needs a value for '${field}'`);
        Object.defineProperty(this, field, { value: frozenCopy(value), enumerable: true });
      }
      Object.freeze(this);
    }
  }
  return Object.defineProperty(Base, "name", { value: name });
}

/** The declaration of a dataclass; undefined for anything else. */
export function declarationOf(candidate: unknown): DataclassDeclaration | undefined {
  if (typeof candidate !== "function") return undefined;
  return (candidate as { [DECLARATION]?: DataclassDeclaration })[DECLARATION];
}

/** The declaration of the dataclass that made this value; undefined for anything else. */
export function declarationOfRecord(value: object): DataclassDeclaration | undefined {
  return declarationOf((Object.getPrototypeOf(value) as { constructor?: unknown } | null)?.constructor);
}
