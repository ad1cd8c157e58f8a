import { checkHeap as check, requireRoom } from "@cfg/core-types/internal";

/** Anything smaller fits in the margin that the cheap check leaves. */
const LARGE_ALLOCATION = 2 ** 20;

/**
 * Throws a `DiagnosticError` when Node's heap is nearly full, so that the run ends with a message and not in a crash.
 * It is cheap: call it in each round of a loop whose memory grows with the input.
 * @param bytes The size of something large that is about to be made in one piece.
 */
export function checkHeap(bytes = 0): void {
  if (bytes > LARGE_ALLOCATION) requireRoom(bytes);
  else check();
}
