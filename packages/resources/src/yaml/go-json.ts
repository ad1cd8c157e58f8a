import { compareBytes, sortEntries } from "./key-order.js";
import { isYamlNode, type MapEntry, type YamlNode } from "./node.js";
import { fromPlain } from "./plain-values.js";
import type { Warn } from "./report.js";
import { resolvedEntries, resolveText, resolveType, type ResolveOptions } from "./resolve.js";

const HTML_UNSAFE = /[<>&\u2028\u2029]/g;

/**
 * JSON as Go writes it, which name hashes depend on: keys in byte order, and `<`, `>` and `&` escaped. It takes nodes,
 * plain values or a mix, and is compact unless `indent` is set.
 */
export function toGoJson(value: unknown, options: ResolveOptions & { readonly indent?: boolean } = {}): string {
  const root = isYamlNode(value) ? value : fromPlain(value);
  const json = write(root, options.indent === true ? "\n" : "", false, true, options.warn);
  return json.replace(HTML_UNSAFE, (unsafe) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function write(node: YamlNode, lineStart: string, inFlow: boolean, isTop: boolean, warn: Warn | undefined): string {
  if (node.kind === "scalar") {
    const type = resolveType(node, inFlow);
    const text = resolveText(node, type, inFlow, warn);
    return type === "string" ? JSON.stringify(text) : text;
  }
  const inner = lineStart && `${lineStart}  `;
  const nested = (part: YamlNode): string => write(part, inner, inFlow || node.flow, false, warn);
  const parts =
    node.kind === "list"
      ? node.items.map(nested)
      : sortEntries(resolvedEntries(node, isTop), byKey).map(
          ({ key, value }) => `${JSON.stringify(key)}:${lineStart && " "}${nested(value)}`,
        );
  const body = parts.length === 0 ? "" : inner + parts.join(`,${inner}`) + lineStart;
  return node.kind === "list" ? `[${body}]` : `{${body}}`;
}

function byKey(left: MapEntry, right: MapEntry): number {
  return compareBytes(left.key, right.key);
}
