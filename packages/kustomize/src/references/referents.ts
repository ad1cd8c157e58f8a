import { DiagnosticError, labelled } from "@cfg/core-types";
import { errorAt, spansAt } from "@cfg/plugin-sdk/advanced";
import { Bookkeeping, CLUSTER_SCOPE, hasType, isNull, readCommaList } from "@cfg/resources";
import type { Resource, ResourceId, Resources, ScalarNode, TypeFilter } from "@cfg/resources";

/** What decides, of a resource, whether a reference can lead from or to it. */
interface Party {
  readonly resource: Resource;
  readonly id: ResourceId;
  readonly originalNamespace: string;
  readonly previousIds: readonly ResourceId[];
  /** Read only when namesakes have to be told apart. */
  affixes: Affixes | undefined;
}

interface Affixes {
  readonly prefixes: readonly string[];
  readonly suffixes: readonly string[];
}

/** A resource that holds references. */
export interface Referrer extends Party {
  /** For a RoleBinding, the namespaces that its ServiceAccount subjects state. */
  readonly subjectNamespaces: readonly string[];
}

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

function partyOf(resource: Resource): Party {
  const { id, originalId, previousIds } = resource;
  return { resource, id, originalNamespace: originalId.effectiveNamespace, previousIds, affixes: undefined };
}

export function referrerOf(resource: Resource): Referrer {
  const subjects = resource.kind === "RoleBinding" ? (resource.node.getList("subjects")?.items ?? []) : [];
  const subjectNamespaces = subjects.flatMap((subject) => {
    const entry =
      subject.kind === "map" && subject.getText("kind") === "ServiceAccount" ? subject.entry("namespace") : undefined;
    if (entry === undefined) return [];
    if (entry.value.kind === "scalar" && !isNull(entry.value)) return entry.value.text;
    const message = `a subject of ${String(resource)} has a blank namespace`;
    throw errorAt(entry, "invalid-reference", message, { help: "give it a value, or remove the key" });
  });
  return { ...partyOf(resource), subjectNamespaces };
}

/** The resources that references can lead to, by their earlier names. */
export class Referents {
  readonly #byEarlierName = new Map<string, Party[]>();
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
        if (namesakes === undefined) this.#byEarlierName.set(name, [party]);
        else if (namesakes.at(-1) !== party) namesakes.push(party);
      }
    }
  }

  /** The resource that a reference means, if it means one that had another id before. */
  find(reference: Reference): Resource | undefined {
    const { name, types, referrer, namespace } = reference;
    const namesakes = this.#byEarlierName.get(name.text);
    if (namesakes === undefined) return undefined;
    const inStatedNamespace = namespace === undefined ? undefined : this.#namespaceTest(namespace, referrer);
    let left = namesakes.filter(
      (each) =>
        isInReach(each.id, referrer) &&
        inStatedNamespace?.(each) !== false &&
        types.every((type) => each.previousIds.some((id) => hasType(id, type))),
    );
    if (left.length > 1) left = left.filter((each) => affixesAgree(each, referrer, true));
    if (left.length > 1) left = left.filter((each) => affixesAgree(each, referrer, false));
    const [first] = left;
    const isAlike = ({ id }: Party): boolean =>
      id.name === first?.id.name && (reference.takesNamespace !== true || id.namespace === first.id.namespace);
    if (!left.every(isAlike)) throw ambiguous(reference, left);
    return first?.resource;
  }

  /** A stated namespace means the original one, unless no resource in the referrer's sight started there. */
  #namespaceTest(namespace: string, { id, subjectNamespaces }: Referrer): (party: Party) => boolean {
    const now = this.#whereabouts.get(namespace);
    const meansOriginal =
      now !== undefined &&
      (id.effectiveNamespace === CLUSTER_SCOPE ||
        now.effective.has(CLUSTER_SCOPE) ||
        now.effective.has(id.effectiveNamespace) ||
        subjectNamespaces.some((each) => now.written.has(each)));
    return (party) => (meansOriginal ? party.originalNamespace : party.id.effectiveNamespace) === namespace;
  }
}

function isInReach({ effectiveNamespace, namespace, kind }: ResourceId, { id, subjectNamespaces }: Referrer): boolean {
  return (
    effectiveNamespace === id.effectiveNamespace ||
    effectiveNamespace === CLUSTER_SCOPE ||
    id.effectiveNamespace === CLUSTER_SCOPE ||
    (kind === "ServiceAccount" && subjectNamespaces.includes(namespace))
  );
}

function affixesAgree(left: Party, right: Party, emptyFitsAll: boolean): boolean {
  const ours = affixesOf(left);
  const theirs = affixesOf(right);
  return (
    endAlike(ours.prefixes, theirs.prefixes, emptyFitsAll) && endAlike(ours.suffixes, theirs.suffixes, emptyFitsAll)
  );
}

function affixesOf(party: Party): Affixes {
  const { node } = party.resource;
  return (party.affixes ??= {
    prefixes: readCommaList(node, Bookkeeping.prefixes),
    suffixes: readCommaList(node, Bookkeeping.suffixes),
  });
}

/** Whether the shorter list is the tail of the longer. */
function endAlike(left: readonly string[], right: readonly string[], emptyFitsAll: boolean): boolean {
  const shared = Math.min(left.length, right.length);
  if (shared === 0) return emptyFitsAll || left.length === right.length;
  for (let back = 1; back <= shared; back++) if (left[left.length - back] !== right[right.length - back]) return false;
  return true;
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
