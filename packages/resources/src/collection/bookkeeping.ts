import { newMap, newString, ScalarNode, stringifyValues, type MapEntry, type MapNode } from "../yaml/index.js";
import { NO_ORIGIN, type Origin } from "../yaml/index.js";
import { hasResolvedKeys } from "../yaml/resolve.js";

const INTERNAL = "internal.config.kubernetes.io/";

/** The annotations in which a build keeps its notes on a resource. Patches and exec plugins see them, as in kustomize. */
export const Bookkeeping = {
  previousNames: "internal.config.kubernetes.io/previousNames",
  previousNamespaces: "internal.config.kubernetes.io/previousNamespaces",
  previousKinds: "internal.config.kubernetes.io/previousKinds",
  prefixes: "internal.config.kubernetes.io/prefixes",
  suffixes: "internal.config.kubernetes.io/suffixes",
  needsHashSuffix: "internal.config.kubernetes.io/needsHashSuffix",
  generatorBehavior: "internal.config.kubernetes.io/generatorBehavior",
  helmGenerated: "internal.config.kubernetes.io/helm-generated",
  refBy: "internal.config.kubernetes.io/refBy",
  allowNameChange: "internal.config.kubernetes.io/allowNameChange",
  allowKindChange: "internal.config.kubernetes.io/allowKindChange",
  path: "internal.config.kubernetes.io/path",
  index: "internal.config.kubernetes.io/index",
  id: "internal.config.kubernetes.io/id",
  sequenceIndent: "internal.config.kubernetes.io/seqindent",
  migrationId: "internal.config.kubernetes.io/annotations-migration-resource-id",
  legacyPath: "config.kubernetes.io/path",
  legacyIndex: "config.kubernetes.io/index",
  legacyId: "config.k8s.io/id",
} as const;

let bookkeepingKeys: ReadonlySet<string> | undefined;

/** Whether an annotation is one that a build removes at its end. */
export function isBookkeeping(key: string): boolean {
  return (bookkeepingKeys ??= new Set(Object.values(Bookkeeping))).has(key);
}

/** Whether an annotation belongs to the build rather than to the resource's author. */
export function isInternal(key: string): boolean {
  return key.startsWith(INTERNAL) || isBookkeeping(key);
}

/** A resource's `metadata.annotations`, if it is a map. */
export function annotationsOf(root: MapNode): MapNode | undefined {
  return root.getMap("metadata")?.getMap("annotations");
}

/** The map under a key, made anew if something else or nothing is there. */
export function ensureMap(parent: MapNode, key: string, origin: Origin = NO_ORIGIN): MapNode {
  let map = parent.getMap(key);
  if (map === undefined) parent.set(key, (map = newMap(origin)));
  return map;
}

/** Sets one annotation to a string. */
export function setAnnotation(root: MapNode, key: string, text: string, origin: Origin = NO_ORIGIN): void {
  ensureMap(ensureMap(root, "metadata", origin), "annotations", origin).set(key, newString(text, origin));
}

/** Removes the annotations that `unwanted` picks, and the field if that leaves it empty. */
export function removeAnnotations(root: MapNode, unwanted: (key: string) => boolean): void {
  const annotations = annotationsOf(root);
  if (annotations !== undefined) annotations.entries = annotations.entries.filter((entry) => !unwanted(entry.key));
  if (!annotations?.entries.length) root.getMap("metadata")?.delete("annotations");
}

/** Makes every annotation a string that holds its source text, and removes the field if there are none. */
export function stringifyAnnotations(root: MapNode): void {
  const annotations = annotationsOf(root);
  if (!annotations?.entries.length) {
    root.getMap("metadata")?.delete("annotations");
    return;
  }
  // Here alone a repeated key is no error: its last value wins.
  if (!hasResolvedKeys(annotations)) {
    annotations.entries = Array.from(new Map(annotations.entries.map((entry) => [entry.key, entry])).values());
  }
  stringifyValues(annotations);
}

/** Whether a resource has annotations that {@link stringifyAnnotations} would leave as they are, `skipped` aside. */
export function hasStringAnnotations(root: MapNode, skipped: string): boolean {
  const annotations = annotationsOf(root);
  if (!annotations?.entries.length || !hasResolvedKeys(annotations)) return false;
  return annotations.entries.every(({ key, value }) => {
    if (key === skipped) return true;
    if (value.kind !== "scalar" || value.type !== "string" || value.shared) return false;
    return value.style === newString(value.text).style;
  });
}

/** The build's own annotations on a resource, to be put back by {@link restoreInternal} after an edit. */
export function internalAnnotations(root: MapNode): MapEntry[] {
  return annotationsOf(root)?.entries.filter((entry) => isInternal(entry.key)) ?? [];
}

/** Puts back what {@link internalAnnotations} gave. */
export function restoreInternal(root: MapNode, saved: readonly MapEntry[]): void {
  if (saved.length === 0) return;
  const annotations = ensureMap(ensureMap(root, "metadata"), "annotations");
  for (const { key, value } of saved) annotations.set(key, value);
}

/** The items of an annotation that holds a comma list, oldest first. */
export function readCommaList(root: MapNode, key: string): string[] {
  return annotationsOf(root)?.getText(key)?.split(",") ?? [];
}

/** Extends an annotation that holds a comma list. An empty item is left out. */
export function appendToCommaList(root: MapNode, key: string, item: string): void {
  if (item !== "") extendCommaList(ensureMap(ensureMap(root, "metadata"), "annotations"), key, item);
}

/** Adds an item to a comma list, and gives the list. */
export function extendCommaList(annotations: MapNode, key: string, item: string): string {
  const old = annotations.get(key);
  if (old?.kind === "scalar") return (old.text += `,${item}`);
  annotations.set(key, new ScalarNode(item, "string", "single", undefined, 0));
  return item;
}
