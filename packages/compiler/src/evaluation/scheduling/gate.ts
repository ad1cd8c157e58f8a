import type { Program } from "../../binding/bind-program.js";
import type { End, Entity } from "../../binding/schema.js";
import type { Slot } from "../instance.js";
import { type EffectAnalysis, makesNewInstance } from "./effects.js";
import type { Strategy } from "./strategy.js";

/**
 * Something that may yet happen: that one slot gains a member, that any slot of an end does, or that an instance of
 * an entity is constructed. It can happen if waiting code claims it, or if a gate upstream of it can.
 */
export class Gate {
  /** The claims of code that waits for a value, and so may run whatever else happens. */
  waiting = 0;
  /** The claims of loops and copies over open slots, which run only if that slot grows. */
  feeds: Claim[] | undefined = undefined;
  /** The claims of either sort that name this very slot in an assignment. */
  promises = 0;
  /** The entities whose implementations may make it happen. */
  entities: Gate[] | undefined = undefined;
  /** The wanted slots to look at again when a count here drops to zero. */
  private parked: Set<Slot> | undefined = undefined;
  /** Whether its own slot is one of them, as most are, and needs no set. */
  private isOwnParked = false;
  /** The gate with waiting claims that was last found upstream, by each of the two searches. */
  blocker: Gate | undefined = undefined;
  exactBlocker: Gate | undefined = undefined;

  constructor(readonly slot: Slot | undefined) {}

  park(slot: Slot): void {
    if (slot === this.slot) this.isOwnParked = true;
    else (this.parked ??= new Set()).add(slot);
  }

  /** Hands each parked slot to the strategy again. */
  unpark(strategy: Strategy): void {
    const { parked, isOwnParked } = this;
    this.parked = undefined;
    this.isOwnParked = false;
    if (isOwnParked) strategy.consider(this.slot!, "unparked");
    if (parked !== undefined) for (const slot of parked) strategy.consider(slot, "unparked");
  }
}

/** One hold's claim on one gate. */
export interface Claim {
  readonly gate: Gate;
  /** The slot that has to grow first, for a claim that is among the gate's feeds. */
  readonly source: Slot | undefined;
  readonly isWaiting: boolean;
  readonly isPromise: boolean;
  isActive: boolean;
  /** The same hold's claim before this one. */
  readonly earlier: Claim | undefined;
}

/** The gates of a run. */
export class Gates {
  private readonly shared = new Map<End | Entity, Gate>();

  constructor(program: Program, analysis: EffectAnalysis) {
    for (const entity of program.entities.values()) {
      const affected = new Set<End | Entity>();
      for (const { condition, implementations } of entity.selections) {
        for (const code of [...(condition ? [condition] : []), ...implementations.map(({ body }) => body)]) {
          const { writes, constructs } = analysis.of(code);
          for (const each of constructs) affected.add(each);
          for (const { at, ends } of writes) {
            // An implementation that has not started is of an instance that does not exist, so none waits for its slots.
            const isLocal = at?.kind === "variable" && at.variable.scope.parent !== undefined;
            const isNew = at?.kind === "self" || (isLocal && at.variable.sources.every(makesNewInstance));
            if (!isNew) for (const end of ends) affected.add(end);
          }
        }
      }
      for (const each of affected) (this.of(each).entities ??= []).push(this.of(entity));
    }
  }

  of(subject: End | Entity): Gate {
    let gate = this.shared.get(subject);
    if (gate === undefined) this.shared.set(subject, (gate = new Gate(undefined)));
    return gate;
  }
}

export function gateOf(slot: Slot): Gate {
  return (slot.gate ??= new Gate(slot));
}
