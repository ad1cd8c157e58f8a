import { secretsOf } from "@cfg/core-types/internal";
import { build } from "../build.js";
import type { BuildOptions } from "../options.js";
import { describeResource } from "./describe.js";
import type { ExplainedBuild } from "./explanation.js";
import { ResourceNames } from "./resource-names.js";
import { Recorder } from "./recorder.js";
import { markUntracedSecrets } from "./secrets.js";

/** Builds a kustomization once, and keeps the history of every field of every resource. */
export async function explain(options: Omit<BuildOptions, "observer">): Promise<ExplainedBuild> {
  const recorder = new Recorder();
  const result = await build({ ...options, observer: recorder });
  const { yaml, resources, diagnostics } = result;
  const removed =
    yaml === undefined ? [] : Array.from(recorder.trackedResources.values()).filter(({ removal }) => removal);
  const trackedResources = [...resources.map(({ resource }) => recorder.trackedResources.get(resource)!), ...removed];
  const secrets = secretsOf(result);
  markUntracedSecrets(trackedResources, secrets);
  const names = new ResourceNames(trackedResources);
  return {
    resources: trackedResources.map((tracked) => describeResource(tracked, names, secrets)),
    // In a build that got to its end, only a validator can have reported an error.
    diagnostics: yaml === undefined ? diagnostics : diagnostics.map((each) => ({ ...each, severity: "warning" })),
    find: (name) => describeResource(names.find(name), names, secrets),
  };
}
