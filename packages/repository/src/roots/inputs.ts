import { resolve, sep } from "node:path";
import { KUSTOMIZATION_FILES } from "@cfg/kustomize/internal";
import { decodeYaml, readResources, type MapNode } from "@cfg/resources";
import { isFaultOfInput, type Graph, type Kustomization } from "./graph.js";
import { inlineConfigurations, pathsOfPlugin } from "./references.js";

/** What one kustomization may read, without the kustomizations that it uses. Paths are absolute. */
export interface OwnInputs {
  /** Files, and the folders of other kustomizations, by the paths that lead to them. They need not exist. */
  readonly paths: readonly string[];
  /** Folders in which every file counts. */
  readonly charts: readonly string[];
  /** Whether it may read still more, as a plugin that is not builtin does. */
  readonly isOpenEnded: boolean;
}

/** Works out a kustomization's inputs from its text, without building it. It errs on the side of too many. */
export function ownInputs(graph: Graph, kustomization: Kustomization): OwnInputs {
  const { folder, resources, plugins, files, charts } = kustomization;
  const absolute = (path: string): string => resolve(folder, path);
  const entries = [...resources, ...plugins].map(absolute);
  // An entry that leads to no kustomization now may have led to one before.
  const vanished = entries.filter((path) => graph.at(path) === undefined && graph.kindAt(path) !== "file");
  const ofPlugins = pathsOfPlugins(graph, kustomization);
  return {
    paths: [
      ...[folder, ...vanished].flatMap(filesOfFolder),
      ...entries,
      ...[...files, ...(ofPlugins ?? [])].map(absolute),
    ],
    charts: charts.map(absolute),
    isOpenEnded: ofPlugins === undefined,
  };
}

/** The roots that lead to a kustomization for which `test` holds. Each kustomization is tested once. */
export function rootsReaching(
  graph: Graph,
  roots: readonly Kustomization[],
  test: (inputs: OwnInputs) => boolean,
): Kustomization[] {
  const users = new Map<Kustomization, Kustomization[]>();
  const hit = new Set<Kustomization>();
  for (const each of graph.closureOf(roots)) {
    if (test(ownInputs(graph, each))) hit.add(each);
    for (const used of graph.usedBy(each)) (users.get(used) ?? users.set(used, []).get(used)!).push(each);
  }

  // The loop also visits what it adds to the set.
  for (const each of hit) for (const user of users.get(each) ?? []) hit.add(user);
  return roots.filter((root) => hit.has(root));
}

function filesOfFolder(folder: string): string[] {
  return KUSTOMIZATION_FILES.map((name) => folder + sep + name);
}

/** The paths that a kustomization's plugins may name, or `undefined` if that cannot be told. */
function pathsOfPlugins(graph: Graph, { folder, plugins }: Kustomization): string[] | undefined {
  try {
    const configurations = plugins.flatMap(
      (entry) => inlineConfigurations(entry) ?? configurationsAt(graph, resolve(folder, entry)),
    );
    const paths = configurations.map((each) => each && pathsOfPlugin(each));
    return paths.every((each) => each !== undefined) ? paths.flat() : undefined;
  } catch (thrown) {
    if (!isFaultOfInput(thrown)) throw thrown;
    return undefined;
  }
}

/** The configurations in a file or a kustomization, with `undefined` for those that only a build could tell. */
function configurationsAt(graph: Graph, path: string): (MapNode | undefined)[] {
  const read = (file: string): MapNode[] => readResources(decodeYaml(file, graph.fileSystem.readFile(file)));
  const listed = graph.at(path);
  if (listed === undefined) return read(path);

  return Array.from(graph.closureOf([listed])).flatMap(({ folder, resources, onlyLists }) => {
    if (!onlyLists) return [undefined];
    const entries = resources.map((entry) => resolve(folder, entry));
    return entries.flatMap((entry): (MapNode | undefined)[] => (graph.at(entry) === undefined ? read(entry) : []));
  });
}
