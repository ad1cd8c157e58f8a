import { mkdirSync, readdirSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { nodeFileSystem, type FileSystem } from "@cfg/plugin-sdk/host";
import type { OldEntry } from "./changes.js";
import { git } from "./git.js";
import { LinkFollower, linkOnDisk } from "./links.js";

/** Where to find the files of a revision. It can be sent to another thread. */
export interface OldFiles {
  /** The top of the working tree, in which all that did not change is found. */
  readonly top: string;
  /** The paths of the working tree that differ. */
  readonly changed: ReadonlySet<string>;
  /** A folder that stands for the top, and holds the old version of those paths. */
  readonly checkout: string;
}

/** With these, git writes nothing for a temporary index but the index itself, and checks out all that it holds. */
const PLAIN_INDEX = ["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "core.fsmonitor=false"];

/**
 * Writes old versions below `scratch`, and gives the folder that holds them. It goes through an index of its own, so
 * that each file gets the line ends and filters that a checkout would give it.
 */
export async function checkOut(top: string, entries: ReadonlyMap<string, OldEntry>, scratch: string): Promise<string> {
  const checkout = join(scratch, "old");
  mkdirSync(checkout);

  const records = new Map<string, { store: string | undefined; input: string }>();
  for (const [path, { repository, store, mode, object }] of entries) {
    const name = relative(repository, path).replaceAll(sep, "/");
    records.set(repository, { store, input: `${records.get(repository)?.input ?? ""}${mode} ${object}\t${name}\0` });
  }
  for (const [number, [repository, { store, input }]] of Array.from(records).entries()) {
    const folder = store === undefined ? repository : scratch;
    const environment = {
      GIT_INDEX_FILE: join(scratch, `index-${String(number)}`),
      ...(store !== undefined && { GIT_DIR: store, GIT_WORK_TREE: scratch }),
    };
    const prefix = join(checkout, relative(top, repository), sep);
    await git(folder, [...PLAIN_INDEX, "update-index", "-z", "--index-info"], { input, environment });
    await git(folder, [...PLAIN_INDEX, "checkout-index", "--all", `--prefix=${prefix}`], { environment });
  }
  return checkout;
}

/** The working tree as it was at the revision, under the same paths. Files that git ignores are as they are now. */
export function oldFileSystem({ top, changed, checkout }: OldFiles): FileSystem {
  const inCheckout = (path: string): string => checkout + path.slice(top.length);
  const foldersWithChanges = new Set<string>();
  for (const path of changed) {
    for (let folder = dirname(path); folder.length > top.length; folder = dirname(folder))
      foldersWithChanges.add(folder);
  }
  const isChanged = (path: string): boolean =>
    path.length > top.length && (changed.has(path) || isChanged(dirname(path)));

  /** Where on the disk the old version of a path is, given that its folder's path is real. */
  function placeOf(path: string): string {
    const isDeletedFolder = foldersWithChanges.has(path) && nodeFileSystem.stat(path) === undefined;
    return isDeletedFolder || isChanged(path) ? inCheckout(path) : path;
  }

  const links = new LinkFollower((path) => linkOnDisk(placeOf(path)));
  const realPath = (path: string): string => links.follow(resolve(path)).real;

  function readDirectory(path: string): string[] {
    const real = realPath(path);
    const names = new Set(readdirSync(placeOf(real)));
    for (const each of [...changed, ...foldersWithChanges]) if (dirname(each) === real) names.add(basename(each));
    return Array.from(names)
      .filter((name) => nodeFileSystem.stat(placeOf(join(real, name))) !== undefined)
      .sort();
  }

  return {
    inMemory: true,
    realPath,
    readDirectory,
    stat: (path) => nodeFileSystem.stat(placeOf(realPath(path))),
    readFile: (path) => nodeFileSystem.readFile(placeOf(realPath(path))),
  };
}
