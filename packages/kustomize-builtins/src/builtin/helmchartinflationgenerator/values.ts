import { fromPlain, isNull, mergeMaps, newMap, printYaml, readWithoutAliases } from "@cfg/plugin-sdk/advanced";
import type { DroppedAlias, MapNode, Origin, PluginHost, YamlNode } from "@cfg/plugin-sdk/advanced";
import { invalidConfig } from "../../shared/invalid-config.js";
import type { Chart } from "./chart.js";

/** What helm gets as values: `valuesFile`, or else the chart's own, combined with `valuesInline`. */
export async function valuesOf(
  chart: Chart,
  mode: string,
  ownValues: string,
  host: PluginHost,
): Promise<Uint8Array | string> {
  const [path, origin] = [chart.valuesFile || ownValues, host.at(chart, "valuesFile")];
  const inline = fromPlain(chart.valuesInline ?? {}, host.at(chart, "valuesInline")) as MapNode;
  if (inline.entries.length === 0) return loadValues(path, origin, host);
  host.markChartValues(host.at(chart, "valuesInline"));
  if (mode === "replace") return printYaml(inline);
  const file = await host.loadYaml(path, origin);
  host.markChartValues(file);
  const { root, dropped } = readWithoutAliases(file, host.session.readOptions);
  const stored = root === undefined || isNull(root) ? newMap() : root;
  if (stored.kind !== "map") throw invalidConfig(stored, "a chart's values must be a map");
  for (const alias of dropped) aliasLosesItsKey(alias, inline, Boolean(chart.valuesFile), host);
  const [base, winner] = mode === "override" ? [stored, inline] : [inline, stored];
  mergeMaps(base, winner);
  forgetStyles(base);
  return printYaml(base);
}

/** The bytes of a values file that goes to helm as it is. */
export async function loadValues(path: string, origin: Origin, host: PluginHost): Promise<Uint8Array> {
  const bytes = await host.loadBytes(path, origin);
  host.markChartValues({ path: host.nameOf(path), text: new TextDecoder().decode(bytes) });
  return bytes;
}

/** The inline value for such a key goes too. Nothing else is lost of the chart's own file, which helm reads anyway. */
function aliasLosesItsKey(
  { parents, entry }: DroppedAlias,
  inline: MapNode,
  isUsersFile: boolean,
  host: PluginHost,
): void {
  const holder = parents.reduce<MapNode | undefined>((map, key) => map?.getMap(key), inline);
  const losesInlineValue = holder?.get(entry.key) !== undefined;
  holder?.delete(entry.key);
  if (!isUsersFile && !losesInlineValue) return;
  host.warn(
    entry,
    "ignored-key",
    `\`${[...parents, entry.key].join(".")}\` does not reach helm: merging \`valuesInline\` drops a key that the file gives by an alias`,
    "put your values in files under `additionalValuesFiles`, which helm merges itself",
  );
}

/**
 * kustomize does not write values and read them again as it does resources, so their style changes nothing: a number
 * that overrides `"1"` is a number, and the line breaks of a `>` scalar stay as they are.
 */
function forgetStyles(node: YamlNode): void {
  if (node.kind === "scalar") {
    node.style = node.type === "string" ? "double" : "plain";
    return;
  }
  node.flow = false;
  for (const child of node.kind === "list" ? node.items : node.entries.map(({ value }) => value)) forgetStyles(child);
}
