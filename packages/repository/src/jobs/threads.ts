import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";

/** A new thread has to load and optimize the code again, which pays only if this much work is left for each. */
const WORK_FOR_A_THREAD_MS = 250;
/** What a root counts as until some have been timed. */
const UNTIMED_ROOT_MS = 2;
/** Each thread has a heap of its own. */
const MOST_THREADS = 8;

/** What {@link Threads} is made from. */
export interface ThreadsOptions {
  /** Starts a thread that calls `serveRoots`. */
  readonly start: () => Worker;
  /** How many threads work, this one included. By default as many as pay. */
  readonly count?: number | undefined;
  /** Whether roots may be in progress together on one thread. */
  readonly interleaves: boolean;
}

/** Where a job gets more threads than this one. */
export class Threads {
  /** They are loading their code, and have no work yet. */
  readonly #spare = new Set<Worker>();
  readonly #most = Math.min(availableParallelism(), MOST_THREADS);

  constructor(readonly options: ThreadsOptions) {}

  /** How many threads besides this one are to work on so many roots. */
  wantedFor(roots: number, msForEach = UNTIMED_ROOT_MS): number {
    const thatPay = Math.min(Math.floor((roots * msForEach) / WORK_FOR_A_THREAD_MS), this.#most);
    return Math.min(this.options.count ?? thatPay, roots) - 1;
  }

  /** Starts threads while the roots are still being sorted out. One that is never taken does not keep the process alive. */
  prepareFor(roots: number): void {
    while (this.#spare.size < this.wantedFor(roots)) {
      const worker = this.options.start();
      const drop = (): void => void this.#spare.delete(worker);
      this.#spare.add(worker.on("error", drop).on("exit", drop));
      worker.unref();
    }
  }

  /** A thread that waits for its assignment. */
  take(): Worker {
    const [worker = this.options.start()] = this.#spare;
    this.#spare.delete(worker);
    worker.ref();
    return worker;
  }
}
