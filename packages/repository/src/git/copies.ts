import { constants, cpSync, mkdirSync, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorCodeOf } from "@cfg/core-types/internal";
import { isWithin } from "@cfg/plugin-sdk/internal";
import type { Changes } from "./changes.js";
import type { OldFiles } from "./old-files.js";
import { statusOf } from "./status-of.js";

/**
 * Makes two folders that stand for the working tree and for the revision, in which programs can read and write. What
 * git ignores is the same in both: a file is copied, and a folder is linked to unless a kustomization names it.
 * @param named The paths that kustomizations name.
 */
export function copyBothSides(
  { present, ignored }: Changes,
  { top, changed, checkout }: OldFiles,
  named: readonly string[],
  scratch: string,
): { before: string; after: string } {
  // The checkout has the old version of each changed file already.
  const copies = { before: checkout, after: join(scratch, "new") };
  const placeIn = (copy: string, path: string): string => copy + path.slice(top.length);
  const isNamed = (folder: string): boolean => named.some((path) => isWithin(path, folder));
  const outermost = Array.from(ignored).filter((path) => !ignored.has(dirname(path)));

  for (const path of present) {
    // A submodule that was compared has its own files among these.
    if (isFolder(path) && !changed.has(path)) continue;
    copyInto(placeIn(copies.after, path), path);
    if (!changed.has(path)) copyInto(placeIn(copies.before, path), path);
  }
  for (const path of outermost) {
    for (const target of [placeIn(copies.before, path), placeIn(copies.after, path)]) {
      if (statusOf(target) !== undefined) continue;
      if (!isFolder(path) || isNamed(path)) copyInto(target, path);
      else if (mkdirUnlessFile(dirname(target))) symlinkSync(path, target, "junction");
    }
  }
  return copies;
}

function copyInto(target: string, path: string): void {
  const filter = (source: string): boolean => {
    const status = statusOf(source);
    return basename(source) !== ".git" && status !== undefined && !status.isSocket() && !status.isFIFO();
  };
  if (!filter(path) || !mkdirUnlessFile(dirname(target))) return;
  cpSync(path, target, { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE, filter });
}

/** False if the revision has a file where the working tree has this folder. */
function mkdirUnlessFile(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true });
    return true;
  } catch (thrown) {
    if (["EEXIST", "ENOTDIR"].includes(errorCodeOf(thrown) ?? "")) return false;
    throw thrown;
  }
}

function isFolder(path: string): boolean {
  return statusOf(path)?.isDirectory() === true;
}
