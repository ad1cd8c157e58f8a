import { locate, type Span, type Unknown, type Value } from "@cfg/core-types";
import { type Plugin, UnknownException, UnsetException } from "@cfg/plugin-sdk";
import type { ConsoleSink } from "@cfg/plugin-sdk/internal";
import type { BoundPlugin, Field } from "../../binding/schema.js";
import type { ModelError } from "../../report.js";
import { Cell, type Result } from "../cell.js";
import { valueOrCell } from "../fields.js";
import { crashOf } from "../host.js";
import type { Instance } from "../instance.js";
import type { Run } from "../run.js";
import { readWhole } from "../slots.js";
import type { Attempt } from "./attempt.js";
import { type Call, CallCell, type Outcome } from "./call.js";
import type { RecordedCall } from "./recorded-calls.js";
import { ResultCache } from "./result-cache.js";
import { View } from "./view.js";

/**
 * A call that has waited for more guesses than this is deferred until others' guesses are made. One that walks the whole
 * model would otherwise start again for each slot.
 */
const MOST_GUESSES_AWAITED = 8;

/**
 * A call that has waited more often than this is made again only when those that have waited less have come to rest. One
 * that reads the values of a long chain of calls would otherwise start again for each link.
 */
const MOST_PROMPT_RETRIES = 8;

/** Later calls are not recorded, which bounds the memory that a large model spends on a trial run that it seldom needs. */
const MOST_RECORDED_CALLS = 10_000;

/** Runs plugin code for one run: knows which attempt is reading, and keeps the calls that have to go on later. */
export class PluginRunner {
  readonly plain: View;
  readonly exact: View;
  /** The list or dict that each view was made from, so that one which is returned untouched comes back as it was. */
  readonly originals = new WeakMap<object, Value>();
  /** How many calls so far may have had an effect, or could answer otherwise another time. */
  uncacheableCalls = 0;
  readonly cache = new ResultCache();
  /** The calls that a trial run must not repeat. */
  readonly recordedCalls: RecordedCall[] = [];
  private current: Attempt | undefined = undefined;
  /** Async attempts, by the sink through which the console's capture follows each past its `await`s. */
  private readonly suspended = new WeakMap<ConsoleSink, Attempt>();
  private retries: Call[] = [];
  /** The calls that are due, but have waited often: by the logarithm of how often. */
  private readonly backedOff: (Call[] | undefined)[] = [];
  private readonly deferred: Call[] = [];
  private underWay: Promise<() => void>[] = [];
  private isRetrying = false;
  private readonly called = new Set<BoundPlugin>();
  private readonly warnings = new Set<string>();
  // Each signal is made once, since capturing a stack would cost more than all else in a call.
  private readonly unset = new UnsetException("a value is not there yet; the plugin will be run again when it is");
  private readonly unknown = new UnknownException("the value is unknown");

  constructor(private readonly run: Run) {
    this.plain = new View(run, false);
    this.exact = new View(run, true);
  }

  /** From here on reads count as this attempt's. Gives the one whose they were, to be entered again afterwards. */
  enter(attempt: Attempt | undefined): Attempt | undefined {
    const outer = this.current;
    this.current = attempt;
    return outer;
  }

  /** Calls a handler. What it logs counts as the attempt's, and so do its reads after an `await`. */
  execute(attempt: Attempt, handler: Plugin["handler"], args: unknown): unknown {
    const log = attempt.print.bind(attempt);
    const returned = this.run.host.console.run(log, () => handler(args as never, attempt), attempt);
    if (returned instanceof Promise) this.suspended.set(log, attempt);
    return returned;
  }

  /** A field's complete value; undefined for an empty optional relation. */
  read(instance: Instance, field: Field): Value | undefined {
    if (field.kind === "attribute" || field.kind === "single") return this.required(valueOrCell(instance, field));
    const slot = instance.slot(field);
    if (!slot.isClosed && !this.run.isComplete) {
      const span = this.reader()?.of.span ?? instance.span;
      // Only when the agenda is empty do the claims tell all that may still happen.
      if (this.isRetrying || this.current === undefined) this.run.scheduler.closeIfSettled(slot, span);
      this.required(readWhole(this.run, slot, span));
    }
    return field.kind === "multi" ? slot.members : slot.members[0];
  }

  /** The value, if it is there. If not, the attempt that is reading is abandoned. */
  required(result: Result): Value {
    if (!(result instanceof Cell)) return result;
    if (result.value !== undefined) return result.value;
    const attempt = this.reader();
    if (attempt !== undefined && attempt.misses++ === 0) attempt.missed = result;
    throw this.unset;
  }

  signalUnknown(value: Unknown): never {
    const attempt = this.reader();
    if (attempt !== undefined) attempt.unknownRead = value;
    throw this.unknown;
  }

  /** The attempt is repeated only once all else has run, by when most of what it goes on to read is there too. */
  retryAfter(missed: Cell, call: Call): void {
    const { agenda, scheduler } = this.run;
    const guesses = scheduler.guesses.count;
    const isOwnAsyncCall = missed instanceof CallCell && missed.needs === undefined;
    agenda.wait(missed, {
      resume: () => {
        if (scheduler.guesses.count > guesses && ++call.guessesAwaited > MOST_GUESSES_AWAITED) this.deferred.push(call);
        else if (isOwnAsyncCall || ++call.waits <= MOST_PROMPT_RETRIES) this.retries.push(call);
        else (this.backedOff[Math.floor(Math.log2(call.waits))] ??= []).push(call);
      },
    });
  }

  /** Makes those calls due that have waited least, of the ones that have waited often. False if there is none. */
  resumeBackedOffCalls(): boolean {
    const calls = this.backedOff.find((each) => each !== undefined && each.length > 0);
    for (const call of calls?.splice(0) ?? []) this.retries.push(call);
    return calls !== undefined;
  }

  get hasDeferredCalls(): boolean {
    return this.deferred.length > 0;
  }

  resumeDeferredCalls(): void {
    for (const call of this.deferred.splice(0)) this.retries.push(call);
  }

  /** False if no attempt was due. */
  retry(): boolean {
    const { retries } = this;
    this.retries = [];
    this.isRetrying = true;
    for (const call of retries) call.retry();
    this.isRetrying = false;
    return retries.length > 0;
  }

  whenSettled(promise: Promise<unknown>, conclude: (outcome: Outcome) => void): void {
    const concluding = (outcome: Outcome) => (): void => {
      conclude(outcome);
    };
    this.underWay.push(
      promise.then(
        (returned) => concluding({ returned }),
        (thrown: unknown) => concluding({ thrown }),
      ),
    );
  }

  get hasCallsUnderWay(): boolean {
    return this.underWay.length > 0;
  }

  /**
   * Waits for every async call. The model stands still meanwhile, and they are concluded in the order in which they
   * started, so the result does not depend on which ends first.
   */
  async finishCallsUnderWay(): Promise<(() => void)[]> {
    const conclusions: (() => void)[] = [];
    while (this.hasCallsUnderWay) for (const each of await Promise.all(this.underWay.splice(0))) conclusions.push(each);
    return conclusions;
  }

  /** Notes the result of a call: of a pure one to spare the next like it, and of any other for a trial run. */
  record({ of: { plugin, args }, isCacheable }: Attempt, result: Value): void {
    if (plugin.declaration.pure !== true) {
      if (this.recordedCalls.length < MOST_RECORDED_CALLS) this.recordedCalls.push({ plugin, args, result });
    } else if (!isCacheable) this.uncacheableCalls++;
    // A trace tells lists apart by their identity.
    else if (this.run.trace === undefined) this.cache.add(plugin, args, result);
  }

  isFirstCall(plugin: BoundPlugin): boolean {
    return this.called.size < this.called.add(plugin).size;
  }

  warnOnce(message: string, span: Span): void {
    const key = JSON.stringify([message, locate(span)]);
    if (this.warnings.size < this.warnings.add(key).size) this.run.report.warn("plugin-warning", message, [span]);
  }

  crash(who: string, thrown: unknown, spans: readonly Span[]): ModelError {
    return crashOf(this.run.host, who, thrown, spans);
  }

  private reader(): Attempt | undefined {
    const sink = this.current === undefined ? this.run.host.console.currentSink() : undefined;
    return sink === undefined ? this.current : this.suspended.get(sink);
  }
}
