import { errorCodeOf } from "@cfg/core-types/internal";
import type { FileSystem } from "../host/file-system.js";
import type { FileContents } from "./file-contents.js";
import { SharedFiles, type Workspace } from "./workspace.js";

/**
 * What a build or a compile asked of its file system, as sorted absolute paths in which links may be unresolved.
 * It leaves out remote files, and what a plugin or a program reads by its own means.
 */
export interface Inputs {
  /** The files that were read. */
  readonly files: readonly string[];
  /** The folders that were listed. */
  readonly folders: readonly string[];
  /** The paths that were looked for and not found. */
  readonly missing: readonly string[];
}

/** Where a run gets its files. */
export interface RunFilesOptions {
  readonly workspace?: Workspace | undefined;
  /** Counts only without a workspace. */
  readonly fileSystem?: FileSystem | undefined;
}

/** One run's view of a workspace, which records what the run asks for. Without a workspace nothing is kept. */
export class RunFiles {
  readonly fileSystem: FileSystem;
  readonly #contents: FileContents | undefined;
  readonly #files = new Set<string>();
  readonly #folders = new Set<string>();
  readonly #missing = new Set<string>();

  /** @param age `current` is for a run whose plugins may change files as it goes. */
  constructor({ workspace, fileSystem }: RunFilesOptions, age: "remembered" | "current") {
    const shared = (workspace as SharedFiles | undefined) ?? new SharedFiles(fileSystem);
    const below = shared.view(age);
    this.#contents = workspace && shared.contents;
    this.fileSystem = {
      inMemory: below.inMemory,
      realPath: (path): string => below.realPath(path),
      readFile: (path): Uint8Array => this.#recording(this.#files, path, () => this.#read(below, path, age)),
      readDirectory: (path): string[] => this.#recording(this.#folders, path, () => below.readDirectory(path)),
      stat: (path): ReturnType<FileSystem["stat"]> => {
        const status = below.stat(path);
        if (status === undefined) this.#missing.add(path);
        return status;
      },
    };
  }

  get inputs(): Inputs {
    return { files: [...this.#files].sort(), folders: [...this.#folders].sort(), missing: [...this.#missing].sort() };
  }

  /** What `parse` makes of a file's bytes, which the runs of a workspace share. `key` names all else that it depends on. */
  parsed<Parsed>(bytes: Uint8Array, key: string, parse: () => Parsed): Parsed {
    const parses = this.#contents?.parsesOf(bytes);
    if (parses === undefined) return parse();
    if (!parses.has(key)) parses.set(key, parse());
    return parses.get(key) as Parsed;
  }

  #read(below: FileSystem, path: string, age: "remembered" | "current"): Uint8Array {
    const contents = this.#contents;
    if (contents === undefined) return below.readFile(path);
    const real = below.realPath(path);
    return (age === "remembered" ? contents.get(real) : undefined) ?? contents.keep(real, below.readFile(path));
  }

  #recording<Result>(paths: Set<string>, path: string, read: () => Result): Result {
    let record = paths;
    try {
      return read();
    } catch (thrown) {
      if (errorCodeOf(thrown) === "ENOENT") record = this.#missing;
      throw thrown;
    } finally {
      record.add(path);
    }
  }
}
