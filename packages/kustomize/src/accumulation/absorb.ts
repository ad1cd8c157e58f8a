import { DiagnosticError, didYouMean, labelled } from "@cfg/core-types";
import { spansAt, type Session } from "@cfg/plugin-sdk/advanced";
import {
  annotationsOf,
  Bookkeeping,
  ensureMap,
  idOf,
  isBookkeeping,
  newMap,
  spanOf,
  stringifyValues,
} from "@cfg/resources";
import {
  isNull,
  toGoJson,
  type MapEntry,
  type MapNode,
  type Origin,
  type Resource,
  type Resources,
} from "@cfg/resources";
import { ORIGIN_ANNOTATION } from "./provenance.js";

const DATA_FIELDS = ["data", "binaryData"];
const KEPT_FIELDS = ["apiVersion", "kind", "metadata", ...DATA_FIELDS];
const KEPT_METADATA = ["name", "namespace", "labels", "annotations"];

/** Adds a generated resource, or lets it take the place of the one that it merges with or replaces. */
export function absorb(resources: Resources, made: Resource, origin: Origin, session: Session): void {
  const behavior = made.annotation(Bookkeeping.generatorBehavior);
  const overrides = behavior === "merge" || behavior === "replace";
  const id = idOf(made.apiVersion, made.kind, made.name, made.id.namespace, session.schema);
  const [old, ...others] = resources.withAnyId(id);
  if (old === undefined && !overrides) {
    resources.add(made);
  } else if (old === undefined) {
    const message = `there is no ${String(made)} to ${behavior!}`;
    const [resource, help] = [`${made.kind}/${made.name}`, helpForMissing(resources, made)];
    throw new DiagnosticError({ code: "generator-conflict", message, spans: spansAt(origin), help, resource });
  } else if (others.length > 0 || !overrides) {
    throw new DiagnosticError({
      code: "generator-conflict",
      message: others.length > 0 ? `several resources are, or were, ${String(made)}` : `${String(made)} exists already`,
      spans: [
        ...spansAt(origin),
        ...[old, ...others.slice(0, 4)].flatMap((each) => (each.span ? labelled(each.span, String(each)) : [])),
      ],
      help: overrides
        ? "use the current name and namespace of one"
        : "add `behavior: merge` or `behavior: replace`, or choose another name",
    });
  } else {
    if (behavior === "merge") warnOfDroppedFields(old, made.node, origin, session);
    old.replaceNode(inheritFromOld(old, made.node, behavior === "merge"));
  }
}

function helpForMissing(resources: Resources, { kind, name }: Resource): string {
  const sameName = resources.named(name).find((each) => each.kind === kind);
  if (sameName?.namespace !== undefined)
    return `there is ${String(sameName)}: add \`namespace: ${sameName.namespace}\``;
  if (sameName !== undefined) return `${String(sameName)} has no namespace at this point: leave it out`;
  const [otherKind, field] = kind === "Secret" ? ["ConfigMap", "configMapGenerator"] : ["Secret", "secretGenerator"];
  if (resources.named(name).some((each) => each.kind === otherKind))
    return `there is a ${otherKind} of that name: to change that, list this entry under \`${field}\``;
  const names = Array.from(resources).flatMap((each) => (each.kind === kind ? each.originalId.name : []));
  return didYouMean(name, names) ?? "remove `behavior` to create it";
}

/** Gives a generated tree the old resource's name, bookkeeping and key-value pairs. The new pairs win. */
function inheritFromOld(old: Resource, root: MapNode, merges: boolean): MapNode {
  const oldMetadata = old.node.getMap("metadata") ?? newMap();
  const metadata = ensureMap(root, "metadata");
  const annotations = annotationsOf(root) ?? newMap();
  const hashed = annotations.get(Bookkeeping.needsHashSuffix) !== undefined;
  const keepsOrigin = merges && old.annotation(ORIGIN_ANNOTATION) !== undefined;
  annotations.entries = annotations.entries.filter(
    ({ key }) => !isBookkeeping(key) && !(keepsOrigin && key === ORIGIN_ANNOTATION),
  );
  if (!hashed) annotationsOf(old.node)?.delete(Bookkeeping.needsHashSuffix);
  mergeOldPairs(metadata, oldMetadata, "labels");
  mergeOldPairs(metadata, oldMetadata, "annotations");
  for (const key of ["name", "namespace"]) {
    const value = oldMetadata.get(key);
    if (value !== undefined && oldMetadata.getText(key)) metadata.set(key, value);
    else metadata.delete(key);
  }
  if (merges) for (const key of DATA_FIELDS) mergeOldPairs(root, old.node, key, true);
  return root;
}

/** Adds a field's old pairs where it has no new one, all as strings, and drops the field if it ends up empty. */
function mergeOldPairs(holder: MapNode, oldHolder: MapNode, field: string, isData = false): void {
  const pairs = holder.getMap(field) ?? newMap(oldHolder.get(field));
  const oldEntries = oldHolder.getMap(field)?.entries ?? [];
  // Of a key that the old data repeats, the first value counts.
  const entries: MapEntry[] = [...oldEntries, ...(isData ? oldEntries.toReversed() : []), ...pairs.entries];
  pairs.entries = Array.from(new Map(entries.map((entry) => [entry.key, entry])).values());
  for (const { value } of pairs.entries) if (isData && value.kind === "scalar" && isNull(value)) value.text = "";
  stringifyValues(pairs);
  if (pairs.entries.length === 0) holder.delete(field);
  else holder.set(field, pairs);
}

function warnOfDroppedFields(old: Resource, root: MapNode, origin: Origin, session: Session): void {
  const lost = (before: MapNode | undefined, after: MapNode | undefined, kept: readonly string[]): string[] =>
    (before?.entries ?? [])
      .filter(
        ({ key, value }) =>
          !kept.includes(key) && !isNull(value) && toGoJson(value) !== toGoJson(after?.get(key) ?? null),
      )
      .map(({ key }) => key);
  const fields = [
    // A `type` other than the default was written on purpose.
    ...lost(old.node, root, root.getText("type") === "Opaque" ? KEPT_FIELDS : [...KEPT_FIELDS, "type"]),
    ...lost(old.node.getMap("metadata"), root.getMap("metadata"), KEPT_METADATA).map((key) => `metadata.${key}`),
  ];
  if (fields.length === 0) return;
  session.warn({
    code: "generator-drops-fields",
    message: `merging into ${String(old)} loses its ${fields.map((field) => `\`${field}\``).join(", ")}`,
    span: spanOf(origin),
    help: "state `type` and `options` in this generator too, and add other fields with a patch",
  });
}
