import type { MapEntry, MapNode } from "./node.js";
import { errorAt, warningAt, type Warn } from "./report.js";

export const MERGE_KEY = "<<";

function mergedMaps(entry: MapEntry): MapNode[] {
  const sources = entry.value.kind === "list" ? entry.value.items : [entry.value];
  return sources.map((source) => {
    if (source.kind === "map") return source;
    throw errorAt("yaml-alias", "`<<` takes a map or a list of maps", entry);
  });
}

/** Expands a resource's `<<`: own keys win, then those of earlier maps. */
export function expandMergeKey(map: MapNode, warn: Warn | undefined): void {
  const [merge, second] = map.entries.filter(({ key }) => key === MERGE_KEY);
  if (merge === undefined) return;
  if (second !== undefined) {
    throw errorAt("duplicate-key", "a map has two `<<` keys", second, {
      related: [merge, "the first one"],
      help: "merge several maps with one key: `<<: [*first, *second]`",
    });
  }
  map.entries = map.entries.filter((entry) => entry !== merge);
  if (merge.keyStyle !== "plain") {
    warn?.(warningAt("quoted-merge-key", 'the key "<<" is dropped, though it is quoted', merge, "use another key"));
    return;
  }
  const present = new Set(map.entries.map(({ key }) => key));
  for (const entry of mergedMaps(merge).flatMap(({ entries }) => entries)) {
    if (!present.has(entry.key)) map.entries.push(entry);
    present.add(entry.key);
  }
}

/** Expands `<<` in place, for a reading in which the last of two equal keys wins. */
export function spliceMergeKeys(entries: readonly MapEntry[]): MapEntry[] {
  return entries.flatMap((entry) => {
    if (entry.key !== MERGE_KEY || entry.keyStyle !== "plain") return entry;
    return mergedMaps(entry)
      .reverse()
      .flatMap((map) => spliceMergeKeys(map.entries));
  });
}
