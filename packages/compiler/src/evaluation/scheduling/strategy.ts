import type { Slot } from "../instance.js";
import type { ClaimGraph } from "./claim-graph.js";

/** Chooses the slots to close when nothing is ready to run. */
export interface Strategy {
  /** Has it look at a wanted slot: one that is newly so, has reached its lower bound, or was parked at a node. */
  consider(slot: Slot, why: "wanted" | "unparked"): void;
  /** Slots that nothing can add to any more. */
  settled(graph: ClaimGraph): readonly Slot[];
  /** Those among one slot and the slots that feed it that nothing can add to any more. */
  settledFrom(slot: Slot, graph: ClaimGraph): readonly Slot[];
  /** A slot that no waiting code claims by itself, though some claims its whole end. */
  unclaimed(graph: ClaimGraph): Slot | undefined;
  /** The slot that is least likely to grow, when none is sure not to. */
  guess(graph: ClaimGraph): Slot | undefined;
}
