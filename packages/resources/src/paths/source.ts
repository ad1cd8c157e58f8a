import { isEmpty, isNull, NO_ORIGIN, type MapNode, type Origin, type YamlNode } from "../yaml/index.js";
import { errorAt } from "../yaml/report.js";
import { FieldPath, positionOf, splitPath } from "./field-path.js";
import { helpForPath } from "./path-help.js";

/** The `options` of a replacement's source or target. */
export interface FieldOptions {
  readonly delimiter?: string | undefined;
  readonly index?: number | undefined;
  readonly create?: boolean | undefined;
}

/** The node that a replacement's source path leads to, if any. `origin` is where the path is written. */
function findSourceField(root: MapNode, path: string, origin: Origin = NO_ORIGIN): YamlNode | undefined {
  return follow(root, new FieldPath(path, origin, tidy(splitPath(path))));
}

/** The same for a var's path, in which `a[0]` works too. */
export function findVarField(root: MapNode, path: string, origin: Origin = NO_ORIGIN): YamlNode | undefined {
  const parts = splitPath(path).flatMap((part) => /^(.*)\[(\d+)\]$/.exec(part)?.slice(1) ?? part);
  return follow(root, new FieldPath(path, origin, tidy(parts)));
}

function tidy(parts: readonly string[]): string[] {
  return parts.map((part) => part.trim()).filter((part) => part !== "");
}

function follow(root: MapNode, path: FieldPath): YamlNode | undefined {
  let node: YamlNode | undefined = root;
  for (const [position, step] of path.steps.entries()) {
    if (step.kind === "every") throw path.malformed("`*` picks several items, and a source is one value");
    if (node === undefined || isNull(node)) return undefined;
    if (step.kind === "key" && node.kind === "map") node = node.get(step.text);
    else if (step.kind !== "key" && node.kind === "list") node = node.items[positionOf(node.items, step)];
    else throw path.mismatch(position, node);
  }
  return node;
}

/** A copy of a replacement's source value, cut by the delimiter. One that is missing, null or empty is an error. */
export function readReplacementSource(
  root: MapNode,
  path: string,
  { delimiter = "", index = 0 }: FieldOptions = {},
  origin: Origin = NO_ORIGIN,
): YamlNode {
  const value = findSourceField(root, path, origin)?.clone();
  if (value === undefined || isEmpty(value)) {
    const message = `the source ${nameOf(root)} has ${value === undefined ? "no" : "an empty"} \`${path}\``;
    throw errorAt("field-not-found", message, origin, {
      related: [value ?? root, "the source"],
      help: helpForPath(root, path),
    });
  }
  if (delimiter === "") return value;
  if (value.kind !== "scalar") {
    throw errorAt("invalid-delimiter", `a delimiter cannot cut \`${path}\`, which is a ${value.kind}`, origin);
  }
  const pieces = value.text.split(delimiter);
  const piece = pieces[index];
  if (piece === undefined) {
    const message = `\`${delimiter}\` cuts \`${path}\` of ${nameOf(root)} into pieces 0 to ${String(pieces.length - 1)}, so there is no index ${String(index)}`;
    throw errorAt("invalid-delimiter", message, origin, { related: [value, "the source"] });
  }
  value.text = piece;
  return value;
}

/** A resource as messages name it. */
export function nameOf(root: MapNode): string {
  return `${root.getText("kind") ?? "resource"}/${root.getMap("metadata")?.getText("name") ?? ""}`;
}
