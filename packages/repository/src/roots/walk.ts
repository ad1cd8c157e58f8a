import { readdirSync } from "node:fs";
import { sep } from "node:path";
import { DiagnosticError } from "@cfg/core-types";
import { describeErrorCode, errorCodeOf } from "@cfg/core-types/internal";
import { KUSTOMIZATION_FILES } from "@cfg/kustomize/internal";
import type { FileSystem } from "@cfg/plugin-sdk/host";

/** Folders that hold other people's files, or git's. */
export const SKIPPED_FOLDERS: readonly string[] = [".git", "node_modules"];

/** An entry of a folder. A link is no folder, wherever it leads. */
interface Entry {
  readonly name: string;
  isDirectory(): boolean;
  isSymbolicLink?(): boolean;
}

/** What a walk may be given besides. */
interface WalkOptions {
  readonly ifUnreadable?: "fail" | "skip";
  /** Gets each folder on the disk in which there is no link. */
  readonly withoutLinks?: Set<string>;
}

/**
 * The name of the kustomization's file in each folder at or below a real one. Links to folders are not followed.
 * @param fileSystem Without one the disk is listed directly, which saves a look at every file.
 */
export function kustomizationFilesIn(
  top: string,
  fileSystem: FileSystem | undefined,
  ignored: ReadonlySet<string>,
  { ifUnreadable = "fail", withoutLinks }: WalkOptions = {},
): Map<string, string> {
  const found = new Map<string, string>();
  const folders = [top];
  // The loop also visits what it appends to the list.
  for (const folder of folders) {
    const entries = entriesOf(folder, fileSystem, ifUnreadable);
    if (withoutLinks && entries.every((entry) => entry.isSymbolicLink?.() === false)) withoutLinks.add(folder);
    for (const entry of entries) {
      const path = pathIn(folder, entry.name);
      if (ignored.has(path)) continue;
      if (!entry.isDirectory()) {
        if (KUSTOMIZATION_FILES.includes(entry.name)) found.set(folder, entry.name);
      } else if (!SKIPPED_FOLDERS.includes(entry.name)) {
        folders.push(path);
      }
    }
  }
  return found;
}

function entriesOf(folder: string, fileSystem: FileSystem | undefined, ifUnreadable: "fail" | "skip"): Entry[] {
  try {
    if (fileSystem === undefined) return readdirSync(folder, { withFileTypes: true });
    return fileSystem.readDirectory(folder).map((name) => {
      const path = pathIn(folder, name);
      const isFolder = fileSystem.stat(path)?.kind === "directory" && fileSystem.realPath(path) === path;
      return { name, isDirectory: () => isFolder };
    });
  } catch (thrown) {
    const code = errorCodeOf(thrown);
    if (code === undefined) throw thrown;
    if (ifUnreadable === "skip") return [];
    const isMisnamed = code === "ENOENT" && folder.includes("\uFFFD");
    throw new DiagnosticError({
      code: "unreadable-file",
      message: `cannot look for kustomizations in ${folder}: ${isMisnamed ? "its name is not UTF-8" : describeErrorCode(code)}`,
      spans: [],
      help: isMisnamed ? "rename the folder" : "make the folder readable, or have git ignore it",
    });
  }
}

function pathIn(folder: string, name: string): string {
  return folder.endsWith(sep) ? folder + name : folder + sep + name;
}
