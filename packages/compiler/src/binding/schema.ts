import type { RecordClass, Span, Value } from "@cfg/core-types";
import type { EntityDescription, Parameter, Plugin, ResourceDefinition } from "@cfg/plugin-sdk";
import type { Mixed } from "io-ts";
import type { Block, Node } from "./code.js";
import type { Namespace } from "./namespace.js";
import type { Scope } from "./scope.js";

/** A type whose names are resolved. */
export type Type =
  /** With `takesReferences` it is `orReference("any")`, which needs no check at all. */
  | { readonly kind: "any"; readonly takesReferences?: boolean }
  | { readonly kind: "string" | "int" | "float" | "number" | "bool" | "null" }
  | { readonly kind: "list" | "nullable" | "reference" | "exact"; readonly of: Type }
  | { readonly kind: "dict"; readonly of: Type; readonly fields?: ReadonlyMap<string, Type> | undefined }
  | { readonly kind: "union"; readonly members: readonly Type[] }
  | { readonly kind: "codec"; readonly codec: Mixed; readonly of: Type }
  /** With `asRecord`, a plugin gets the entity's dataclass, if it has one. */
  | { readonly kind: "entity"; readonly entity: Entity; readonly asRecord: boolean }
  | Typedef;

export interface Typedef {
  readonly kind: "typedef";
  readonly name: string;
  readonly span: Span;
  readonly doc: string | undefined;
  /** Its one variable is `self`. */
  readonly scope: Scope;
  base: Type;
  constraint: Node;
}

export interface Attribute {
  readonly kind: "attribute";
  readonly name: string;
  readonly owner: Entity;
  readonly type: Type;
  readonly fallback: Value | undefined;
  readonly fallbackSpan: Span | undefined;
  readonly span: Span;
}

/** One end of a relation. */
export interface End {
  readonly kind: "single" | "optional" | "multi";
  readonly name: string;
  readonly owner: Entity;
  readonly target: Entity;
  readonly lower: number;
  readonly upper: number;
  readonly span: Span;
  readonly doc: string | undefined;
  reverse: End | undefined;
  /** Its place in the project's precedence rules, from 1; 0 if they do not name it. */
  precedence: number;
}

export type Member = Attribute | End;

/** A member, and its place among the values of one entity's instances. */
export interface Field<Of extends Member = Member> {
  readonly name: string;
  readonly kind: Of["kind"];
  readonly index: number;
  readonly member: Of;
}

export interface Index {
  readonly entity: Entity;
  /** Sorted. */
  readonly fields: readonly string[];
  readonly span: Span;
}

export interface Implementation {
  readonly name: string;
  readonly entity: Entity;
  readonly span: Span;
  body: Block;
}

/** An `implement` statement. */
export interface Selection {
  readonly implementations: readonly Implementation[];
  readonly inherits: boolean;
  readonly condition: Node | undefined;
  /** The scope of the condition. */
  readonly scope: Scope;
  readonly span: Span;
}

/** The dataclass that an entity is paired with. */
export interface Pairing {
  readonly record: RecordClass;
  readonly fields: ReadonlyMap<string, Type>;
}

export class Entity implements EntityDescription {
  parents: readonly Entity[] = [];
  /** Itself and all that it extends. */
  readonly lineage = new Set<Entity>([this]);
  readonly declared = new Map<string, Member>();
  readonly fields = new Map<string, Field>();
  /** The fields that must get something: attributes, and ends with a lower bound. */
  required: readonly Field[] = [];
  /** The declaration that gives each attribute its default. */
  readonly defaults = new Map<string, Attribute>();
  /** Its own and inherited ones. */
  readonly indexes: Index[] = [];
  /** The `implement` statements that apply to it, with those that `parents` brings. */
  readonly selections: Selection[] = [];
  /** Whether any of them has a condition to decide or a body to run. */
  hasWork = false;
  pairing: Pairing | undefined;
  /** Set if an error cost it members or parents, so that a missing member is no news. */
  isDamaged = false;

  constructor(
    readonly name: string,
    readonly namespace: Namespace,
    readonly span: Span,
    readonly doc: string | undefined,
  ) {}

  get shortName(): string {
    return this.name.slice(this.namespace.name.length + "::".length);
  }

  isA(name: string): boolean {
    for (const entity of this.lineage) if (entity.name === name) return true;
    return false;
  }
}

export interface BoundParameter extends Omit<Parameter, "type"> {
  readonly type: Type;
}

/** A plugin whose types are resolved. */
export interface BoundPlugin {
  /** Qualified. */
  readonly name: string;
  readonly namespace: Namespace;
  readonly declaration: Plugin;
  readonly parameters: readonly BoundParameter[];
  readonly returns: Type;
}

export interface BoundResource {
  readonly entity: Entity;
  readonly definition: ResourceDefinition;
  /** The namespace whose plugin file exports it. */
  readonly namespace: Namespace;
  /** The attributes that are exported as they are, with those of its bases. */
  readonly fields: readonly string[];
  /** Whether an instance is left out when its `managed` is false. */
  readonly isManaged: boolean;
}

/** The type of a typedef's values: the first of its bases that is no typedef. */
export function builtinBase(type: Type): Type {
  let base = type;
  while (base.kind === "typedef") base = base.base;
  return base;
}
