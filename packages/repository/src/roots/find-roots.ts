import { isDiagnosticError, type Diagnostic } from "@cfg/core-types";
import type { Workspace } from "@cfg/plugin-sdk/host";
import { isWithin, realPathOfAny } from "@cfg/plugin-sdk/internal";
import { rootsReaching } from "./inputs.js";
import { scanFolder, type Scan } from "./scan.js";

/** What {@link findRoots} takes. */
export interface FindRootsOptions {
  /** The folder to look in and below. */
  readonly directory: string;
  /** Gives the files, with its unsaved text. By default they are the machine's own. */
  readonly workspace?: Workspace | undefined;
  /** A git revision. Only the roots whose inputs differ between it and the working tree on the disk are kept. */
  readonly changedSince?: string | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** What only cfg's own packages pass. */
export interface InternalFindRootsOptions extends FindRootsOptions {
  /** Told how many kustomizations there are, before they are read. Not so with `changedSince`. */
  readonly onListed?: ((count: number) => void) | undefined;
}

/** What {@link findRoots} gives. */
export interface FoundRoots {
  /** Their folders, sorted, each starting with `directory` as it was given. None if there is an error. */
  readonly roots: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
  /**
   * Those of the roots whose kustomizations name the file at an absolute path, themselves or through a base. What a
   * plugin reads by its own means is not known. Find the roots again after a kustomization has changed.
   */
  rootsUsing(path: string): string[];
}

/**
 * The kustomizations that are no Component, and that no other uses. It builds nothing, runs no plugin and fetches
 * nothing. It leaves out `node_modules` and what git ignores, and follows no link to a folder.
 */
export async function findRoots(options: FindRootsOptions): Promise<FoundRoots> {
  const { directory, workspace, changedSince, signal, onListed }: InternalFindRootsOptions = options;
  try {
    if (changedSince === undefined) {
      const scan = await scanFolder(directory, workspace?.fileSystem, onListed);
      return resultOf(scan, scan.roots);
    }
    const { withComparison } = await import("../git/comparison.js");
    const wanted = { directory, revision: changedSince, contents: "kustomizations", signal } as const;
    return await withComparison(wanted, ({ now, changed }) => Promise.resolve(resultOf(now, changed)));
  } catch (thrown) {
    if (!isDiagnosticError(thrown)) throw thrown;
    return { roots: [], diagnostics: [thrown.diagnostic], rootsUsing: () => [] };
  }
}

function resultOf(scan: Scan, roots: Scan["roots"]): FoundRoots {
  const { graph } = scan;
  const realPaths = new Map<string, string>();
  function real(path: string): string {
    if (!realPaths.has(path)) realPaths.set(path, realPathOfAny(graph.fileSystem, path));
    return realPaths.get(path)!;
  }

  function rootsUsing(path: string): string[] {
    const wanted = real(path);
    const users = rootsReaching(
      graph,
      roots,
      ({ paths, charts }) =>
        paths.some((each) => real(each) === wanted) || charts.some((chart) => isWithin(wanted, real(chart))),
    );
    return users.map(({ folder }) => scan.nameOf(folder));
  }

  return { roots: roots.map(({ folder }) => scan.nameOf(folder)), diagnostics: scan.diagnostics, rootsUsing };
}
