import { isAbsolute, resolve } from "node:path";
import { isDiagnosticError, type SourceFile } from "@cfg/core-types";
import { describeErrorCode, errorCodeOf } from "@cfg/core-types/internal";
import type { Loader } from "@cfg/plugin-sdk";
import { errorAt, nodeOf } from "@cfg/plugin-sdk/advanced";
import { nodeFileSystem, type FileSystem } from "@cfg/plugin-sdk/host";
import { isWithin, loaderAt, withPlace } from "@cfg/plugin-sdk/internal";
import { decodeYaml, NO_ORIGIN, type Origin } from "@cfg/resources";
import type { BuildRun } from "../build-run.js";
import type { Kustomization } from "../kustomization/kustomization.js";
import { chooseFile, readKustomization, type KustomizationFile } from "../kustomization/read-kustomization.js";
import { parseGitAddress } from "../remote/git-address.js";
import { follow, type Provenance } from "./provenance.js";

/** A folder that holds a kustomization. */
interface Folder {
  /** With symbolic links resolved. */
  readonly root: string;
  /** The top of the repository's clone, for a remote one. */
  readonly clone: string | undefined;
}

/** An item of a list in a kustomization, and where it is written. */
export interface Entry {
  readonly text: string;
  readonly origin: Origin;
}

/** The items of some lists of strings. */
export function entriesOf(...lists: readonly (readonly string[] | undefined)[]): Entry[] {
  const entries: Entry[] = [];
  for (const list of lists)
    list?.forEach((text, index) => entries.push({ text, origin: nodeOf(list, index) ?? NO_ORIGIN }));
  return entries;
}

const createFolderCache = (): Map<string, KustomizationFile & { readonly loader: Loader }> => new Map();

/** One use of a kustomization in a build. */
export class Layer {
  private constructor(
    readonly run: BuildRun,
    readonly parent: Layer | undefined,
    readonly folder: Folder,
    readonly loader: Loader,
    readonly fileName: string,
    readonly fields: Kustomization,
    /** Present if the build records where resources come from. */
    readonly provenance: Provenance | undefined,
  ) {}

  /** The kustomization in the folder or repository that an entry of `parent` names, or the top one. */
  static async open(run: BuildRun, parent: Layer | undefined, entry: Entry): Promise<Layer> {
    try {
      const folder = await findFolder(run, parent, entry.text);
      const { loader, fileName, fields } = await readFolder(run, folder);
      const topProvenance = fields.buildMetadata?.length ? {} : undefined;
      const provenance = parent ? parent.provenance && follow(parent.provenance, entry.text) : topProvenance;
      return new Layer(run, parent, folder, loader, fileName, fields, provenance);
    } catch (thrown) {
      throw withPlace(thrown, entry.origin);
    }
  }

  /** A folder that counts as an empty kustomization, whatever it holds. It need not exist. */
  static withoutKustomization(run: BuildRun, directory: string): Layer {
    const { fileSystem } = run.session;
    const root = fileSystem.stat(directory) === undefined ? directory : fileSystem.realPath(directory);
    const folder = { root, clone: undefined };
    return new Layer(run, undefined, folder, loaderOf(run, folder), "", {}, undefined);
  }

  get fileSystem(): FileSystem {
    return fileSystemOf(this.run, this.folder);
  }

  get top(): Layer {
    return this.parent?.top ?? this;
  }

  /** The namespace of this kustomization, or of the nearest enclosing one that has one. */
  get enclosingNamespace(): string | undefined {
    return this.fields.namespace || this.parent?.enclosingNamespace;
  }

  /** Where a field, or something within it, is written. */
  at(...path: readonly (string | number)[]): Origin {
    return nodeOf(this.fields, ...path) ?? NO_ORIGIN;
  }

  /** The text of a file that the kustomization names. */
  async loadYaml(entry: Entry): Promise<SourceFile> {
    return decodeYaml(this.nameOf(entry), await this.loadBytes(entry));
  }

  /** How messages write the path of a file that the kustomization names. */
  nameOf({ text: path }: Entry): string {
    return this.loader.nameOf?.(path) ?? path;
  }

  async loadBytes({ text: path, origin }: Entry): Promise<Uint8Array> {
    try {
      return await this.loader.load(path);
    } catch (thrown) {
      throw withPlace(thrown, origin);
    }
  }
}

function fileSystemOf(run: BuildRun, { clone }: Folder): FileSystem {
  return clone === undefined ? run.session.fileSystem : nodeFileSystem;
}

async function findFolder(run: BuildRun, parent: Layer | undefined, path: string): Promise<Folder> {
  if (++run.kustomizationsEntered > run.session.limits.kustomizations) {
    const message = `this build enters more than ${String(run.session.limits.kustomizations)} kustomizations, the limit \`kustomizations\``;
    throw errorAt(undefined, "too-many-kustomizations", message, {
      help: "raise it with `--limit kustomizations=COUNT`",
    });
  }
  const address = parseGitAddress(path);
  let folder: Folder;
  if (address !== undefined) {
    run.options.beforeFetch?.("remote base");
    const { cloneRepository } = await import("../remote/clone.js");
    const clone = await cloneRepository(address, run);
    folder = { root: realFolder(run, nodeFileSystem, resolve(clone, `./${address.folder}`)), clone };
  } else if (parent === undefined) {
    const { fileSystem } = run.session;
    folder = { root: realFolder(run, fileSystem, resolve(fileSystem.realPath("."), path)), clone: undefined };
  } else if (path === "" || isAbsolute(path)) {
    const message = path === "" ? "this entry is empty" : "the path of a folder must be relative to the kustomization";
    throw errorAt(undefined, "invalid-kustomization", message);
  } else {
    folder = {
      root: realFolder(run, parent.fileSystem, resolve(parent.folder.root, path)),
      clone: parent.folder.clone,
    };
  }
  if (folder.clone !== undefined && !isWithin(folder.root, folder.clone)) {
    throw errorAt(undefined, "invalid-remote", "a remote kustomization cannot use a folder outside its repository");
  }
  checkForCycle(run, parent, folder.root, address === undefined);
  return folder;
}

function realFolder(run: BuildRun, fileSystem: FileSystem, path: string): string {
  const kind = readingFolder(run, path, () => fileSystem.stat(path)?.kind);
  if (kind === "directory") return fileSystem.realPath(path);
  const problem = kind === undefined ? "does not exist" : "is a file, not a folder";
  const help = kind === undefined ? undefined : "name the folder that holds the kustomization";
  throw errorAt(undefined, "kustomization-not-found", `${run.displayPath(path)} ${problem}`, { help });
}

function readingFolder<Result>(run: BuildRun, path: string, read: () => Result): Result {
  try {
    return read();
  } catch (thrown) {
    if (isDiagnosticError(thrown)) throw thrown;
    const code = errorCodeOf(thrown) ?? "unknown";
    throw errorAt(undefined, "unreadable-file", `cannot read ${run.displayPath(path)}: ${describeErrorCode(code)}`);
  }
}

function checkForCycle(run: BuildRun, parent: Layer | undefined, root: string, refuseAncestors: boolean): void {
  const route = [root];
  for (let layer = parent; layer !== undefined; layer = layer.parent) {
    const inUse = layer.folder.root;
    route.push(inUse);
    if (inUse === root) {
      const message = `kustomizations form a cycle: ${route.reverse().map(run.displayPath).join(" → ")}`;
      throw errorAt(undefined, "kustomization-cycle", message, {
        help: "move what they share to a folder that both list",
      });
    }
    if (refuseAncestors && isWithin(inUse, root)) {
      const message = `${run.displayPath(root)} cannot be listed here, because it contains ${run.displayPath(inUse)}, which is being built`;
      throw errorAt(undefined, "kustomization-cycle", message, {
        help: "put the base beside the overlay, not above it",
      });
    }
  }
}

async function readFolder(run: BuildRun, folder: Folder): Promise<KustomizationFile & { readonly loader: Loader }> {
  const { root } = folder;
  const cache = run.shared(createFolderCache);
  const known = cache.get(root);
  if (known !== undefined) return known;
  run.options.progress?.(run.displayPath(root));
  const loader = loaderOf(run, folder);
  const fileName = readingFolder(run, root, () => chooseFile(fileSystemOf(run, folder), loader));
  const read = { loader, ...(await readKustomization(loader, fileName, run)) };
  cache.set(root, read);
  return read;
}

function loaderOf(run: BuildRun, folder: Folder): Loader {
  const { session, options, displayPath } = run;
  return loaderAt(folder.root, {
    fileSystem: fileSystemOf(run, folder),
    restricted: folder.clone !== undefined || options.loadRestrictor !== "LoadRestrictionsNone",
    maxFileSize: session.limits["file-size"],
    signal: session.signal,
    beforeFetch: () => options.beforeFetch?.("remote file"),
    displayPath,
  });
}
