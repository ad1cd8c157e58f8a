import { labelled } from "@cfg/core-types";
import { spansAt, type Session } from "@cfg/plugin-sdk/advanced";
import { CLUSTER_SCOPE, type Resource, type ResourceId, type Resources } from "@cfg/resources";
import { isOfKind } from "./kind-evidence.js";
import { findMentions, type Mention } from "./mentions.js";
import { hasBeenIn, helpFor, isHashed, isInText } from "./stale-name-help.js";

type UntrackedIds = ReadonlyMap<Resource, readonly ResourceId[]>;

/** If more resources than this share a name, a field is unlikely to mean any particular one. */
const MAX_WITH_SAME_NAME = 50;

/** Warns of each field that names a resource by a name or a namespace that the build has changed. */
export function warnOfStaleNames(resources: Resources, untracked: UntrackedIds, session: Session): void {
  const changed = byEarlierName(resources, untracked);
  if (changed.size === 0) return;

  const names = new Set<string>();
  changed.forEach((renamed, earlierName) => {
    names.add(earlierName);
    for (const { name } of renamed) names.add(name);
  });
  const mentions = Array.from(resources).flatMap((resource) => findMentions(resource, names));
  const suspects = mentions.filter((mention) => changed.get(mention.name)?.some((each) => !isBeside(each, mention)));
  if (suspects.length === 0) return;

  const present = new KindsByName(resources, changed);
  const mentioned = new Set(mentions.map(nameOf));
  for (const mention of suspects) {
    if (present.has(mention, mention.namespace || mention.resource.id.effectiveNamespace)) continue;
    const isNameInUse = !mention.namespace && present.has(mention, ANYWHERE);
    const meant = changed
      .get(mention.name)!
      .slice(0, MAX_WITH_SAME_NAME)
      .find((each) => isMeant(each, mention, mentioned) && (!isNameInUse || isRenamedBeside(each, mention)));
    if (meant !== undefined) warn(mention, meant, helpFor(mention, meant, mentioned.has(meant.name)), session);
  }
}

/** Whether a resource still has the name in a field, and has moved along with that field. */
function isBeside({ id }: Resource, { name, namespace, resource }: Mention): boolean {
  return !namespace && id.name === name && id.effectiveNamespace === resource.id.effectiveNamespace;
}

function nameOf({ name }: { readonly name: string }): string {
  return name;
}

/** The resources that were renamed or moved, under each name that they had before. */
function byEarlierName(resources: Resources, untracked: UntrackedIds): Map<string, Resource[]> {
  const changed = new Map<string, Resource[]>();
  for (const resource of resources) {
    const { id, previousIds } = resource;
    const others = untracked.get(resource);
    for (const { name, effectiveNamespace } of others ? [...previousIds, ...others] : previousIds) {
      if (name === id.name && effectiveNamespace === id.effectiveNamespace) continue;
      const sameName = changed.get(name);
      if (sameName === undefined) changed.set(name, [resource]);
      else if (sameName.at(-1) !== resource) sameName.push(resource);
    }
  }
  return changed;
}

const ANYWHERE = "*";

/** The kinds that the result has under each name and namespace. */
class KindsByName {
  readonly #kinds = new Map<string, string[]>();

  /** Only the names in `wanted` can be asked for. */
  constructor(resources: Resources, wanted: ReadonlyMap<string, unknown>) {
    for (const { id } of resources) {
      if (!wanted.has(id.name)) continue;
      this.#add(`${id.name} ${ANYWHERE}`, id.kind);
      this.#add(`${id.name} ${id.effectiveNamespace}`, id.kind);
    }
  }

  /** Whether a field names something that a namespace, or the cluster, has now. */
  has({ name, kind: evidence }: Mention, namespace: string): boolean {
    const isIn = (scope: string): boolean =>
      this.#kinds.get(`${name} ${scope}`)?.some((kind) => isOfKind(evidence, kind)) === true;
    return isIn(namespace) || isIn(CLUSTER_SCOPE);
  }

  #add(key: string, kind: string): void {
    const kinds = this.#kinds.get(key);
    if (kinds === undefined) this.#kinds.set(key, [kind]);
    else if (!kinds.includes(kind)) kinds.push(kind);
  }
}

/** Whether a field is about this resource, and not about one of the same name that lives elsewhere. */
function isMeant(candidate: Resource, mention: Mention, mentioned: ReadonlySet<string>): boolean {
  if (!isOfKind(mention.kind, candidate.kind) || candidate === mention.resource) return false;
  if (mention.namespace) {
    const hadNone = candidate.originalId.effectiveNamespace === "default" && candidate.name !== "default";
    return (hadNone && !isInText(mention)) || hasBeenIn(candidate, mention.namespace);
  }
  const [own, other] = [candidate.namespace, mention.resource.namespace];
  return (
    own === other || own === undefined || other === undefined || isHashed(candidate) || !mentioned.has(candidate.name)
  );
}

/**
 * Whether the resource was renamed in the field's own namespace. One of the same name elsewhere is then no substitute.
 */
function isRenamedBeside(candidate: Resource, { name, resource }: Mention): boolean {
  return candidate.name !== name && candidate.id.effectiveNamespace === resource.id.effectiveNamespace;
}

function warn(mention: Mention, meant: Resource, help: string, session: Session): void {
  const { resource, field, name, namespace } = mention;
  const written = namespace ? `${namespace}/${name}` : name;
  const change = meant.node.getMap("metadata")?.get(name === meant.name ? "namespace" : "name");
  session.report({
    severity: "warning",
    code: "stale-reference",
    message: `${String(resource)} still names \`${written}\`, which has become ${String(meant)}`,
    spans: [
      ...spansAt(field),
      ...spansAt(change).map((span) => labelled(span, "the build takes the change from here")),
    ],
    help,
  });
}
