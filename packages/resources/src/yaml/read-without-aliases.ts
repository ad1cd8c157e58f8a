import { expandMergeKeys, parseFirst } from "./documents.js";
import { InputText, type YamlInput } from "./input.js";
import { Budget, type ReadOptions } from "./limits.js";
import type { MapEntry, MapNode, YamlNode } from "./node.js";
import { afterDirectives } from "./read-yaml11.js";
import { Scanner } from "./scanner.js";

/** A map entry whose value was an alias, and the keys that lead to its map. */
export interface DroppedAlias {
  readonly parents: readonly string[];
  readonly entry: MapEntry;
}

/**
 * The first document of a text, less the entries whose value is an alias, which kustomize's merge loses where nothing has
 * expanded them before. It does not enter lists, so aliases in those are expanded as usual.
 */
export function readWithoutAliases(
  input: YamlInput,
  options: ReadOptions = {},
): { root: YamlNode | undefined; dropped: DroppedAlias[] } {
  const source = new InputText(input);
  const scanner = new Scanner(source, afterDirectives(source.file.text), source.file.text.length, false);
  const { root, hasMergeKey } = parseFirst(scanner, new Budget(options.limits), options.warn);
  if (root === undefined) return { root, dropped: [] };
  const dropped = root.kind === "map" ? dropAliases(root, []) : [];
  source.relocate(root);
  if (hasMergeKey) expandMergeKeys(root, options.warn);
  return { root, dropped };
}

function dropAliases(map: MapNode, parents: readonly string[]): DroppedAlias[] {
  // An alias is a copy that keeps the place of its anchor, and so lies before its own key.
  const isAlias = ({ value, offset }: MapEntry): boolean => value.offset < offset;
  const dropped = map.entries.flatMap((entry) => {
    if (isAlias(entry)) return { parents, entry };
    return entry.value.kind === "map" ? dropAliases(entry.value, [...parents, entry.key]) : [];
  });
  map.entries = map.entries.filter((entry) => !isAlias(entry));
  return dropped;
}
