// Configuration, errors and external programs
export { looseString, struct } from "../kustomize/config-types.js";
export type { StructOf } from "../kustomize/config-types.js";
export { hostOf } from "../kustomize/host.js";
export type { PluginHost } from "../kustomize/host.js";
export { blaming, errorAt, nodeOf, placed, spansAt } from "../kustomize/places.js";
export { readTyped } from "../kustomize/read-config.js";
export type { ReadRules } from "../kustomize/read-config.js";
export { readInlineResources } from "./inline-resources.js";
export { createTemporaryDirectory, runProgram, withTemporaryDirectory } from "./run-program.js";
export type { Program, ProgramOutput } from "./run-program.js";
export { DiagnosticError, didYouMean, isDiagnosticError, labelled } from "@cfg/core-types";
export type { Diagnostic } from "@cfg/core-types";

// The build that a plugin runs in
export type { BuildLimits } from "../kustomize/limits.js";
export { withoutCredentials } from "../kustomize/loader.js";
export { Session } from "../kustomize/session.js";
export type { BuildFlags, SessionOptions } from "../kustomize/session.js";

// Resources: earlier ids, bookkeeping, indexes, selectors and field specs
export {
  annotationsOf,
  appendToCommaList,
  Bookkeeping,
  CLUSTER_SCOPE,
  compileRe2,
  compileSelector,
  describeId,
  editFields,
  ensureMap,
  hasType,
  idOf,
  internalAnnotations,
  Resource,
  restoreInternal,
  setAnnotation,
  specsFor,
  stringifyAnnotations,
  toResource,
  visitFields,
  wrongShape,
} from "@cfg/resources";
export type { Copy, FieldSpec, FieldVisitor, IndexDefinition, ResourceId, TypeFilter } from "@cfg/resources";

// Patches and field paths
export {
  applyJsonPatch,
  applyMergePatch,
  getPath,
  mergeMaps,
  readJsonPatch,
  readReplacementSource,
  replaceFields,
  setPath,
} from "@cfg/resources";
export type { JsonPatch } from "@cfg/resources";

// YAML nodes, which keep their style and origin, and the ways to edit a scalar
export {
  assignPlain,
  assignScalar,
  assignString,
  assignText,
  assignUntyped,
  compareBytes,
  decodeYaml,
  fromPlain,
  isNull,
  newList,
  newMap,
  newScalar,
  newString,
  printYaml,
  readDocuments,
  readResources,
  readWithoutAliases,
  readYaml11,
  setSharedString,
  spanOf,
  toGoJson,
  toPlain,
} from "@cfg/resources";
export type {
  DroppedAlias,
  ListNode,
  MapNode,
  Origin,
  PlainValue,
  ScalarNode,
  YamlInput,
  YamlNode,
} from "@cfg/resources";

export * from "./deprecated.js";
export { checkHeap } from "./check-heap.js";
