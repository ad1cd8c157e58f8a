import type { End } from "../../binding/schema.js";
import type { Slot } from "../instance.js";
import type { ClaimGraph } from "./claim-graph.js";
import { Heap } from "./heap.js";
import type { Strategy } from "./strategy.js";
import { searchUpstream } from "./upstream.js";

/** What earlier runs of the same model found to have been closed too soon. */
export class Postponements {
  private readonly ends = new Map<End, number>();
  private readonly slots = new Map<string, number>();
  private count = 0;

  /** The first time, the slot's whole end is postponed, as a precedence rule would; after that, the slot itself. */
  add(slot: Slot): void {
    const end = slot.field.member;
    if (this.ends.has(end)) this.slots.set(slotKey(slot), ++this.count);
    else this.ends.set(end, ++this.count);
  }

  /** The higher, the later a slot should be guessed. */
  delayOf(slot: Slot): number {
    return (this.slots.size > 0 ? this.slots.get(slotKey(slot)) : undefined) ?? this.ends.get(slot.field.member) ?? 0;
  }
}

/** Runs are deterministic, so up to the guess that differs an instance has the same id in each. */
function slotKey({ owner, field }: Slot): string {
  return `${String(owner.id)}.${field.name}`;
}

/**
 * Closes a slot as soon as no waiting code can add to it. Only where every wanted slot could still grow does it guess:
 * first a slot that nothing claims by itself, oldest first, and failing that the one that was read first.
 */
export class ByClaims implements Strategy {
  private unexamined: Slot[] = [];
  private readonly blocked = new Set<Slot>();
  private readonly vaguelyClaimed = new Heap<Slot>();
  private readonly exactlyClaimed = new Heap<Slot>();

  constructor(private readonly postponements: Postponements) {}

  consider(slot: Slot, _why: "wanted" | "unparked"): void {
    this.unexamined.push(slot);
  }

  settled(graph: ClaimGraph): readonly Slot[] {
    const candidates = this.unexamined.filter((slot) => slot.isCandidate);
    this.unexamined = [];
    if (candidates.length === 0) return candidates;
    const findings = searchUpstream(candidates, graph, "all");
    const settled = findings.settled.filter((slot) => slot.meetsLowerBound);
    for (const slot of candidates) {
      const blocker = findings.blockerOf(slot);
      if (blocker === undefined) settled.push(slot);
      else {
        blocker.park(slot);
        this.blocked.add(slot);
      }
    }
    return settled;
  }

  settledFrom(slot: Slot, graph: ClaimGraph): readonly Slot[] {
    const findings = searchUpstream([slot], graph, "all");
    const settled = findings.blockerOf(slot) === undefined ? [slot, ...findings.settled] : findings.settled;
    return settled.filter((each) => each.meetsLowerBound);
  }

  guess(graph: ClaimGraph): Slot | undefined {
    return this.unclaimed(graph) ?? this.exactlyClaimed.take((slot) => slot.isCandidate);
  }

  unclaimed(graph: ClaimGraph): Slot | undefined {
    for (const slot of this.blocked) {
      const { owner, field } = slot;
      if (slot.isCandidate)
        this.vaguelyClaimed.push(slot, [
          this.postponements.delayOf(slot),
          field.member.precedence,
          owner.id,
          field.index,
        ]);
    }
    this.blocked.clear();
    return this.vaguelyClaimed.take((slot, [delay = 0]) => {
      if (!slot.isCandidate) return false;
      const blocker = searchUpstream([slot], graph, "exact").blockerOf(slot);
      if (blocker === undefined && delay === 0) return true;
      blocker?.park(slot);
      this.exactlyClaimed.push(slot, [
        delay,
        blocker === undefined ? 0 : 1,
        slot.field.member.precedence,
        slot.readOrder,
      ]);
      return false;
    });
  }
}
