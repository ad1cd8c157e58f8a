import type { Span, Value } from "@cfg/core-types";
import { Cell, type Result } from "../cell.js";
import type { Slot } from "../instance.js";
import type { Run } from "../run.js";
import { closeSlot } from "../slots.js";
import { Claims } from "./claims.js";
import { EffectAnalysis } from "./effects.js";
import { type Claim, type ClaimNode, ClaimGraph } from "./claim-graph.js";
import { Guesses } from "./guesses.js";
import { type SuspendedCode, Suspension } from "./suspension.js";
import type { Strategy } from "./strategy.js";

/** Keeps track of what waiting code may still add to relations, and closes them when its strategy says so. */
export class Scheduler {
  /** Whether a slot was closed on a guess while another could have been, so that another run might go otherwise. */
  hadChoice = false;
  readonly guesses = new Guesses();
  private due: Suspension[] = [];
  private readonly zeroedCounts: { readonly node: ClaimNode; readonly count: "waiting" | "promises" }[] = [];
  private readonly wanted: Slot[] = [];
  /** The waiting code that may turn out to wait for a lookup that finds nothing. */
  private readonly describedAfterLookup: Suspension[] = [];
  private reads = 0;
  private analysed: { readonly analysis: EffectAnalysis; readonly graph: ClaimGraph } | undefined;

  constructor(
    private readonly run: Run,
    private readonly strategy: Strategy,
  ) {}

  suspend(on: Cell | Slot, code: SuspendedCode): Suspension {
    const suspension = new Suspension(this, on, code);
    this.due.push(suspension);
    return suspension;
  }

  release(suspension: Suspension): void {
    suspension.state = "released";
    this.withdraw(suspension.claims);
    suspension.claims = undefined;
  }

  /** Runs the code when the cell has its value. */
  wait(cell: Cell, code: SuspendedCode): void {
    this.run.agenda.wait(cell, this.suspend(cell, code));
  }

  /** The cell of what `next` makes of a cell's value. Until that has come, `describe` says what `next` may add to. */
  after(cell: Cell, next: (value: Value) => Result, describe: SuspendedCode["describe"]): Cell {
    const outcome = new Cell();
    outcome.needs = [cell];
    const resume = (value: Value): void => {
      this.run.agenda.settle(outcome, next(value));
    };
    this.wait(cell, { resume, describe });
    return outcome;
  }

  /** Notes that a read waits for the slot to close. */
  want(slot: Slot, span: Span): void {
    if (slot.readAt === undefined) slot.readOrder = this.reads++;
    slot.readAt = span;
    slot.guessesSeen = Math.min(slot.guessesSeen, this.guesses.count);
    if (!this.hadChoice) this.wanted.push(slot);
    this.reconsider(slot);
  }

  reconsider(slot: Slot): void {
    this.strategy.consider(slot, "wanted");
  }

  // The methods below may only be called when the agenda is empty: work that is ready holds no claims.

  /** Closes every slot that nothing can add to. False if there was none. */
  closeSettled(): boolean {
    if (this.reads === 0) return false;
    const slots = this.strategy.settled(this.updateClaims());
    for (const slot of slots) closeSlot(this.run, slot);
    return slots.length > 0;
  }

  /** Closes a slot that a plugin is reading, if nothing can add to it, which spares running the plugin again. */
  closeIfSettled(slot: Slot, span: Span): void {
    // What feeds it is closed too, or the next read would search the same region again.
    for (const each of this.strategy.settledFrom(slot, this.updateClaims())) closeSlot(this.run, each);
    if (slot.isClosed) slot.readAt ??= span;
  }

  /** Closes the wanted slot that is least likely to grow. False if none is wanted. */
  closeOnGuess(): boolean {
    const slot = this.reads === 0 ? undefined : this.strategy.guess(this.updateClaims());
    if (slot === undefined) return false;
    this.closeGuessed(slot);
    this.hadChoice ||= this.wanted.splice(0).some((other) => other.isCandidate);
    return true;
  }

  /** As `closeOnGuess`, while a plugin could run instead: so only a slot that nothing claims by itself. */
  closeUnclaimed(): boolean {
    const slot = this.strategy.unclaimed(this.updateClaims());
    if (slot === undefined) return false;
    this.closeGuessed(slot);
    this.hadChoice = true;
    return true;
  }

  /** What the code that might have added to a slot still waits for. Only known once a lookup has had to wait. */
  awaitedByWritersOf(slot: Slot): Cell[] {
    const nodes = [slot.claimNode, this.analysed?.graph.of(slot.field.member)];
    return this.describedAfterLookup.flatMap(({ on, claims }) => {
      let claim = claims;
      while (claim !== undefined && !nodes.includes(claim.node)) claim = claim.earlier;
      return claim !== undefined && on instanceof Cell ? [on] : [];
    });
  }

  private closeGuessed(slot: Slot): void {
    this.guesses.add(slot);
    closeSlot(this.run, slot);
  }

  private withdraw(latest: Claim | undefined): void {
    for (let claim = latest; claim !== undefined; claim = claim.earlier) {
      const { node } = claim;
      claim.isActive = false;
      if (claim.isWaiting && --node.waiting === 0) this.zeroedCounts.push({ node, count: "waiting" });
      if (claim.isPromise && --node.promises === 0) this.zeroedCounts.push({ node, count: "promises" });
    }
  }

  /** Most code stops waiting before this is called, and so never has its claims worked out. */
  private updateClaims(): ClaimGraph {
    if (this.analysed === undefined) {
      const analysis = new EffectAnalysis(this.run.program);
      this.analysed = { analysis, graph: new ClaimGraph(this.run.program, analysis) };
    }
    const { analysis, graph } = this.analysed;
    const { due } = this;
    this.due = [];
    due.forEach((suspension) => {
      if (suspension.state === "due") this.describe(suspension, new Claims(suspension, graph, analysis));
    });
    this.zeroedCounts.splice(0).forEach(({ node, count }) => {
      if (node[count] === 0) node.unpark(this.strategy);
    });
    return graph;
  }

  private describe(suspension: Suspension, claims: Claims): void {
    suspension.code.describe(claims);
    this.withdraw(suspension.claims);
    suspension.claims = claims.made;
    suspension.state = "described";
    if (this.run.indexes.awaited.length > 0) this.describedAfterLookup.push(suspension);
    if (claims.dependsOn.length > 0) this.describeAgainAfter(claims.dependsOn, suspension);
  }

  private describeAgainAfter(changes: readonly (Cell | Slot)[], suspension: Suspension): void {
    const { claims } = suspension;
    const outdate = (): void => {
      if (suspension.state !== "described" || suspension.claims !== claims) return;
      suspension.state = "due";
      this.due.push(suspension);
    };
    for (const change of changes) {
      if (change instanceof Cell) this.run.agenda.wait(change, { resume: outdate });
      else change.listen({ grown: () => undefined, closed: outdate });
    }
  }
}
