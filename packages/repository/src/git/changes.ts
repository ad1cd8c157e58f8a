import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fieldsOf, git } from "./git.js";
import { LIST_IGNORED } from "./ignored.js";
import { formerSubmodule } from "./former-submodule.js";
import { commitOf, type Revision } from "./revision.js";
import { statusOf } from "./status-of.js";

/** git's modes. */
export const Mode = {
  absent: "000000",
  file: "100644",
  executable: "100755",
  link: "120000",
  submodule: "160000",
} as const;

/** What a path was at the revision. */
export interface OldEntry {
  /** The top of the repository or the submodule that has the object. */
  readonly repository: string;
  /** Where git keeps the objects of a submodule that is no longer at that path. */
  readonly store?: string;
  readonly mode: string;
  readonly object: string;
}

/** How a working tree differs from a revision, with its submodules. Paths are absolute. */
export interface Changes {
  /**
   * What each path that differs was. An absent one may be a whole folder now. A submodule is here only if its old
   * commit is not on this machine.
   */
  readonly old: Map<string, OldEntry>;
  /** Files and folders that git ignores, and so cannot say anything about. */
  readonly ignored: Set<string>;
  /** The files in the index, and those that could be added to it. */
  readonly present: string[];
}

const PATHS_FOR_ONE_COMMAND = 200;

/** Compares by plumbing commands alone, since `git diff` and `git status` write the index. */
export async function changesSince({ top, commit }: Revision): Promise<Changes> {
  const changes: Changes = { old: new Map(), ignored: new Set(), present: [] };
  await addChanges(changes, top, commit);
  return changes;
}

async function addChanges(changes: Changes, repository: string, commit: string): Promise<void> {
  const list = async (args: readonly string[]): Promise<string[]> => fieldsOf(await git(repository, args));
  const [different, index, untracked, ignored] = await Promise.all([
    list(["diff-index", "-z", "--raw", "--no-renames", "--no-abbrev", "--ignore-submodules=dirty", commit, "--"]),
    list(["ls-files", "-z", "--stage", "-v"]),
    list(["ls-files", "-z", "--others", "--exclude-standard"]),
    list(LIST_IGNORED),
  ]);
  for (const path of ignored) changes.ignored.add(resolve(repository, path));

  // Each later source overrides the one before.
  const suspects = new Map<string, OldEntry>();
  for (const name of untracked) {
    changes.present.push(resolve(repository, name));
    suspects.set(resolve(repository, name), { repository, mode: Mode.absent, object: "" });
  }
  const notCheckedOut: string[] = [];
  for (const line of index) {
    const path = join(repository, line.slice(line.indexOf("\t") + 1));
    const [tag, mode = "", object = ""] = line.split(" ", 3);
    changes.present.push(path);
    // git does not look at a file that is marked as unchanged, or as outside a sparse checkout.
    if (tag !== "H" || mode === Mode.submodule) suspects.set(path, { repository, mode, object });
    if (tag?.toUpperCase() === "S" && !existsSync(path)) notCheckedOut.push(path);
  }
  const isDifferent = new Set<string>();
  for (let at = 0; at < different.length; at += 2) {
    const path = join(repository, different[at + 1]!);
    const [mode = "", , object = ""] = different[at]!.slice(1).split(" ");
    suspects.set(path, { repository, mode, object });
    isDifferent.add(path);
  }
  for (const path of notCheckedOut) suspects.delete(path);

  for (const path of await touchedButUnchanged(repository, suspects)) suspects.delete(path);
  for (const [path, entry] of suspects) if (entry.mode !== Mode.submodule) changes.old.set(path, entry);
  for (const [path, entry] of suspects) {
    if (entry.mode !== Mode.submodule) continue;
    if (await hasCommit(path, entry.object)) await addChanges(changes, path, entry.object);
    else if (isDifferent.has(path)) {
      const files = await formerSubmodule(path, entry, commit);
      changes.old.set(path, files === undefined ? entry : { repository, mode: Mode.absent, object: "" });
      for (const [name, file] of files ?? []) changes.old.set(name, file);
    }
  }
}

async function hasCommit(submodule: string, commit: string): Promise<boolean> {
  return existsSync(join(submodule, ".git")) && (await commitOf(submodule, commit)) !== undefined;
}

/** The files that were only touched. git hashes them through its filters, so line ends do not count. */
async function touchedButUnchanged(repository: string, suspects: ReadonlyMap<string, OldEntry>): Promise<string[]> {
  // A file whose folder has become a link or a submodule is another file, whatever it holds.
  const hasMoved = (path: string): boolean =>
    dirname(path).length > repository.length && (suspects.has(dirname(path)) || hasMoved(dirname(path)));
  const files = Array.from(suspects).filter(([path, { mode }]) => isFileOfMode(path, mode) && !hasMoved(path));
  const same: string[] = [];
  for (let at = 0; at < files.length; at += PATHS_FOR_ONE_COMMAND) {
    const batch = files.slice(at, at + PATHS_FOR_ONE_COMMAND);
    const names = batch.map(([path]) => path.slice(repository.length + 1));
    const hashes = (await git(repository, ["hash-object", "--", ...names])).split("\n");
    same.push(...batch.flatMap(([path, { object }], index) => (hashes[index] === object ? path : [])));
  }
  return same;
}

function isFileOfMode(path: string, mode: string): boolean {
  const status = statusOf(path);
  if (status?.isFile() !== true) return false;
  return mode === ((status.mode & 0o100) === 0 ? Mode.file : Mode.executable);
}
