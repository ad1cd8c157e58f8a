import { DiagnosticError, labelled } from "@cfg/core-types";
import { spansAt } from "@cfg/plugin-sdk/advanced";
import { CLUSTER_SCOPE, hasType } from "@cfg/resources";
import type { Resource, ResourceId, Resources, ScalarNode, TypeFilter } from "@cfg/resources";
import { affixLookups, kindLookup, NameGroup, namespaceLookup, reachLookup, type Lookup } from "./name-group.js";
import { affixesAgree, affixesOf, namedResourceOf, type NamedResource, type Referrer } from "./named-resource.js";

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
  readonly #byEarlierName = new Map<string, NameGroup>();
  /** For each namespace that resources started in, where they are now: as effective and as written namespaces. */
  readonly #currentNamespaces = new Map<string, { readonly effective: Set<string>; readonly written: Set<string> }>();

  constructor(resources: Resources) {
    for (const resource of resources) {
      const { id, originalId, previousIds } = resource;
      let now = this.#currentNamespaces.get(originalId.effectiveNamespace);
      if (now === undefined)
        this.#currentNamespaces.set(
          originalId.effectiveNamespace,
          (now = { effective: new Set(), written: new Set() }),
        );
      now.effective.add(id.effectiveNamespace);
      now.written.add(id.namespace);
      if (previousIds.length === 0) continue;
      const named = namedResourceOf(resource);
      for (const { name } of previousIds) {
        const nameGroup = this.#byEarlierName.get(name);
        if (nameGroup === undefined) this.#byEarlierName.set(name, new NameGroup(named));
        else nameGroup.add(named);
      }
    }
  }

  /** The resource that a reference means, if it means one that had another id before. */
  find(reference: Reference): Resource | undefined {
    const { name, types, referrer, namespace } = reference;
    const nameGroup = this.#byEarlierName.get(name.text);
    if (nameGroup === undefined) return undefined;
    const isOriginal = namespace !== undefined && this.#meansOriginal(namespace, referrer);
    const fits = (named: NamedResource): boolean =>
      isInReach(named.id, referrer) &&
      (namespace === undefined || namespace === (isOriginal ? named.originalNamespace : named.id.effectiveNamespace)) &&
      types.every((type) => named.previousIds.some((id) => hasType(id, type)));
    const lookups = (): Lookup[] => lookupsFor(reference, isOriginal);

    // Affixes decide only among several that fit.
    const [one, another] = nameGroup.firstTwo(lookups, fits);
    if (another === undefined) return one?.resource;
    let left = nameGroup
      .narrowedBy(() => [...lookups(), ...affixLookups(affixesOf(referrer))])
      .filter((each) => fits(each) && affixesAgree(each, referrer, true));
    if (left.length > 1) left = left.filter((each) => affixesAgree(each, referrer, false));
    const [first] = left;
    const isAlike = ({ id }: NamedResource): boolean =>
      id.name === first?.id.name && (reference.takesNamespace !== true || id.namespace === first.id.namespace);
    if (!left.every(isAlike)) throw ambiguous(reference, left);
    return first?.resource;
  }

  /** A stated namespace means the original one, unless no resource that the referrer can reach started there. */
  #meansOriginal(namespace: string, { id, subjectNamespaces }: Referrer): boolean {
    const now = this.#currentNamespaces.get(namespace);
    return (
      now !== undefined &&
      (id.effectiveNamespace === CLUSTER_SCOPE ||
        now.effective.has(CLUSTER_SCOPE) ||
        now.effective.has(id.effectiveNamespace) ||
        overlap(now.written, subjectNamespaces))
    );
  }
}

function lookupsFor({ types, referrer, namespace }: Reference, isOriginal: boolean): Lookup[] {
  const lookups = types.flatMap(({ kind }) => (kind ? kindLookup(kind) : []));
  if (namespace !== undefined) lookups.push(namespaceLookup(namespace, isOriginal));
  else if (referrer.id.effectiveNamespace !== CLUSTER_SCOPE) lookups.push(reachLookup(referrer));
  return lookups;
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

function ambiguous({ name, referrer }: Reference, members: readonly NamedResource[]): DiagnosticError {
  const names = members.slice(0, 5).map(({ resource }) => String(resource));
  return new DiagnosticError({
    code: "ambiguous-reference",
    message: `\`${name.text}\` in ${String(referrer.resource)} could mean ${names.join(" or ")}`,
    spans: [
      ...spansAt(name),
      ...members
        .slice(0, 5)
        .flatMap(({ resource }) => spansAt(resource.node).map((span) => labelled(span, `now ${String(resource)}`))),
    ],
    help: "write the final name, or put the referrer under the same namePrefix or namespace as the one it means",
  });
}
