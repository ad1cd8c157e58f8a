import { BackgroundWork } from "./background-work.js";
import { interceptProcess, mayIntercept, trackCalls, type CallTracker } from "./intercept-process.js";
import { PluginCall, type CallOwner, type ConsoleSink } from "./plugin-call.js";

export type { ConsoleSink };

/** Runs plugin code so that it can neither print nor end the process. */
export interface ConsoleCapture {
  /**
   * Calls `action`. What it logs with `console`, now or after an `await`, goes to `sink`. The call fails when it uses
   * `process.exit`, and its promise is rejected when the process has nothing left to do that could settle it.
   */
  run<Result>(sink: ConsoleSink, action: () => Result): Result;
  /** The sink of the call that the running code belongs to, if any. */
  currentSink(): ConsoleSink | undefined;
  /** Ends the capture. `console` and `process.exit` are restored once every host has done so. */
  release(): void;
}

/** What a {@link PluginSupervisor} takes. */
export interface SupervisorOptions {
  /** When it aborts, the calls that wait are rejected with its reason, and no more are made. */
  readonly signal?: AbortSignal | undefined;
  /** With `false` the process is left as it is, and only what a call throws or rejects with is seen. */
  readonly interceptProcess?: boolean | undefined;
}

/** Starts capturing, for one compile or build. Release the capture in a `finally`. */
export function captureConsole(): ConsoleCapture {
  return new PluginSupervisor();
}

/** A capture that also loses no failure of work that plugin code does not await. Release it in a `finally`. */
export class PluginSupervisor implements ConsoleCapture {
  readonly #tracker: CallTracker;
  readonly #signal: AbortSignal | undefined;
  readonly #intercepts: boolean;
  #work: BackgroundWork<CallOwner> | undefined;
  #aborted: AbortSignal | undefined;
  #isReleased = false;

  constructor(options: SupervisorOptions = {}) {
    this.#signal = options.signal;
    this.#intercepts = mayIntercept(options.interceptProcess);
    this.#tracker = this.#intercepts ? interceptProcess() : trackCalls();
  }

  /** An error that nothing catches rejects the call while it waits, and goes to `owner` afterwards. */
  readonly run = <Result>(sink: ConsoleSink, action: () => Result, owner?: CallOwner): Result => {
    this.#signal?.throwIfAborted();
    if (owner !== undefined) this.#followWork();

    const call = new PluginCall(sink, owner, this);
    let result: Result;
    try {
      result = this.#tracker.calls.run(call, action);
    } finally {
      call.running = false;
    }
    return result instanceof Promise ? (this.#await(call, result) as Result) : unlessExited(call, result);
  };

  /**
   * Calls `action`, and waits for the work that it leaves behind. If that fails, so does the call.
   * @param afterwards Hears of the work that outlasts the wait.
   */
  async runToEnd<Result>(
    sink: ConsoleSink,
    action: () => Result,
    afterwards: Partial<CallOwner> = {},
  ): Promise<Awaited<Result>> {
    const failures: unknown[] = [];
    let isOver = false;
    const owner: CallOwner = {
      failedLate(thrown): boolean {
        // An interval throws again and again, and the first time is enough.
        if (failures.length > 0) return true;
        if (isOver && afterwards.failedLate?.(thrown) !== true) return false;
        failures.push(thrown);
        return true;
      },
      leftUnfinished(): void {
        if (failures.length === 0) afterwards.leftUnfinished?.();
      },
      describe: () => afterwards.describe?.() ?? { name: "a plugin", spans: [] },
    };

    let result: Awaited<Result>;
    try {
      result = await this.run(sink, action, owner);
    } finally {
      await this.finishWork(() => failures.length > 0);
      isOver = true;
    }
    if (failures.length > 0) throw failures[0];
    return result;
  }

  /** Waits a short while for the work that calls have left behind, and tells the owners of what is still going on. */
  async finishWork(hasFailed = (): boolean => false): Promise<void> {
    const owners = await this.#work?.finish(() => this.#signal?.aborted === true || hasFailed());
    for (const owner of owners ?? []) owner.leftUnfinished();
  }

  readonly currentSink = (): ConsoleSink | undefined => this.#tracker.calls.getStore()?.sink;

  readonly release = (): void => {
    if (this.#isReleased) return;
    this.#isReleased = true;
    if (this.#aborted !== undefined) this.#aborted.onabort = null;
    this.#work?.stop();
    this.#tracker.release();
  };

  #followWork(): void {
    if (this.#work !== undefined || !this.#intercepts) return;
    this.#work = new BackgroundWork(() => {
      const call = this.#tracker.calls.getStore();
      return call?.capture === this ? call.owner : undefined;
    });
  }

  async #await(call: PluginCall, promise: Promise<unknown>): Promise<unknown> {
    this.#tracker.pending.add(call);
    try {
      return await new Promise((resolve, reject) => {
        call.reject = reject;
        promise.then((value) => unlessExited(call, value)).then(resolve, reject);
        this.#rejectOnAbort(call);
      });
    } finally {
      call.reject = undefined;
      this.#tracker.pending.delete(call);
    }
  }

  #rejectOnAbort(newest: PluginCall): void {
    const signal = this.#signal;
    if (signal?.aborted === true) newest.fail(signal.reason);
    if (signal === undefined || this.#aborted !== undefined) return;
    // A signal of our own takes the listener: one on the caller's would say that there is something to clean up.
    this.#aborted = AbortSignal.any([signal]);
    this.#aborted.onabort = (): void => {
      for (const call of this.#tracker.pending) if (call.capture === this) call.fail(signal.reason);
    };
  }
}

function unlessExited<Result>(call: PluginCall, result: Result): Result {
  if (call.exit !== undefined) throw call.exit;
  return result;
}
