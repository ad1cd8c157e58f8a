import { basename, join, posix, relative, resolve } from "node:path";
import type { Diagnostic } from "@cfg/core-types";
import { withNote } from "@cfg/core-types/internal";
import { memoryFileSystem } from "@cfg/plugin-sdk/host";
import { isWithin } from "@cfg/plugin-sdk/internal";
import { BuildRun } from "../build-run.js";
import { build } from "../build.js";
import type { BuildOptions } from "../options.js";
import { parseGitAddress } from "../remote/git-address.js";
import { Copier, localizeError, type CopiedFile } from "./copier.js";
import { cloneAtRef, copyKustomization, repositoryPath } from "./copy-kustomization.js";

/** What `localize` takes. `directory` is a folder or a git address. */
export interface LocalizeOptions extends Pick<BuildOptions, "directory" | "fileSystem" | "signal" | "progress"> {
  /** The folder whose layout the copy keeps, and outside which nothing is read. The default is `directory`. */
  readonly scope?: string | undefined;
}

/** A kustomization with all that it reads, in which no address is left. */
export interface LocalCopy {
  readonly files: ReadonlyMap<string, CopiedFile>;
  /** The kustomization's folder within the copy. */
  readonly root: string;
  /** The name for the copy's folder, if the user gives none. */
  readonly defaultName: string;
}

/**
 * Copies a kustomization in memory.
 * @throws A `DiagnosticError` if anything that it names cannot be read.
 */
export async function localize(options: LocalizeOptions): Promise<LocalCopy> {
  const run = new BuildRun(options);
  try {
    const { top, root, name } = await sourceOf(options, run);
    const files = new Map<string, CopiedFile>();
    await copyKustomization(new Copier(root, { source: top, destination: "." }, files, run));
    return { files, root: relative(top, root) || ".", defaultName: name === "" ? "localized" : `localized-${name}` };
  } finally {
    run.cleanUp();
  }
}

async function sourceOf(
  { directory, scope }: LocalizeOptions,
  run: BuildRun,
): Promise<{ top: string; root: string; name: string }> {
  const { fileSystem } = run.session;
  const address = parseGitAddress(directory);
  if (address !== undefined) {
    if (scope) throw localizeError("the scope of a git address is its repository", "leave out `--scope`");
    const name = posix.basename(address.folder || repositoryPath(address));
    return { ...(await cloneAtRef(address, run)), name: `${name}-${address.ref.replaceAll("/", "-")}` };
  }

  function realFolder(path: string): string {
    const absolute = resolve(fileSystem.realPath("."), path);
    if (fileSystem.stat(absolute)?.kind !== "directory") throw localizeError(`there is no folder ${path}`);
    return fileSystem.realPath(absolute);
  }
  const [root, top] = [realFolder(directory), realFolder(scope || directory)];
  if (!isWithin(root, top)) throw localizeError(`the scope does not hold ${directory}`);
  return { top, root, name: basename(root) };
}

/** Builds a kustomization and its copy. The result has an error if either fails or they differ, and a warning if they need flags. */
export async function verifyCopy({ files, root }: LocalCopy, options: LocalizeOptions): Promise<Diagnostic[]> {
  const original = await build(options);
  if (original.yaml === undefined) {
    const errors = original.diagnostics.filter(({ severity }) => severity === "error");
    if (!errors.some(needsFlag)) return errors.map((error) => withNote(error, "`--no-verify` copies it all the same"));
    const message = "the copy is not verified, since the kustomization does not build without flags";
    const help = "build both with the flags that they need, and compare the results";
    const notes = errors.map((error) => error.message);
    return [{ severity: "warning", code: "localize-unverified", message, spans: [], notes, help }];
  }

  const contents = Object.fromEntries(Array.from(files, ([path, { bytes }]) => [path, bytes]));
  const copy = await build({ directory: join("/", root), fileSystem: memoryFileSystem(contents) });
  if (copy.yaml === original.yaml) return [];
  const help = "`originAnnotations` name other files in a copy; pass `--no-verify` to keep it all the same";
  const failure = localizeError("the copy does not build to the same bytes", help).diagnostic;
  return [...copy.diagnostics.filter(({ severity }) => severity === "error"), failure];
}

function needsFlag({ code }: Diagnostic): boolean {
  return code.endsWith("-not-enabled") || code === "load-restriction";
}
