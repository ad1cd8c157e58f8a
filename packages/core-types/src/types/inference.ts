import type * as t from "io-ts";
import type { Float, Instance, Int, Reference, Unknown, Value } from "../values/value.js";
import type { RecordClass } from "./model-type.js";
import type { Composed } from "./spec.js";

/** An instance whose entity TypeScript does not know, in the plain view. */
export interface GenericEntity extends Instance {
  readonly [field: string]: unknown;
}

/** An instance in the exact view. */
export interface ExactEntity extends Instance {
  readonly [field: string]: Value;
}

/**
 * How values pass between the model and a plugin: in which view, and whether they are a result, which may hold
 * unknowns.
 */
export interface Passage {
  readonly exact: boolean;
  readonly result: boolean;
}

interface PlainScalars {
  any: unknown;
  string: string;
  int: number;
  float: number;
  number: number;
  bool: boolean;
  null: null;
}

interface ExactScalars extends Omit<PlainScalars, "any" | "int" | "float" | "number"> {
  any: Value;
  int: Int;
  float: number | Float;
  number: Int | Float;
}

type Item<Type, Way extends Passage> = Way["result"] extends true ? Type | Unknown : Type;
type ListOf<Type, Way extends Passage> = readonly Item<Type, Way>[];
type DictOf<Type, Way extends Passage> = Way["exact"] extends true
  ? ReadonlyMap<string, Item<Type, Way>>
  : Readonly<Record<string, Item<Type, Way>>>;

type IsEntityName<Name extends string> = Name extends `${string}::${infer Rest}`
  ? IsEntityName<Rest>
  : Name extends Uncapitalize<Name>
    ? false
    : true;

type ExactTypedef<Plain> = [Plain] extends [string | boolean] ? Plain : [Plain] extends [number] ? Int | Float : Value;

type Named<Name extends string, Names, Way extends Passage> = Way["exact"] extends true
  ? IsEntityName<Name> extends true
    ? ExactEntity
    : ExactTypedef<Name extends keyof Names ? Names[Name] : unknown>
  : Name extends keyof Names
    ? Names[Name]
    : IsEntityName<Name> extends true
      ? GenericEntity
      : unknown;

type FromString<Text extends string, Names, Way extends Passage> = Text extends `${infer Inner}?`
  ? FromString<Inner, Names, Way> | null
  : Text extends `${infer Inner}[]`
    ? ListOf<FromString<Inner, Names, Way>, Way>
    : Text extends `dict[${infer Inner}]`
      ? DictOf<FromString<Inner, Names, Way>, Way>
      : Text extends keyof PlainScalars
        ? (Way["exact"] extends true ? ExactScalars : PlainScalars)[Text]
        : Text extends "list"
          ? FromString<"any[]", Names, Way>
          : Text extends "dict"
            ? FromString<"dict[any]", Names, Way>
            : Named<Text, Names, Way>;

interface Forms<Of, Names, Way extends Passage> {
  list: ListOf<Infer<Of, Names, Way>, Way>;
  dict: DictOf<Infer<Of, Names, Way>, Way>;
  nullable: Infer<Of, Names, Way> | null;
  union: Infer<Of, Names, Way>;
  reference: Reference;
  orReference: Infer<Of, Names, Way> | Reference;
  exact: Infer<Of, Names, { exact: true; result: Way["result"] }>;
  fixed: Of;
  proxy: Way["exact"] extends true ? ExactEntity : GenericEntity;
}

/** The TypeScript type of a spec's values. `Names` maps the names of entities and typedefs to their types. */
export type Infer<Spec, Names, Way extends Passage = { exact: false; result: false }> = Spec extends string
  ? FromString<Spec, Names, Way>
  : Spec extends RecordClass
    ? InstanceType<Spec>
    : Spec extends Composed<infer Form, infer Of>
      ? Forms<Of, Names, Way>[Form & keyof Forms<Of, Names, Way>]
      : Spec extends t.Mixed
        ? t.TypeOf<Spec>
        : never;

type Forbidden = "[" | "]" | "?" | " " | "|" | "." | "," | "-" | "<" | ">" | "(" | ")" | ":";

type IsName<Text extends string> = Text extends `${infer Head}::${infer Tail}`
  ? IsName<Head> & IsName<Tail>
  : Text extends "" | `${string}${Forbidden}${string}`
    ? never
    : true;

type IsWellFormed<Text extends string> = Text extends `${string}??`
  ? never
  : Text extends `${infer Inner}?` | `${infer Inner}[]`
    ? IsWellFormed<Inner>
    : Text extends `dict[${infer Inner}]`
      ? IsWellFormed<Inner>
      : IsName<Text>;

/** The spec itself, or for a malformed type string a message, which the editor then shows on that string. */
export type Checked<Spec> = Spec extends string
  ? [IsWellFormed<Spec>] extends [never]
    ? `'${Spec}' is not a model type`
    : Spec
  : Spec;
