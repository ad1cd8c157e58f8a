// For cfg's own packages. Nothing here is promised to stay.
export type { EntryMatch, Fetched, InternalBuildOptions } from "./internal-options.js";
export { KUSTOMIZATION_FILES } from "./kustomization/file-names.js";
export { kustomizationType } from "./kustomization/kustomization.js";
export { parseGitAddress } from "./remote/git-address.js";
export { SharedClones } from "./remote/shared-clones.js";
export { buildResources, type PluginToApply } from "./in-memory.js";
export { buildWithTimelines, type FieldEdit, type Steps, type Timeline } from "./explain/timeline.js";
export { joinPath, stepOfKey, stepOfMatch } from "./explain/path-steps.js";
export { traceFields, traceHits, type IsInRange, type TracedField } from "./explain/trace.js";
