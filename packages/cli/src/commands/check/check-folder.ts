import { join } from "node:path";
import { checkKustomization, type CheckResult, type Cluster } from "@cfg/check";
import type { Diagnostic } from "@cfg/core-types";
import { withNote } from "@cfg/core-types/internal";
import { nodeFileSystem } from "@cfg/plugin-sdk/host";
import { buildOptionsOf } from "../build-flags.js";
import { holdsOnlyModel } from "../holds-only-model.js";
import type { CheckInvocation } from "./flags.js";

/** Checks a folder's kustomization, or its model if it has only that. */
export async function checkFolder(folder: string, cluster: Cluster, invocation: CheckInvocation): Promise<CheckResult> {
  const isModel = holdsOnlyModel(folder, invocation.watch?.workspace.fileSystem);
  if (isModel) return (await import("./check-model.js")).checkModel(folder, cluster, invocation);

  const result = await checkKustomization(buildOptionsOf(folder, invocation), cluster);
  return { ...result, diagnostics: result.diagnostics.map((each) => withOtherWayToCheck(each, folder)) };
}

/** Whoever names a file, a folder of manifests or a chart most likely wants that checked as it is. */
function withOtherWayToCheck(diagnostic: Diagnostic, path: string): Diagnostic {
  const isAboutPath = diagnostic.code === "kustomization-not-found" && diagnostic.spans.length === 0;
  if (!isAboutPath || nodeFileSystem.stat(path) === undefined) return diagnostic;

  const isChart = nodeFileSystem.stat(join(path, "Chart.yaml")) !== undefined;
  const note = isChart
    ? "to check a chart, pipe the output of `helm template` into `cfg check -f -`"
    : "to check plain manifests, name their file or folder with `-f`";
  return withNote(diagnostic, note);
}
