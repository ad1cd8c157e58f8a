import { join, relative, resolve, sep } from "node:path";
import type { OldEntry } from "./changes.js";
import { fieldsOf, git, tryGit } from "./git.js";

/**
 * The files of a submodule that has been moved, removed or replaced since a commit, if git still has them. It keeps a
 * submodule's objects under the name that `.gitmodules` gave it.
 */
export async function formerSubmodule(
  path: string,
  { repository, object }: OldEntry,
  commit: string,
): Promise<Map<string, OldEntry> | undefined> {
  const settings = await tryGit(repository, ["config", "-z", "--blob", `${commit}:.gitmodules`, "--list"]);
  const ending = `.path\n${relative(repository, path).replaceAll(sep, "/")}`;
  const setting = fieldsOf(settings.stdout).find((each) => each.endsWith(ending));
  const name = setting?.slice("submodule.".length, -ending.length);
  if (name === undefined || name.split(/[/\\]/).includes("..")) return undefined;

  const store = resolve(
    repository,
    (await git(repository, ["rev-parse", "--git-path", `modules/${name}`])).slice(0, -1),
  );
  const environment = { GIT_DIR: store, GIT_WORK_TREE: repository };
  const tree = await tryGit(repository, ["ls-tree", "-r", "-z", "--full-tree", object], { environment });
  if (!tree.succeeded) return undefined;

  const files = new Map<string, OldEntry>();
  for (const line of fieldsOf(tree.stdout)) {
    const [mode = "", , id = ""] = line.split(/[ \t]/, 3);
    files.set(join(path, line.slice(line.indexOf("\t") + 1)), { repository: path, store, mode, object: id });
  }
  return files;
}
