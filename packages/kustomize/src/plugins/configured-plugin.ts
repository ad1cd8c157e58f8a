import { didYouMean } from "@cfg/core-types";
import { registry } from "@cfg/kustomize-builtins";
import { errorAt } from "@cfg/plugin-sdk/advanced";
import { configure, withPlace } from "@cfg/plugin-sdk/internal";
import type { Origin, Resource } from "@cfg/resources";
import type { Layer } from "../accumulation/layer.js";
import { configuredAt, recordedOrigin } from "../accumulation/provenance.js";
import { builtinRunner, type PluginStep, type Runner } from "../accumulation/run-steps.js";

/** The plugin that a document under `generators`, `transformers` or `validators` configures. */
export async function pluginOfConfiguration(configuration: Resource, layer: Layer): Promise<PluginStep> {
  const { apiVersion, kind, name, namespace, node } = configuration;
  const origin = node.entry("kind") ?? node;
  const configuredIn = layer.provenance && recordedOrigin(configuration);
  const provenance = configuredIn && configuredAt(configuredIn, { apiVersion, kind, name, namespace });
  try {
    const runner =
      apiVersion === "builtin" ? builtin(configuration, layer) : await external(configuration, origin, layer);
    return { name: kind, origin, provenance, runner };
  } catch (thrown) {
    throw withPlace(thrown, origin);
  }
}

function builtin({ kind, node }: Resource, { loader, run }: Layer): Runner {
  const plugin = registry.find((each) => each.kind === kind);
  if (plugin !== undefined) return builtinRunner(configure(plugin, node, loader, run.session));
  const help =
    kind === "SortOrderTransformer"
      ? "use the kustomization's `sortOptions`"
      : didYouMean(
          kind,
          registry.map((each) => each.kind),
        );
  throw errorAt(node.get("kind"), "plugin-not-found", `there is no builtin ${kind}`, { help });
}

function helpForDisabled({ kind, apiVersion }: Resource): string {
  if (registry.some((each) => each.kind === kind))
    return "pass `--enable-alpha-plugins`, or write `apiVersion: builtin`";
  const isKubernetes = /^(?:apps|batch|autoscaling|policy|(?:networking|rbac\.authorization)\.k8s\.io)\//.test(
    apiVersion,
  );
  return isKubernetes ||
    (apiVersion === "v1" && /^(?:ConfigMap|Secret|Service|ServiceAccount|Pod|Namespace)$/.test(kind))
    ? "this is a resource, not a plugin's configuration: list it under `resources` or `patches`"
    : "pass `--enable-alpha-plugins` if you trust its code";
}

async function external(configuration: Resource, origin: Origin, layer: Layer): Promise<Runner> {
  const { kind, apiVersion } = configuration;
  if (layer.run.options.enableAlphaPlugins !== true) {
    throw errorAt(
      origin,
      "plugins-not-enabled",
      `${kind} of ${apiVersion || "no apiVersion"} is not a builtin, and other plugins are not enabled`,
      { help: helpForDisabled(configuration) },
    );
  }
  const { externalRunner } = await import("./external-plugin.js");
  return externalRunner({ configuration, origin, layer });
}
