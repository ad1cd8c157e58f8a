import type { SourceFile } from "@cfg/core-types";
import type { Session } from "@cfg/plugin-sdk/advanced";
import { describeNode, isNull, readResources, Resource, spanOf, type MapNode } from "@cfg/resources";
import type { Entry, Layer } from "./layer.js";

interface CachedFile {
  readonly source: SourceFile;
  /** Trees that nothing edits. Most files are used once, and for those it would be a waste to keep any. */
  pristine?: readonly MapNode[];
}

const createFileCache = (): Map<string, CachedFile> => new Map();

/** The resources of a file, as trees of their own. However often a base is used, its files are read once. */
export async function readResourceFile(layer: Layer, entry: Entry): Promise<Resource[]> {
  const { readOptions } = layer.run.session;
  const cache = layer.run.shared(createFileCache);
  const key = `${layer.folder.root}\0${entry.text}`;
  const cached = cache.get(key);
  if (cached !== undefined) {
    cached.pristine ??= readResources(cached.source, readOptions);
    return cached.pristine.map((node) => new Resource(node.clone()));
  }
  const source = await layer.loadYaml(entry);
  layer.run.options.progress?.(source.path);
  cache.set(key, { source });
  const nodes = readResources(source, readOptions);
  for (const node of nodes) warnOfMisshapenAnnotations(node, layer.run.session);
  return nodes.map((node) => new Resource(node));
}

function warnOfMisshapenAnnotations(root: MapNode, session: Session): void {
  const annotations = root.getMap("metadata")?.get("annotations");
  if (annotations === undefined || annotations.kind === "map" || isNull(annotations)) return;
  if ((annotations.kind === "list" ? annotations.items : annotations.text).length === 0) return;
  const message = `\`annotations\` is ${describeNode(annotations)}, not a map, so it is dropped`;
  session.warn({
    code: "ignored-key",
    message,
    span: spanOf(annotations),
    help: "write `key: value` lines, without dashes",
  });
}
