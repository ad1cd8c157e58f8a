import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** Asks for the files that git ignores. A folder in which it ignores everything stands for its files. */
export const LIST_IGNORED = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];

/** What git ignores below a real folder. Nothing, outside a repository or in a folder that is ignored itself. */
export async function ignoredIn(folder: string): Promise<Set<string>> {
  if (!isBelowRepository(folder)) return new Set();
  const { fieldsOf, tryGit } = await import("./git.js");
  const paths = new Set(fieldsOf((await tryGit(folder, LIST_IGNORED)).stdout).map((path) => resolve(folder, path)));
  return paths.has(folder) ? new Set() : paths;
}

/** Looking for `.git` is quicker than starting git. */
function isBelowRepository(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isBelowRepository(dirname(folder)));
}
