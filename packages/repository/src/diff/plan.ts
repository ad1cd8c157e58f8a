import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { DiagnosticError } from "@cfg/core-types";
import { compareBytes } from "@cfg/resources";
import { ChangedPaths } from "../git/changed-paths.js";
import { Mode } from "../git/changes.js";
import { withComparison, type Comparison } from "../git/comparison.js";
import { copyBothSides } from "../git/copies.js";
import type { Kustomization } from "../roots/graph.js";
import { ownInputs, rootsReaching, type OwnInputs } from "../roots/inputs.js";
import type { DiffPlan, PlannedRoot } from "./diff-job.js";

/** What {@link withDiffPlan} takes. */
export interface DiffPlanOptions {
  readonly directory: string;
  readonly revision: string;
  /** Whether the builds may run helm or plugins. */
  readonly allowsPrograms: boolean;
  readonly signal: AbortSignal | undefined;
}

/** Finds the changed, new and deleted roots, and gets their old files ready. Those last until `use` has ended. */
export function withDiffPlan<Result>(
  { directory, revision, allowsPrograms, signal }: DiffPlanOptions,
  use: (plan: DiffPlan) => Promise<Result>,
): Promise<Result> {
  return withComparison({ directory, revision, contents: "all", signal }, (comparison) => {
    const { now, before, changed, changes, oldFiles, scratch } = comparison;
    const [changedFolders, presentFolders] = [foldersOf(changed), foldersOf(now.roots)];
    const oldRoots = before.roots.filter(({ folder }) => changedFolders.has(folder) || !presentFolders.has(folder));
    const oldFolders = foldersOf(oldRoots);
    checkSubmodules(comparison, oldRoots);

    const withPrograms = allowsPrograms
      ? foldersOf([...rootsReaching(now.graph, changed, mayRun), ...rootsReaching(before.graph, oldRoots, mayRun)])
      : new Set();
    const folders = Array.from(new Set([...changedFolders, ...oldFolders])).sort(compareBytes);
    const roots = folders.map((folder): [string, PlannedRoot] => {
      const sides = !oldFolders.has(folder) ? "after" : changedFolders.has(folder) ? "both" : "before";
      return [now.nameOf(folder), { folder, sides, runsPrograms: withPrograms.has(folder) }];
    });

    const copies =
      withPrograms.size > 0 ? copyBothSides(changes, oldFiles, pathsNamed(comparison), scratch) : undefined;
    return use({ roots: new Map(roots), oldFiles, copies });
  });
}

function foldersOf(roots: readonly Kustomization[]): Set<string> {
  return new Set(roots.map(({ folder }) => folder));
}

function mayRun({ isOpenEnded, charts }: OwnInputs): boolean {
  return isOpenEnded || charts.length > 0;
}

function pathsNamed({ now: { graph }, changed }: Comparison): string[] {
  const inputs = Array.from(graph.closureOf(changed), (each) => ownInputs(graph, each));
  return inputs.flatMap(({ paths, charts }) => [...paths, ...charts]);
}

function checkSubmodules({ before, changes, oldFiles }: Comparison, oldRoots: readonly Kustomization[]): void {
  for (const [path, { mode, object }] of changes.old) {
    if (mode !== Mode.submodule) continue;
    const within = new ChangedPaths(new Set([path]), new Set());
    if (rootsReaching(before.graph, oldRoots, (own) => within.concerns(own)).length === 0) continue;
    throw new DiagnosticError({
      code: "submodule-missing",
      message: `the submodule ${relative(oldFiles.top, path)} was at ${object}, which is not on this machine`,
      spans: [],
      help: existsSync(join(path, ".git"))
        ? `run \`git fetch origin ${object}\` in it`
        : "run `git submodule update --init`; if the submodule is gone, do so at the revision, and come back",
    });
  }
}
