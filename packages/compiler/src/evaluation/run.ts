import { setImmediate } from "node:timers/promises";
import type { Value } from "@cfg/core-types";
import type { Limits } from "@cfg/plugin-sdk";
import type { Program } from "../binding/bind-program.js";
import type { Typedef } from "../binding/schema.js";
import type { Scope } from "../binding/scope.js";
import { Report } from "../report.js";
import { Budget } from "./budget.js";
import { Agenda, type NamedCell } from "./cell.js";
import { reportIncomplete } from "./completeness.js";
import { EmptyRelation } from "./fields.js";
import { Frame } from "./frame.js";
import type { Host } from "./host.js";
import { IndexTables } from "./index-tables.js";
import type { Instance, Slot } from "./instance.js";
import { causeOfEmptyRelation } from "./lookups.js";
import { PluginRunner } from "./plugins/plugin-runner.js";
import type { RecordedCalls } from "./plugins/recorded-calls.js";
import { Scheduler } from "./scheduling/scheduler.js";
import type { Strategy } from "./scheduling/strategy.js";
import { startBlock } from "./statements.js";
import { type Trace, traceFor } from "./tracing/trace.js";
import { checkDefault, type PassedCheck } from "./type-check.js";
import { ValueSizes } from "./value-sizes.js";
import { restoreWrittenOrder } from "./written-order.js";

/** After this many rounds the event loop gets a turn, so that an abort is noticed. */
const ROUNDS_BETWEEN_PAUSES = 2000;

/** One evaluation of a program, from nothing to a complete model or an error. */
export class Run {
  readonly limits: Limits;
  readonly budget: Budget;
  readonly sizes: ValueSizes;
  readonly agenda = new Agenda();
  readonly scheduler: Scheduler;
  readonly plugins: PluginRunner;
  readonly trace: Trace | undefined;
  readonly indexes = new IndexTables();
  readonly instances: Instance[] = [];
  /** The frame of each file's top level. */
  readonly files = new Map<Scope, Frame>();
  readonly awaitedVariables: NamedCell[] = [];
  readonly passedChecks = new WeakMap<object, readonly PassedCheck[]>();
  /** Values that are known to meet a typedef's constraint. */
  readonly acceptedScalars = new Map<Typedef, Set<Value>>();
  /** The slots that have to be put in their written order, if they are still open at the end. */
  readonly unorderedSlots: Slot[] = [];
  /** What plugins keep in `context.shared`. A second run must not see the first one's. */
  readonly shared = new Map<object | symbol, unknown>();
  readonly output: string[] = [];
  readonly report = new Report();
  /** Set once nothing can run any more. Every slot then counts as closed. */
  isComplete = false;
  /** What stopped it, if it did not get to the end. */
  stoppedBy: unknown = undefined;

  constructor(
    readonly program: Program,
    readonly host: Host,
    strategyFor: (run: Run) => Strategy,
    /** Set in a trial run, where it answers for the plugins that may have side effects. */
    readonly replayedCalls?: RecordedCalls,
  ) {
    this.limits = host.limits;
    this.trace = traceFor(program, host.tracedModules);
    this.budget = new Budget(host);
    this.sizes = new ValueSizes(host.limits);
    this.scheduler = new Scheduler(this, strategyFor(this));
    this.plugins = new PluginRunner(this);
  }

  /** Faults in the model end up in `report`. */
  async execute(): Promise<void> {
    try {
      this.start();
      await this.runToEnd();
      for (const slot of this.unorderedSlots) restoreWrittenOrder(slot);
      this.isComplete = true;
      reportIncomplete(this);
    } catch (thrown) {
      this.stoppedBy = thrown;
      await this.plugins.finishCallsUnderWay();
      this.report.keep(thrown instanceof EmptyRelation ? causeOfEmptyRelation(this, thrown) : thrown);
    }
  }

  private start(): void {
    const { files, entities } = this.program;
    for (const { scope } of files) this.files.set(scope, new Frame(this, scope, undefined, undefined));
    for (const { declared } of entities.values()) {
      for (const member of declared.values()) {
        if (member.kind === "attribute" && member.fallback !== undefined) checkDefault(this, member, member.fallback);
      }
    }
    for (const file of files) startBlock(file, this.files.get(file.scope)!);
  }

  /** Each way to go on is taken only when all the safer ones are used up. */
  private async runToEnd(): Promise<void> {
    const { agenda, scheduler, plugins, host } = this;
    for (let round = 1; ; round++) {
      agenda.drain();
      if (round % ROUNDS_BETWEEN_PAUSES === 0 && !plugins.hasCallsUnderWay) await setImmediate();
      host.signal?.throwIfAborted();
      if (scheduler.closeSettled() || plugins.retry()) continue;
      if (plugins.hasCallsUnderWay) for (const conclude of await plugins.finishCallsUnderWay()) conclude();
      else if (plugins.resumeBackedOffCalls()) continue;
      else if (plugins.hasDeferredCalls) {
        if (!scheduler.closeUnclaimed()) plugins.resumeDeferredCalls();
      } else if (!scheduler.closeOnGuess()) return;
    }
  }
}
