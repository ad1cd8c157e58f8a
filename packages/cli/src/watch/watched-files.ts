import { readdirSync, statSync, type Stats } from "node:fs";
import { resolve } from "node:path";
import { errorCodeOf } from "@cfg/core-types/internal";
import { nodeFileSystem, type FileSystem } from "@cfg/plugin-sdk/host";

/** What a run can learn of a path, each as a text that differs when the answer would. */
const STAMPS = {
  content: (path: string): string => versionOf(statSync(path)),
  // A plugin that is a program is run without being read.
  kind(path: string): string {
    const stats = statSync(path);
    return (stats.mode & 0o111) === 0 ? "file" : versionOf(stats);
  },
  // Editors keep swap files and backups beside the file.
  names: (path: string): string =>
    readdirSync(path)
      .filter((name) => !/^[.#]|~$/.test(name))
      .sort()
      .join("/"),
};

type Aspect = keyof typeof STAMPS;

/** One thing that a run asked about one path. */
export interface Input {
  readonly path: string;
  readonly aspect: Aspect;
  stamp: string;
}

/**
 * The disk, noting what is asked of it. A stamp is taken before the read, so an edit during a run is not lost.
 * Stamps are polled: unlike events, that works for renames, links, folders yet to be made and a container's mounts.
 */
export class WatchedFiles {
  readonly #inputs = new Map<string, Input>();

  readonly fileSystem: FileSystem = {
    stat: (path) => nodeFileSystem.stat(this.#note("kind", path)),
    readFile: (path) => nodeFileSystem.readFile(this.#note("content", path)),
    readDirectory: (path) => nodeFileSystem.readDirectory(this.#note("names", path)),
    // This is all that a workspace asks before it answers with bytes that it has kept.
    realPath: (path) => this.#note("content", nodeFileSystem.realPath(this.#note("content", path))),
  };

  constructor(private readonly onInput: (input: Input) => void) {}

  /** The inputs that have changed since they were last looked at. */
  takeChanges(): Input[] {
    return Array.from(this.#inputs.values()).filter(refresh);
  }

  /** Takes a path as it is now, so that this is no change. */
  accept(path: string): void {
    for (const aspect of Object.keys(STAMPS)) {
      const input = this.#inputs.get(`${aspect} ${resolve(path)}`);
      if (input !== undefined) refresh(input);
    }
  }

  #note(aspect: Aspect, path: string): string {
    const key = `${aspect} ${path}`;
    if (!this.#inputs.has(key)) this.#inputs.set(key, { path, aspect, stamp: stampOf(aspect, path) });
    this.onInput(this.#inputs.get(key)!);
    return path;
  }
}

/** Renews an input's stamp, and says whether it differs. */
function refresh(input: Input): boolean {
  const earlier = input.stamp;
  input.stamp = stampOf(input.aspect, input.path);
  return input.stamp !== earlier;
}

function stampOf(aspect: Aspect, path: string): string {
  try {
    // Many inputs are missing files, and an exception for each would be most of a poll's time.
    return statSync(path, { throwIfNoEntry: false }) === undefined ? "missing" : STAMPS[aspect](path);
  } catch (thrown) {
    return `failed with ${String(errorCodeOf(thrown))}`;
  }
}

function versionOf(stats: Stats): string {
  return stats.isFile() ? [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join(" ") : "no file";
}
