import { checkKustomization, type CheckResult, type Cluster } from "@cfg/check";
import { mergeDiagnostics, type RootJob, type RootResult } from "@cfg/repository/internal";
import { rootOptionsOf, type BuildSettings } from "../build-job.js";
import { holdsOnlyModel } from "../holds-only-model.js";
import { chooseRoots, threadsFor } from "../root-choice.js";
import { runRoots } from "../run-roots.js";
import { checkFolder } from "./check-folder.js";
import type { CheckInvocation } from "./flags.js";

/** Gives the number of resources that it checked in each root. */
export const checkJob: RootJob<BuildSettings & { readonly cluster: Cluster }, number> =
  (settings) => async (root, shared) => {
    const { checked, diagnostics } = await checkKustomization(rootOptionsOf(root, settings, shared), settings.cluster);
    return { value: checked, diagnostics };
  };

/** Checks each chosen root. A fault that several share is reported once. */
export async function checkRoots(cluster: Cluster, invocation: CheckInvocation): Promise<CheckResult> {
  const { flags, limits, signal, log, progress, watch } = invocation;
  const threads = threadsFor("check", flags);
  const roots = await chooseRoots(invocation, threads);
  function onResult({ root, value }: RootResult<number>, done: number): number {
    progress(`checked ${done} of ${roots.length} roots: ${root}`);
    return value;
  }

  const models = new Set(roots.filter((root) => holdsOnlyModel(root, watch?.workspace.fileSystem)));
  const kustomizations = roots.filter((root) => !models.has(root));
  const settings = { flags, limits, cluster };
  const results = await runRoots(checkJob, kustomizations, { settings, threads, signal, log, onResult }, watch);
  for (const root of models) {
    const check = (): Promise<CheckResult> => checkFolder(root, cluster, invocation);
    const { checked, diagnostics } = await (watch?.root(`model ${root}`, check) ?? check());
    results.push({ root, value: checked, diagnostics, matches: [] });
  }

  return {
    diagnostics: mergeDiagnostics(results).map(({ diagnostic }) => diagnostic),
    checked: results.reduce((sum, { value }) => sum + value, 0),
  };
}
