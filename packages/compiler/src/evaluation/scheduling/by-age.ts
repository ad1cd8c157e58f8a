import type { Slot } from "../instance.js";
import { Heap } from "./heap.js";
import type { Strategy } from "./strategy.js";

/**
 * Inmanta's order, which existing models may lean on without knowing it. It sweeps over the slots in the order in
 * which they were made, and closes the first wanted one that no assignment promises to add to. A slot that becomes
 * wanted behind the sweep waits for the next one. If all are promised, the one that was read first is closed.
 */
export class ByAge implements Strategy {
  private readonly queue = new Heap<Slot>();
  private readonly promised = new Heap<Slot>();
  /** The slots that join the queue at the next guess. Most are closed before there is one. */
  private newlyWanted: Slot[] = [];
  /** The slots that left the queue because of a promise, and rejoin it when that ends. */
  private readonly parked = new Set<Slot>();
  private sweep = 0;
  private passed: readonly [age: number, tie: number] = [-1, 0];
  private rejoined = 0;

  /** @param now The number of instances so far, which serves as the clock. */
  constructor(private readonly now: () => number) {}

  consider(slot: Slot, why: "wanted" | "unparked"): void {
    if (why === "wanted") this.newlyWanted.push(slot);
    else if (this.parked.delete(slot)) this.enqueue(slot, this.now() - 0.5, this.rejoined++);
  }

  private enqueue(slot: Slot, age: number, tie: number): void {
    const isBehind = age < this.passed[0] || (age === this.passed[0] && tie < this.passed[1]);
    this.queue.push(slot, [slot.field.member.precedence, this.sweep + Number(isBehind), age, tie]);
  }

  settled(): readonly Slot[] {
    return [];
  }

  settledFrom(): readonly Slot[] {
    return [];
  }

  unclaimed(): undefined {
    return undefined;
  }

  guess(): Slot | undefined {
    for (const slot of this.newlyWanted) if (slot.isCandidate) this.enqueue(slot, slot.owner.id, slot.field.index);
    this.newlyWanted = [];

    const unpromised = this.queue.take((slot, [precedence = 0, sweep = 0, age = 0, tie = 0]) => {
      [this.sweep, this.passed] = [sweep, [age, tie]];
      if (!slot.isCandidate) return false;
      if (slot.claimNode === undefined || slot.claimNode.promises === 0) return true;
      slot.claimNode.park(slot);
      this.parked.add(slot);
      this.promised.push(slot, [precedence, slot.readOrder]);
      return false;
    });
    if (unpromised !== undefined) return unpromised;
    this.passed = [this.now() - 1, Infinity];
    return this.promised.take((slot) => slot.isCandidate);
  }
}
