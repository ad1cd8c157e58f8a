import type { DiagnosticError } from "@cfg/core-types";
import { scanBlockScalar } from "./block-scalars.js";
import { AMPERSAND, COLON, DASH, END, EXCLAMATION, GREATER, PIPE, QUESTION, TAB } from "./characters.js";
import { FlowParser, type Properties } from "./flow-parser.js";
import { ListNode, MapNode, ScalarNode, type MapEntry, type YamlNode } from "./node.js";
import { PrintedMap } from "./printed-map.js";
import { NO_MORE } from "./scanner.js";
import { SchemaPrinter } from "./schema-printer.js";

/** Most values: a word that ends its line, before a line that is not blank. */
const LAST_WORD = / [\w/][\w./:@=-]*(?<!:)(?=\n *[^ \t\n])/y;

const SCHEMA_COMMENT = /[ \t]#[ \t]*(\{.*\})[ \t]*$/;

/** `spec.versions[].schema.openAPIV3Schema`: how many collections hold it, and how far its keys are indented in the output. */
const SCHEMA_KEY = "openAPIV3Schema";
const SCHEMA_DEPTH = 5;
const SCHEMA_LEVEL = 4;

/** Parses one document in libyaml's dialect. */
export class Parser extends FlowParser {
  /** Whether the schema of a CustomResourceDefinition becomes a {@link PrintedMap}. */
  printsSchemas = false;
  private mayHaveSchemas = false;

  /** The first document, or nothing if the text has none. The scanner is left after it. */
  parseDocument(): YamlNode | undefined {
    const scanner = this.scanner;
    if (scanner.skip(false) === END) return undefined;
    this.mayHaveSchemas = scanner.text.includes("# {") || scanner.text.includes("#{");
    const hasMarker = scanner.indent === NO_MORE && scanner.text.startsWith("---", scanner.position);
    if (hasMarker) scanner.position += 3;
    return this.parseNode(NO_MORE, false, false);
  }

  /**
   * The node after a key, a dash or the start of a document.
   * @param mayNest whether a map or list may start on this same line
   * @param isMapValue whether a list may stand at the parent's own indentation
   */
  private parseNode(parentIndent: number, mayNest: boolean, isMapValue: boolean): YamlNode {
    const scanner = this.scanner;
    const before = scanner.position;
    const code = scanner.skip(false);
    const start = scanner.position;
    const isBlockScalar = code === PIPE || code === GREATER;
    const startsLine = start === scanner.firstOnLine;
    if (startsLine && scanner.indent <= parentIndent && !(isBlockScalar && scanner.indent === parentIndent)) {
      const isList = isMapValue && code === DASH && scanner.indent === parentIndent && scanner.isIndicator();
      return isList ? this.parseList(true) : this.emptyAt(before);
    }
    if (isBlockScalar) return this.parseBlockScalar(code, parentIndent);

    const mayBeBlock = startsLine || mayNest;
    const column = start - scanner.lineStart;
    if (mayBeBlock) {
      if (!startsLine && scanner.text.charCodeAt(start - 1) === TAB) throw scanner.tabError(start - 1);
      if (this.isAtSimpleKey() || (code === QUESTION && scanner.isIndicator())) return this.parseMap(column);
      if (code === DASH && scanner.isIndicator()) return this.parseList(false);
    }

    const line = scanner.lineStart;
    let node: YamlNode;
    if (code === AMPERSAND || code === EXCLAMATION) {
      const properties = this.parseProperties(false);
      if (scanner.lineStart !== line) {
        return this.withProperties(this.parseNode(parentIndent, false, isMapValue), properties);
      }
      node = this.parseAfterProperties(properties, parentIndent);
    } else node = this.parseInline(code, parentIndent, false);

    if (!this.isAtColon(line)) return node;
    if (mayBeBlock) return this.parseMap(column, node);
    const help = "quote a value that contains `: `, or start a nested map on its own line";
    throw scanner.error("a second `:` on this line starts a map where none can be", scanner.position, help);
  }

  private parseAfterProperties(properties: Properties, parentIndent: number): YamlNode {
    const scanner = this.scanner;
    const code = scanner.text.charCodeAt(scanner.position);
    let node: YamlNode;
    if (code === PIPE || code === GREATER) node = this.parseBlockScalar(code, parentIndent);
    else if (code === COLON && scanner.isIndicator()) node = this.emptyAt(scanner.position);
    else node = this.parseInline(code, parentIndent, false);
    return this.withProperties(node, properties);
  }

  private parseBlockScalar(code: number, parentIndent: number): ScalarNode {
    const scanner = this.scanner;
    const offset = scanner.base + scanner.position;
    const text = scanBlockScalar(scanner, parentIndent);
    return new ScalarNode(text, "string", code === PIPE ? "literal" : "folded", scanner.file, offset);
  }

  /** Whether the node just read, which began on `line`, is a key. If so, the position is at its colon. */
  private isAtColon(line: number): boolean {
    const scanner = this.scanner;
    if (scanner.lineStart !== line) return false;
    scanner.position = scanner.afterBlanks(scanner.position);
    return scanner.text.charCodeAt(scanner.position) === COLON && scanner.isIndicator();
  }

  private parseMap(indent: number, firstKey?: YamlNode): MapNode {
    const scanner = this.scanner;
    const { file, base } = scanner;
    const opening = scanner.lineStart + indent;
    const entries = this.openParts as MapEntry[];
    const first = entries.length;
    this.enter();
    do {
      const start = scanner.position;
      const key = this.scanSimpleKey();
      const entry =
        key === undefined
          ? this.parseUnusualEntry(indent, opening, entries.length === first ? firstKey : undefined)
          : this.simpleEntry(key, start, this.parseLastWord(indent) ?? this.parseValue(key, indent));
      if (this.mayHaveSchemas) entry.schemaComment = this.schemaCommentAt(start);
      entries.push(entry);
    } while (this.continuesBlock(indent, opening, "key"));
    this.depth--;
    return new MapNode(entries.splice(first), false, file, base + opening);
  }

  private parseValue(key: string, indent: number): YamlNode {
    const isSchema = this.printsSchemas && key === SCHEMA_KEY && this.depth === SCHEMA_DEPTH;
    return (isSchema ? this.printSchema(indent) : undefined) ?? this.parseNode(indent, false, true);
  }

  /** The block map on the next lines, printed and not parsed. The position stays if that cannot be done. */
  private printSchema(parentIndent: number): PrintedMap | undefined {
    const { scanner, budget } = this;
    const { position, lineStart } = scanner;
    scanner.skip(false);
    const start = scanner.lineStart;
    const origin = { file: scanner.file, offset: scanner.base + scanner.position };
    const isBlock = start !== lineStart && scanner.indent > parentIndent && !scanner.hasSeparators;
    const printed = isBlock ? new SchemaPrinter(scanner, budget, this.depth).print(SCHEMA_LEVEL) : undefined;
    if (printed === undefined) {
      scanner.startLine(lineStart);
      scanner.position = position;
      return undefined;
    }

    const end = scanner.lineStart;
    const parse = (): MapEntry[] =>
      (new Parser(scanner.stretch(start, end), budget, undefined).parseDocument() as MapNode).entries;
    return new PrintedMap(printed, SCHEMA_LEVEL, parse, origin);
  }

  /** A short cut past `parseNode` for the commonest value. The position stays if the value is any other. */
  private parseLastWord(parentIndent: number): ScalarNode | undefined {
    const scanner = this.scanner;
    const { position, lineStart } = scanner;
    LAST_WORD.lastIndex = position;
    if (!LAST_WORD.test(scanner.text)) return undefined;
    const end = LAST_WORD.lastIndex;
    scanner.startLine(end + 1);
    if (scanner.indent <= parentIndent) return this.plainScalar(position + 1, end);
    scanner.startLine(lineStart);
    scanner.position = position;
    return undefined;
  }

  private parseUnusualEntry(indent: number, opening: number, knownKey: YamlNode | undefined): MapEntry {
    const scanner = this.scanner;
    if (knownKey === undefined && scanner.text.charCodeAt(scanner.position) === QUESTION && scanner.isIndicator()) {
      scanner.position++;
      const key = this.parseNode(indent, true, true);
      const hasValue = scanner.skip(false) === COLON && scanner.indent === indent && scanner.isIndicator();
      if (!hasValue) return this.newEntry(key, this.emptyAt(key.offset - scanner.base));
      scanner.position++;
      return this.newEntry(key, this.parseNode(indent, true, true));
    }
    const key = knownKey ?? this.parseKey(opening);
    scanner.position++;
    return this.newEntry(key, this.parseNode(indent, false, true));
  }

  private parseKey(opening: number): YamlNode {
    const scanner = this.scanner;
    const { position: start, lineStart: line } = scanner;
    const code = scanner.text.charCodeAt(start);
    const related = [opening, "the map starts here"] as const;
    if (code === DASH && scanner.isIndicator()) {
      throw scanner.error("a list item stands among the keys of a map", start, "put the list under a key", related);
    }
    const properties = code === AMPERSAND || code === EXCLAMATION ? this.parseProperties(false) : undefined;
    if (scanner.lineStart === line) {
      const key = properties
        ? this.parseAfterProperties(properties, Infinity)
        : this.parseInline(code, Infinity, false);
      if (this.isAtColon(line)) return key;
    }
    if (scanner.text.startsWith("<<<<<<< ", start)) {
      throw scanner.error("this line marks a merge conflict", start, "resolve the conflict and remove its markers");
    }
    const help = "write `key: value`, with a space after the colon, or indent text that goes on from the line above";
    throw scanner.error("expected a key followed by `:`", start, help, related);
  }

  private parseList(isIndentless: boolean): ListNode {
    const scanner = this.scanner;
    const opening = scanner.position;
    const indent = opening - scanner.lineStart;
    const items = this.openParts as YamlNode[];
    const first = items.length;
    this.enter();
    for (;;) {
      scanner.position++;
      items.push(this.parseNode(indent, true, false));
      if (!this.continuesBlock(indent, opening, "item")) break;
      if (scanner.text.charCodeAt(scanner.position) === DASH && scanner.isIndicator()) continue;
      if (isIndentless) break;
      const help = "start an item with `- `, or indent the line to match what it belongs to";
      throw scanner.error("expected a list item", scanner.position, help, [opening, "the list starts here"]);
    }
    this.depth--;
    return new ListNode(items.splice(first), false, scanner.file, scanner.base + opening);
  }

  /** Moves to the next token, and says whether it stands at the block's own indentation. */
  private continuesBlock(indent: number, opening: number, part: "key" | "item"): boolean {
    const scanner = this.scanner;
    scanner.skip(false);
    if (scanner.position !== scanner.firstOnLine || scanner.indent > indent) throw this.strayText(opening, part);
    return scanner.indent === indent;
  }

  private strayText(opening: number, part: "key" | "item"): DiagnosticError {
    const scanner = this.scanner;
    if (scanner.position !== scanner.firstOnLine) {
      const help = "quote the whole value, or check that the quotes and brackets before it are balanced";
      return scanner.error("unexpected text after the end of a value", scanner.position, help);
    }
    return scanner.error(
      `this line's indentation matches no ${part} above it`,
      scanner.position,
      `give the ${part}s of one ${part === "key" ? "map" : "list"} the same indentation`,
      [opening, `the first ${part} at the next lower indentation`],
    );
  }

  private schemaCommentAt(position: number): string | undefined {
    const scanner = this.scanner;
    return SCHEMA_COMMENT.exec(scanner.text.slice(position, Math.min(scanner.lineEnd(position), position + 2000)))?.[1];
  }
}
