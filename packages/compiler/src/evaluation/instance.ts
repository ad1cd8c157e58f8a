import { type Instance as InstanceValue, isUnknown, KIND, locate, type Span, type Value } from "@cfg/core-types";
import type { End, Entity, Field, Implementation, Index } from "../binding/schema.js";
import { Cell, type NamedCell } from "./cell.js";
import { instanceText } from "./instance-text.js";
import type { ClaimNode } from "./scheduling/claim-graph.js";
import type { WrittenItems } from "./written-order.js";

/** The key under which a plugin's proxy gives the instance behind it. */
export const PROXY_TARGET = Symbol("instance");

export class Instance implements InstanceValue {
  /** By field: an attribute's or single end's value, or its cell while it is awaited, or the slot of any other end. */
  readonly values: (Value | NamedCell | Slot | undefined)[];
  /** Where fields were set, for those that its constructor did not set. */
  origins: (Span | undefined)[] | undefined = undefined;
  /** The implementations with a body that have run; undefined while none at all applies. */
  applied: readonly Implementation[] | undefined = undefined;
  /** How many `when` conditions are still waiting. */
  undecided = 0;
  /** The index through which a second constructor call found it. */
  foundAgainBy: Index | undefined = undefined;
  plainProxy: object | undefined = undefined;
  exactProxy: object | undefined = undefined;

  /**
   * @param id Its place in the order of construction.
   * @param depth How many instances' implementations led to it.
   */
  constructor(
    readonly entity: Entity,
    readonly id: number,
    readonly depth: number,
    readonly span: Span,
  ) {
    this.values = new Array<undefined>(entity.fields.size);
  }

  get [KIND](): "instance" {
    return "instance";
  }

  /** The slot of an optional or multi end, which is made when it is first needed. */
  slot(field: Field): Slot {
    return (this.values[field.index] ??= new Slot(this, field as Field<End>)) as Slot;
  }

  toString(): string {
    const { file, line } = locate(this.span);
    const name = this.values[this.entity.fields.get("name")?.index ?? -1];
    return `${this.entity.shortName}${typeof name === "string" ? ` "${name}"` : ""} (${file}:${String(line)})`;
  }

  /** Node calls this with the proxy as `this`. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return instanceText((this as { [PROXY_TARGET]?: Instance })[PROXY_TARGET] ?? this);
  }
}

/** Follows a slot as it grows. */
export interface Listener {
  grown(): void;
  closed(): void;
}

/** The cell of something that is read from a slot. */
export class SlotCell extends Cell {
  constructor(readonly slot: Slot) {
    super();
  }
}

/** Up to this many members, a scan is faster than a set. */
const SMALL_SLOT = 64;

/** More than any number of guesses, and small enough for the engine to store without a box. */
const NEVER_READ = 2 ** 30 - 1;

/** Shared by all empty slots; `push` replaces it. */
const NO_MEMBERS: Value[] = [];

/** One optional or multi end of one instance: a set that grows until it is closed. */
export class Slot {
  members: Value[] = NO_MEMBERS;
  private memberSet: Set<Value> | undefined = undefined;
  isClosed: boolean;
  /** Where it was set to null, or else where it reached its upper bound. */
  sealedAt: Span | undefined = undefined;
  /** The first read that waited for it to close, and that read's place in time. */
  readAt: Span | undefined = undefined;
  readOrder = 0;
  /** Gives the members when it closes. */
  whole: SlotCell | undefined = undefined;
  /** Gives the answer of `is defined`. */
  defined: SlotCell | undefined = undefined;
  listeners: Listener[] | undefined = undefined;
  claimNode: ClaimNode | undefined = undefined;
  /** Whether it was closed although something might still have added to it. */
  wasGuessed = false;
  /** How many guesses the run had made when it was first read, or when it last grew after that. */
  guessesSeen = NEVER_READ;
  /** The lists whose items joined it out of their written order. */
  writtenLists: Set<WrittenItems> | undefined = undefined;

  constructor(
    readonly owner: Instance,
    readonly field: Field<End>,
  ) {
    this.isClosed = field.member.upper === 0;
  }

  /** Whether a read is waiting for it to close. */
  get isWanted(): boolean {
    return !this.isClosed && (this.whole !== undefined || this.defined !== undefined);
  }

  /** Whether closing it now would let a read go on, and leave it within its bounds. */
  get isCandidate(): boolean {
    return this.isWanted && this.meetsLowerBound;
  }

  get meetsLowerBound(): boolean {
    return this.members.length >= this.field.member.lower;
  }

  get hasKnownMember(): boolean {
    return this.members.some((member) => !isUnknown(member));
  }

  has(member: Value): boolean {
    return this.memberSet?.has(member) ?? this.members.includes(member);
  }

  push(member: Value): void {
    // An array literal has room for just this one, which is all that most slots ever hold.
    if (this.members.length === 0) this.members = [member];
    else this.members.push(member);
    if (this.memberSet !== undefined) this.memberSet.add(member);
    else if (this.members.length > SMALL_SLOT) this.memberSet = new Set(this.members);
  }

  listen(listener: Listener): void {
    (this.listeners ??= []).push(listener);
  }
}
