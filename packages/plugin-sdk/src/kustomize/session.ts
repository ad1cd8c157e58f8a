import type { Diagnostic } from "@cfg/core-types";
import { builtinSchema, NO_ORIGIN, spanOf } from "@cfg/resources";
import type { Origin, ReadOptions, Resources, Resource, ResourceContext, Warn, Warning, Watcher } from "@cfg/resources";
import { nodeFileSystem, type FileSystem } from "../host/file-system.js";
import { DEFAULT_BUILD_LIMITS, type BuildLimits } from "./limits.js";

/** The flags of `kustomize build` that plugins may look at. */
export interface BuildFlags {
  /** Allows plugins that are not builtin, and helm. */
  readonly enableAlphaPlugins?: boolean | undefined;
  readonly enableHelm?: boolean | undefined;
  /** `helm` by default. */
  readonly helmCommand?: string | undefined;
  /** This and the next two are defaults, for charts that set no such field. */
  readonly helmKubeVersion?: string | undefined;
  readonly helmApiVersions?: readonly string[] | undefined;
  readonly helmDebug?: boolean | undefined;
}

/** What a {@link Session} is made from. */
export interface SessionOptions extends BuildFlags {
  readonly fileSystem?: FileSystem | undefined;
  readonly limits?: Partial<BuildLimits> | undefined;
  readonly signal?: AbortSignal | undefined;
  /** The environment of the programs that are run; `process.env` by default. */
  readonly environment?: Readonly<Record<string, string | undefined>> | undefined;
}

/** A suggestion compares with every resource, so a build with thousands of misses makes only the first ones. */
const SUGGESTIONS = 100;

/** What the plugins of one build share: its settings, and its diagnostics so far. */
export class Session implements ResourceContext {
  readonly flags: BuildFlags;
  readonly fileSystem: FileSystem;
  readonly limits: BuildLimits;
  readonly signal: AbortSignal | undefined;
  readonly environment: Readonly<Record<string, string | undefined>>;
  /** For reading YAML within this build's limits. */
  readonly readOptions: ReadOptions;
  schema = builtinSchema;
  cause = NO_ORIGIN;
  /** To be told before a patch is merged onto a resource by the types of `schema`. */
  beforeMerge: ((resource: Resource) => void) | undefined;

  /** By cause, in the order of their first report. */
  readonly #diagnostics = new Map<string, Diagnostic>();
  readonly #matched = new Set<string>();
  readonly #missed = new Set<string>();
  readonly #resultChecks: ((result: Resources) => void)[] = [];
  #suggestions = 0;

  constructor(
    options: SessionOptions = {},
    readonly watcher?: Watcher,
  ) {
    this.flags = options;
    this.fileSystem = options.fileSystem ?? nodeFileSystem;
    this.limits = { ...DEFAULT_BUILD_LIMITS, ...options.limits };
    this.signal = options.signal;
    this.environment = options.environment ?? process.env;
    this.readOptions = { limits: this.limits, warn: this.warn };
  }

  get diagnostics(): Diagnostic[] {
    return Array.from(this.#diagnostics.values());
  }

  /** Each entry that {@link noteMatch} was told of, by its place, with its warning if it never matched. */
  get matches(): { readonly entry: string; readonly miss: Diagnostic | undefined }[] {
    return Array.from(new Set([...this.#matched, ...this.#missed]), (entry) => ({
      entry,
      miss: this.#diagnostics.get(entry),
    }));
  }

  /**
   * Has the build call `check` with its finished resources, to report what only the end can show: a later step may mend
   * what this one leaves. It must change nothing, and is not called if the build fails first.
   */
  onResult(check: (result: Resources) => void): void {
    this.#resultChecks.push(check);
  }

  /** Runs those checks. @internal */
  checkResult(result: Resources): void {
    for (const check of this.#resultChecks.splice(0)) check(result);
  }

  /** Adds a diagnostic, unless the same was reported before. */
  report(diagnostic: Diagnostic): void {
    const { code, message, spans, resource = "", field = [] } = diagnostic;
    const key = `${code} ${spans[0]?.source.path ?? ""} ${String(spans[0]?.start)} ${resource} ${field.join()} ${message}`;
    if (!this.#diagnostics.has(key)) this.#diagnostics.set(key, diagnostic);
  }

  /** Adds a warning, once for each code and place, however many resources it concerns. */
  readonly warn: Warn = (warning) => {
    const { code, message, span } = warning;
    const key = span === undefined ? `${code} ${message}` : `${code} ${span.source.path} ${String(span.start)}`;
    if (!this.#diagnostics.has(key)) this.#diagnostics.set(key, asDiagnostic(warning));
  };

  /**
   * Says whether an entry that should pick something did. It gets a warning only if it never does, since a component
   * or a base may be used in several places. `describe` may look through all resources when it is told to be thorough,
   * and may say `at` which part of the entry the warning points.
   */
  noteMatch(
    entry: Origin,
    matched: boolean,
    describe: (thorough: boolean) => Omit<Warning, "span"> & { readonly at?: Origin | undefined },
  ): void {
    const key = `${entry.file?.path ?? String(this.#diagnostics.size)} ${String(entry.offset)}`;
    if (matched) {
      if (entry.file === undefined) return;
      this.#matched.add(key);
      this.#diagnostics.delete(key);
    } else if (!this.#matched.has(key) && !this.#diagnostics.has(key)) {
      if (entry.file !== undefined) this.#missed.add(key);
      const { at = entry, ...warning } = describe(this.#suggestions++ < SUGGESTIONS);
      this.#diagnostics.set(key, asDiagnostic({ ...warning, span: spanOf(at) }));
    }
  }
}

function asDiagnostic({ code, message, span, help }: Warning): Diagnostic {
  return { severity: "warning", code, message, spans: span === undefined ? [] : [span], help };
}
