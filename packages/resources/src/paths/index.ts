export { deletePath, getPath, setPath } from "./exact.js";
export { followPath } from "./find-fields.js";
export type { Slot } from "./find-fields.js";
export { parsePath } from "./parse-path.js";
export type { Path, PathStep } from "./parse-path.js";
export { replaceFields } from "./replace.js";
export { findVarField, readReplacementSource } from "./source.js";
export type { FieldOptions } from "./source.js";
