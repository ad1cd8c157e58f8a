import { resolve, sep } from "node:path";
import { isDiagnosticError, type Span } from "@cfg/core-types";
import { errorCodeOf } from "@cfg/core-types/internal";
import { KUSTOMIZATION_FILES } from "@cfg/kustomize/internal";
import type { FileStatus, FileSystem } from "@cfg/plugin-sdk/host";
import { isWithin } from "@cfg/plugin-sdk/internal";
import { decodeYaml, newMap, readYaml11, spanOf } from "@cfg/resources";
import { referencesOf, type References } from "./references.js";

/** A folder's kustomization, as far as the paths that it names. */
export interface Kustomization extends References {
  /** With symbolic links resolved. */
  readonly folder: string;
  readonly file: string;
  /** Whether it could not be read. What it uses is then a guess. */
  readonly isUnreadable: boolean;
  /** Where reading it failed. */
  readonly fault?: Span | undefined;
}

/** The kustomizations of a file system, and which uses which. It reads nothing else, and nothing remote. */
export class Graph {
  readonly #byFolder = new Map<string, Kustomization | undefined>();
  readonly #used = new Map<Kustomization, Kustomization[]>();

  /** @param known Gives the kustomization of a real folder, if it need not be read. */
  constructor(
    readonly fileSystem: FileSystem,
    private readonly known?: (folder: string) => Kustomization | undefined,
  ) {}

  /** The kustomization whose file was found by listing a real folder. */
  add(folder: string, fileName: string): Kustomization {
    const kustomization = this.known?.(folder) ?? this.#read(folder, folder + sep + fileName);
    this.#byFolder.set(folder, kustomization);
    return kustomization;
  }

  /** The kustomization in the folder at an absolute path, if there is one. */
  at(path: string): Kustomization | undefined {
    if (!this.#byFolder.has(path)) this.#byFolder.set(path, this.#find(path));
    return this.#byFolder.get(path);
  }

  /** The kustomizations that one lists. */
  usedBy(user: Kustomization): Kustomization[] {
    let used = this.#used.get(user);
    if (used === undefined) {
      used = [...user.resources, ...user.plugins].flatMap((entry) => this.at(resolve(user.folder, entry)) ?? []);
      this.#used.set(user, used);
    }
    return used;
  }

  /** The kustomizations, and all that they lead to. */
  closureOf(starts: Iterable<Kustomization>): Set<Kustomization> {
    const reached = new Set(starts);
    // The loop also visits what it adds to the set.
    for (const each of reached) for (const used of this.usedBy(each)) reached.add(used);
    return reached;
  }

  kindAt(path: string): FileStatus["kind"] | undefined {
    try {
      return this.fileSystem.stat(path)?.kind;
    } catch {
      // The build will report why the path cannot be read.
      return undefined;
    }
  }

  #find(path: string): Kustomization | undefined {
    if (this.kindAt(path) !== "directory") return undefined;
    const folder = this.fileSystem.realPath(path);
    if (folder !== path) return this.at(folder);
    const fileName = KUSTOMIZATION_FILES.find((name) => this.kindAt(folder + sep + name) === "file");
    return fileName === undefined ? undefined : this.add(folder, fileName);
  }

  #read(folder: string, file: string): Kustomization {
    let text = "";
    let fault: Span | undefined;
    try {
      const source = decodeYaml(file, this.fileSystem.readFile(file));
      text = source.text;
      const root = readYaml11(source) ?? newMap();
      if (root.kind === "map") return { folder, file, isUnreadable: false, ...referencesOf(root) };
      fault = spanOf(root);
    } catch (thrown) {
      if (!isFaultOfInput(thrown)) throw thrown;
      if (isDiagnosticError(thrown)) fault = thrown.diagnostic.spans[0];
    }
    // Any word may name a base, and a base should not count as a root just because its overlay has a syntax error.
    const words = text.replace(/#.*/g, "").split(/[\s,:[\]{}"']+/);
    const resources = words.filter((word) => !isWithin(folder, resolve(folder, word)));
    return { ...referencesOf(newMap()), resources, folder, file, isUnreadable: true, fault };
  }
}

/** Whether something thrown says that a file is malformed or cannot be read. */
export function isFaultOfInput(thrown: unknown): boolean {
  return isDiagnosticError(thrown) || errorCodeOf(thrown) !== undefined;
}
