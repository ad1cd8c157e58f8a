import type { Resource, ResourceId, Resources } from "@cfg/resources";
import type { Layer } from "../accumulation/layer.js";

/** The ids that resources had before a rename of which kustomize keeps no note, so that no reference follows it. */
export const createUntrackedIds = (): Map<Resource, ResourceId[]> => new Map();

/** Looks at the names before a kustomization's transformers. Call the returned function after they have run. */
export function watchRenames({ fields, run }: Layer, resources: Resources): () => void {
  const canRename = [fields.replacements, fields.patchesJson6902, fields.transformers].some((list) => list?.length);
  const before = canRename ? Array.from(resources, (resource) => ({ resource, id: resource.id })) : [];

  return () => {
    const untracked = run.shared(createUntrackedIds);
    for (const { resource, id } of before) {
      if (resource.name === id.name || resource.previousIds.some(({ name }) => name === id.name)) continue;
      untracked.set(resource, [...(untracked.get(resource) ?? []), id]);
    }
  };
}
