import { type Diagnostic, locate, type Location } from "@cfg/core-types";
import { compareText } from "@cfg/core-types/internal";
import { readPackage } from "@cfg/plugin-sdk/internal";
import type { Namespace } from "../binding/namespace.js";
import type { BoundResource } from "../binding/schema.js";
import { signatureText } from "../evaluation/plugins/parameters.js";
import { ModuleFinder } from "../modules/find-module.js";
import { Report } from "../report.js";
import { isNamespaceName, namespacesOf, findEnclosingProject } from "./find-modules.js";
import { type DescribeOptions, inspect, withoutRepeats } from "./inspect.js";

/** A plugin that a model can call. */
export interface PluginDescription {
  /** Qualified. */
  readonly name: string;
  /** Such as `net::pad(text: string, width: int = 3) -> string`. */
  readonly signature: string;
  readonly doc: string | undefined;
  readonly deprecation: { readonly replacedBy?: string } | undefined;
  /** The npm package of its module, if it has one. */
  readonly package: { readonly name: string; readonly version: string | undefined } | undefined;
  /** Where it is declared; undefined in `std` and in modules that were handed in. */
  readonly location: Location | undefined;
}

/**
 * A resource definition, which says how `cfg export` prints the instances of an entity.
 * @sealed
 */
export interface ResourceDescription extends Pick<PluginDescription, "package" | "location"> {
  /** The entity's qualified name. */
  readonly entity: string;
  /** The field that names the agent. */
  readonly agent: string;
  /** The field that identifies a resource. */
  readonly id: string;
  /** Its own fields, computed ones and those of its bases too. */
  readonly fields: readonly string[];
}

/**
 * What `describePlugins` finds. A module that fails to load adds diagnostics, and the others are still listed.
 * @sealed
 */
export interface PluginDescriptions {
  /** Sorted by namespace, then by name. */
  readonly plugins: readonly PluginDescription[];
  /** Sorted by entity. */
  readonly resources: readonly ResourceDescription[];
  readonly diagnostics: readonly Diagnostic[];
}

/** The plugins of every module that a model in the folder could import. It loads their code, and calls none. */
export async function describePlugins(options: DescribeOptions): Promise<PluginDescriptions> {
  const report = new Report();
  try {
    return { ...(await pluginsInReach(options, report)), diagnostics: withoutRepeats(report.diagnostics) };
  } catch (thrown) {
    report.keep(thrown);
    return { plugins: [], resources: [], diagnostics: report.diagnostics };
  }
}

async function pluginsInReach(
  options: DescribeOptions,
  report: Report,
): Promise<Omit<PluginDescriptions, "diagnostics">> {
  const { workspace, modulePath, sources } = await findEnclosingProject(options);
  const { fileSystem, directory } = workspace;
  const finder = new ModuleFinder(workspace, modulePath, options.modules ?? []);
  const imports: string[] = [];
  for (const name of new Set([...sources.map((each) => each.name), ...finder.names().filter(isNamespaceName)])) {
    const module = await finder.find(name).catch((thrown: unknown) => report.keep(thrown));
    if (module !== undefined) imports.push(...namespacesOf(fileSystem, module));
  }
  const { program, namespaces, diagnostics } = await inspect({ ...options, directory }, imports, "with code");
  report.diagnostics.push(...diagnostics.filter(({ severity }) => severity === "error"));

  function originOf(namespace: Namespace, declaration: object): Pick<PluginDescription, "package" | "location"> {
    const folder = program.moduleDirectories.get(namespace.name.split("::")[0]!);
    const home = folder === undefined ? undefined : readPackage(fileSystem, folder);
    return {
      package: home && { name: home.name, version: home.version },
      location: locationOf(namespace, declaration),
    };
  }

  const plugins = namespaces
    .toSorted(byName)
    .flatMap(({ defined }) => [...defined.plugin.values()].sort(byName))
    .map((plugin) => ({
      name: plugin.name,
      signature: signatureText(plugin),
      doc: plugin.declaration.doc,
      deprecation: plugin.declaration.deprecation,
      ...originOf(plugin.namespace, plugin.declaration),
    }));
  const resources = [...program.resources.values()]
    .sort((one, other) => byName(one.entity, other.entity))
    .map((resource) => ({ ...shapeOf(resource), ...originOf(resource.namespace, resource.definition) }));
  return { plugins, resources };
}

function shapeOf({ entity, definition, fields }: BoundResource): Omit<ResourceDescription, "package" | "location"> {
  const { agent, id, computed = {} } = definition;
  return { entity: entity.name, agent, id, fields: [...new Set([...fields, ...Object.keys(computed)])] };
}

function byName(one: { readonly name: string }, other: { readonly name: string }): number {
  return compareText(one.name, other.name);
}

function locationOf({ loaded }: Namespace, declaration: object): Location | undefined {
  const [exportName] = Object.entries(loaded.exports!).find(([, value]) => value === declaration)!;
  const [span] = loaded.findInPlugins(exportName);
  return span && locate(span);
}
