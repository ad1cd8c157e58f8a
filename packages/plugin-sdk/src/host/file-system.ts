import { lstatSync, readdirSync, readFileSync, realpathSync, statSync, type Stats } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { errorCodeOf } from "@cfg/core-types/internal";

/** What is known of a path, after following symbolic links. */
export interface FileStatus {
  readonly kind: "file" | "directory" | "other";
  readonly size: number;
  readonly executable: boolean;
}

/** The files that a host reads. Paths are absolute. A failure is thrown as an error with Node's `code`. */
export interface FileSystem {
  /** Set if the files are not those on the disk. A host then leaves nothing on the disk: no cache, and no password. */
  readonly inMemory?: boolean | undefined;
  /** The bytes of a file. */
  readFile(path: string): Uint8Array;
  /** What is at a path, or `undefined` when nothing is. */
  stat(path: string): FileStatus | undefined;
  /** The names in a folder, sorted. */
  readDirectory(path: string): string[];
  /** The path with every symbolic link resolved. */
  realPath(path: string): string;
}

/** The machine's own files. */
export const nodeFileSystem: FileSystem = {
  readFile: (path) => readFileSync(path),
  stat: (path) => statusOf(look(statSync, path)),
  readDirectory: (path) => readdirSync(path).sort(),
  realPath: (path) => realpathSync.native(path),
};

/** The machine's files, for a run in which nothing changes them: a path that was found is not looked at again. */
export function rememberingFileSystem(): FileSystem {
  const found = new Map<string, { readonly status: FileStatus; readonly isLink: boolean }>();
  const realPaths = new Map<string, string>();

  function stat(path: string): FileStatus | undefined {
    const known = found.get(path);
    if (known !== undefined) return known.status;
    const own = look(lstatSync, path);
    const isLink = own?.isSymbolicLink() === true;
    const status = isLink ? nodeFileSystem.stat(path) : statusOf(own);
    if (status !== undefined) found.set(path, { status, isLink });
    return status;
  }

  function realPath(path: string): string {
    let real = realPaths.get(path);
    if (real !== undefined) return real;
    const known = found.get(path);
    const isPlainFile = known?.status.kind === "file" && !known.isLink;
    real = isPlainFile ? inRealFolder(path) : nodeFileSystem.realPath(path);
    realPaths.set(path, real);
    return real;
  }

  function inRealFolder(path: string): string {
    const folder = dirname(path);
    return realPath(folder) === folder ? path : join(realPath(folder), basename(path));
  }

  return { ...nodeFileSystem, stat, realPath };
}

function statusOf(stats: Stats | undefined): FileStatus | undefined {
  if (stats === undefined) return undefined;
  const kind = stats.isFile() ? "file" : stats.isDirectory() ? "directory" : "other";
  return { kind, size: stats.size, executable: kind === "file" && (stats.mode & 0o111) !== 0 };
}

function look(stat: typeof statSync, path: string): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch (error) {
    // Nothing can be at such a path. A refusal, such as EACCES, is the caller's to report.
    const code = errorCodeOf(error) ?? "";
    if (["ENOTDIR", "ENAMETOOLONG", "ELOOP", "ERR_INVALID_ARG_VALUE"].includes(code)) return undefined;
    throw error;
  }
}

/** Files held in memory, by path. A relative path counts from `/`, and a folder exists when a file is in it. */
export function memoryFileSystem(files: Readonly<Record<string, string | Uint8Array>>): FileSystem {
  const contents = new Map<string, Uint8Array>();
  const directories = new Map<string, Set<string>>([[absolute("/"), new Set()]]);
  for (const [name, content] of Object.entries(files)) {
    contents.set(absolute(name), typeof content === "string" ? Buffer.from(content) : content);
    for (let path = absolute(name); dirname(path) !== path; path = dirname(path)) {
      directories.set(dirname(path), (directories.get(dirname(path)) ?? new Set<string>()).add(basename(path)));
    }
  }

  function stat(path: string): FileStatus | undefined {
    const content = contents.get(absolute(path));
    if (content !== undefined) return { kind: "file", size: content.length, executable: false };
    return directories.has(absolute(path)) ? { kind: "directory", size: 0, executable: false } : undefined;
  }

  function fail(path: string, codeWhenPresent?: keyof typeof reasons): never {
    const code = (stat(path) && codeWhenPresent) ?? "ENOENT";
    throw Object.assign(new Error(`${code}: ${reasons[code]}, '${path}'`), { code, path });
  }

  return {
    inMemory: true,
    readFile: (path) => contents.get(absolute(path)) ?? fail(path, "EISDIR"),
    stat,
    readDirectory: (path) => [...(directories.get(absolute(path)) ?? fail(path, "ENOTDIR"))].sort(),
    realPath: (path) => (stat(path) ? absolute(path) : fail(path)),
  };
}

const reasons = {
  ENOENT: "no such file or directory",
  EISDIR: "illegal operation on a directory",
  ENOTDIR: "not a directory",
};

function absolute(path: string): string {
  return resolve("/", path);
}
