import type { PlainScalar, PlainValue, ScalarStyle, YamlNode } from "../yaml/index.js";
import { printBlock } from "../yaml/print-string.js";
import { escapeString, styleOf } from "../yaml/string-style.js";
import { nodesIn, type WrittenDocument } from "./written-document.js";

/** How a document lays out what is nested, which new text follows. */
export interface Layout {
  /** How far a map is indented under its key. */
  readonly mapIndent: number;
  /** How far a list's dashes are indented under its key. */
  readonly listIndent: number;
  /** Whether the document is JSON, so that every key and string needs double quotes. */
  readonly isJson: boolean;
}

/** The layout of a document's first nested map and list. The defaults are kustomize's. */
export function layoutOf(written: WrittenDocument): Layout {
  const { root } = written;
  const entries = root ? Array.from(nodesIn(root)).flatMap((node) => (node.kind === "map" ? node.entries : [])) : [];
  function indentOf(kind: YamlNode["kind"]): number | undefined {
    const entry = entries.find(({ value }) => value.kind === kind && value.kind !== "scalar" && !value.flow);
    return entry && written.columnOf(entry.value.offset) - written.columnOf(entry.offset);
  }

  const [mapIndent, listIndent] = [indentOf("map"), indentOf("list")];
  return {
    mapIndent: mapIndent ?? Math.max(2, listIndent ?? 0),
    listIndent: listIndent ?? 0,
    isJson: root?.kind === "map" && root.flow && entries.every(({ keyStyle }) => keyStyle === "double"),
  };
}

export function isScalar(value: PlainValue): value is PlainScalar {
  return typeof value !== "object" || value === null;
}

/** Whether a value takes lines of its own in block style. */
export function isNested(value: PlainValue): boolean {
  return !isScalar(value) && Object.keys(value).length > 0;
}

/** A scalar on one line: in the style that is asked for if that can hold it, and otherwise in double quotes. */
function inlineScalar(value: PlainScalar, style: ScalarStyle, inFlow: boolean): string {
  if (typeof value !== "string") return String(value);

  const needed = styleOf(value);
  const isPlain = needed === "plain" && !(inFlow && /[,[\]{}?]|^:/.test(value));
  if (isPlain && style !== "single" && style !== "double") return value;
  const escaped = escapeString(value);
  const fitsSingle = escaped === value.replace(/["\\]/g, "\\$&");
  return style === "single" && fitsSingle ? `'${value.replaceAll("'", "''")}'` : `"${escaped}"`;
}

/** A value in flow style, on one line. */
export function flowText(value: PlainValue, layout: Layout, style: ScalarStyle = "plain"): string {
  if (isScalar(value)) return inlineScalar(value, layout.isJson ? "double" : style, true);
  if (Array.isArray(value)) return `[${value.map((item) => flowText(item, layout)).join(", ")}]`;
  const entries = Object.entries(value).map(([key, item]) => flowEntry(key, item, layout));
  return `{${entries.join(", ")}}`;
}

export function flowEntry(key: string, value: PlainValue, layout: Layout, style?: ScalarStyle): string {
  return `${flowText(key, layout)}: ${flowText(value, layout, style)}`;
}

/** `key: value` in block style, for a key that stands in `column`. It has no last line break. */
export function blockEntry(
  key: string,
  value: PlainValue,
  column: number,
  layout: Layout,
  style?: ScalarStyle,
): string {
  return `${inlineScalar(key, "plain", false)}:${afterKey(value, column, layout, style)}`;
}

/** What follows the colon of a key that stands in `column`. */
export function afterKey(value: PlainValue, column: number, layout: Layout, style?: ScalarStyle): string {
  if (!isNested(value)) return ` ${blockText(value, column + 2, layout, style)}`;
  const indent = column + (Array.isArray(value) ? layout.listIndent : layout.mapIndent);
  return `\n${" ".repeat(indent)}${blockText(value, indent, layout)}`;
}

/** A value in block style, whose lines after the first start in `column`. It has no last line break. */
export function blockText(value: PlainValue, column: number, layout: Layout, style: ScalarStyle = "plain"): string {
  const margin = " ".repeat(column);
  if (isScalar(value)) {
    return fitsLiteral(value) ? printBlock("|", value, margin).slice(0, -1) : inlineScalar(value, style, false);
  }
  if (!isNested(value)) return flowText(value, layout);

  const lines = Array.isArray(value)
    ? value.map((item) => `- ${blockText(item, column + 2, layout)}`)
    : Object.entries(value).map(([key, item]) => blockEntry(key, item, column, layout));
  return lines.join(`\n${margin}`);
}

/** Text of several lines that needs no indicator of indentation, and whose end no blank line after it can change. */
function fitsLiteral(value: PlainScalar): value is string {
  return typeof value === "string" && styleOf(value) === "literal" && !/^\s|\n\s*\n$|[\u2028\u2029]/.test(value);
}
