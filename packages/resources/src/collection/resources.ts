import { DiagnosticError, labelled, type Span } from "@cfg/core-types";
import { secretsOf, checkHeap } from "@cfg/core-types/internal";
import { builtinSchema, type Schema } from "../schema/index.js";
import type { ApiVersion, KindOf, ObjectOf } from "@cfg/kubernetes-api";
import { compileSelector, type Selector } from "../selectors/selector.js";
import type { TypedResource } from "../typed/typed-resource.js";
import { workloadOf, type Workload } from "../typed/workload.js";
import { NO_ORIGIN } from "../yaml/index.js";
import { idKey, sameId, type ResourceId } from "./id.js";
import { BY_ID, BY_KIND, BY_NAME, BY_NAMESPACE, lookupsFor, patternLookup, type Lookup } from "./lookups.js";
import { ResourceIndex, type IndexDefinition } from "./resource-index.js";
import type { Resource, ResourceOwner, ResourceContext } from "./resource.js";
import { SecretTracker } from "./secret-fields.js";
import { toResource } from "./to-resource.js";

/** Most bases hold no more resources than this, and looking through them is quicker than indexing them. */
const FEW = 8;

/** After so many edits, making an index anew is quicker than going through them. */
const CHANGES_PER_RESOURCE = 3;

/** An ordered set of resources with distinct ids. Finding one takes no longer as the set grows. */
export class Resources implements Iterable<Resource>, ResourceOwner {
  /** @deprecated Only cfg's own code needs this. A plugin may read `schema`. */
  readonly surroundings: ResourceContext;
  /** In order, each with a number that keeps that order. */
  readonly #positions = new Map<Resource, number>();
  readonly #indexes = new Map<string, ResourceIndex>();
  #added = 0;
  #secrets: SecretTracker | undefined;
  /** What was added or edited since the indexes were made. An index catches up with this list when it is next used. */
  #changes: Resource[] = [];

  constructor(
    items: Iterable<object> = [],
    surroundings: ResourceContext = { schema: builtinSchema, cause: NO_ORIGIN },
  ) {
    this.surroundings = surroundings;
    for (const item of items) this.add(item);
  }

  /** The schema by which lists merge, and which says what kinds have no namespace. */
  get schema(): Schema {
    return this.surroundings.schema;
  }

  get size(): number {
    return this.#positions.size;
  }

  /** Goes through the resources that are present now, so a loop may add and remove. */
  [Symbol.iterator](): Iterator<Resource> {
    return Array.from(this.#positions.keys()).values();
  }

  /** The resources that a patch with this `target` would apply to, in order. */
  select(selector: Selector): Resource[] {
    const compiled = compileSelector(selector);
    return this.candidatesFor(selector).filter((resource) => compiled.matchesAsTarget(resource));
  }

  /**
   * The resources that have this `apiVersion` and `kind` now, in order, with that kind's type. `cfg types --crds` adds
   * the types of custom resources, and {@link select} finds a kind that has none.
   */
  ofKind<Version extends ApiVersion, Kind extends KindOf<Version>>(
    apiVersion: Version,
    kind: Kind,
  ): TypedResource<ObjectOf<Version, Kind>>[] {
    const candidates = this.#narrowest([{ definition: BY_KIND, keys: [kind] }]);
    return candidates.filter((resource) => resource.is<Version, Kind>(apiVersion, kind));
  }

  /** The Pods, and the resources of Kubernetes' own kinds that have a template for pods, in order. */
  workloads(): Workload[] {
    return Array.from(this.#positions.keys()).flatMap((resource) => workloadOf(resource) ?? []);
  }

  /** Appends a plain object or a resource. It is an error if its id is taken. */
  add(item: object): Resource {
    checkHeap();
    const resource = toResource(item, this.surroundings.cause);
    resource.moveTo(this);
    (this.#secrets ??= SecretTracker.of(secretsOf(this.surroundings))).enter(resource);
    const holder = this.withCurrentId(resource.id);
    if (holder !== undefined) throw duplicate(resource, holder);
    this.#positions.set(resource, this.#added++);
    this.noteChange(resource);
    return resource;
  }

  remove(resource: Resource): void {
    if (!this.#positions.delete(resource)) return;
    this.surroundings.watcher?.touched?.(resource);
    for (const index of this.#indexes.values()) index.remove(resource);
  }

  has(resource: Resource): boolean {
    return this.#positions.has(resource);
  }

  toJSON(): object[] {
    return Array.from(this.#positions.keys(), (resource) => resource.toJSON());
  }

  /** The resource that has this id now. */
  withCurrentId(id: ResourceId): Resource | undefined {
    if (this.size > FEW) return this.#index(BY_ID).get(idKey(id))[0];
    for (const resource of this.#positions.keys()) if (sameId(resource.id, id)) return resource;
    return undefined;
  }

  /** The resources that have or had this id. */
  withAnyId(id: ResourceId): Resource[] {
    const fits = (other: ResourceId): boolean => sameId(other, id);
    const candidates = this.#narrowest([
      { definition: BY_NAME, keys: [id.name] },
      { definition: BY_NAMESPACE, keys: [id.effectiveNamespace] },
    ]);
    return candidates.filter((resource) => fits(resource.id) || resource.previousIds.some(fits));
  }

  /** The resources that have or had this name. */
  named(name: string): Resource[] {
    return this.lookUp(BY_NAME, name);
  }

  /** The resources that an index has under a key, in order. */
  lookUp(definition: IndexDefinition, key: string): Resource[] {
    return this.#find({ definition, keys: [key] });
  }

  /** In order, a superset of the resources with a text that a regular expression matches from its start to its end. */
  lookUpPattern(definition: IndexDefinition, pattern: string): Resource[] {
    const lookup = patternLookup(definition, pattern);
    return lookup === undefined ? Array.from(this.#positions.keys()) : this.#find(lookup);
  }

  /** In order, a superset of the resources that fit a selector by any of their ids. */
  candidatesFor(selector: Selector): Resource[] {
    return this.#narrowest(lookupsFor(selector));
  }

  /** Throws if edits have given two resources one id. */
  checkIds(): void {
    if (this.size <= FEW && this.#idsAreDistinct()) return;
    const crowd = this.#index(BY_ID).firstCollision();
    if (crowd === undefined) return;
    const inOrder = Array.from(this.#positions.keys()).filter((resource) => crowd.has(resource));
    // The one that was renamed is the likelier mistake.
    const culprit = inOrder.findLast(({ name, originalId }) => name !== originalId.name) ?? inOrder[1]!;
    throw duplicate(
      culprit,
      inOrder.find((resource) => resource !== culprit)!,
    );
  }

  /** @deprecated Only cfg's own code needs this. A resource tells its collection of each edit. */
  noteChange(resource: Resource): void {
    this.surroundings.watcher?.touched?.(resource);
    if (this.#indexes.size === 0 || this.#changes.push(resource) <= CHANGES_PER_RESOURCE * this.size) return;
    this.#indexes.clear();
    this.#changes = [];
  }

  #idsAreDistinct(): boolean {
    for (const resource of this.#positions.keys()) if (this.withCurrentId(resource.id) !== resource) return false;
    return true;
  }

  /** The smallest result of some lookups. It stops building indexes once one of them leaves few resources. */
  #narrowest(lookups: Iterable<Lookup | undefined>): Resource[] {
    let best: Lookup | undefined;
    let least = this.size;
    for (const lookup of lookups) {
      if (least <= FEW) break;
      if (lookup === undefined) continue;
      const index = this.#index(lookup.definition);
      const count = lookup.keys.reduce((sum, key) => sum + index.count(key), 0);
      if (count < least) [best, least] = [lookup, count];
    }
    return best === undefined ? Array.from(this.#positions.keys()) : this.#find(best);
  }

  #find({ definition, keys }: Lookup): Resource[] {
    const index = this.#index(definition);
    const found = keys.length === 1 ? index.get(keys[0]!) : [...new Set(keys.flatMap((key) => index.get(key)))];
    return found.length < 2
      ? found
      : found.sort((left, right) => this.#positions.get(left)! - this.#positions.get(right)!);
  }

  #index(definition: IndexDefinition): ResourceIndex {
    const changes = this.#changes;
    let index = this.#indexes.get(definition.name);
    if (index === undefined) {
      index = new ResourceIndex(definition, this.#positions.keys());
      this.#indexes.set(definition.name, index);
    } else {
      for (let at = index.changesSeen; at < changes.length; at++) {
        if (this.#positions.has(changes[at]!)) index.update(changes[at]!);
      }
    }
    index.changesSeen = changes.length;
    return index;
  }
}

function duplicate(added: Resource, holder: Resource): DiagnosticError {
  const [here, there] = [added.span, holder.span];
  const loadedTwice = here !== undefined && here.source.path === there?.source.path && here.start === there.start;
  const spans: Span[] = here === undefined ? [] : [here];
  if (there !== undefined && !loadedTwice) spans.push(labelled(there, "the other one"));
  return new DiagnosticError({
    code: "duplicate-resource",
    message: `there are two resources with the id of ${String(added)}`,
    spans,
    help: loadedTwice
      ? "this file is reached twice: list it once, or give each use its own namePrefix or namespace"
      : "rename one of them, or make one a patch of the other",
  });
}
