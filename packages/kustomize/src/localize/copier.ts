import { join, posix, relative, resolve } from "node:path";
import { DiagnosticError, type SourceFile } from "@cfg/core-types";
import { createLoader, type Loader } from "@cfg/plugin-sdk";
import type { FileSystem } from "@cfg/plugin-sdk/host";
import { isHttpUrl, isWithin, withPlace } from "@cfg/plugin-sdk/internal";
import { readYaml11, type YamlNode } from "@cfg/resources";
import type { BuildRun } from "../build-run.js";

/** The folder, beside a kustomization, that takes what it fetches. */
export const FETCHED = "localized-files";

/** A file of the copy. */
export interface CopiedFile {
  readonly bytes: Uint8Array;
  readonly executable: boolean;
}

/** A folder whose layout the copy keeps: the scope, or the clone of a repository. */
export interface CopiedTree {
  readonly source: string;
  /** Relative to the top of the copy. */
  readonly destination: string;
}

export function localizeError(message: string, help?: string): DiagnosticError {
  return new DiagnosticError({ code: "localize-failed", message, spans: [], help });
}

/** Copies what one kustomization reads. Each method gives the path to write in the copy, which is mostly the old one. */
export class Copier {
  readonly loader: Loader;
  readonly fileSystem: FileSystem;
  /** The kustomization's file, once it is read. */
  source: SourceFile | undefined;

  constructor(
    readonly root: string,
    readonly area: CopiedTree,
    readonly files: Map<string, CopiedFile>,
    readonly run: BuildRun,
  ) {
    this.fileSystem = run.session.fileSystem;
    this.loader = createLoader({
      root,
      fileSystem: this.fileSystem,
      displayPath: run.displayPath,
      signal: run.options.signal,
    });
  }

  /** Where a path that counts from the kustomization lies in the copy. */
  destinationOf(path: string): string {
    return join(this.area.destination, relative(this.area.source, resolve(this.root, path)));
  }

  kindOf(path: string): string | undefined {
    return this.fileSystem.stat(resolve(this.root, path))?.kind;
  }

  /** What was thrown, pointing at the entry of the kustomization that names a path, unless it has a place already. */
  blame(thrown: unknown, path: string): unknown {
    return withPlace(thrown, entryNaming(path, this.source && readYaml11(this.source)));
  }

  /** Copies a file or a download. `change` may give it another text. */
  async file(path: string, change?: (bytes: Uint8Array) => Promise<Uint8Array>): Promise<string> {
    const bytes = await this.loader.load(path).catch((thrown: unknown) => {
      throw this.blame(thrown, path);
    });
    const local = isHttpUrl(path) ? downloadPath(path) : this.withoutLinks(path);
    const executable = !isHttpUrl(path) && this.fileSystem.stat(resolve(this.root, path))!.executable;
    this.files.set(this.destinationOf(local), { bytes: change ? await change(bytes) : bytes, executable });
    return local;
  }

  /** Copies all of a folder of charts, if it is there. */
  folder(path: string): string {
    if (this.kindOf(path) !== "directory") return path;
    const local = this.inScope(path);
    this.#copyTree(local, new Set());
    return local;
  }

  /** A folder's path in the copy, which must lie within the scope. */
  inScope(path: string): string {
    const local = this.withoutLinks(path);
    if (isWithin(resolve(this.root, local), this.area.source)) return local;
    const [folder, scope] = [resolve(this.root, local), this.area.source].map(this.run.displayPath);
    const help = "pass a folder that holds both as `--scope`";
    throw this.blame(localizeError(`${folder!} lies outside the scope, ${scope!}`, help), path);
  }

  /** The path as it is written, unless it is absolute or leads through a link. */
  withoutLinks(path: string): string {
    const real = relative(this.root, this.fileSystem.realPath(resolve(this.root, path))) || ".";
    return real === posix.join(path, ".").replace(/\/$/, "") ? path : real;
  }

  #copyTree(path: string, above: ReadonlySet<string>): void {
    const absolute = resolve(this.root, path);
    const status = this.fileSystem.stat(absolute);
    if (status === undefined) return;
    this.inScope(path);

    if (status.kind === "file") {
      const file = { bytes: this.fileSystem.readFile(absolute), executable: status.executable };
      this.files.set(this.destinationOf(path), file);
    } else if (status.kind === "directory" && !above.has(this.fileSystem.realPath(absolute))) {
      const within = new Set([...above, this.fileSystem.realPath(absolute)]);
      for (const name of this.fileSystem.readDirectory(absolute)) this.#copyTree(join(path, name), within);
    }
  }
}

/** A generator's file may be written `KEY=PATH`. */
function entryNaming(path: string, node: YamlNode | undefined): YamlNode | undefined {
  if (node === undefined) return undefined;
  if (node.kind === "scalar") return node.text === path || node.text.endsWith(`=${path}`) ? node : undefined;
  const children =
    node.kind === "list" ? node.items : node.entries.flatMap((each) => (each.key === "name" ? [] : each.value));
  return children.map((child) => entryNaming(path, child)).find((found) => found !== undefined);
}

function downloadPath(address: string): string {
  const { hostname, pathname } = new URL(address);
  return posix.join(FETCHED, hostname, pathname);
}
