import { ListNode, MapEntry, MapNode, ScalarNode, type YamlNode } from "./node.js";
import { printFloat, shortFloat } from "./numbers.js";
import { warningAt, type Warn } from "./report.js";
import { resolvedEntries, resolveText, resolveType, type ResolveOptions } from "./resolve.js";
import { typeOfPlain } from "./scalar-types.js";
import { styleOf } from "./string-style.js";

/** A copy in block style that holds only strings, nulls, booleans and numbers in their JSON spelling. */
export function resolvedCopy(node: YamlNode, warn: Warn | undefined, inFlow = false, isTop = true): YamlNode {
  if (node.kind === "scalar") {
    const type = resolveType(node, inFlow);
    return new ScalarNode(resolveText(node, type, inFlow, warn), type, "plain", node.file, node.offset);
  }
  const flow = inFlow || node.flow;
  if (node.kind === "list") {
    const items = node.items.map((item) => resolvedCopy(item, warn, flow, false));
    return new ListNode(items, false, node.file, node.offset);
  }
  const entries = resolvedEntries(node, isTop).map(
    ({ key, value, file, offset }) => new MapEntry(key, resolvedCopy(value, warn, flow, false), file, offset),
  );
  return new MapNode(entries, false, node.file, node.offset);
}

function visit(node: YamlNode, change: (node: YamlNode) => void): void {
  change(node);
  if (node.kind === "list") for (const item of node.items) visit(item, change);
  else if (node.kind === "map") for (const entry of node.entries) visit(entry.value, change);
}

/** Gives a resolved tree the form that it has after a JSON patch: numbers pass through a double, quotes are chosen anew. */
export function rereadInPlace(root: YamlNode, warn: Warn | undefined): void {
  visit(root, (node) => {
    if (node.kind !== "scalar") node.flow = (node.kind === "map" ? node.entries : node.items).length === 0;
    else if (node.type === "string") node.style = styleOf(node.text);
    else if (node.type === "integer" || node.type === "float") roundToDouble(node, warn);
  });
}

function roundToDouble(number: ScalarNode, warn: Warn | undefined): void {
  const value = Number(number.text);
  if (number.type === "integer" && !Number.isSafeInteger(value) && printFloat(value) !== number.text) {
    const help = "patch this resource with a merge patch, or quote the number if it is an identifier";
    warn?.(warningAt("integer-rounded", "a JSON patch on its resource rounds this integer", number, help));
  }
  number.text = shortFloat(value);
  number.type = typeOfPlain(number.text);
}

/** A resolved copy, as if written to JSON and read anew, with the origins kept. */
export function throughJson<Node extends YamlNode>(node: Node, options: ResolveOptions = {}): Node {
  const copy = resolvedCopy(node, options.warn);
  rereadInPlace(copy, options.warn);
  return copy as Node;
}

/** A copy as it reads in a JSON file: in flow style, with every string quoted. */
export function asJsonDocument(node: YamlNode): YamlNode {
  // These values are not written as YAML on the way, so that writer's defects do not affect them.
  visit(node, (part) => {
    if (part.kind !== "scalar") part.flow = false;
    else if (part.style === "folded") part.style = "literal";
  });
  const copy = resolvedCopy(node, undefined);
  visit(copy, (part) => {
    if (part.kind !== "scalar") part.flow = true;
    else if (part.type === "string") part.style = "double";
    else part.type = typeOfPlain(part.text);
  });
  return copy;
}
