import { lineAt } from "@cfg/core-types";
import { joinPath, stepOfKey } from "@cfg/kustomize/internal";
import type { FieldType, Origin } from "@cfg/resources";
import type { FieldDifference } from "./difference.js";
import { pairItems } from "./pair-items.js";
import { fingerprint, type Leaf, type ListValue, type MapValue, type Value } from "./values.js";

type Side<Kind extends Value> = Kind | undefined;

/** The leaves in which two values differ. `type` gives the keys of Kubernetes' own lists. */
export function compareFields(before: Side<Value>, after: Side<Value>, type: FieldType | undefined): FieldDifference[] {
  return Array.from(differences("", before, after, type));
}

function* differences(
  path: string,
  before: Side<Value>,
  after: Side<Value>,
  type: FieldType | undefined,
): Generator<FieldDifference> {
  if (before !== undefined && after !== undefined && before.kind !== after.kind) {
    // A `{}` that was filled, or a map that was emptied, is reported through the fields within it.
    if (!isEmptyOf(before, after)) yield* differences(path, before, undefined, type);
    if (!isEmptyOf(after, before)) yield* differences(path, undefined, after, type);
    return;
  }

  const kind = (after ?? before)?.kind;
  if (kind === "map") yield* inMaps(path, before as Side<MapValue>, after as Side<MapValue>, type);
  else if (kind === "list") yield* inLists(path, before as Side<ListValue>, after as Side<ListValue>, type);
  else yield* inLeaves(path, before as Side<Leaf>, after as Side<Leaf>);
}

function isEmptyOf(value: Value, other: Value): boolean {
  return value.kind === "leaf" && fingerprint(value) === (other.kind === "map" ? "{}" : "[]");
}

function* inMaps(
  path: string,
  before: Side<MapValue>,
  after: Side<MapValue>,
  type: FieldType | undefined,
): Generator<FieldDifference> {
  const keys = new Set([...(before?.fields.keys() ?? []), ...(after?.fields.keys() ?? [])]);
  for (const key of Array.from(keys).sort()) {
    yield* differences(
      joinPath(path, stepOfKey(key)),
      before?.fields.get(key),
      after?.fields.get(key),
      type?.field(key),
    );
  }
}

function* inLists(
  path: string,
  before: Side<ListValue>,
  after: Side<ListValue>,
  type: FieldType | undefined,
): Generator<FieldDifference> {
  const { pairs, order } = pairItems(before?.items ?? [], after?.items ?? [], type?.mergeKeys ?? []);
  if (order !== undefined) yield { path, change: "changed", ...order, ...placeOf(after!.origin) };
  for (const pair of pairs) yield* differences(joinPath(path, pair.step), pair.before, pair.after, type?.items());
}

function* inLeaves(path: string, before: Side<Leaf>, after: Side<Leaf>): Generator<FieldDifference> {
  if (before !== undefined && after !== undefined && fingerprint(before) === fingerprint(after)) return;
  const change = before === undefined ? "added" : after === undefined ? "removed" : "changed";
  const isSecret = before?.isSecret === true || after?.isSecret === true;
  const values = { ...(before && { before: before.plain }), ...(after && { after: after.plain }) };
  yield { path, change, ...(isSecret ? { masked: true } : values), ...placeOf((after ?? before)!.origin) };
}

function placeOf({ file, offset }: Origin): Pick<FieldDifference, "file" | "line"> {
  return file === undefined ? {} : { file: file.path, line: lineAt(file, offset) };
}
