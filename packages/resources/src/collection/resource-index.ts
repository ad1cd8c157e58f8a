import type { Resource } from "./resource.js";

/** A way to look resources up. A collection builds the index on first use, and keeps it current through edits. */
export interface IndexDefinition {
  /** Definitions with one name are one index. */
  readonly name: string;
  keysOf(resource: Resource): readonly string[];
}

const NO_KEYS: readonly string[] = [];

/** Resources by key. */
export class ResourceIndex {
  /** How far it has followed its collection's list of changes. */
  changesSeen = 0;
  readonly #definition: IndexDefinition;
  /** Most keys have one resource, which needs no set. */
  readonly #buckets = new Map<string, Resource | Set<Resource>>();
  readonly #filedUnder = new Map<Resource, readonly string[]>();
  readonly #crowds = new Set<Set<Resource>>();

  constructor(definition: IndexDefinition, resources: Iterable<Resource>) {
    this.#definition = definition;
    for (const resource of resources) this.update(resource);
  }

  /** Indexes a resource under the keys that it has now. */
  update(resource: Resource): void {
    const keys = this.#definition.keysOf(resource);
    const old = this.#filedUnder.get(resource) ?? NO_KEYS;
    if (areEqual(old, keys)) return;
    this.#removeFromBucket(resource, old);
    this.#addToBucket(resource, keys);
    this.#filedUnder.set(resource, keys);
  }

  remove(resource: Resource): void {
    this.#removeFromBucket(resource, this.#filedUnder.get(resource) ?? NO_KEYS);
    this.#filedUnder.delete(resource);
  }

  /** The resources with this key, in no particular order. */
  get(key: string): Resource[] {
    const bucket = this.#buckets.get(key);
    if (bucket === undefined) return [];
    return bucket instanceof Set ? Array.from(bucket) : [bucket];
  }

  /** How many resources have this key. */
  count(key: string): number {
    const bucket = this.#buckets.get(key);
    return bucket instanceof Set ? bucket.size : Number(bucket !== undefined);
  }

  /** Some resources that share a key, if any do. */
  firstCollision(): ReadonlySet<Resource> | undefined {
    return this.#crowds.values().next().value;
  }

  #addToBucket(resource: Resource, keys: readonly string[]): void {
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index]!;
      const bucket = this.#buckets.get(key);
      if (bucket === undefined) {
        this.#buckets.set(key, resource);
      } else if (bucket instanceof Set) {
        if (bucket.add(resource).size === 2) this.#crowds.add(bucket);
      } else if (bucket !== resource) {
        const crowd = new Set([bucket, resource]);
        this.#buckets.set(key, crowd);
        this.#crowds.add(crowd);
      }
    }
  }

  #removeFromBucket(resource: Resource, keys: readonly string[]): void {
    for (let index = 0; index < keys.length; index++) {
      const bucket = this.#buckets.get(keys[index]!);
      if (bucket === resource) this.#buckets.delete(keys[index]!);
      else if (bucket instanceof Set && bucket.delete(resource) && bucket.size < 2) this.#crowds.delete(bucket);
    }
  }
}

function areEqual(left: readonly string[], right: readonly string[]): boolean {
  if (left.length !== right.length) return false;
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false;
  return true;
}
