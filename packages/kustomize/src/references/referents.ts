import { DiagnosticError, labelled } from "@cfg/core-types";
import { spansAt } from "@cfg/plugin-sdk/advanced";
import { CLUSTER_SCOPE, hasType } from "@cfg/resources";
import type { Resource, ResourceId, Resources, ScalarNode, TypeFilter } from "@cfg/resources";
import { affixClues, kindClue, Namesakes, namespaceClue, reachClue, type Clue } from "./namesakes.js";
import { affixesAgree, affixesOf, partyOf, type Party, type Referrer } from "./parties.js";

/** A name to look for. */
export interface Reference {
  readonly name: ScalarNode;
  /** The referent must have had each of these. */
  readonly types: readonly TypeFilter[];
  readonly referrer: Referrer;
  /** The namespace that stands beside the name. */
  readonly namespace?: string | undefined;
  readonly takesNamespace?: boolean;
}

/** The resources that references can lead to, by their earlier names. */
export class Referents {
  readonly #byEarlierName = new Map<string, Namesakes>();
  /** For each namespace that resources started in, where they are now: as effective and as written namespaces. */
  readonly #whereabouts = new Map<string, { readonly effective: Set<string>; readonly written: Set<string> }>();

  constructor(resources: Resources) {
    for (const resource of resources) {
      const { id, originalId, previousIds } = resource;
      let now = this.#whereabouts.get(originalId.effectiveNamespace);
      if (now === undefined)
        this.#whereabouts.set(originalId.effectiveNamespace, (now = { effective: new Set(), written: new Set() }));
      now.effective.add(id.effectiveNamespace);
      now.written.add(id.namespace);
      if (previousIds.length === 0) continue;
      const party = partyOf(resource);
      for (const { name } of previousIds) {
        const namesakes = this.#byEarlierName.get(name);
        if (namesakes === undefined) this.#byEarlierName.set(name, new Namesakes(party));
        else namesakes.add(party);
      }
    }
  }

  /** The resource that a reference means, if it means one that had another id before. */
  find(reference: Reference): Resource | undefined {
    const { name, types, referrer, namespace } = reference;
    const namesakes = this.#byEarlierName.get(name.text);
    if (namesakes === undefined) return undefined;
    const isOriginal = namespace !== undefined && this.#meansOriginal(namespace, referrer);
    const fits = (party: Party): boolean =>
      isInReach(party.id, referrer) &&
      (namespace === undefined || namespace === (isOriginal ? party.originalNamespace : party.id.effectiveNamespace)) &&
      types.every((type) => party.previousIds.some((id) => hasType(id, type)));
    const clues = (): Clue[] => cluesOf(reference, isOriginal);

    // Affixes decide only among several that fit.
    const [one, another] = namesakes.firstTwo(clues, fits);
    if (another === undefined) return one?.resource;
    let left = namesakes
      .narrowedBy(() => [...clues(), ...affixClues(affixesOf(referrer))])
      .filter((each) => fits(each) && affixesAgree(each, referrer, true));
    if (left.length > 1) left = left.filter((each) => affixesAgree(each, referrer, false));
    const [first] = left;
    const isAlike = ({ id }: Party): boolean =>
      id.name === first?.id.name && (reference.takesNamespace !== true || id.namespace === first.id.namespace);
    if (!left.every(isAlike)) throw ambiguous(reference, left);
    return first?.resource;
  }

  /** A stated namespace means the original one, unless no resource in the referrer's sight started there. */
  #meansOriginal(namespace: string, { id, subjectNamespaces }: Referrer): boolean {
    const now = this.#whereabouts.get(namespace);
    return (
      now !== undefined &&
      (id.effectiveNamespace === CLUSTER_SCOPE ||
        now.effective.has(CLUSTER_SCOPE) ||
        now.effective.has(id.effectiveNamespace) ||
        overlap(now.written, subjectNamespaces))
    );
  }
}

function cluesOf({ types, referrer, namespace }: Reference, isOriginal: boolean): Clue[] {
  const clues = types.flatMap(({ kind }) => (kind ? kindClue(kind) : []));
  if (namespace !== undefined) clues.push(namespaceClue(namespace, isOriginal));
  else if (referrer.id.effectiveNamespace !== CLUSTER_SCOPE) clues.push(reachClue(referrer));
  return clues;
}

function overlap(left: ReadonlySet<string>, right: ReadonlySet<string>): boolean {
  if (left.size > right.size) return overlap(right, left);
  for (const each of left) if (right.has(each)) return true;
  return false;
}

function isInReach({ effectiveNamespace, namespace, kind }: ResourceId, { id, subjectNamespaces }: Referrer): boolean {
  return (
    effectiveNamespace === id.effectiveNamespace ||
    effectiveNamespace === CLUSTER_SCOPE ||
    id.effectiveNamespace === CLUSTER_SCOPE ||
    (kind === "ServiceAccount" && subjectNamespaces.has(namespace))
  );
}

function ambiguous({ name, referrer }: Reference, parties: readonly Party[]): DiagnosticError {
  const names = parties.slice(0, 5).map(({ resource }) => String(resource));
  return new DiagnosticError({
    code: "ambiguous-reference",
    message: `\`${name.text}\` in ${String(referrer.resource)} could mean ${names.join(" or ")}`,
    spans: [
      ...spansAt(name),
      ...parties
        .slice(0, 5)
        .flatMap(({ resource }) => spansAt(resource.node).map((span) => labelled(span, `now ${String(resource)}`))),
    ],
    help: "write the final name, or put the referrer under the same namePrefix or namespace as the one it means",
  });
}
