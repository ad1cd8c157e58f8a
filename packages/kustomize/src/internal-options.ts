import type { Diagnostic } from "@cfg/core-types";
import type { KustomizePluginDefinition } from "@cfg/plugin-sdk";
import type { Session } from "@cfg/plugin-sdk/advanced";
import type { BuildOptions } from "./options.js";
import type { SharedClones } from "./remote/shared-clones.js";

/** An entry that should pick something, such as a patch with a `target`, with its warning if it picked nothing. */
export type EntryMatch = Session["matches"][number];

/** What a build may get from the network. */
export type Fetched = "remote base" | "remote file" | "chart" | "container image";

/** What `build` also takes from cfg's own packages. */
export interface InternalBuildOptions extends BuildOptions {
  /** Clones that outlast the build. The caller removes them. */
  readonly clones?: SharedClones | undefined;
  /** Leaves the YAML empty, for a caller that wants only the resources. Printing is a sixth of a large build. */
  readonly skipsPrinting?: boolean | undefined;
  /** Told at the end which entries matched. */
  readonly noteMatches?: ((matches: readonly EntryMatch[]) => void) | undefined;
  /** Takes the failure of a plugin's work that the build no longer waits for, if the caller intercepts the process. */
  readonly noteLateFailure?: ((error: Diagnostic) => void) | undefined;
  /** Called before anything that may use the network. What it throws ends the build. */
  readonly beforeFetch?: ((what: Fetched) => void) | undefined;
  /** Told of each plugin in TypeScript that was found, before its configuration is read. */
  readonly notePlugin?: ((plugin: KustomizePluginDefinition) => void) | undefined;
  /** The real folder from which messages write paths. By default it is the current one. */
  readonly currentFolder?: string | undefined;
  /** Has messages name the files in a copy of a folder as they would those of the original. Both paths are real. */
  readonly copied?: { readonly original: string; readonly copy: string } | undefined;
}
