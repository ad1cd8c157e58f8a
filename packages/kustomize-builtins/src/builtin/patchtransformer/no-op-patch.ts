import type { Resource } from "@cfg/plugin-sdk";
import { isNull, type MapNode, type PluginHost } from "@cfg/plugin-sdk/advanced";

const IDENTITY = ["apiVersion", "kind", "metadata", "name", "namespace"];

/**
 * Warns of a merge patch that holds nothing but another name, kind or namespace, none of which it may change. In a
 * patch that holds more, these are mostly placeholders.
 */
export function warnOfNoOpPatch(patch: MapNode, target: Resource, host: PluginHost): void {
  const metadata = patch.getMap("metadata");
  const entries = [...patch.entries, ...(metadata?.entries ?? [])];
  if (entries.some(({ key }) => !IDENTITY.includes(key))) return;

  const namespace = metadata?.get("namespace");
  const ids = [target.id, ...target.previousIds];
  const warn = (holder: MapNode | undefined, key: string, help: string): void =>
    host.warn(holder?.get(key) ?? patch, "patch-ignored", `this patch does not change the ${key} of its target`, help);

  if (!ids.some(({ kind }) => kind === patch.getText("kind"))) {
    warn(patch, "kind", "add `options: {allowKindChange: true}` to its entry");
  } else if (namespace?.kind === "scalar" && !isNull(namespace) && namespace.text !== (target.namespace ?? "default")) {
    warn(metadata, "namespace", "a merge patch never does: set `/metadata/namespace` with a JSON patch");
  } else if (!ids.some(({ name }) => name === metadata?.getText("name"))) {
    warn(metadata, "name", "add `options: {allowNameChange: true}` to its entry");
  }
}
