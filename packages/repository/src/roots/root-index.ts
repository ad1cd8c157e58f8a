import { basename, dirname } from "node:path";
import { KUSTOMIZATION_FILES } from "@cfg/kustomize/internal";
import type { FileSystem } from "@cfg/plugin-sdk/host";
import { isWithin, realPathOfAny, rememberingFileSystem } from "@cfg/plugin-sdk/internal";
import { Graph, isFaultOfInput, type Kustomization } from "./graph.js";
import { ownInputs, rootsReaching, type OwnInputs } from "./inputs.js";
import { Scan } from "./scan.js";
import { kustomizationFilesIn } from "./walk.js";

/**
 * The roots below a folder, kept up to date while files are edited. Make a new one when files come or go.
 * It does not ask git what is ignored, since a repository's own configuration can make git run a program.
 */
export class RootIndex {
  readonly #files: Map<string, string>;
  readonly #kustomizations = new Map<string, Kustomization>();
  readonly #users = new Map<string, string[]>();
  readonly #disk = rememberingFileSystem();
  readonly #realPaths = new Map<string, string>();
  #scan: Scan | undefined;

  /** @param top A real path. */
  constructor(
    private readonly top: string,
    private readonly fileSystem: FileSystem,
  ) {
    this.#files = kustomizationFilesIn(top, undefined, new Set(), { ifUnreadable: "skip" });
  }

  /** Says that the text of a file has changed. A kustomization need not have been saved yet. */
  edited(path: string): void {
    if (!KUSTOMIZATION_FILES.includes(basename(path))) {
      if (this.#configuresBuiltin(path)) this.#users.clear();
      return;
    }

    const folder = this.#real(dirname(path));
    const before = this.#kustomizations.get(folder);
    const after = new Graph(this.fileSystem).at(folder);
    if (after === undefined || JSON.stringify(before) === JSON.stringify(after)) return;

    this.#kustomizations.set(folder, after);
    if (isWithin(folder, this.top)) this.#files.set(folder, basename(after.file));
    this.#scan = undefined;
    this.#users.clear();
  }

  /** The real folders of the roots whose kustomizations name a file, themselves or through a base. */
  rootsUsing(path: string): readonly string[] {
    const wanted = this.#real(path);
    const isUsedIn = ({ paths, charts }: OwnInputs): boolean =>
      paths.some((each) => this.#real(each) === wanted) || charts.some((chart) => isWithin(wanted, this.#real(chart)));

    let users = this.#users.get(wanted);
    if (users === undefined) {
      const { graph, roots } = this.#current();
      users = rootsReaching(graph, roots, isUsedIn).map(({ folder }) => folder);
      this.#users.set(wanted, users);
    }
    return users;
  }

  /** The files that some roots name, themselves or through their bases. */
  filesOf(roots: readonly string[]): string[] {
    const { graph } = this.#current();
    const used = Array.from(graph.closureOf(roots.flatMap((root) => graph.at(root) ?? [])));
    return used.flatMap((each) => ownInputs(graph, each).paths).filter((path) => graph.kindAt(path) === "file");
  }

  #current(): Scan {
    if (this.#scan === undefined) {
      const graph = new Graph(this.fileSystem, (folder) => this.#kustomizations.get(folder));
      this.#scan = new Scan(this.top, this.top, graph, this.#files);
      for (const each of graph.closureOf(this.#scan.roots)) this.#kustomizations.set(each.folder, each);
    }
    return this.#scan;
  }

  /** Such a file may name others. */
  #configuresBuiltin(path: string): boolean {
    try {
      return Buffer.from(this.fileSystem.readFile(path)).includes("builtin");
    } catch (thrown) {
      if (!isFaultOfInput(thrown)) throw thrown;
      return false;
    }
  }

  #real(path: string): string {
    const real = this.#realPaths.get(path) ?? realPathOfAny(this.#disk, path);
    this.#realPaths.set(path, real);
    return real;
  }
}
