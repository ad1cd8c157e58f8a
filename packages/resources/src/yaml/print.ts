import { flattened } from "@cfg/core-types";
import { compareKeys, sortEntries } from "./key-order.js";
import { memoByKey } from "./memo.js";
import type { ListNode, MapEntry, MapNode, Origin, ScalarNode, YamlNode } from "./node.js";
import { floatOf, printFloat } from "./numbers.js";
import { printSimpleKey, printString } from "./print-string.js";
import { PrintedMap } from "./printed-map.js";
import type { Warn } from "./report.js";
import { duplicateKey, resolveText, resolveType, withResolvedKeys, type ResolveOptions } from "./resolve.js";
import { spanOf } from "./span.js";

const CHUNK_LENGTH = 8192;
const LONGEST_SIMPLE_KEY = 128;
const LINE_BREAK = /[\n\r\u2028\u2029]/;
const NEXT_LINE = "\x85";
/** Text that is printed as it is: too long to be one of YAML's words for booleans and null, or with another initial. */
const SAFE_WORD = /^(?:[A-Za-z][\w./-]{5}|[a-eg-mp-su-xzA-EG-MP-SU-XZ/])[\w./-]*(?::[\w./-]+)?$/;

const margins = [""];

function marginAt(level: number): string {
  while (margins.length <= level) margins.push(" ".repeat(margins.length * 2));
  return margins[level]!;
}

/** A key with its colon, or the empty string for one that needs `? `. */
function simpleKeyText(key: string): string {
  const isLong = key.length * 3 > LONGEST_SIMPLE_KEY && Buffer.byteLength(key) > LONGEST_SIMPLE_KEY;
  return isLong || LINE_BREAK.test(key) ? "" : `${printSimpleKey(key)}:`;
}

/** `undefined` for a key that needs a warning each time. */
const usualKeyText = /* @__PURE__ */ memoByKey((key) => (key.includes(NEXT_LINE) ? undefined : simpleKeyText(key)));

/** One document as kustomize prints it: resolved, in block style, with sorted keys, ending in a line break. */
export function printYaml(node: YamlNode, options: ResolveOptions = {}): string {
  const printer = new Printer(options.warn);
  printer.printItem(node, 0, false);
  return printer.finish();
}

/** A scalar outside `[…]` and `{…}` with its line break, or nothing if printing it would end in an error or a warning. */
export function printScalarIfHarmless(scalar: ScalarNode, column: number, level: number): string | undefined {
  if (scalar.type === "float" && floatOf(scalar.text) === undefined) return undefined;
  let isHarmless = true as boolean;
  const text = new Printer(() => (isHarmless = false)).scalarText(scalar, column, level, false);
  return isHarmless ? text : undefined;
}

class Printer {
  private output = "";
  private flushed = "";

  constructor(private readonly warn: Warn | undefined) {}

  /** A node that starts on the current line, at `level` steps of indentation. */
  printItem(node: YamlNode, level: number, inFlow: boolean): void {
    if (node.kind === "scalar") this.output += this.scalarText(node, level * 2, Math.max(level, 1), inFlow);
    else if (node.kind === "map") this.printMap(node, level, inFlow || node.flow);
    else this.printList(node, level, inFlow || node.flow);
  }

  finish(): string {
    this.flush();
    return this.flushed;
  }

  private flush(): void {
    this.flushed += flattened(this.output);
    this.output = "";
  }

  private printList({ items }: ListNode, level: number, inFlow: boolean): void {
    if (items.length === 0) this.output += "[]\n";
    for (let index = 0; index < items.length; index++) {
      this.output += index === 0 ? "- " : `${marginAt(level)}- `;
      this.printItem(items[index]!, level + 1, inFlow);
    }
  }

  private printMap(map: MapNode, level: number, inFlow: boolean): void {
    if (this.output.length > CHUNK_LENGTH) this.flush();
    const entries = sortedEntries(map, level === 0);
    const margin = marginAt(level);
    if (entries.length === 0) this.output += "{}\n";
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index]!;
      const { value } = entry;
      const key = usualKeyText(entry.key) ?? simpleKeyText(this.withNextLineDefect(entry.key, entry));
      const indent = index === 0 ? "" : margin;
      if (key === "") {
        this.output += `${indent}? ${printString(this.withNextLineDefect(entry.key, entry), margin.length + 2, marginAt(level + 1))}${margin}: `;
        this.printItem(value, level + 1, inFlow);
      } else if (value.kind === "scalar") {
        this.output += indent + key + " " + this.scalarText(value, margin.length + key.length + 1, level + 1, inFlow);
      } else if (value instanceof PrintedMap && value.printed && value.level === level + 1 && !inFlow && !value.flow) {
        this.output += indent + key + "\n";
        this.flush();
        this.flushed += value.printed;
      } else if (value.kind === "map") {
        this.output += indent + key + (value.entries.length === 0 ? " " : "\n" + marginAt(level + 1));
        this.printMap(value, level + 1, inFlow || value.flow);
      } else {
        this.output += indent + key + (value.items.length === 0 ? " " : "\n" + margin);
        this.printList(value, level, inFlow || value.flow);
      }
    }
  }

  scalarText(scalar: ScalarNode, column: number, level: number, inFlow: boolean): string {
    const isString = scalar.type === "string" || scalar.type === "untyped";
    if (isString && SAFE_WORD.test(scalar.text)) return scalar.text + "\n";
    const type = resolveType(scalar, inFlow);
    const text = resolveText(scalar, type, inFlow, this.warn);
    if (type === "string") return printString(this.withNextLineDefect(text, scalar), column, marginAt(level));
    return `${type === "float" ? printFloat(Number(text)) : text}\n`;
  }

  /** kustomize reads its own JSON as YAML, where a raw U+0085 is a line break and is folded like one. */
  private withNextLineDefect(text: string, origin: Origin): string {
    if (!text.includes(NEXT_LINE)) return text;
    this.warn?.({
      code: "line-break-changed",
      message: "the character U+0085 in this text becomes a space or a line feed",
      span: spanOf(origin),
      help: "remove it; it often stands for `…` in text that was saved in a Windows code page",
    });
    return text.replace(/[ \x85]+/g, (run) => {
      const breaks = run.replaceAll(" ", "").length;
      return breaks === 0 ? run : "\n".repeat(breaks - 1) || " ";
    });
  }
}

/** The entries in output order, with their keys resolved. A repeated key is an error. */
function sortedEntries({ entries }: MapNode, isTop: boolean): readonly MapEntry[] {
  return sortEntries(entries.every(hasStringKey) ? entries : withResolvedKeys(entries, isTop), compareEntries);
}

function hasStringKey({ keyType }: MapEntry): boolean {
  return keyType === "string";
}

function compareEntries(later: MapEntry, earlier: MapEntry): number {
  if (later.key === earlier.key) throw duplicateKey(earlier, later);
  return compareKeys(later.key, earlier.key);
}
