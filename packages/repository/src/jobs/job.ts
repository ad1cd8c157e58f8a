import type { Diagnostic } from "@cfg/core-types";
import { SharedClones, type EntryMatch, type InternalBuildOptions } from "@cfg/kustomize/internal";
import { createWorkspace } from "@cfg/plugin-sdk/host";
import { interceptProcess, takeExitCode } from "@cfg/plugin-sdk/internal";
import type { RootQueue } from "./queue.js";

/**
 * Work to be done for each of many roots. Each thread calls it once, and then calls what it gives for one root after
 * another. The settings and the values cross threads, so they are plain data.
 */
export type RootJob<Settings, Value> = (
  settings: Settings,
) => (root: string, shared: SharedOptions) => Promise<RootOutcome<Value>>;

/** What a job passes on to `build`, so that the roots of a thread share files and clones, and their warnings are merged. */
export type SharedOptions = Pick<
  InternalBuildOptions,
  "workspace" | "clones" | "signal" | "log" | "noteMatches" | "noteLateFailure"
>;

/** What a job gives for one root. */
export interface RootOutcome<Value> {
  readonly value: Value;
  readonly diagnostics: readonly Diagnostic[];
}

/** The same, with what {@link mergeDiagnostics} needs. */
export interface RootResult<Value> extends RootOutcome<Value> {
  readonly root: string;
  readonly matches: readonly EntryMatch[];
}

/** An error in work that a root's plugin left running, which came after that root was done. */
export interface LateFailure {
  readonly root: string;
  readonly error: Diagnostic;
}

/** What each thread that works on a job is given. */
export interface Work<Settings> {
  readonly settings: Settings;
  readonly roots: readonly string[];
  /** Whether roots may be in progress together on one thread. They may if they run no plugin and no helm. */
  readonly interleaves: boolean;
}

/** Up to this time for each, roots count as small. */
const SMALL_ROOT_MS = 15;

/** A job at work on one thread. */
export class JobRunner<Settings, Value> {
  readonly lateFailures: LateFailure[] = [];
  /** Held between roots too, so that an error which nothing catches is still traced to its root. */
  readonly #interception = interceptProcess();
  readonly #run: ReturnType<RootJob<Settings, Value>>;
  readonly #shared: SharedOptions;
  readonly #clones = new SharedClones();
  readonly #work: Work<Settings>;
  #rootsAreSmall = false;

  constructor(job: RootJob<Settings, Value>, work: Work<Settings>, host: Pick<SharedOptions, "signal" | "log">) {
    this.#work = work;
    this.#run = job(work.settings);
    this.#shared = { signal: host.signal, log: host.log, workspace: createWorkspace(), clones: this.#clones };
  }

  /**
   * Takes the next few roots from a queue, and runs them. Small roots are interleaved: each does a step, and then each
   * the next. A step's code then stays in the processor's cache, which saves them about an eighth of their time.
   */
  async runSome(queue: RootQueue, deliver: (index: number, result: RootResult<Value>) => void): Promise<void> {
    const startedAt = performance.now();
    const indexes = queue.take(this.#rootsAreSmall);
    const interleaved = this.#rootsAreSmall ? await Promise.allSettled(indexes.map((index) => this.run(index))) : [];
    for (const [position, index] of indexes.entries()) {
      const outcome = interleaved[position];
      if (outcome?.status === "rejected") throw outcome.reason;
      // A root that ran out of heap beside others may fit alone.
      const isDone = outcome !== undefined && !outcome.value.diagnostics.some(({ code }) => code === "limit");
      deliver(index, isDone ? outcome.value : await this.run(index));
    }
    this.#rootsAreSmall = this.#work.interleaves && performance.now() - startedAt < SMALL_ROOT_MS * indexes.length;
  }

  async run(index: number): Promise<RootResult<Value>> {
    const root = this.#work.roots[index]!;
    let matches: readonly EntryMatch[] = [];
    const noteMatches = (more: readonly EntryMatch[]): void => void (matches = matches.concat(more));
    const noteLateFailure = (error: Diagnostic): void => void this.lateFailures.push({ root, error });
    const { value, diagnostics } = await this.#run(root, { ...this.#shared, noteMatches, noteLateFailure });
    // The time limit aborts, and sets the exit code itself.
    const exitErrors = this.#shared.signal?.aborted === true ? [] : takeExitCode();
    return { root, value, diagnostics: [...diagnostics, ...exitErrors], matches };
  }

  close(): void {
    this.#clones.remove();
    this.#interception.release();
  }
}
