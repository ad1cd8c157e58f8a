import type { Diagnostic } from "@cfg/core-types";
import { SharedClones, type EntryMatch, type InternalBuildOptions } from "@cfg/kustomize/internal";
import { createWorkspace } from "@cfg/plugin-sdk/host";
import { interceptProcess, takeExitCode } from "@cfg/plugin-sdk/internal";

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

/** A job at work on one thread. */
export class JobRunner<Settings, Value> {
  readonly lateFailures: LateFailure[] = [];
  /** Held between roots too, so that an error which nothing catches is still traced to its root. */
  readonly #interception = interceptProcess();
  readonly #run: ReturnType<RootJob<Settings, Value>>;
  readonly #shared: SharedOptions;
  readonly #clones = new SharedClones();

  constructor(job: RootJob<Settings, Value>, settings: Settings, host: Pick<SharedOptions, "signal" | "log">) {
    this.#run = job(settings);
    this.#shared = { signal: host.signal, log: host.log, workspace: createWorkspace(), clones: this.#clones };
  }

  async run(root: string): Promise<RootResult<Value>> {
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
