import type { Program } from "../../binding/bind-program.js";
import type { End, Entity } from "../../binding/schema.js";
import type { Slot } from "../instance.js";
import { type EffectAnalysis, makesNewInstance } from "./effects.js";
import type { Strategy } from "./strategy.js";

/**
 * Something that may yet happen: that one slot gains a member, that any slot of an end does, or that an instance of
 * an entity is constructed. It can happen if waiting code claims it, or if a node upstream of it can.
 */
export class ClaimNode {
  /** The claims of code that waits for a value, and so may run whatever else happens. */
  waiting = 0;
  /** The claims of loops and copies over open slots, which run only if that slot grows. */
  feeds: Claim[] | undefined = undefined;
  /** The claims of either kind that name this very slot in an assignment. */
  promises = 0;
  /** The entities whose implementations may make it happen. */
  entities: ClaimNode[] | undefined = undefined;
  /** The wanted slots to look at again when a count here drops to zero. */
  private parked: Set<Slot> | undefined = undefined;
  /** Whether its own slot is one of them, as most are, and needs no set. */
  private isOwnParked = false;
  /** The node with waiting claims that was last found upstream, by each of the two searches. */
  blocker: ClaimNode | undefined = undefined;
  exactBlocker: ClaimNode | undefined = undefined;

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

/** One suspension's claim on one node. */
export interface Claim {
  readonly node: ClaimNode;
  /** The slot that has to grow first, for a claim that is among the node's feeds. */
  readonly source: Slot | undefined;
  readonly isWaiting: boolean;
  readonly isPromise: boolean;
  isActive: boolean;
  /** The same suspension's claim before this one. */
  readonly earlier: Claim | undefined;
}

/** The nodes of a run that stand for a whole end or an entity. A slot keeps its own. */
export class ClaimGraph {
  private readonly shared = new Map<End | Entity, ClaimNode>();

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

  of(subject: End | Entity): ClaimNode {
    let node = this.shared.get(subject);
    if (node === undefined) this.shared.set(subject, (node = new ClaimNode(undefined)));
    return node;
  }
}

export function claimNodeOf(slot: Slot): ClaimNode {
  return (slot.claimNode ??= new ClaimNode(slot));
}
