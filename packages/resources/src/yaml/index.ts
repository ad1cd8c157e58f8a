export { isEmpty, readDocuments } from "./documents.js";
export {
  assignPlain,
  assignScalar,
  assignString,
  assignText,
  assignUntyped,
  newString,
  setString,
  stringifyValues,
} from "./edit.js";
export { toGoJson } from "./go-json.js";
export { decodeYaml } from "./input.js";
export type { YamlInput } from "./input.js";
export { compareBytes } from "./key-order.js";
export { DEFAULT_YAML_LIMITS } from "./limits.js";
export type { ReadOptions, YamlLimits } from "./limits.js";
export { isNull, ListNode, MapEntry, MapNode, newList, newMap, newScalar, NO_ORIGIN, ScalarNode } from "./node.js";
export type { Origin, ScalarStyle, YamlNode } from "./node.js";
export { fromPlain, scalarToPlain, toPlain } from "./plain-values.js";
export type { PlainScalar, PlainValue } from "./plain-values.js";
export { printYamlAsWritten } from "./print-as-written.js";
export { printYaml } from "./print.js";
export { readResources } from "./read-resources.js";
export { readYaml11 } from "./read-yaml11.js";
export { describeNode } from "./report.js";
export type { Warn, Warning } from "./report.js";
export { resolveKey } from "./resolve.js";
export { throughJson } from "./round-trip.js";
export { typeOfPlain } from "./scalar-types.js";
export { setSharedString } from "./shared-scalars.js";
export { spanOf } from "./span.js";
export { readWithoutAliases } from "./read-without-aliases.js";
export type { DroppedAlias } from "./read-without-aliases.js";
