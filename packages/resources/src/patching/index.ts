export { applyJsonPatch } from "./json-patch.js";
export { applyMergePatch } from "./merge-patch.js";
export type { MergePatchOptions } from "./merge-patch.js";
export { mergeMaps } from "./merge.js";
export type { MergeOptions } from "./merge.js";
export { readJsonPatch } from "./read-json-patch.js";
export type { JsonPatch } from "./read-json-patch.js";
