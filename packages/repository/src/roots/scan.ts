import { join, resolve, sep } from "node:path";
import { DiagnosticError, type Diagnostic } from "@cfg/core-types";
import { Secrets, withPath } from "@cfg/core-types/internal";
import type { FileSystem } from "@cfg/plugin-sdk/host";
import { rememberingFileSystem } from "@cfg/plugin-sdk/internal";
import { compareBytes } from "@cfg/resources";
import { ignoredIn } from "../git/ignored.js";
import { Graph, type Kustomization } from "./graph.js";
import { kustomizationFilesIn } from "./walk.js";

/** The kustomizations at or below a folder. */
export class Scan {
  /** Those that are no Component, and that no other of them uses. */
  readonly roots: readonly Kustomization[];
  readonly #all: readonly Kustomization[];

  /**
   * @param directory The folder as the user wrote it.
   * @param top Its real path.
   * @param files The name of the kustomization's file in each folder that has one.
   */
  constructor(
    readonly directory: string,
    readonly top: string,
    readonly graph: Graph,
    readonly files: ReadonlyMap<string, string>,
    private readonly warnings: readonly Diagnostic[] = [],
  ) {
    const sorted = Array.from(files).sort(([left], [right]) => compareBytes(left, right));
    this.#all = sorted.map(([folder, fileName]) => graph.add(folder, fileName));
    this.roots = rootsAmong(this.#all, graph);
  }

  /** The warnings of the search, and one for each kustomization that could not be read. */
  get diagnostics(): Diagnostic[] {
    const warnings = this.#all
      .filter(({ isUnreadable }) => isUnreadable)
      .map(({ folder, file, fault }): Diagnostic => ({
        severity: "warning",
        code: "unreadable-kustomization",
        message: `${this.nameOf(file)} cannot be read, so it is not certain which kustomizations it uses`,
        spans: fault === undefined ? [] : [withPath(fault, this.nameOf(file))],
        help: `\`cfg build ${this.nameOf(folder)}\` shows the fault`,
      }));
    return new Secrets().mask([...this.warnings, ...warnings]);
  }

  /** A real path below the folder, as the user would write it. */
  nameOf(path: string): string {
    return join(this.directory, path.slice(this.top.length), ".").replaceAll(sep, "/");
  }
}

/** Scans a folder of a file system, or of the disk, where what git ignores is left out. */
export async function scanFolder(
  directory: string,
  given: FileSystem | undefined,
  onListed?: (count: number) => void,
): Promise<Scan> {
  const fileSystem = given ?? rememberingFileSystem();
  const top = realFolder(directory, fileSystem);
  const { ignored = new Set<string>(), warnings = [] } = fileSystem.inMemory === true ? {} : await ignoredIn(top);
  const files = kustomizationFilesIn(top, given, ignored);
  onListed?.(files.size);
  return new Scan(directory, top, new Graph(fileSystem), files, warnings);
}

/** The real path of a folder that the user named. */
export function realFolder(directory: string, fileSystem: FileSystem): string {
  const path = resolve(fileSystem.realPath("."), directory);
  const kind = fileSystem.stat(path)?.kind;
  if (kind === "directory") return fileSystem.realPath(path);
  const message = `${directory} ${kind === undefined ? "does not exist" : "is a file, not a folder"}`;
  throw new DiagnosticError({ code: "kustomization-not-found", message, spans: [] });
}

function rootsAmong(all: readonly Kustomization[], graph: Graph): Kustomization[] {
  const used = new Set(Array.from(graph.closureOf(all)).flatMap((each) => graph.usedBy(each)));
  const tops = new Set(all.filter((each) => !used.has(each)));

  // In a cycle, every kustomization is used by another. One of them counts as a root, so that the fault is reported.
  const reached = graph.closureOf(tops);
  for (const each of all) {
    if (reached.has(each) || each.isComponent) continue;
    const below = graph.closureOf(graph.usedBy(each));
    if (!below.has(each)) continue;
    tops.add(each);
    for (const other of below) reached.add(other);
  }
  return all.filter((each) => tops.has(each) && !each.isComponent);
}
