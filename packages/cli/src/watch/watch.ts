import { setTimeout as sleep } from "node:timers/promises";
import { createWorkspace, nodeFileSystem } from "@cfg/plugin-sdk/host";
import { realPathOfAny } from "@cfg/plugin-sdk/internal";
import { WatchedFiles, type Input } from "./watched-files.js";

const POLL_MS = 100;
/** An editor's save or a checkout is several changes in a row. */
const SETTLE_MS = 40;
const SEARCH_MS = 1000;
/** In a large repository polls are spread out, so that they take at most a twentieth of the time. */
const REST_PER_WORK = 20;

interface KeptRoot {
  readonly result: unknown;
  readonly inputs: ReadonlySet<Input>;
}

interface RootSearch {
  readonly search: () => Promise<readonly string[]>;
  /** The roots that the run had, or `undefined` if the search failed. */
  found: string | undefined;
  dueAt: number;
}

/** What lasts from one run of a command under `--watch` to the next. */
export class Watch {
  readonly #files = new WatchedFiles((input) => this.#note(input));
  readonly #roots = new Map<string, KeptRoot>();
  #runInputs = new Set<Input>();
  #commonInputs = new Set<Input>();
  #collected: Set<Input> | undefined;
  #rootSearch: RootSearch | undefined;

  /** Whatever a command reads through this is watched. */
  readonly workspace = createWorkspace({ fileSystem: this.#files.fileSystem });
  /** How many roots this run has had, and how many of them it had to work on. */
  rootCounts = { all: 0, redone: 0 };

  startRun(): void {
    this.#runInputs = new Set();
    this.#rootSearch = undefined;
    this.rootCounts = { all: 0, redone: 0 };
  }

  /** The earlier result for a root, unless an input of it has changed. Roots are worked on one at a time. */
  async root<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    this.rootCounts.all++;
    const kept = this.#roots.get(name);
    if (kept !== undefined) {
      for (const input of kept.inputs) this.#runInputs.add(input);
      return kept.result as Result;
    }

    this.rootCounts.redone++;
    const inputs = new Set(this.#commonInputs);
    const result = await this.#collecting(inputs, work);
    this.#roots.set(name, { result, inputs });
    return result;
  }

  /** Runs what every root depends on, such as reading the cluster's definitions. A change of its inputs outdates all. */
  async forAllRoots<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#collecting((this.#commonInputs = new Set()), work);
  }

  /** Searches for roots, now and from time to time. Other roots than these are a change. */
  async findRoots(search: () => Promise<string[]>): Promise<string[]> {
    this.#rootSearch = { search, found: undefined, dueAt: performance.now() + SEARCH_MS };
    const roots = await search();
    this.#rootSearch.found = roots.join("\0");
    return roots;
  }

  /** Says that the command itself wrote a file, which therefore starts no run. */
  wrote(path: string): void {
    for (const each of [path, realPathOfAny(nodeFileSystem, path)]) this.#files.accept(each);
    this.workspace.forget(path);
  }

  /** Waits until the last run is out of date. Gives the paths that changed, or none if only the set of roots did. */
  async changes(signal: AbortSignal): Promise<string[]> {
    for (;;) {
      // Listening to the signal would make Ctrl-C wait for every later run.
      signal.throwIfAborted();
      const startedAt = performance.now();
      const paths = this.#takeChanges();
      if (paths.length > 0) {
        await sleep(SETTLE_MS);
        return [...new Set([...paths, ...this.#takeChanges()])];
      }

      await sleep(Math.max(POLL_MS, REST_PER_WORK * (performance.now() - startedAt)));
      if (await this.#haveRootsChanged()) return this.#takeChanges();
    }
  }

  async #collecting<Result>(inputs: Set<Input>, work: () => Promise<Result>): Promise<Result> {
    this.#collected = inputs;
    try {
      return await work();
    } finally {
      this.#collected = undefined;
    }
  }

  #note(input: Input): void {
    this.#runInputs.add(input);
    this.#collected?.add(input);
  }

  /** Drops all that depends on a changed input, and gives the paths of those that the last run had. */
  #takeChanges(): string[] {
    const changed = this.#files.takeChanges();
    for (const path of new Set(changed.map((input) => input.path))) this.#forget(path);
    for (const [name, { inputs }] of this.#roots) {
      if (changed.some((input) => inputs.has(input))) this.#roots.delete(name);
    }
    return changed.filter((input) => this.#runInputs.has(input)).map(({ path }) => path);
  }

  #forget(path: string): void {
    try {
      this.workspace.forget(path);
    } catch {
      // The path cannot be resolved, as in a folder without permission. The next run reports that.
      this.workspace.forget();
    }
  }

  async #haveRootsChanged(): Promise<boolean> {
    const rootSearch = this.#rootSearch;
    const startedAt = performance.now();
    if (rootSearch === undefined || startedAt < rootSearch.dueAt) return false;

    const roots = await rootSearch.search().catch(() => undefined);
    const now = performance.now();
    rootSearch.dueAt = now + Math.max(SEARCH_MS, REST_PER_WORK * (now - startedAt));
    return roots?.join("\0") !== rootSearch.found;
  }
}
