import { CLUSTER_SCOPE } from "@cfg/resources";
import { affixesOf, type Affixes, type Party, type Referrer } from "./parties.js";

type Grouping = (party: Party) => readonly string[];

/** Keys of a grouping, under one of which each of the wanted parties is filed. */
export interface Clue {
  readonly grouping: Grouping;
  readonly keys: readonly string[];
}

/** Looking through so few is quicker than grouping them. */
const FEW = 8;

/** The resources that have had one name. A base that thousands of tenants use gives thousands. */
export class Namesakes {
  readonly #parties: Party[];
  #groups: Map<Grouping, Map<string, Party[]>> | undefined;

  constructor(first: Party) {
    this.#parties = [first];
  }

  add(party: Party): void {
    if (this.#parties.at(-1) !== party) this.#parties.push(party);
  }

  /** Two that pass a test, or as many as there are. All that pass must fit the clues. */
  firstTwo(clues: () => readonly Clue[], passes: (party: Party) => boolean): Party[] {
    const found: Party[] = [];
    for (const group of this.#narrowest(clues)) {
      for (const party of group) if (party !== found[0] && passes(party) && found.push(party) === 2) return found;
    }
    return found;
  }

  /** At least those that fit all the clues. */
  narrowedBy(clues: () => readonly Clue[]): Party[] {
    return [...new Set(this.#narrowest(clues).flat())];
  }

  #narrowest(clues: () => readonly Clue[]): readonly (readonly Party[])[] {
    let fewest = [this.#parties];
    let least = this.#parties.length;
    if (least <= FEW) return fewest;
    for (const { grouping, keys } of clues()) {
      const groups = keys.map((key) => this.#groupedBy(grouping).get(key) ?? []);
      const size = groups.reduce((sum, { length }) => sum + length, 0);
      if (size < least) [fewest, least] = [groups, size];
    }
    return fewest;
  }

  #groupedBy(grouping: Grouping): ReadonlyMap<string, Party[]> {
    const known = (this.#groups ??= new Map<Grouping, Map<string, Party[]>>()).get(grouping);
    if (known !== undefined) return known;
    const groups = new Map<string, Party[]>();
    for (const party of this.#parties) {
      for (const key of new Set(grouping(party)))
        if (groups.get(key)?.push(party) === undefined) groups.set(key, [party]);
    }
    this.#groups.set(grouping, groups);
    return groups;
  }
}

const byEarlierKind: Grouping = ({ previousIds }) => previousIds.map(({ kind }) => kind);
const byOriginalNamespace: Grouping = ({ originalNamespace }) => [originalNamespace];
const byNamespace: Grouping = ({ id }) => [id.effectiveNamespace];
const byReach: Grouping = ({ id }) => [id.effectiveNamespace, id.namespace];
const byPrefixes: Grouping = (party) => affixKeys(affixesOf(party).prefixes, "is", "ends in");
const bySuffixes: Grouping = (party) => affixKeys(affixesOf(party).suffixes, "is", "ends in");

export function kindClue(kind: string): Clue {
  return { grouping: byEarlierKind, keys: [kind] };
}

export function namespaceClue(namespace: string, isOriginal: boolean): Clue {
  return { grouping: isOriginal ? byOriginalNamespace : byNamespace, keys: [namespace] };
}

/** For what a referrer that has a namespace can reach. */
export function reachClue({ id, subjectNamespaces }: Referrer): Clue {
  return { grouping: byReach, keys: [id.effectiveNamespace, CLUSTER_SCOPE, ...subjectNamespaces] };
}

/** For the parties whose affixes end in the referrer's, or are what the referrer's end in. */
export function affixClues({ prefixes, suffixes }: Affixes): Clue[] {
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
