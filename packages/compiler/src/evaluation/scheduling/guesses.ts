import type { Slot } from "../instance.js";

/** Enough for every pair of reads that a model is likely to have, and few enough to search at each addition. */
const MOST_ALTERNATIVES = 64;

/** A slot that a guess could have closed, and that gained a member after the guess had closed another. */
export interface Alternative {
  readonly slot: Slot;
  /** How many members it had at the guess. */
  readonly size: number;
  /** The slot that the latest guess before the addition closed. */
  readonly chosen: Slot;
  /** Whether waiting code named `chosen` itself, and not just its relation, as something that it might add to. */
  readonly wasChosenClaimed: boolean;
}

/** The guesses of a run, and the other choices that would have made a difference. */
export class Guesses {
  readonly slots: Slot[] = [];
  /** One for each pair of reads in the source. */
  readonly alternatives: Alternative[] = [];
  private wasLatestClaimed = false;

  get count(): number {
    return this.slots.length;
  }

  add(slot: Slot): void {
    slot.wasGuessed = true;
    this.slots.push(slot);
    this.wasLatestClaimed = (slot.claimNode?.waiting ?? 0) > 0;
  }

  /** Called just before a slot that has been read gains a member. */
  noteAddition(slot: Slot): void {
    const wasPassedOver = slot.guessesSeen < this.count && slot.isCandidate;
    slot.guessesSeen = this.count;
    if (!wasPassedOver || this.alternatives.length >= MOST_ALTERNATIVES) return;

    const chosen = this.slots.at(-1)!;
    const wasChosenClaimed = this.wasLatestClaimed;
    const isKnown = this.alternatives.some(
      (other) =>
        other.slot.readAt === slot.readAt &&
        other.chosen.readAt === chosen.readAt &&
        other.wasChosenClaimed === wasChosenClaimed,
    );
    if (!isKnown) this.alternatives.push({ slot, size: slot.members.length, chosen, wasChosenClaimed });
  }
}
