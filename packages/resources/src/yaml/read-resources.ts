import { isEmpty, readPieces } from "./documents.js";
import type { YamlInput } from "./input.js";
import type { ReadOptions } from "./limits.js";
import { helpForMisplaced } from "./misplaced-document.js";
import { isNull, type MapNode, type YamlNode } from "./node.js";
import { describeNode, errorAt } from "./report.js";
import { asJsonDocument } from "./round-trip.js";

/**
 * The resources of a text. A document whose kind ends in `List` is replaced by its `items`, which go after the other
 * documents. Anything that is not a map with `kind` and `metadata.name` is an error.
 */
export function readResources(input: YamlInput, options: ReadOptions = {}): MapNode[] {
  const { documents, pieces } = readPieces(input, options);
  const queue = (pieces === 1 ? itemsOfWrapper(documents[0]) : undefined) ?? documents;
  const resources: MapNode[] = [];
  // The loop also visits what it appends to the queue.
  for (const document of queue) {
    if (isEmpty(document)) continue;
    if (document.kind !== "map") {
      throw errorAt("not-a-resource", `expected a resource, found ${describeNode(document)}`, document, {
        help: helpForMisplaced(document) ?? "a resource is a map with `kind` and `metadata.name`",
      });
    }
    const kind = document.getText("kind") ?? "";
    if (kind === "") {
      throw errorAt("not-a-resource", "this document has no `kind`", document, {
        help:
          helpForMisplaced(document) ??
          "a resource needs `kind` and `metadata.name`, and so does a merge patch, even one with a `target`",
      });
    }
    const items = kind.endsWith("List") ? document.get("items") : undefined;
    if (items === undefined) resources.push(checkName(document, kind));
    else if (items.kind === "list") for (const item of items.items) queue.push(asJsonDocument(item));
    else if (!isNull(items)) {
      throw errorAt("not-a-resource", `the \`items\` of a ${kind} must be a list, not ${describeNode(items)}`, items);
    }
  }
  return resources;
}

/** The items of a `List` or `ResourceList` that fills a text, which are taken as they are. */
function itemsOfWrapper(document: YamlNode | undefined): YamlNode[] | undefined {
  if (document?.kind !== "map") return undefined;
  const kind = document.getText("kind");
  if (kind !== "List" && kind !== "ResourceList") return undefined;
  const items = document.get("items");
  const holdsNothing = items === undefined ? document.get("functionConfig") !== undefined : isEmpty(items);
  return holdsNothing ? [] : document.getList("items")?.items;
}

function checkName(resource: MapNode, kind: string): MapNode {
  if (kind.endsWith("List") || (resource.getMap("metadata")?.getText("name") ?? "") !== "") return resource;
  const hasPrefixOnly = resource.getMap("metadata")?.get("generateName") !== undefined;
  throw errorAt("not-a-resource", `this ${kind} has no \`metadata.name\``, resource.entry("metadata") ?? resource, {
    help:
      helpForMisplaced(resource) ??
      `every resource needs a name${hasPrefixOnly ? ": `generateName` is not enough" : ""}`,
  });
}
