import type { Namespace } from "../binding/namespace.js";
import type { Entity } from "../binding/schema.js";
import { namespacesOf, findEnclosingProject } from "./find-modules.js";
import { type DescribeOptions, inspect, moduleOf } from "./inspect.js";

/** A module's model with all that it imports, as far as that is there. */
export interface ModuleInspection {
  /** By qualified name. */
  readonly entities: ReadonlyMap<string, Entity>;
  readonly namespaces: ReadonlyMap<string, Namespace>;
  readonly ownNamespaces: readonly string[];
  /** The other modules that its own files import, besides `std`. */
  readonly importedModules: readonly string[];
}

/** Binds the model of the module in a folder, without its plugin code and whatever its faults. */
export async function inspectModule(options: DescribeOptions): Promise<ModuleInspection> {
  const { workspace, sources } = await findEnclosingProject(options);
  const source = sources[0]!;
  const ownNamespaces = namespacesOf(workspace.fileSystem, source);
  const { program, namespaces } = await inspect(
    { ...options, directory: workspace.directory },
    ownNamespaces,
    "without code",
  );

  const imported = namespaces
    .filter(({ name }) => moduleOf(name) === source.name)
    .flatMap(({ loaded }) => loaded.file.imports.map(({ namespace }) => moduleOf(namespace)));
  return {
    entities: program.entities,
    namespaces: new Map(namespaces.map((each) => [each.name, each])),
    ownNamespaces,
    importedModules: [...new Set(imported)].filter((name) => name !== source.name && name !== "std"),
  };
}
