import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Diagnostic } from "@cfg/core-types";

/** What git says, in English, of a folder that is in no working tree. */
export const OUTSIDE_WORKING_TREE = /not a git repository|must be run in a work tree/;

/** Asks for the files that git ignores. A folder in which it ignores everything stands for its files. */
export const LIST_IGNORED = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];

/**
 * What git ignores below a real folder. Nothing, outside a repository or in a folder that is ignored itself. If git
 * cannot tell, there is a warning: an ignored kustomization would then count, and so hide the root that it uses.
 */
export async function ignoredIn(folder: string): Promise<{ ignored: Set<string>; warnings: Diagnostic[] }> {
  if (!isBelowRepository(folder)) return { ignored: new Set(), warnings: [] };
  const { fieldsOf, gitFailure, tryGit } = await import("./git.js");
  const { succeeded, stdout, stderr } = await tryGit(folder, LIST_IGNORED, { environment: { LC_ALL: "C" } });
  if (!succeeded && !OUTSIDE_WORKING_TREE.test(stderr)) {
    const { diagnostic } = gitFailure("git cannot say what it ignores, so ignored kustomizations count too", stderr);
    return { ignored: new Set(), warnings: [{ ...diagnostic, severity: "warning" }] };
  }

  const paths = new Set(fieldsOf(stdout).map((path) => resolve(folder, path)));
  return { ignored: paths.has(folder) ? new Set() : paths, warnings: [] };
}

/** Looking for `.git` is quicker than starting git. */
function isBelowRepository(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isBelowRepository(dirname(folder)));
}
