import { relative, sep } from "node:path";
import { locate, type Diagnostic } from "@cfg/core-types";
import { withNote, withSpan } from "@cfg/core-types/internal";
import { Session } from "@cfg/plugin-sdk/advanced";
import { isWithin, RunFiles } from "@cfg/plugin-sdk/internal";
import { spanOf, type Origin, type ReadOptions, type Resources, type Warning } from "@cfg/resources";
import { SchemaChoice } from "./accumulation/schema-choice.js";
import type { InternalBuildOptions } from "./internal-options.js";
import type { BuildStep } from "./options.js";

/** These only say that something had no effect so far, which is not known of a build that stopped halfway. */
const PREMATURE_CODES = ["target-matches-nothing", "image-matches-nothing"];

/** The state of one build. */
export class BuildRun {
  readonly files: RunFiles;
  readonly session: Session;
  readonly schemaChoice: SchemaChoice;
  /** The entries that led from the top kustomization to the one at hand. An error leaves it as it was. */
  readonly chain: Origin[] = [];
  /** Folders that messages call by another name than their path, such as the clones of repositories. */
  readonly folderNames = new Map<string, string>();
  kustomizationsEntered = 0;
  /** Whether the output or a plugin gets to see the list of transformers, which grows by each on every resource. */
  keepsTransformations = false;

  readonly #shared = new Map<unknown, unknown>();
  readonly #cleanUps: (() => void)[] = [];
  readonly #limitsKey: string;
  #currentFolder: string | undefined;
  #detour: { readonly folder: string; readonly shown: string } | undefined;

  /** @param currentFolder The folder from which messages write paths, if that is not the file system's `.`. */
  constructor(
    readonly options: InternalBuildOptions,
    currentFolder?: string,
  ) {
    // A plugin or helm may change files, and with them where a path leads.
    const runsPrograms = options.enableAlphaPlugins === true || options.enableHelm === true;
    this.files = new RunFiles(options, runsPrograms ? "current" : "remembered");
    this.session = new Session({ ...options, fileSystem: this.files.fileSystem }, options.observer);
    this.schemaChoice = new SchemaChoice(this.session);
    this.#limitsKey = Object.values(this.session.limits).join(" ");
    this.#currentFolder = currentFolder ?? options.currentFolder;
  }

  /**
   * What `parse` makes of a file's bytes. The builds of a workspace share it, so it is not to be changed, and each
   * gets its warnings. `key` says how the file is read, and by what name.
   */
  parsed<Parsed>(bytes: Uint8Array, key: string, parse: (options: ReadOptions) => Parsed): Parsed {
    const { readOptions, warn } = this.session;
    const { value, warnings } = this.files.parsed(bytes, `${this.#limitsKey} ${key}`, () => {
      const warnings: Warning[] = [];
      try {
        return { value: parse({ ...readOptions, warn: (warning) => warnings.push(warning) }), warnings };
      } catch (thrown) {
        for (const warning of warnings) warn(warning);
        throw thrown;
      }
    });
    for (const warning of warnings) warn(warning);
    return value;
  }

  /** How messages write an absolute path. */
  readonly displayPath = (real: string): string => {
    const { copied } = this.options;
    const path = copied && isWithin(real, copied.copy) ? copied.original + real.slice(copied.copy.length) : real;
    for (const [folder, name] of this.folderNames) {
      if (path.startsWith(folder)) return `${name}/${path.slice(folder.length)}`;
    }
    const current = (this.#currentFolder ??= this.session.fileSystem.realPath("."));
    return path.startsWith(current + sep) ? path.slice(current.length + 1) : this.#fromOutside(current, path);
  };

  /** The `../..` from the current folder is slow to compute, and nearly all paths of a build share it. */
  #fromOutside(current: string, path: string): string {
    if (this.#detour !== undefined && path.startsWith(this.#detour.folder)) {
      return this.#detour.shown + path.slice(this.#detour.folder.length);
    }
    const shown = relative(current, path) || ".";
    if (!isWithin(current, path)) this.#detour ??= { folder: path + sep, shown: shown + sep };
    return shown;
  }

  /** The one thing that `create` makes for this build, such as a cache. */
  shared<Thing>(create: (run: BuildRun) => Thing): Thing {
    if (!this.#shared.has(create)) this.#shared.set(create, create(this));
    return this.#shared.get(create) as Thing;
  }

  /** Runs one step, tells the observer, and points an error at the step's configuration. */
  async step(step: BuildStep, resources: Resources, action: () => Promise<void> | void): Promise<void> {
    const { observer, signal } = this.options;
    signal?.throwIfAborted();
    observer?.before?.(step, resources);
    try {
      await action();
    } catch (thrown) {
      const label = step.kind === "load" ? "listed here" : "while applying this";
      throw withSpan(thrown, spanOf(step.origin), { label });
    }
    observer?.after?.(step, resources);
  }

  /** The diagnostics, without the warnings that an entry has matched nothing. */
  get diagnosticsWithoutMisses(): Diagnostic[] {
    return this.session.diagnostics.filter(({ code }) => !PREMATURE_CODES.includes(code));
  }

  /** All diagnostics of a build that ended in an error, which gets the chain of kustomizations. */
  diagnosticsEndingIn(error: Diagnostic): Diagnostic[] {
    const places = this.chain.flatMap(({ file, offset }) => (file ? locate({ source: file, start: offset }) : []));
    const route = places.map(({ file, line }) => `${file}:${String(line)}`).join("\n   then ");
    const last = route === "" ? error : withNote(error, `reached from ${route}`);
    return [...this.diagnosticsWithoutMisses, last];
  }

  atEnd(cleanUp: () => void): void {
    this.#cleanUps.push(cleanUp);
  }

  cleanUp(): void {
    for (const each of this.#cleanUps.splice(0)) each();
  }
}
