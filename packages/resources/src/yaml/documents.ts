import { markMalformed } from "@cfg/core-types/internal";
import { END } from "./characters.js";
import { InputText, type YamlInput } from "./input.js";
import { Budget, type ReadOptions } from "./limits.js";
import { expandMergeKey } from "./merge-keys.js";
import { isNull, type YamlNode } from "./node.js";
import { Parser } from "./parser.js";
import { errorAt, type Warn } from "./report.js";
import { Scanner } from "./scanner.js";
import { spanOf } from "./span.js";
import type { Trivia } from "./trivia.js";

/** The documents of a text, and into how many pieces its `---` lines cut it. */
export interface Documents {
  readonly documents: YamlNode[];
  readonly pieces: number;
}

/**
 * The documents of a text, as kustomize reads resources: it is cut at its `---` lines, anchors do not cross them, and
 * empty documents are skipped.
 */
export function readDocuments(input: YamlInput, options: ReadOptions = {}): YamlNode[] {
  return readPieces(input, options).documents;
}

/** What cfg's own packages may also ask of the reader. */
export interface InternalReadOptions extends ReadOptions {
  /** For a caller that is more likely to print the schemas of CustomResourceDefinitions than to look into them. */
  readonly printsSchemas?: boolean | undefined;
}

/** `readDocuments`, with the count of pieces. */
export function readPieces(input: YamlInput, options: InternalReadOptions): Documents {
  const source = new InputText(input);
  const budget = new Budget(options.limits);
  const text = source.file.text;
  const documents: YamlNode[] = [];
  for (let start = 0, pieces = 1; ; pieces++) {
    const separator = text.indexOf("\n---", start) + 1;
    const next = separator === 0 ? 0 : text.indexOf("\n", separator) + 1;
    if (next > 0) checkSeparator(source, separator + 3, next);

    const scanner = new Scanner(source, start, next > 0 ? separator : text.length, false);
    const parser = new Parser(scanner, budget, undefined);
    parser.printsSchemas = options.printsSchemas === true;
    const root = parser.parseDocument();
    if (options.warn !== undefined) warnOfIgnoredText(scanner, options.warn);
    if (root !== undefined) {
      source.relocate(root);
      if (parser.hasMergeKey) expandMergeKeys(root, options.warn);
      if (!isEmpty(root)) documents.push(root);
    }
    if (next === 0) return { documents, pieces };
    start = next;
  }
}

/** The first document at the scanner. Whatever follows it is ignored, with a warning. */
export function parseFirst(
  scanner: Scanner,
  budget: Budget,
  warn: Warn | undefined,
  trivia?: Trivia,
): { root: YamlNode | undefined; hasMergeKey: boolean } {
  const parser = new Parser(scanner, budget, trivia);
  const root = parser.parseDocument();
  if (warn !== undefined) warnOfIgnoredText(scanner, warn);
  return { root, hasMergeKey: parser.hasMergeKey };
}

function warnOfIgnoredText(scanner: Scanner, warn: Warn): void {
  while (scanner.skip(true) !== END) {
    if (!/^(?:---|\.\.\.)/.test(scanner.text.slice(scanner.position, scanner.position + 3))) {
      const origin = scanner.originAt(scanner.position);
      if (origin.file !== undefined) markMalformed(origin.file, origin.offset);
      warn({
        code: "ignored-text",
        message: "the text from here on is ignored, because the document has ended",
        span: spanOf(origin),
        help: "check its indentation; in a file of resources, put a `---` line between two documents",
      });
      return;
    }
    scanner.position += 3;
  }
}

function checkSeparator(source: InputText, start: number, end: number): void {
  const rest = source.file.text.slice(start, end).trimStart();
  if (rest === "" || rest.startsWith("#")) return;
  throw errorAt("yaml-syntax", "only a comment may follow `---` on its line", source.originAt(end - rest.length), {
    help: "start the document on the next line",
  });
}

export function expandMergeKeys(node: YamlNode, warn: Warn | undefined): void {
  if (node.kind === "list") for (const item of node.items) expandMergeKeys(item, warn);
  if (node.kind !== "map") return;
  for (const entry of node.entries) expandMergeKeys(entry.value, warn);
  expandMergeKey(node, warn);
}

/** Whether a node is null, `{}` or `[]`. */
export function isEmpty(node: YamlNode): boolean {
  return node.kind === "scalar" ? isNull(node) : (node.kind === "map" ? node.entries : node.items).length === 0;
}
