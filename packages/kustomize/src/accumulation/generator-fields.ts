import { ConfigMapGenerator, HelmChartInflationGenerator, SecretGenerator } from "@cfg/kustomize-builtins";
import { nodeOf, placed } from "@cfg/plugin-sdk/advanced";
import { newList, newMap, NO_ORIGIN, spanOf, type MapNode } from "@cfg/resources";
import type { Kustomization } from "../kustomization/kustomization.js";
import type { Layer } from "./layer.js";
import { fieldStep, type PluginStep } from "./run-steps.js";

type DataEntry = NonNullable<Kustomization["secretGenerator"]>[number];
type Pairs = Readonly<Record<string, string>>;

const IGNORED_CHART_KEYS = ["chartRepoName", "helmBin", "releaseNamespace", "extraArgs"] as const;

/** The builtin generators that a kustomization's own fields ask for, in order. */
export function* generatorsOfFields(layer: Layer): Generator<PluginStep> {
  const { configMapGenerator = [], secretGenerator = [], generatorOptions } = layer.fields;
  for (const entry of configMapGenerator) {
    yield fieldStep(
      layer,
      "configMapGenerator",
      nodeOf(entry) ?? NO_ORIGIN,
      ConfigMapGenerator,
      completed(entry, generatorOptions),
    );
  }
  for (const entry of secretGenerator) {
    yield fieldStep(
      layer,
      "secretGenerator",
      nodeOf(entry) ?? NO_ORIGIN,
      SecretGenerator,
      completed(entry, generatorOptions),
    );
  }
  yield* charts(layer);
}

/**
 * An entry with its `env` among its `envs`, and the kustomization's `generatorOptions` as defaults for its own options.
 */
function completed(entry: DataEntry, shared: Kustomization["generatorOptions"]): DataEntry {
  if (!entry.env && shared === undefined) return entry;
  const { env, envs = [], options: own = {} } = entry;
  const options = {
    labels: overlaid(shared?.labels, own.labels),
    annotations: overlaid(shared?.annotations, own.annotations),
    disableNameSuffixHash: own.disableNameSuffixHash === true || shared?.disableNameSuffixHash,
    immutable: own.immutable === true || shared?.immutable,
  };
  const envNodes = [...envs.map((_, index) => nodeOf(envs, index)), nodeOf(entry, "env")].filter(
    (node) => node !== undefined,
  );
  return placed(
    {
      ...entry,
      envs: env ? placed([...envs, env], newList(envNodes)) : envs,
      options: placed(options, nodeOf(own.immutable === true ? own : (shared ?? own))),
    },
    nodeOf(entry),
  );
}

function overlaid(beneath: Pairs = {}, above: Pairs = {}): Pairs {
  const places = newMap();
  places.entries = [above, beneath].flatMap((pairs) => (nodeOf(pairs) as MapNode | undefined)?.entries ?? []);
  return placed({ ...beneath, ...above }, places);
}

function* charts(layer: Layer): Generator<PluginStep> {
  const { helmCharts = [], helmChartInflationGenerator: oldCharts = [], helmGlobals } = layer.fields;
  if (helmCharts.length + oldCharts.length === 0) return;
  const globals = helmGlobals ?? {
    chartHome: oldCharts.findLast((chart) => chart.chartHome)?.chartHome,
    configHome: oldCharts.findLast((chart) => chart.helmHome)?.helmHome,
  };
  for (const chart of helmCharts) {
    const config = placed(
      { ...globals, ...chart, namespace: chart.namespace || layer.enclosingNamespace },
      nodeOf(chart),
    );
    yield fieldStep(layer, "helmCharts", nodeOf(chart) ?? NO_ORIGIN, HelmChartInflationGenerator, config);
  }
  for (const chart of oldCharts) {
    for (const key of IGNORED_CHART_KEYS.filter((each) => chart[each] !== undefined)) {
      const span = spanOf(nodeOf(chart, key) ?? NO_ORIGIN);
      layer.run.session.warn({
        code: "ignored-key",
        message: `\`${key}\` is ignored`,
        span,
        help: "list the chart under `helmCharts`",
      });
    }
    const { chartName: name, chartVersion: version, chartRepoUrl: repo, valuesMerge, releaseName } = chart;
    const config = { ...globals, name, version, repo, valuesMerge, releaseName, namespace: layer.enclosingNamespace };
    const values = { valuesFile: chart.values, valuesInline: chart.valuesLocal };
    yield fieldStep(layer, "helmChartInflationGenerator", nodeOf(chart) ?? NO_ORIGIN, HelmChartInflationGenerator, {
      ...config,
      ...values,
    });
  }
}
