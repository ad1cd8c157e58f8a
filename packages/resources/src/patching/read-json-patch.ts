import { didYouMean } from "@cfg/core-types";
import { describeNode, isNull, readYaml11 } from "../yaml/index.js";
import type { Origin, ReadOptions, YamlInput, YamlNode } from "../yaml/index.js";
import { readJson } from "../yaml/read-json.js";
import { errorAt } from "../yaml/report.js";

/** One operation of RFC 6902. */
export interface JsonPatchOperation {
  readonly op: string;
  readonly path: string;
  readonly from: string | undefined;
  readonly value: YamlNode | undefined;
  /** Where the operation is written. */
  readonly origin: Origin;
}

/** A JSON patch, ready to be applied to any number of resources. */
export type JsonPatch = readonly JsonPatchOperation[];

const OPERATIONS = ["add", "remove", "replace", "move", "copy", "test"];

/** Reads a JSON patch: strict JSON if the text starts with `[`, and otherwise YAML 1.1. */
export function readJsonPatch(input: YamlInput, options: ReadOptions = {}): JsonPatch {
  const help = "a patch that starts with `[` must be strict JSON; to write YAML, start each operation with `- `";
  const root = input.text.startsWith("[") ? readJson(input, options, help) : readYaml11(input, options);
  if (root === undefined || isNull(root)) return [];
  if (root.kind === "list") return root.items.map(readOperation);
  throw errorAt("invalid-json-patch", `a JSON patch is a list of operations, not ${describeNode(root)}`, root, {
    help: helpForOther(root),
  });
}

function helpForOther(root: YamlNode): string {
  if (root.kind === "scalar" && /\.(?:ya?ml|json)$/.test(root.text))
    return "to read the patch from a file, give its name as `path`";
  if (root.kind === "map" && root.get("kind") !== undefined) return "this is a merge patch: list it under `patches`";
  return "start each operation with `- op:`";
}

function readOperation(node: YamlNode): JsonPatchOperation {
  if (node.kind !== "map") {
    throw errorAt(
      "invalid-json-patch",
      `an operation is a map with \`op\` and \`path\`, not ${describeNode(node)}`,
      node,
    );
  }
  const [op, path, from] = [node.getText("op"), node.getText("path"), node.getText("from")];
  // An operation that is wrong in itself fails only when it is applied, so that an unused one does no harm.
  const operation = { op: op ?? "", path: path ?? "?", from, value: node.get("value") };
  return { ...operation, origin: node.get(faultOf(operation)?.key ?? "path") ?? node };
}

/** Refuses an operation that no resource could take. */
export function checkOperation(operation: JsonPatchOperation): void {
  const fault = faultOf(operation);
  if (fault !== undefined) throw errorAt("invalid-json-patch", fault.message, operation.origin, { help: fault.help });
}

function faultOf({
  op,
  path,
  from,
}: Omit<JsonPatchOperation, "origin">): { key: string; message: string; help: string } | undefined {
  if (!OPERATIONS.includes(op)) {
    const message = op === "" ? "this operation has no `op`" : `\`${op}\` is not an operation of a JSON patch`;
    return { key: "op", message, help: didYouMean(op, OPERATIONS) ?? `\`op\` is one of ${OPERATIONS.join(", ")}` };
  }
  const takesWhole = path === "" && (op === "replace" || op === "test");
  const lacksPath = !path.includes("/") && !takesWhole;
  const lacksFrom = (op === "move" || op === "copy") && from?.includes("/") !== true;
  if (!lacksPath && !lacksFrom) return undefined;

  const key = lacksPath ? "path" : "from";
  const help = "write it as `/spec/replicas`, with `~1` for a `/` inside a key";
  return { key, message: `\`${op}\` needs a \`${key}\` that starts with \`/\``, help };
}
