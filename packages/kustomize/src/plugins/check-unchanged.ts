import { DiagnosticError } from "@cfg/core-types";
import {
  isInternal,
  printYaml,
  removeAnnotations,
  stringifyAnnotations,
  type Resource,
  type Resources,
} from "@cfg/resources";

/** The one label that a validator may set. */
export const VALIDATED_BY = "validated-by";

/** What a validator must leave as it is: all but the build's own annotations and that label. */
export function contentOf({ node }: Resource): string {
  const copy = node.clone();
  removeAnnotations(copy, isInternal);
  stringifyAnnotations(copy);
  const metadata = copy.getMap("metadata");
  metadata?.getMap("labels")?.delete(VALIDATED_BY);
  if (metadata?.getMap("labels")?.entries.length === 0) metadata.delete("labels");
  return printYaml(copy);
}

/** The error for a validator that changed a resource. */
export function changedByValidator(kind: string, verb: string, resource: Resource): DiagnosticError {
  return new DiagnosticError({
    code: "validator-changed-resources",
    message: `the validator ${kind} ${verb} ${String(resource)}`,
    spans: [],
    help: "a validator may only report; list it under `transformers` if it is meant to change things",
  });
}

/** Runs a validator that works on the build's own resources, and throws if it changed any. */
export async function checkUnchanged(resources: Resources, kind: string, validate: () => Promise<void>): Promise<void> {
  const before = new Map(
    Array.from(resources, (each) => [each, { revision: each.revision, content: contentOf(each) }]),
  );
  await validate();
  for (const [resource, { revision, content }] of before) {
    if (!resources.has(resource)) throw changedByValidator(kind, "removed", resource);
    if (resource.revision !== revision && contentOf(resource) !== content)
      throw changedByValidator(kind, "changed", resource);
  }
  for (const resource of resources) if (!before.has(resource)) throw changedByValidator(kind, "added", resource);
}
