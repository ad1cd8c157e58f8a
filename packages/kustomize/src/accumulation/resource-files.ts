import type { SourceFile } from "@cfg/core-types";
import { checkHeap } from "@cfg/core-types/internal";
import { decodeYaml, describeNode, isNull, newMap, readResources, Resource, spanOf } from "@cfg/resources";
import type { ListNode, MapNode, ReadOptions } from "@cfg/resources";
import type { InternalReadOptions } from "@cfg/resources/internal";
import type { Entry, Layer } from "./layer.js";

/** A file of resources, which gives each of its uses trees of their own. */
class ResourceFile {
  readonly #source: SourceFile;
  readonly #printsSchemas: boolean;
  /** The first use gets these without a copy. Most files are used once, and it would be a waste to keep any. */
  #first: MapNode[] | undefined;
  /** Trees that nothing edits. */
  #pristine: readonly MapNode[] | undefined;

  constructor(source: SourceFile, options: ReadOptions, printsSchemas: boolean) {
    this.#source = source;
    this.#printsSchemas = printsSchemas;
    this.#first = this.#read(options);
    for (const node of this.#first) normalizeAnnotations(node, options);
  }

  take(options: ReadOptions): MapNode[] {
    const first = this.#first;
    this.#first = undefined;
    if (first !== undefined) return first;

    if (this.#pristine === undefined) {
      this.#pristine = this.#read(options);
      for (const node of this.#pristine) normalizeAnnotations(node, {});
    }
    return this.#pristine.map((node) => {
      checkHeap();
      return node.clone();
    });
  }

  #read({ limits, warn }: ReadOptions): MapNode[] {
    const withSchemas: InternalReadOptions = { limits, warn, printsSchemas: this.#printsSchemas };
    return readResources(this.#source, withSchemas);
  }
}

const createFileCache = (): Map<string, ResourceFile> => new Map();

/** The resources of a file, as trees of their own. However often a base is used, its files are read once. */
export async function readResourceFile(layer: Layer, entry: Entry): Promise<Resource[]> {
  const { run } = layer;
  const cache = run.shared(createFileCache);
  const key = `${layer.folder.root}\0${entry.text}`;
  let file = cache.get(key);
  if (file === undefined) {
    const bytes = await layer.loadBytes(entry);
    const name = layer.nameOf(entry);
    run.options.progress?.(name);
    const printsSchemas = run.options.skipsPrinting !== true && run.options.observer === undefined;
    const parse = (options: ReadOptions): ResourceFile =>
      new ResourceFile(decodeYaml(name, bytes), options, printsSchemas);
    file = run.parsed(bytes, `resources ${name}`, parse);
    cache.set(key, file);
  }
  return file.take(run.session.readOptions).map((node) => new Resource(node));
}

/** Annotations that are no map are dropped, but kustomize pairs up the items of a list. */
function normalizeAnnotations(root: MapNode, { warn }: ReadOptions): void {
  const annotations = root.getMap("metadata")?.get("annotations");
  if (annotations === undefined || annotations.kind === "map" || isNull(annotations)) return;
  if ((annotations.kind === "list" ? annotations.items : annotations.text).length === 0) return;

  const pairs = annotations.kind === "list" ? pairUp(annotations) : undefined;
  if (pairs !== undefined) root.getMap("metadata")!.set("annotations", pairs);
  const outcome = pairs === undefined ? "it is dropped" : "every second item becomes the value of the one before";
  const message = `\`annotations\` is ${describeNode(annotations)}, not a map, so ${outcome}`;
  warn?.({
    code: "ignored-key",
    message,
    span: spanOf(annotations),
    help: "write `key: value` lines, without dashes",
  });
}

function pairUp(list: ListNode): MapNode | undefined {
  const items = list.items.filter((item) => item.kind === "scalar");
  if (items.length < list.items.length || items.length % 2 !== 0) return undefined;

  const pairs = newMap(list);
  for (let index = 0; index < items.length; index += 2) pairs.set(items[index]!.text, items[index + 1]!);
  return pairs;
}
