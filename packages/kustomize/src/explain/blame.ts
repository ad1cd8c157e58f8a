import { MASK } from "@cfg/core-types/internal";
import { assignPlain, isBookkeeping, printYaml, readDocuments, removeAnnotations } from "@cfg/resources";
import type { YamlNode } from "@cfg/resources";
import { keyOf } from "./comparison.js";
import type { Action, BlamedLine } from "./explanation.js";
import type { Attribution, Field, TrackedResource } from "./field.js";

/** Prints a resource as the build does, and reads that text again to learn which field stands on which line. */
export function blameLines(
  { resource, root }: TrackedResource,
  actionOf: (attribution: Attribution) => Action,
): BlamedLine[] {
  const copy = resource.node.clone();
  removeAnnotations(copy, isBookkeeping);
  visit(copy, root, 0, (node, field) => {
    if (node.kind === "scalar" && field.holdsSecret) assignPlain(node, MASK, "string", node);
  });
  const text = printYaml(copy);
  const starts: (readonly [offset: number, field: Field])[] = [];
  visit(readDocuments({ path: "", text })[0]!, root, 0, (_, field, offset) => starts.push([offset, field]));

  let [next, end, owner] = [0, 0, root];
  return text.split(/(?<=\n)/).map((line) => {
    end += line.length;
    const continues = !(next < starts.length && starts[next]![0] < end);
    // A line such as `- name: app` belongs to the innermost field on it.
    while (next < starts.length && starts[next]![0] < end) owner = starts[next++]![1];
    const isLeaf = owner.value !== undefined;
    return {
      text: line.slice(0, -1),
      action: actionOf(isLeaf ? owner.writes.at(-1)! : owner.created!),
      continues,
      restated: isLeaf && owner.restated ? actionOf(owner.restated) : undefined,
    };
  });
}

/** Goes through a tree and its fields together. `offset` is that of a node's key, if it has one. */
function visit(
  node: YamlNode,
  field: Field | undefined,
  offset: number,
  action: (node: YamlNode, field: Field, offset: number) => void,
  isTop = true,
): void {
  if (field === undefined) return;
  action(node, field, offset);
  if (node.kind === "list") {
    node.items.forEach((item, index) => {
      visit(item, field.items?.[index], item.offset, action, false);
    });
  } else if (node.kind === "map") {
    for (const entry of node.entries) {
      visit(entry.value, field.children?.get(keyOf(entry, isTop)), entry.offset, action, false);
    }
  }
}
