export { codes as resourceCodes } from "./codes.js";

// Resources and their identity
export {
  annotationsOf,
  appendToCommaList,
  Bookkeeping,
  ensureMap,
  hasStringAnnotations,
  internalAnnotations,
  isBookkeeping,
  isInternal,
  readCommaList,
  removeAnnotations,
  restoreInternal,
  setAnnotation,
  stringifyAnnotations,
} from "./collection/bookkeeping.js";
export { CLUSTER_SCOPE, describeId, hasType, idOf } from "./collection/id.js";
export type { ResourceId, TypeFilter } from "./collection/id.js";
export type { IndexDefinition } from "./collection/resource-index.js";
export { isResource, Resource } from "./collection/resource.js";
// eslint-disable-next-line @typescript-eslint/no-deprecated -- a released name
export type { ResourceContext, Surroundings } from "./collection/resource.js";
export { Resources } from "./collection/resources.js";
export { toResource } from "./collection/to-resource.js";
export type { Copy, Edit, Watcher } from "./collection/watcher.js";

// Finding resources and fields
export { editFields, specsFor, visitFields, wrongShape } from "./field-specs/visit-fields.js";
export type { FieldSpec, FieldVisitor } from "./field-specs/visit-fields.js";
export { deletePath, findVarField, getPath, readReplacementSource, replaceFields, setPath } from "./paths/index.js";
export { followPath, parsePath } from "./paths/index.js";
export type { FieldOptions, Path, PathStep, Slot } from "./paths/index.js";
export { compileRe2 } from "./selectors/re2.js";
export { compileSelector } from "./selectors/selector.js";
export type { CompiledSelector, Selector } from "./selectors/selector.js";

// Patches
export { applyJsonPatch, applyMergePatch, mergeMaps, readJsonPatch } from "./patching/index.js";
export type { JsonPatch, MergeOptions, MergePatchOptions } from "./patching/index.js";
export { BUILTIN_SCHEMA_VERSION, builtinSchema, hasBuiltinScope, readOpenApi } from "./schema/index.js";
export type { FieldType, Schema } from "./schema/index.js";

// YAML
export {
  assignPlain,
  assignScalar,
  assignString,
  assignText,
  assignUntyped,
  compareBytes,
  decodeYaml,
  DEFAULT_YAML_LIMITS,
  describeNode,
  fromPlain,
  isNull,
  newList,
  newMap,
  newScalar,
  newString,
  NO_ORIGIN,
  printYaml,
  printYamlAsWritten,
  readDocuments,
  readResources,
  readWithoutAliases,
  readYaml11,
  resolveKey,
  scalarToPlain,
  setSharedString,
  setString,
  spanOf,
  stringifyValues,
  toGoJson,
  toPlain,
} from "./yaml/index.js";
export type {
  DroppedAlias,
  ListNode,
  MapEntry,
  MapNode,
  Origin,
  PlainValue,
  ReadOptions,
  ScalarNode,
  Warn,
  Warning,
  YamlInput,
  YamlLimits,
  YamlNode,
} from "./yaml/index.js";
export { parseYaml, parseYamlDocuments, printPlainYaml } from "./yaml/yaml-text.js";
export { shortFloat } from "./yaml/numbers.js";
export { manifest } from "./typed/typed-resource.js";
export type { TypedResource } from "./typed/typed-resource.js";
export type { ResourcePart, Workload, WorkloadContainer } from "./typed/workload.js";
