import type { Value } from "@cfg/core-types";
import type { Cell, Waiter } from "../cell.js";
import type { Slot } from "../instance.js";
import type { Claims } from "./claims.js";
import type { Claim } from "./claim-graph.js";
import type { Scheduler } from "./scheduler.js";

/** Code that has yet to run: after a cell has its value, or for each new member of a slot. */
export interface SuspendedCode {
  /** Runs it, for the cell's value or for one member. */
  resume(value: Value): void;
  /** Says what it may add to. It is asked only if it is still waiting when nothing else can run. */
  describe(claims: Claims): void;
}

/** The scheduler's record of suspended code: what it waits on, and what it claims meanwhile. */
export class Suspension implements Waiter {
  /** The latest of its claims, which leads to the others. */
  claims: Claim | undefined = undefined;
  state: "due" | "described" | "released" = "due";

  constructor(
    private readonly scheduler: Scheduler,
    readonly on: Cell | Slot,
    readonly code: SuspendedCode,
  ) {}

  resume(value: Value): void {
    this.scheduler.release(this);
    this.code.resume(value);
  }
}
