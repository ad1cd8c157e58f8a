import type { DiagnosticError } from "@cfg/core-types";
import { checkHeap } from "@cfg/core-types/internal";
import {
  AMPERSAND,
  ASTERISK,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  DASH,
  DOUBLE_QUOTE,
  EXCLAMATION,
  isAsciiLetter,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUESTION,
  SINGLE_QUOTE,
  SPACE,
} from "./characters.js";
import { scanPlain, scanQuoted } from "./flow-scalars.js";
import type { Budget } from "./limits.js";
import { memoByKey } from "./memo.js";
import { ListNode, MapEntry, MapNode, ScalarNode, type YamlNode } from "./node.js";
import { typeOfPlain } from "./scalar-types.js";
import { NO_MORE, type Scanner } from "./scanner.js";
import { applyTag } from "./tags.js";
import type { Trivia } from "./trivia.js";

/** A node's anchor and tag. */
export interface Properties {
  anchor: string | undefined;
  tag: string | undefined;
}

/** Nearly every key of a manifest, with its colon. */
const SIMPLE_KEY = /[A-Za-z_$][\w./-]*:(?=[ \n])/y;
/** Most values inside `[…]` and `{…}`, which need none of the care that other plain text does. */
const FLOW_WORD = / ?\w[\w./@=-]*(?=[,\]}])/y;

const NODES_BETWEEN_HEAP_CHECKS = 64;

/** The one copy of a key that all maps share. */
const sharedKey = /* @__PURE__ */ memoByKey((key) => key);

const ANCHOR = /[&*][\w-]+(?=[ \t\n\0?:,\]}%@`])/y;
const TAG = /!(?:<[^\s>\0]+>|!?[\w;/?:@&=+$,.~*'()[\]%-]*)(?=[ \t\n\0])/y;
const NEVER_STARTS_PLAIN = ",[]{}#&*!|>%@`";

/** Parses the nodes that do not depend on indentation: scalars on a line, aliases, `[…]` and `{…}`. */
export class FlowParser {
  /** Whether some map has a `<<` key, which is left for the caller to expand. */
  hasMergeKey = false;
  protected depth = 0;
  private nodes = 0;
  /** An anchor is present without a node while that node is being read. */
  private readonly anchors = new Map<string, YamlNode | undefined>();
  /**
   * Open collections gather their parts here and take an exact copy, since a grown array has room for 17. The first
   * element only tells V8 that this is no array of integers, which would cost a recompilation.
   */
  protected readonly openParts: unknown[] = [undefined];

  constructor(
    protected readonly scanner: Scanner,
    protected readonly budget: Budget,
    /** If given, aliases are not expanded, and anchors and tags are noted here. */
    private readonly trivia: Trivia | undefined,
  ) {}

  /** The node that starts with `code` at the position. */
  protected parseInline(code: number, parentIndent: number, inFlow: boolean): YamlNode {
    const scanner = this.scanner;
    const offset = scanner.base + scanner.position;
    if (!isAsciiLetter(code)) {
      if (code === DOUBLE_QUOTE || code === SINGLE_QUOTE) {
        const style = code === DOUBLE_QUOTE ? "double" : "single";
        this.countNode();
        return new ScalarNode(scanQuoted(scanner), "string", style, scanner.file, offset);
      }
      if (code === OPEN_BRACKET || code === OPEN_BRACE) return this.parseCollection(code);
      if (code === ASTERISK) return this.parseAlias();
      this.checkPlainStart(code, inFlow);
    }
    const text = scanPlain(scanner, parentIndent, inFlow);
    this.countNode();
    return new ScalarNode(text, typeOfPlain(text), "plain", scanner.file, offset);
  }

  /** Whether a key that is one plain word starts at the position. */
  protected isAtSimpleKey(): boolean {
    SIMPLE_KEY.lastIndex = this.scanner.position;
    return SIMPLE_KEY.test(this.scanner.text);
  }

  /** Reads such a key and its colon, if one starts at the position. */
  protected scanSimpleKey(): string | undefined {
    if (!this.isAtSimpleKey()) return undefined;
    const scanner = this.scanner;
    const start = scanner.position;
    scanner.position = SIMPLE_KEY.lastIndex;
    return sharedKey(scanner.text.slice(start, scanner.position - 1));
  }

  protected simpleEntry(key: string, start: number, value: YamlNode): MapEntry {
    const entry = new MapEntry(key, value, this.scanner.file, this.scanner.base + start);
    if (key.length <= 5) entry.keyType = typeOfPlain(key);
    return entry;
  }

  protected plainScalar(start: number, end: number): ScalarNode {
    const scanner = this.scanner;
    const text = scanner.text.slice(start, end);
    this.countNode();
    return new ScalarNode(text, typeOfPlain(text), "plain", scanner.file, scanner.base + start);
  }

  /** Reads the anchor and the tag that stand on this line, and moves to the next token. */
  protected parseProperties(inFlow: boolean): Properties {
    const scanner = this.scanner;
    const properties: Properties = { anchor: undefined, tag: undefined };
    const line = scanner.lineStart;
    for (let code = scanner.skip(inFlow); inFlow || scanner.lineStart === line; code = scanner.skip(inFlow)) {
      if (code === AMPERSAND && properties.anchor === undefined) {
        properties.anchor = this.scanName();
        this.anchors.set(properties.anchor, undefined);
      } else if (code === EXCLAMATION && properties.tag === undefined) {
        properties.tag = this.scanToken(TAG, "this is not a valid tag");
      } else break;
    }
    return properties;
  }

  protected withProperties(node: YamlNode, { anchor, tag }: Properties): YamlNode {
    if (tag !== undefined && node.kind === "scalar") applyTag(node, tag);
    if (anchor !== undefined && this.anchors.get(anchor) === undefined) this.anchors.set(anchor, node);
    this.trivia?.properties.set(node, [anchor && `&${anchor}`, tag].filter(Boolean).join(" "));
    return node;
  }

  protected emptyAt(position: number): ScalarNode {
    return new ScalarNode("", "null", "plain", this.scanner.file, this.scanner.base + position);
  }

  protected newEntry(key: YamlNode, value: YamlNode): MapEntry {
    if (key.kind !== "scalar") {
      const offset = key.offset - this.scanner.base;
      throw this.scanner.errorWithCode("invalid-key", `a ${key.kind} cannot be a key`, offset);
    }
    const entry = new MapEntry(key.text, value, key.file, key.offset);
    entry.keyType = key.type;
    entry.keyStyle = key.style;
    if (key.text === "<<") this.hasMergeKey = true;
    return entry;
  }

  private countNode(): void {
    if (this.nodes++ % NODES_BETWEEN_HEAP_CHECKS === 0) checkHeap();
  }

  protected enter(): void {
    this.countNode();
    if (++this.depth > this.budget.maxDepth) throw this.budget.tooDeep(this.scanner.originAt(this.scanner.position));
  }

  private checkPlainStart(code: number, inFlow: boolean): void {
    const scanner = this.scanner;
    const character = String.fromCharCode(code);
    const isReserved =
      code === DASH || code === QUESTION || code === COLON
        ? scanner.isIndicator() || (inFlow && code !== DASH)
        : code < SPACE || NEVER_STARTS_PLAIN.includes(character);
    if (!isReserved) return;
    const message = `a value cannot start with \`${character}\` here`;
    throw scanner.error(message, scanner.position, "if it is text, put it in quotes");
  }

  private scanToken(pattern: RegExp, complaint: string): string {
    const scanner = this.scanner;
    const start = (pattern.lastIndex = scanner.position);
    if (!pattern.test(scanner.text)) throw scanner.error(complaint, start, "if it is text, put it in quotes");
    scanner.position = pattern.lastIndex;
    return scanner.text.slice(start, scanner.position);
  }

  private scanName(): string {
    return this.scanToken(ANCHOR, "the name of an anchor is made of letters, digits, `-` and `_`").slice(1);
  }

  private parseAlias(): YamlNode {
    const scanner = this.scanner;
    const start = scanner.position;
    const name = this.scanName();
    const node = this.anchors.get(name);
    if (node === undefined) {
      // The name is left out, since an unquoted password may start with `*`.
      const [message, help] = this.anchors.has(name)
        ? ["this alias stands inside its own anchor", "a value cannot contain itself"]
        : ["this alias has no anchor", "define the anchor earlier in the same document, or quote the text"];
      throw scanner.errorWithCode("yaml-alias", message, start, help);
    }
    if (this.trivia === undefined) return this.budget.copy(node, this.depth, () => scanner.originAt(start));
    const alias = new ScalarNode(`*${name}`, "string", "plain", scanner.file, scanner.base + start);
    this.trivia.aliases.add(alias);
    return alias;
  }

  private parseCollection(opener: number): YamlNode {
    const scanner = this.scanner;
    const { file, base, position: opening } = scanner;
    const closer = opener === OPEN_BRACE ? CLOSE_BRACE : CLOSE_BRACKET;
    const parts = this.openParts;
    const first = parts.length;
    if (opener === OPEN_BRACE && scanner.text.charCodeAt(opening + 1) === OPEN_BRACE) {
      const help = "if this is a template, render it first; if it is text, put it in quotes";
      throw scanner.errorWithCode("invalid-key", "`{{` starts a map as the key of a map", opening, help);
    }
    this.enter();
    scanner.position++;
    for (let code = this.skipInside(opening); code !== closer; code = this.skipInside(opening)) {
      const start = scanner.position;
      const key = opener === OPEN_BRACE ? this.scanSimpleKey() : undefined;
      if (key === undefined) parts.push(this.parseFlowPart(code, opener, opening));
      else parts.push(this.simpleEntry(key, start, this.parseFlowNode(opening)));
      const next = this.skipInside(opening);
      if (next === closer) break;
      if (next !== COMMA) throw this.unexpected(`\`,\` or \`${String.fromCharCode(closer)}\``, opening);
      scanner.position++;
    }
    scanner.position++;
    this.depth--;
    if (opener === OPEN_BRACE) return new MapNode(parts.splice(first) as MapEntry[], true, file, base + opening);
    return new ListNode(parts.splice(first) as YamlNode[], true, file, base + opening);
  }

  /** An entry of `{…}`, or an item of `[…]`, where a pair stands for a map. */
  private parseFlowPart(code: number, opener: number, opening: number): MapEntry | YamlNode {
    const scanner = this.scanner;
    const isExplicitKey = code === QUESTION;
    if (isExplicitKey) scanner.position++;
    else if (code === COMMA || code === COLON || code === CLOSE_BRACE || code === CLOSE_BRACKET) {
      throw this.unexpected("a value", opening);
    }
    const line = scanner.lineStart;
    const first = this.parseFlowNode(opening);
    let value: YamlNode | undefined;
    if (this.skipInside(opening) === COLON && (scanner.lineStart === line || isExplicitKey || scanner.isJson)) {
      scanner.position++;
      value = this.parseFlowNode(opening);
    }
    if (opener === OPEN_BRACKET && value === undefined && !isExplicitKey) return first;
    const entry = this.newEntry(first, value ?? this.emptyAt(first.offset - scanner.base));
    return opener === OPEN_BRACE ? entry : new MapNode([entry], true, scanner.file, entry.offset);
  }

  private parseFlowNode(opening: number): YamlNode {
    const scanner = this.scanner;
    const start = (FLOW_WORD.lastIndex = scanner.position);
    if (FLOW_WORD.test(scanner.text)) {
      scanner.position = FLOW_WORD.lastIndex;
      return this.plainScalar(scanner.text.charCodeAt(start) === SPACE ? start + 1 : start, scanner.position);
    }
    let code = this.skipInside(opening);
    const properties = code === AMPERSAND || code === EXCLAMATION ? this.parseProperties(true) : undefined;
    if (properties !== undefined) code = this.skipInside(opening);
    const isEmpty = code === COMMA || code === COLON || code === CLOSE_BRACE || code === CLOSE_BRACKET;
    const node = isEmpty ? this.emptyAt(scanner.position) : this.parseInline(code, NO_MORE, true);
    return properties === undefined ? node : this.withProperties(node, properties);
  }

  private skipInside(opening: number): number {
    const scanner = this.scanner;
    const code = scanner.skip(true);
    if (scanner.indent !== NO_MORE || scanner.position !== scanner.firstOnLine) return code;
    const opener = scanner.text.charAt(opening);
    throw scanner.error(`this \`${opener}\` is never closed`, opening, `end it with \`${opener === "[" ? "]" : "}"}\``);
  }

  private unexpected(expected: string, opening: number): DiagnosticError {
    const help = "inside `[…]` and `{…}`, quote text that has any of `, ? [ ] { }` or `: `";
    return this.scanner.error(`expected ${expected}`, this.scanner.position, help, [opening, "opened here"]);
  }
}
