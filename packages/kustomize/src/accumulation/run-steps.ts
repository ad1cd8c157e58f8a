import { isDiagnosticError } from "@cfg/core-types";
import type { KustomizePluginDefinition } from "@cfg/plugin-sdk";
import { runGenerator, runOnResources, type ConfiguredPlugin } from "@cfg/plugin-sdk/internal";
import type { Origin, Resource, Resources } from "@cfg/resources";
import type { BuildRun } from "../build-run.js";
import { checkUnchanged } from "../plugins/check-unchanged.js";
import { absorb } from "./absorb.js";
import type { Layer } from "./layer.js";
import { configuredAt, follow, recordOrigin, recordTransformation, type Provenance } from "./provenance.js";

/** A configured plugin of any kind. Calling it as a generator, transformer or validator fails if it is not one. */
export interface Runner {
  generate(): Promise<Resource[]>;
  transform(resources: Resources): Promise<void>;
  validate(resources: Resources): Promise<void>;
}

/** A plugin, with the name and the place that the build reports for it. */
export interface PluginStep {
  readonly name: string;
  readonly origin: Origin;
  readonly provenance: Provenance | undefined;
  readonly runner: Runner;
}

/** Runs a builtin. As in kustomize, a transformer may serve as a validator if it finds nothing to change. */
export function builtinRunner(configured: ConfiguredPlugin): Runner {
  const transformWith = (resources: Resources): Promise<void> => runOnResources(configured, "transform", resources);
  return {
    generate: () => runGenerator(configured),
    transform: transformWith,
    validate: (resources) => checkUnchanged(resources, configured.plugin.kind, () => transformWith(resources)),
  };
}

/** The step that runs a builtin for a field of a kustomization. No key of a builtin has a fallback to fill in. */
export function fieldStep<Config>(
  layer: Layer,
  name: string,
  origin: Origin,
  plugin: KustomizePluginDefinition<Config>,
  config: NoInfer<Partial<Config>>,
  namespace?: string,
): PluginStep {
  const { loader, run, provenance, fileName } = layer;
  const { apiVersion, kind } = plugin;
  return {
    name,
    origin,
    provenance: provenance && configuredAt(follow(provenance, fileName), { apiVersion, kind }),
    runner: builtinRunner({ plugin, config, namespace, origin, loader, session: run.session }),
  };
}

export function generate(
  { name, origin, provenance, runner }: PluginStep,
  resources: Resources,
  run: BuildRun,
): Promise<void> {
  return run.step({ kind: "generate", name, origin }, resources, async () => {
    const made = await runner.generate();
    if (provenance !== undefined) recordOrigin(made, provenance);
    run.schemaChoice.noteResources(made);
    for (const resource of made) absorb(resources, resource, origin, run.session);
  });
}

export function transform(
  { name, origin, provenance, runner }: PluginStep,
  resources: Resources,
  run: BuildRun,
): Promise<void> {
  return run.step({ kind: "transform", name, origin }, resources, async () => {
    await runner.transform(resources);
    if (provenance !== undefined) recordTransformation(resources, provenance, run.keepsTransformations);
  });
}

export async function validate(
  { name, origin, runner }: PluginStep,
  resources: Resources,
  run: BuildRun,
): Promise<void> {
  try {
    await run.step({ kind: "validate", name, origin }, resources, () => runner.validate(resources));
  } catch (thrown) {
    if (run.options.observer?.continuesAfterValidators !== true || !isDiagnosticError(thrown)) throw thrown;
    run.session.report(thrown.diagnostic);
  }
}
