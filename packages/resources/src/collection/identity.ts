import type { Schema } from "../schema/index.js";
import type { MapNode } from "../yaml/index.js";
import { annotationsOf, Bookkeeping, ensureMap, extendCommaList } from "./bookkeeping.js";
import { idOf, type ResourceId } from "./id.js";

/** Stands for a comma in the lists of earlier names, on which kustomize crashes. */
const ESCAPED_COMMA = "\u201A";
const NO_IDS: readonly ResourceId[] = [];

function escaped(text: string): string {
  return text.includes(",") ? text.replaceAll(",", ESCAPED_COMMA) : text;
}

function itemsOf(list: string): string[] {
  const items = list.split(",");
  return list.includes(ESCAPED_COMMA) ? items.map((item) => item.replaceAll(ESCAPED_COMMA, ",")) : items;
}

/** Reads one resource's ids from its tree. Most edits leave them alone, and then it gives the same objects again. */
export class IdentityCache {
  #id: ResourceId | undefined;
  #apiVersion = "";
  #schema: Schema | undefined;
  #previousIds = NO_IDS;
  #names = "";
  #namespaces = "";
  #kinds = "";

  idOf(root: MapNode, schema: Schema): ResourceId {
    const metadata = root.getMap("metadata");
    const apiVersion = root.getText("apiVersion") ?? "";
    const kind = root.getText("kind") ?? "";
    const name = metadata?.getText("name") ?? "";
    const namespace = metadata?.getText("namespace") ?? "";
    const old = this.#id;
    if (apiVersion !== this.#apiVersion) this.#names = "";
    else if (old?.name === name && old.namespace === namespace && old.kind === kind && schema === this.#schema)
      return old;
    this.#apiVersion = apiVersion;
    this.#schema = schema;
    return (this.#id = idOf(apiVersion, kind, name, namespace, schema));
  }

  /** Adds an id to those in a resource's annotations, which are `earlier`, and gives them all. */
  remember(root: MapNode, id: ResourceId, earlier: readonly ResourceId[]): readonly ResourceId[] {
    const annotations = ensureMap(ensureMap(root, "metadata"), "annotations");
    this.#names = extendCommaList(annotations, Bookkeeping.previousNames, escaped(id.name));
    this.#namespaces = extendCommaList(annotations, Bookkeeping.previousNamespaces, escaped(id.effectiveNamespace));
    this.#kinds = extendCommaList(annotations, Bookkeeping.previousKinds, escaped(id.kind));
    const previous = previousId(id, id.kind, id.name, id.effectiveNamespace);
    return (this.#previousIds = [...earlier, previous]);
  }

  previousIdsOf(root: MapNode, id: ResourceId): readonly ResourceId[] {
    const annotations = annotationsOf(root);
    const names = annotations?.getText(Bookkeeping.previousNames);
    if (annotations === undefined || names === undefined) return NO_IDS;
    const namespaces = annotations.getText(Bookkeeping.previousNamespaces) ?? "";
    const kinds = annotations.getText(Bookkeeping.previousKinds) ?? "";
    if (names === this.#names && namespaces === this.#namespaces && kinds === this.#kinds) return this.#previousIds;
    this.#names = names;
    this.#namespaces = namespaces;
    this.#kinds = kinds;
    const eachNamespace = itemsOf(namespaces);
    const eachKind = itemsOf(kinds);
    return (this.#previousIds = itemsOf(names).map((name, index) =>
      previousId(id, eachKind[index] || id.kind, name, eachNamespace[index] || "default"),
    ));
  }
}

function previousId({ group, version }: ResourceId, kind: string, name: string, namespace: string): ResourceId {
  return { group, version, kind, name, namespace, effectiveNamespace: namespace };
}
