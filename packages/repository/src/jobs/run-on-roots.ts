import { setImmediate as nextTurn } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import { JobRunner, type LateFailure, type RootJob, type RootResult, type Work } from "./job.js";
import { RootQueue } from "./queue.js";
import type { Threads } from "./threads.js";
import type { Assignment, WorkerMessage } from "./worker.js";

/** What {@link runOnRoots} takes besides the job and the roots. */
export interface RunOptions<Settings, Value> {
  readonly settings: Settings;
  /** Without them, all is done on this thread. */
  readonly threads?: Threads | undefined;
  readonly signal?: AbortSignal | undefined;
  /** Takes what plugins log. */
  readonly log?: ((line: string) => void) | undefined;
  /** Told of each root as it is done, in no fixed order. What it returns is kept in the place of the root's value. */
  readonly onResult?: ((result: RootResult<Value>, done: number) => Value) | undefined;
}

/** The first roots are slow, and say little about the rest. */
const FIRST_ESTIMATE_MS = 150;

/** Runs a job for each root, and gives the results in the order of the roots. */
export async function runOnRoots<Settings, Value>(
  job: RootJob<Settings, Value>,
  roots: readonly string[],
  options: RunOptions<Settings, Value>,
): Promise<RootResult<Value>[]> {
  const { settings, threads, signal, onResult } = options;
  const results = new Map<number, RootResult<Value>>();
  function keep(index: number, result: RootResult<Value>): void {
    results.set(index, onResult ? { ...result, value: onResult(result, results.size + 1) } : result);
  }

  const queue = new RootQueue(roots.length);
  const work = { settings, roots, interleaves: threads?.options.interleaves === true };
  const helpers = new Helpers(work, queue, options, keep);
  const runner = new JobRunner(job, work, options);
  /** Messages and signals arrive only between turns of the event loop. */
  async function pause(): Promise<void> {
    await nextTurn();
    signal?.throwIfAborted();
  }

  try {
    while (queue.remaining > 0) {
      helpers.startAsManyAsPay(results.size);
      await runner.runSome(queue, keep);
      await pause();
    }
    await helpers.finish();
    // A thread that died leaves roots behind. Here their fault shows as it would without threads.
    for (const index of roots.keys()) {
      if (results.has(index)) continue;
      keep(index, await runner.run(index));
      await pause();
    }
  } finally {
    queue.close();
    await helpers.stop();
    runner.close();
  }
  const lateFailures = [...runner.lateFailures, ...helpers.lateFailures];
  return roots.map((_, index) => withLateFailures(results.get(index)!, lateFailures));
}

function withLateFailures<Value>(result: RootResult<Value>, failures: readonly LateFailure[]): RootResult<Value> {
  const errors = failures.filter(({ root }) => root === result.root).map(({ error }) => error);
  return { ...result, diagnostics: [...result.diagnostics, ...errors] };
}

/** The worker threads of one run. */
class Helpers<Settings, Value> {
  readonly lateFailures: LateFailure[] = [];
  readonly #startedAt = performance.now();
  readonly #workers: { readonly worker: Worker; readonly ended: Promise<unknown> }[] = [];
  #failure: { readonly thrown: unknown } | undefined;

  constructor(
    private readonly work: Work<Settings>,
    private readonly queue: RootQueue,
    private readonly options: RunOptions<Settings, Value>,
    private readonly keep: (index: number, result: RootResult<Value>) => void,
  ) {}

  startAsManyAsPay(done: number): void {
    const { threads } = this.options;
    if (threads === undefined) return;
    const elapsed = performance.now() - this.#startedAt;
    const msForEach = elapsed < FIRST_ESTIMATE_MS || done === 0 ? undefined : elapsed / done;
    const wanted = threads.wantedFor(this.queue.remaining, msForEach);
    while (this.#workers.length < wanted) this.#assign(threads.take());
  }

  /** Waits until the threads have done the roots that they took. */
  async finish(): Promise<void> {
    const { signal } = this.options;
    const stop = (): void => void this.stop();
    signal?.addEventListener("abort", stop);
    await Promise.all(this.#workers.map(({ ended }) => ended));
    signal?.removeEventListener("abort", stop);
    signal?.throwIfAborted();
    if (this.#failure !== undefined) throw this.#failure.thrown;
  }

  /** Has the threads end their programs and remove their temporary files. */
  async stop(): Promise<void> {
    for (const { worker } of this.#workers) worker.postMessage("stop");
    await Promise.all(this.#workers.map(({ ended }) => ended));
    for (const { worker } of this.#workers) void worker.terminate();
  }

  #assign(worker: Worker): void {
    const { log } = this.options;
    worker.postMessage({ ...this.work, counter: this.queue.counter } satisfies Assignment<Settings>);
    const ended = new Promise((resolve) => {
      worker.on("error", resolve).on("exit", resolve);
      worker.on("message", (message: WorkerMessage<Value>) => {
        if (message.kind === "finished") resolve(this.lateFailures.push(...message.lateFailures));
        else if (message.kind === "log") log?.(message.line);
        else this.#receive(message.index, message.result);
      });
    });
    this.#workers.push({ worker, ended });
  }

  #receive(index: number, result: RootResult<Value>): void {
    try {
      this.keep(index, result);
    } catch (thrown) {
      this.#failure ??= { thrown };
      this.queue.close();
    }
  }
}
