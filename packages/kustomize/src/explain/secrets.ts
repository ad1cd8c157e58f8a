import { LAST_APPLIED, type Secrets } from "@cfg/core-types/internal";
import type { Field, TrackedResource } from "./field.js";

function withAllParts(...fields: readonly (Field | undefined)[]): Field[] {
  const all = fields.filter((field) => field !== undefined);
  // The loop also visits what it appends to the list.
  for (const field of all) for (const part of field.parts) all.push(part);
  return all;
}

/** The fields that hold a resource's data, if it is or was a Secret. */
function secretFields({ ids, root }: TrackedResource): Field[] {
  if (!ids.some(({ kind }) => kind === "Secret")) return [];
  const annotations = root.children?.get("metadata")?.children?.get("annotations");
  return withAllParts(
    root.children?.get("data"),
    root.children?.get("stringData"),
    annotations?.children?.get(LAST_APPLIED),
  );
}

/** Marks all that a Secret's data has ever held, so that the marks follow each copy that the build makes. */
export function markSecretFields(tracked: TrackedResource): void {
  for (const field of secretFields(tracked)) field.secretFrom = 0;
}

/** Marks the fields that came by a secret in a way that cannot be traced, such as through a plugin or a model. */
export function markUntracedSecrets(trackedResources: readonly TrackedResource[], secrets: Secrets): void {
  for (const { writes } of trackedResources.flatMap(secretFields)) {
    for (const { value } of writes) if (typeof value === "string") secrets.add(value);
  }
  for (const field of trackedResources.flatMap(({ root }) => withAllParts(root))) {
    const first = field.writes.findIndex(({ value }) => typeof value === "string" && secrets.occurIn(value));
    if (first >= 0) field.secretFrom = Math.min(field.secretFrom, first);
  }
}
