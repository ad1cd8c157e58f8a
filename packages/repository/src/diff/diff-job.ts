import { join, relative, resolve } from "node:path";
import { locate, type Diagnostic } from "@cfg/core-types";
import { build, type BuildOptions, type BuildResult } from "@cfg/kustomize";
import type { InternalBuildOptions } from "@cfg/kustomize/internal";
import { createWorkspace, nodeFileSystem } from "@cfg/plugin-sdk/host";
import { isWithin, realPathOfAny } from "@cfg/plugin-sdk/internal";
import { oldFileSystem, type OldFiles } from "../git/old-files.js";
import type { RootJob, SharedOptions } from "../jobs/job.js";
import { compareBuilds } from "./compare-builds.js";
import type { ResourceDifference } from "./difference.js";

/** Which roots to build, and from what files. It can be sent to another thread. */
export interface DiffPlan {
  /** By their names, sorted. */
  readonly roots: ReadonlyMap<string, PlannedRoot>;
  readonly oldFiles: OldFiles;
  /** Whole copies of the repository on the disk, if a root needs them. */
  readonly copies: { readonly before: string; readonly after: string } | undefined;
}

export interface PlannedRoot {
  /** Its real path in the working tree. */
  readonly folder: string;
  readonly sides: "before" | "after" | "both";
  /** A program reads the disk, and may write to it, so such a root is built in the copies. */
  readonly runsPrograms: boolean;
}

/** The settings of the job: the plan, and whatever else says how to build. */
export interface DiffSettings<Build> {
  readonly plan: DiffPlan;
  readonly build: Build;
}

/** The variables that may lead to a plugin folder within the repository. */
const PLUGIN_FOLDER_VARIABLES = ["KUSTOMIZE_PLUGIN_HOME", "XDG_CONFIG_HOME"];

/** The job that builds a root on both sides and compares them. Its value is `undefined` if the root has an error now. */
export function createDiffJob<Build>(
  optionsOf: (root: string, settings: Build, shared: SharedOptions) => BuildOptions,
): RootJob<DiffSettings<Build>, ResourceDifference[] | undefined> {
  return ({ plan, build: settings }) => {
    const { oldFiles, copies } = plan;
    const oldWorkspace = createWorkspace({ fileSystem: oldFileSystem(oldFiles) });

    return async (root, shared) => {
      const { folder, sides, runsPrograms } = plan.roots.get(root)!;
      const present: InternalBuildOptions = optionsOf(folder, settings, shared);
      const old = { ...present, noteMatches: undefined, noteLateFailure: (): void => undefined };
      const [oldOptions, presentOptions] =
        copies !== undefined && runsPrograms
          ? [inCopy(old, oldFiles.top, copies.before), inCopy(present, oldFiles.top, copies.after)]
          : [{ ...old, workspace: oldWorkspace }, present];

      const after = sides === "before" ? undefined : await build(presentOptions);
      const diagnostics = after?.diagnostics ?? [];
      if (after !== undefined && after.yaml === undefined) return { value: undefined, diagnostics };

      const before = sides === "after" ? undefined : await build(oldOptions);
      return { value: compareBuilds(before, after), diagnostics: [...diagnostics, ...faultBefore(before)] };
    };
  };
}

function inCopy(options: InternalBuildOptions, original: string, copy: string): InternalBuildOptions {
  const moved = (path: string): string => (isWithin(path, original) ? join(copy, relative(original, path)) : path);
  const environment = { ...(options.environment ?? process.env) };
  for (const name of PLUGIN_FOLDER_VARIABLES) {
    const folder = environment[name];
    if (folder) environment[name] = moved(realPathOfAny(nodeFileSystem, resolve(folder)));
  }
  return { ...options, directory: moved(options.directory), environment, copied: { original, copy } };
}

/** Only a note, since a change that fixes a broken root must not fail because it was broken. */
function faultBefore(before: BuildResult | undefined): Diagnostic[] {
  const error = before?.diagnostics.findLast(({ severity }) => severity === "error");
  if (error === undefined) return [];
  // The line is not quoted, since the file may read otherwise now.
  const places = error.spans.slice(0, 1).map(locate);
  return [
    {
      severity: "warning",
      level: "note",
      code: "revision-does-not-build",
      message: `this did not build at the revision, so it counts as empty there: ${error.message}`,
      spans: [],
      notes: places.map(({ file, line }) => `the fault was at ${file}:${String(line)}`),
    },
  ];
}
