import type { Span } from "@cfg/core-types";
import { checkHeap } from "@cfg/core-types/internal";
import type { ApiVersion, KindOf, KubernetesObject, ObjectOf } from "@cfg/kubernetes-api";
import type { ReadonlyDeep } from "type-fest";
import { applyMergePatch } from "../patching/index.js";
import { deletePath, getPath, setPath, type Path } from "../paths/index.js";
import { builtinSchema, type Schema } from "../schema/index.js";
import { deepFreeze } from "../typed/draft.js";
import type { TypedResource } from "../typed/typed-resource.js";
import { updatedTree, type Change } from "../typed/update.js";
import { fromPlain, NO_ORIGIN, spanOf, toPlain } from "../yaml/index.js";
import type { MapNode, Origin, PlainValue, Warn, YamlNode } from "../yaml/index.js";
import { annotationsOf, internalAnnotations, isInternal, removeAnnotations, restoreInternal } from "./bookkeeping.js";
import { describeId, type ResourceId } from "./id.js";
import { IdentityCache } from "./identity.js";
import type { Watcher } from "./watcher.js";

/** What the resources of one build share. The host changes it as the build goes on. */
export interface ResourceContext {
  schema: Schema;
  /** The origin that values get when a plugin writes them. */
  cause: Origin;
  warn?: Warn | undefined;
  readonly watcher?: Watcher | undefined;
}

/** @deprecated Use {@link ResourceContext}. */
export type Surroundings = ResourceContext;

/** What a resource needs of the collection that holds it. */
export interface ResourceOwner {
  readonly surroundings: ResourceContext;
  noteChange(resource: Resource): void;
  remove(resource: Resource): void;
}

const RESOURCE = Symbol.for("cfg.resource");

/** A Kubernetes resource. Fields that nothing touches keep their form and their origin. */
export class Resource {
  #node: MapNode;
  #owner: ResourceOwner | undefined;
  #revision = 0;
  readonly #identity = new IdentityCache();
  #id: ResourceId | undefined;
  #previousIds: readonly ResourceId[] | undefined;
  #value: KubernetesObject | undefined;

  /** Wraps a tree, without copying it. */
  constructor(node: MapNode) {
    checkHeap();
    this.#node = node;
  }

  get [RESOURCE](): true {
    return true;
  }

  /** Empty if the resource has none. */
  get apiVersion(): string {
    return this.#node.getText("apiVersion") ?? "";
  }

  get kind(): string {
    return this.id.kind;
  }

  get name(): string {
    return this.id.name;
  }

  /** `metadata.namespace`, if it is set. */
  get namespace(): string | undefined {
    return this.id.namespace || undefined;
  }

  /** Whether the resource has this `apiVersion` and `kind`. If so, its `value` and its drafts have that kind's type. */
  is<Version extends ApiVersion, Kind extends KindOf<Version>>(
    apiVersion: Version,
    kind: Kind,
  ): this is TypedResource<ObjectOf<Version, Kind>> {
    return this.kind === kind && this.apiVersion === apiVersion;
  }

  /** A frozen copy of the resource as it is now, without the build's own annotations. */
  get value(): ReadonlyDeep<KubernetesObject> {
    return (this.#value ??= deepFreeze(this.toJSON() as KubernetesObject));
  }

  /**
   * Lets a function change a plain copy of the resource, and writes back only what it changed. All else keeps its form
   * and its origin, also in a list whose items are added, removed or moved. If the function throws, nothing changes.
   *
   * @example
   * resource.update((draft) => {
   *   draft.metadata.labels = { ...draft.metadata.labels, team: "shop" };
   * });
   */
  update<Result>(change: Change<KubernetesObject, Result>): void {
    const revision = this.#revision;
    const tree = updatedTree(this.#node, change, this.#cause);
    if (this.#revision !== revision) {
      throw new TypeError(`${String(this)} was edited inside its own \`update\`: change only the draft there`);
    }
    if (tree !== this.#node) this.edit((root) => (root.entries = tree.entries));
  }

  /** A copy of the value at a path such as `spec.containers.[name=app].image`, or `undefined` if there is none. With `*`, an array. */
  get(path: Path): PlainValue | undefined {
    const node = getPath(this.#node, path);
    if (node === undefined) return undefined;
    const holdsBookkeeping = node === this.#node.get("metadata") || node === annotationsOf(this.#node);
    const visible = holdsBookkeeping ? getPath(this.#withoutBookkeeping(), path) : node;
    return visible && toPlain(visible);
  }

  /** Puts a value at a path, creating what is missing. `-` appends to a list, and `*` writes to each item. */
  set(path: Path, value: unknown): void {
    this.#editKeepingBookkeeping((root) => {
      setPath(root, path, fromPlain(value, this.#cause));
    });
  }

  /** Removes what is at a path, and says whether there was anything. */
  delete(path: Path): boolean {
    return this.#editKeepingBookkeeping((root) => deletePath(root, path));
  }

  /** Applies a strategic merge patch: lists such as `containers` merge by their key, and `null` removes a field. */
  merge(patch: object): void {
    const node = fromPlain(patch, this.#cause);
    if (node.kind !== "map") throw new TypeError("merge takes an object, not an array");
    const options = { schema: this.#schema, warn: this.#owner?.surroundings.warn };
    if (!this.#editKeepingBookkeeping((root) => applyMergePatch(root, node, options))) this.#owner?.remove(this);
  }

  /** The resource as a plain object, without the build's own annotations. */
  toJSON(): Record<string, PlainValue> {
    return toPlain(this.#withoutBookkeeping()) as Record<string, PlainValue>;
  }

  /** The resource as messages name it: `Deployment shop/web`. */
  toString(): string {
    return describeId(this.id);
  }

  /** The YAML tree, to read. Change it only inside {@link edit}, or the indexes will not know. */
  get node(): MapNode {
    return this.#node;
  }

  /** Changes the YAML tree in place. */
  edit<Result>(change: (root: MapNode) => Result): Result {
    checkHeap();
    try {
      return change(this.#node);
    } finally {
      this.#noteChange();
    }
  }

  /** Gives the resource another tree. It keeps its place in its collection. */
  replaceNode(node: MapNode): void {
    this.#node = node;
    this.#noteChange();
  }

  /** Grows with every edit. */
  get revision(): number {
    return this.#revision;
  }

  /** Where the resource was written. */
  get span(): Span | undefined {
    return spanOf(this.#node.getMap("metadata")?.entry("name") ?? this.#node) ?? spanOf(this.#node);
  }

  /** The source text of an annotation. */
  annotation(key: string): string | undefined {
    return sourceText(annotationsOf(this.#node)?.get(key));
  }

  /** The source text of a label. */
  label(key: string): string | undefined {
    return sourceText(this.#node.getMap("metadata")?.getMap("labels")?.get(key));
  }

  /** What tells the resource from every other in its collection. */
  get id(): ResourceId {
    return (this.#id ??= this.#identity.idOf(this.#node, this.#schema));
  }

  /** The ids that the resource has had, oldest first. Their `namespace` is the effective one. */
  get previousIds(): readonly ResourceId[] {
    return (this.#previousIds ??= this.#identity.previousIdsOf(this.#node, this.id));
  }

  /** The first id that the resource had. */
  get originalId(): ResourceId {
    return this.previousIds[0] ?? this.id;
  }

  /** Records the current id as a previous one, so that patches and references still find it after a rename. */
  rememberId(): void {
    const { id } = this;
    if (id.name === "") return;
    const previousIds = this.#identity.remember(this.#node, id, this.previousIds);
    this.#noteChange();
    this.#id = id;
    this.#previousIds = previousIds;
  }

  /** @deprecated Only cfg's own code needs this. `resources.add(resource)` gives a resource its collection. */
  moveTo(owner: ResourceOwner | undefined): void {
    const schema = this.#schema;
    this.#owner = owner;
    if (this.#schema !== schema) this.#noteChange();
  }

  get #schema(): Schema {
    return this.#owner?.surroundings.schema ?? builtinSchema;
  }

  get #cause(): Origin {
    return this.#owner?.surroundings.cause ?? NO_ORIGIN;
  }

  #noteChange(): void {
    this.#revision++;
    this.#id = this.#previousIds = this.#value = undefined;
    this.#owner?.noteChange(this);
  }

  #editKeepingBookkeeping<Result>(change: (root: MapNode) => Result): Result {
    return this.edit((root) => {
      const saved = internalAnnotations(root);
      const result = change(root);
      restoreInternal(root, saved);
      return result;
    });
  }

  #withoutBookkeeping(): MapNode {
    if (internalAnnotations(this.#node).length === 0) return this.#node;
    const copy = this.#node.clone();
    removeAnnotations(copy, isInternal);
    return copy;
  }
}

function sourceText(node: YamlNode | undefined): string | undefined {
  if (node === undefined) return undefined;
  return node.kind === "scalar" ? node.text : "";
}

/** Whether a value is a resource, of this copy of the package or another. */
export function isResource(value: unknown): value is Resource {
  return typeof value === "object" && value !== null && RESOURCE in value;
}
