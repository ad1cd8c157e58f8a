import { CLUSTER_SCOPE } from "@cfg/resources";
import { affixesOf, type Affixes, type NamedResource, type Referrer } from "./named-resource.js";

type Grouping = (named: NamedResource) => readonly string[];

/** Narrows a search: every wanted resource is in the group of one of these keys. */
export interface Lookup {
  readonly grouping: Grouping;
  readonly keys: readonly string[];
}

/** Up to this many resources, a scan is quicker than building groups. */
const FEW = 8;

/** The resources that have had one name. There can be thousands, when as many tenants use one base. */
export class NameGroup {
  readonly #members: NamedResource[];
  #groups: Map<Grouping, Map<string, NamedResource[]>> | undefined;

  constructor(first: NamedResource) {
    this.#members = [first];
  }

  add(named: NamedResource): void {
    if (this.#members.at(-1) !== named) this.#members.push(named);
  }

  /** Up to two resources that pass a test. The lookups must find every resource that would pass. */
  firstTwo(lookups: () => readonly Lookup[], passes: (named: NamedResource) => boolean): NamedResource[] {
    const found: NamedResource[] = [];
    for (const group of this.#narrowest(lookups)) {
      for (const named of group) if (named !== found[0] && passes(named) && found.push(named) === 2) return found;
    }
    return found;
  }

  /** A superset of the resources that all the lookups find. */
  narrowedBy(lookups: () => readonly Lookup[]): NamedResource[] {
    return [...new Set(this.#narrowest(lookups).flat())];
  }

  #narrowest(lookups: () => readonly Lookup[]): readonly (readonly NamedResource[])[] {
    let fewest = [this.#members];
    let least = this.#members.length;
    if (least <= FEW) return fewest;
    for (const { grouping, keys } of lookups()) {
      const groups = keys.map((key) => this.#groupedBy(grouping).get(key) ?? []);
      const size = groups.reduce((sum, { length }) => sum + length, 0);
      if (size < least) [fewest, least] = [groups, size];
    }
    return fewest;
  }

  #groupedBy(grouping: Grouping): ReadonlyMap<string, NamedResource[]> {
    const known = (this.#groups ??= new Map<Grouping, Map<string, NamedResource[]>>()).get(grouping);
    if (known !== undefined) return known;
    const groups = new Map<string, NamedResource[]>();
    for (const named of this.#members) {
      for (const key of new Set(grouping(named)))
        if (groups.get(key)?.push(named) === undefined) groups.set(key, [named]);
    }
    this.#groups.set(grouping, groups);
    return groups;
  }
}

const byEarlierKind: Grouping = ({ previousIds }) => previousIds.map(({ kind }) => kind);
const byOriginalNamespace: Grouping = ({ originalNamespace }) => [originalNamespace];
const byNamespace: Grouping = ({ id }) => [id.effectiveNamespace];
const byReach: Grouping = ({ id }) => [id.effectiveNamespace, id.namespace];
const byPrefixes: Grouping = (named) => affixKeys(affixesOf(named).prefixes, "is", "ends in");
const bySuffixes: Grouping = (named) => affixKeys(affixesOf(named).suffixes, "is", "ends in");

export function kindLookup(kind: string): Lookup {
  return { grouping: byEarlierKind, keys: [kind] };
}

export function namespaceLookup(namespace: string, isOriginal: boolean): Lookup {
  return { grouping: isOriginal ? byOriginalNamespace : byNamespace, keys: [namespace] };
}

/** Finds the resources that a namespaced referrer can refer to. */
export function reachLookup({ id, subjectNamespaces }: Referrer): Lookup {
  return { grouping: byReach, keys: [id.effectiveNamespace, CLUSTER_SCOPE, ...subjectNamespaces] };
}

/** Finds the resources whose prefixes and suffixes end in the referrer's, or are a tail of the referrer's. */
export function affixLookups({ prefixes, suffixes }: Affixes): Lookup[] {
  return [
    { grouping: byPrefixes, keys: affixKeys(prefixes, "ends in", "is") },
    { grouping: bySuffixes, keys: affixKeys(suffixes, "ends in", "is") },
  ];
}

/** A key for a whole list, and one for each of its tails, from itself down to the empty one. */
function affixKeys(affixes: readonly string[], ofWhole: string, ofTail: string): string[] {
  const tails = Array.from({ length: affixes.length + 1 }, (_, start) => `${ofTail} ${affixes.slice(start).join()}`);
  return [`${ofWhole} ${affixes.join()}`, ...tails];
}
