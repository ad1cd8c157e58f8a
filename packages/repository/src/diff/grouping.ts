import type { Change, FieldDifference, ResourceDifference, RootDifference } from "./difference.js";

/** The differences that some roots, and no others, have in common. */
export interface Group {
  readonly roots: readonly string[];
  readonly resources: readonly SharedResource[];
}

/** A resource with those of its fields that differ alike in a group's roots. */
export interface SharedResource {
  readonly resource: string;
  readonly change: Change;
  readonly namespaces: readonly string[];
  readonly fields: FieldDifference[];
}

/** One field of a changed resource, or a whole added or removed one, and everywhere that it occurs. */
interface Occurrences extends ResourceDifference {
  readonly roots: Set<string>;
  readonly namespaces: Set<string>;
}

/** An added resource's heading has these. The namespace is often all that differs between overlays. */
const IN_HEADING = ["kind", "metadata.name", "metadata.namespace"];

/** Puts equal differences together, so that each is shown once. Groups of many roots come first. */
export function groupDifferences(differences: readonly RootDifference[]): Group[] {
  const groups = new Map<string, { roots: string[]; resources: Map<string, SharedResource> }>();
  for (const { roots, namespaces, resource, change, fields } of occurrencesIn(differences)) {
    const groupKey = keyOf([...roots]);
    if (!groups.has(groupKey)) groups.set(groupKey, { roots: [...roots], resources: new Map() });

    const { resources } = groups.get(groupKey)!;
    const key = keyOf([resource, change, [...namespaces]]);
    if (!resources.has(key)) resources.set(key, { resource, change, namespaces: [...namespaces], fields: [] });
    for (const field of fields) resources.get(key)!.fields.push(field);
  }
  return Array.from(groups.values(), ({ roots, resources }) => ({ roots, resources: [...resources.values()] })).sort(
    (left, right) => right.roots.length - left.roots.length,
  );
}

function occurrencesIn(differences: readonly RootDifference[]): Iterable<Occurrences> {
  const all = new Map<string, Occurrences>();
  for (const { root, resources } of differences) {
    for (const { resource: name, group, namespace, change, fields } of resources) {
      const resource = group ? name.replace("/", `.${group}/`) : name;
      for (const part of partsOf(change, fields)) {
        const key = keyOf([resource, change, part]);
        if (!all.has(key)) all.set(key, { resource, change, fields: part, roots: new Set(), namespaces: new Set() });
        all.get(key)!.roots.add(root);
        if (namespace !== undefined) all.get(key)!.namespaces.add(namespace);
      }
    }
  }
  return all.values();
}

function partsOf(change: Change, fields: readonly FieldDifference[]): FieldDifference[][] {
  if (change === "changed" && fields.length > 0) return fields.map((field) => [field]);
  return [fields.filter(({ path }) => !IN_HEADING.includes(path))];
}

function keyOf(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) => (typeof part === "bigint" ? { big: String(part) } : part));
}
