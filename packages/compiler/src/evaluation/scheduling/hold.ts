import type { Value } from "@cfg/core-types";
import type { Cell, Waiter } from "../cell.js";
import type { Slot } from "../instance.js";
import type { Claims } from "./claims.js";
import type { Claim } from "./gate.js";
import type { Scheduler } from "./scheduler.js";

/** Code that has yet to run: after a cell has its value, or for each new member of a slot. */
export interface HeldCode {
  /** Runs it, for the cell's value or for one member. */
  resume(value: Value): void;
  /** Says what it may add to. It is asked only if it is still waiting when nothing else can run. */
  describe(claims: Claims): void;
}

/** What the scheduler knows of such code. */
export class Hold implements Waiter {
  /** The latest of its claims, which leads to the others. */
  claims: Claim | undefined = undefined;
  state: "due" | "described" | "released" = "due";

  constructor(
    private readonly scheduler: Scheduler,
    readonly on: Cell | Slot,
    readonly code: HeldCode,
  ) {}

  resume(value: Value): void {
    this.scheduler.release(this);
    this.code.resume(value);
  }
}
