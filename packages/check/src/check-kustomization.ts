import { hasErrors } from "@cfg/core-types";
import { secretsOf } from "@cfg/core-types/internal";
import { build, type BuildOptions } from "@cfg/kustomize";
import type { InternalBuildOptions } from "@cfg/kustomize/internal";
import { checkResources } from "./check-resources.js";
import type { CheckResult, Cluster } from "./options.js";

/**
 * Builds a kustomization, and reports what the API server would refuse of its output. Each error points first at the
 * patch, replacement or other entry that introduced the fault.
 */
export async function checkKustomization(
  options: Omit<BuildOptions, "observer">,
  cluster: Cluster = {},
): Promise<CheckResult> {
  // Following every edit slows a build, so that is done in a second one, when there is an error to place. A build
  // that may run plugins or helm is not repeated.
  if (options.enableAlphaPlugins !== true && options.enableHelm !== true) {
    const unprinted: InternalBuildOptions = { ...options, skipsPrinting: true };
    const built = await build(unprinted);
    if (built.yaml === undefined) return { diagnostics: built.diagnostics, checked: 0 };

    const resources = built.resources.map(({ resource }) => resource);
    const { diagnostics, checked } = await checkResources(resources, cluster);
    if (!hasErrors(diagnostics)) {
      return { diagnostics: [...built.diagnostics, ...secretsOf(built).mask(diagnostics)], checked };
    }
  }

  const { checkAndBlame } = await import("./check-and-blame.js");
  return checkAndBlame(options, cluster);
}
