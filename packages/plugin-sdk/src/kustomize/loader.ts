import { basename, dirname, relative, resolve, sep } from "node:path";
import { DiagnosticError, didYouMean } from "@cfg/core-types";
import { describeErrorCode, errorCodeOf, maskAddresses } from "@cfg/core-types/internal";
import { nodeFileSystem, type FileSystem } from "../host/file-system.js";
import { DEFAULT_BUILD_LIMITS, fileTooLarge } from "./limits.js";

/** How a plugin gets at files. Paths count from `root`. */
export interface Loader {
  /** The kustomization's folder, as an absolute path. */
  readonly root: string;
  /** The text of a local file. */
  readonly read: (path: string) => string;
  /** The bytes of a local file, or of an `http` or `https` URL. */
  readonly load: (pathOrUrl: string) => Promise<Uint8Array>;
  /** How messages write a path. */
  readonly nameOf?: (pathOrUrl: string) => string;
}

/** What {@link createLoader} takes. */
export interface LoaderOptions {
  /** The current folder by default. */
  readonly root?: string | undefined;
  readonly fileSystem?: FileSystem | undefined;
  /** Whether files must lie in or below `root`, as they must by default. */
  readonly restricted?: boolean | undefined;
  readonly maxFileSize?: number | undefined;
  readonly signal?: AbortSignal | undefined;
  /** How messages write an absolute path: by default, relative to `root`. */
  readonly displayPath?: ((path: string) => string) | undefined;
}

/** Whether a path is fetched rather than read. */
export function isHttpUrl(path: string): boolean {
  return /^https?:\/\//i.test(path);
}

/** A text whose URLs have lost their user name and password, and have any token in their query masked. */
export function withoutCredentials(text: string): string {
  return maskAddresses(text.replace(/\b(https?:\/\/)[^/\s]*@/gi, "$1"));
}

/** Whether a path is a folder or lies below it. Both are absolute and clean. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** A loader that keeps to kustomize's load restrictions. */
export function createLoader(options: LoaderOptions = {}): Loader {
  return loaderAt((options.fileSystem ?? nodeFileSystem).realPath(options.root ?? "."), options);
}

/** The same, for a folder whose real path is known. */
export function loaderAt(
  root: string,
  options: Omit<LoaderOptions, "root"> & { readonly beforeFetch?: () => void },
): Loader {
  const { fileSystem = nodeFileSystem, restricted = true, signal } = options;
  const { maxFileSize = DEFAULT_BUILD_LIMITS["file-size"] } = options;
  const { displayPath = (path: string): string => relative(root, path) || "." } = options;
  const nameOf = (path: string): string =>
    isHttpUrl(path) ? withoutCredentials(path) : displayPath(resolve(root, path));

  function bytesOf(path: string): Uint8Array {
    const absolute = resolve(root, path);
    try {
      const status = fileSystem.stat(absolute);
      if (status === undefined) throw notFound(fileSystem, absolute, nameOf(path));
      if (status.kind === "directory") throw failure("file-not-found", `${nameOf(path)} is a folder, not a file`);
      if (restricted && !isWithin(fileSystem.realPath(absolute), root)) {
        throw outsideRoot(nameOf(path), displayPath(root), isWithin(absolute, root));
      }
      if (status.size > maxFileSize) throw fileTooLarge(nameOf(path), maxFileSize);
      return fileSystem.readFile(absolute);
    } catch (thrown) {
      const code = errorCodeOf(thrown);
      throw code === undefined
        ? thrown
        : failure("unreadable-file", `cannot read ${nameOf(path)}: ${describeErrorCode(code)}`);
    }
  }

  function read(path: string): string {
    const bytes = bytesOf(path);
    try {
      return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch {
      throw failure("unreadable-file", `${nameOf(path)} is not UTF-8 text`, "save it as UTF-8");
    }
  }

  async function load(path: string): Promise<Uint8Array> {
    if (!isHttpUrl(path)) return bytesOf(path);
    options.beforeFetch?.();
    const { fetchBytes } = await import("./fetching/fetch-bytes.js");
    return fetchBytes(path, maxFileSize, signal);
  }

  return { root, read, load, nameOf };
}

function failure(code: string, message: string, help?: string): DiagnosticError {
  return new DiagnosticError({ code, message, spans: [], help });
}

function notFound(fileSystem: FileSystem, path: string, name: string): DiagnosticError {
  // Text that stands where its file's path should may hold a Secret, so the message leaves it out.
  if (name.includes("\n"))
    return failure(
      "file-not-found",
      "this text of several lines names no file",
      "put it in a file, and give its path; the text of a patch goes under `patch`",
    );
  const neighbours =
    fileSystem.stat(dirname(path))?.kind === "directory" ? fileSystem.readDirectory(dirname(path)) : [];
  let help = didYouMean(basename(path), neighbours);
  if (/[*?]/.test(path)) help = "patterns are not expanded: list each file";
  else if (sep === "/" && path.includes("\\")) help = "write `/` between folders";
  return failure("file-not-found", `${name} does not exist`, help);
}

function outsideRoot(name: string, root: string, throughLink: boolean): DiagnosticError {
  return failure(
    "load-restriction",
    `${name} ${throughLink ? "is a link to a file" : "lies"} outside the kustomization's folder, ${root}`,
    "move it into the folder, list a kustomization that holds it, or pass `--load-restrictor LoadRestrictionsNone`",
  );
}
