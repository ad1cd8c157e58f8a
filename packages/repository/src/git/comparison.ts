import { basename, dirname, sep } from "node:path";
import { KUSTOMIZATION_FILES } from "@cfg/kustomize/internal";
import { Session, withTemporaryDirectory } from "@cfg/plugin-sdk/advanced";
import { nodeFileSystem } from "@cfg/plugin-sdk/host";
import { isWithin, rememberingFileSystem } from "@cfg/plugin-sdk/internal";
import { Graph, type Kustomization } from "../roots/graph.js";
import { rootsReaching } from "../roots/inputs.js";
import { realFolder, Scan } from "../roots/scan.js";
import { kustomizationFilesIn, SKIPPED_FOLDERS } from "../roots/walk.js";
import { ChangedPaths } from "./changed-paths.js";
import { changesSince, Mode, type Changes, type OldEntry } from "./changes.js";
import { LinkFollower, linkOnDisk } from "./links.js";
import { checkOut, oldFileSystem, type OldFiles } from "./old-files.js";
import { resolveRevision } from "./revision.js";

/** What {@link withComparison} takes. */
export interface ComparisonOptions {
  readonly directory: string;
  readonly revision: string;
  /** Which old files are needed. The kustomizations are enough to find the old roots. */
  readonly contents: "kustomizations" | "all";
  readonly signal: AbortSignal | undefined;
}

/** The roots of a folder, now and at a revision. */
export interface Comparison {
  readonly now: Scan;
  readonly before: Scan;
  /** The present roots that are new, or whose inputs may differ. */
  readonly changed: readonly Kustomization[];
  readonly changes: Changes;
  readonly oldFiles: OldFiles;
  /** A temporary folder. */
  readonly scratch: string;
}

/** Compares a folder with a revision. The old files last until `use` has ended. */
export async function withComparison<Result>(
  { directory, revision, contents, signal }: ComparisonOptions,
  use: (comparison: Comparison) => Promise<Result>,
): Promise<Result> {
  const folder = realFolder(directory, nodeFileSystem);
  const resolved = await resolveRevision(folder, directory, revision);
  const changes = await changesSince(resolved);
  const ignored = Array.from(changes.ignored).some((path) => isWithin(folder, path))
    ? new Set<string>()
    : changes.ignored;
  const withoutLinks = new Set<string>();
  const files = kustomizationFilesIn(folder, undefined, ignored, { withoutLinks });
  const links = new LinkFollower((path) => (withoutLinks.has(dirname(path)) ? undefined : linkOnDisk(path)));
  const now = new Scan(directory, folder, new Graph(rememberingFileSystem()), files);

  return withTemporaryDirectory(new Session({ signal }), async (scratch) => {
    const wanted = Array.from(changes.old).filter(([path, entry]) => isWanted(path, entry, contents));
    const checkout = await checkOut(resolved.top, new Map(wanted), scratch);
    const oldFiles = { top: resolved.top, changed: new Set(changes.old.keys()), checkout };
    const before = scanBefore(now, changes, oldFiles, links);
    return use({ now, before, changed: changedRoots(now, before, changes, links), changes, oldFiles, scratch });
  });
}

function isWanted(path: string, { mode }: OldEntry, contents: ComparisonOptions["contents"]): boolean {
  if (mode === Mode.absent || mode === Mode.submodule) return false;
  return contents === "all" || mode === Mode.link || KUSTOMIZATION_FILES.includes(basename(path));
}

/** Reads only the kustomizations that differ. */
function scanBefore(now: Scan, { old }: Changes, oldFiles: OldFiles, links: LinkFollower): Scan {
  const fileSystem = oldFileSystem(oldFiles);
  const changed = new ChangedPaths(oldFiles.changed, new Set(), links);
  const files = new Map<string, string>();
  const unchanged = new Map<string, Kustomization>();
  for (const [folder, name] of now.files) {
    const path = folder + sep + name;
    const differs = changed.concerns({ paths: [path], charts: [], isOpenEnded: false });
    if (!differs) unchanged.set(folder, now.graph.at(folder)!);
    if (!differs || fileSystem.stat(path) !== undefined) files.set(folder, name);
  }

  for (const [path, { mode }] of old) {
    if (mode === Mode.absent || !KUSTOMIZATION_FILES.includes(basename(path)) || !isWithin(path, now.top)) continue;
    const steps = path.slice(now.top.length).split(sep);
    if (!steps.some((step) => SKIPPED_FOLDERS.includes(step))) files.set(dirname(path), basename(path));
  }
  return new Scan(now.directory, now.top, new Graph(fileSystem, (folder) => unchanged.get(folder)), files);
}

/** A build that reads only what is unchanged gives what it gave before, so the old inputs need not be examined. */
function changedRoots(now: Scan, before: Scan, { old, ignored }: Changes, links: LinkFollower): Kustomization[] {
  const paths = new ChangedPaths(new Set(old.keys()), ignored, links);
  const concerned = new Set(rootsReaching(now.graph, now.roots, (own) => own.isOpenEnded || paths.concerns(own)));
  const oldRoots = new Set(before.roots.map(({ folder }) => folder));
  return now.roots.filter((root) => concerned.has(root) || !oldRoots.has(root.folder));
}
