import type { DiagnosticError, SourceFile } from "@cfg/core-types";
import type { Code } from "../codes.js";
import { DASH, DOT, END, HASH, LINE_FEED, SPACE, TAB } from "./characters.js";
import type { InputText } from "./input.js";
import type { Origin } from "./node.js";
import { errorAt } from "./report.js";

/** The `indent` at the end of a document, which closes every block. */
export const NO_MORE = -1;

const UNUSUAL = /[^\t\n -~\xa0-\u2027\u202a-\ufffd]/;
const CONTROL = /[^\t\n\r -\ufffd]/;
const OTHER_BREAKS = /[\r\x85\u2028\u2029]/g;
const SPACES = / */y;

/** A position in one piece of YAML text. Offsets count from the piece's start, which is `base` in the file. */
export class Scanner {
  /** The text with every line break as LF, and `END` after it. */
  readonly text: string;
  readonly file: SourceFile;
  position = 0;
  lineStart = 0;
  /** Where the first token of the current line stands. */
  firstOnLine = 0;
  /** The column of that token, or `NO_MORE`. */
  indent = 0;
  /** Whether some line break of the text is U+2028 or U+2029, which scalars keep instead of folding. */
  readonly hasSeparators: boolean = false;
  /** If set, the offsets of the comments are gathered here. */
  comments: number[] | undefined;

  constructor(
    private readonly input: InputText,
    readonly base: number,
    end: number,
    /** Whether the text is known to be valid JSON, which allows a few things that YAML does not. */
    readonly isJson: boolean,
  ) {
    this.file = input.file;
    let text = input.file.text.slice(base, end);
    if (!isJson && UNUSUAL.test(text)) {
      this.refuseControlCharacters(text);
      this.hasSeparators = /[\u2028\u2029]/.test(text);
      text = text.replace(OTHER_BREAKS, "\n");
    } else if (isJson) {
      text = text.replaceAll("\r", "\n");
    }
    this.text = [text, "\0\0\0\0"].join("");
    this.startLine(text.startsWith("\uFEFF") ? 1 : 0);
  }

  /** Moves to the start of a line and past its indentation. */
  startLine(lineStart: number): void {
    const text = this.text;
    SPACES.lastIndex = lineStart;
    SPACES.test(text);
    const position = SPACES.lastIndex;
    const code = text.charCodeAt(position);
    this.lineStart = lineStart;
    this.position = this.firstOnLine = position;
    const isMarker = position === lineStart && (code === DASH || code === DOT) && this.isDocumentMarker(position);
    this.indent = code === END || isMarker ? NO_MORE : position - lineStart;
  }

  /** Skips white space and comments, and gives the code of the next token's first character. */
  skip(inFlow: boolean): number {
    const text = this.text;
    for (;;) {
      const code = text.charCodeAt(this.position);
      if (code > HASH) return code;
      if (code === SPACE) this.position++;
      else if (code === LINE_FEED) this.startLine(this.position + 1);
      else if (code === HASH) this.skipComment();
      else if (code === TAB) this.skipTabs(inFlow);
      else {
        if (code === END) this.startLine(this.position);
        return code;
      }
    }
  }

  /** Moves from a `#` to the end of its line. */
  skipComment(): void {
    this.comments?.push(this.position);
    this.position = this.lineEnd(this.position);
  }

  /** Whether the character at the position is followed by white space, as an indicator such as `-` must be. */
  isIndicator(): boolean {
    return this.text.charCodeAt(this.position + 1) <= SPACE;
  }

  /** Where the line that holds `from` ends. */
  lineEnd(from: number): number {
    const end = this.text.indexOf("\n", from);
    return end < 0 ? this.text.indexOf("\0", from) : end;
  }

  /** Where the spaces and tabs from `from` end. */
  afterBlanks(from: number): number {
    let end = from;
    while (this.text.charCodeAt(end) === SPACE || this.text.charCodeAt(end) === TAB) end++;
    return end;
  }

  /** Where the spaces and tabs before `end` start, but not before `start`. */
  beforeBlanks(start: number, end: number): number {
    let last = end;
    while (last > start && this.text.charCodeAt(last - 1) <= SPACE) last--;
    return last;
  }

  /** The line break at an offset as a scalar's value has it. */
  breakAt(offset: number): string {
    if (!this.hasSeparators) return "\n";
    const written = this.file.text.charAt(this.base + offset);
    return written >= "\u2028" ? written : "\n";
  }

  /** Puts U+2028 and U+2029 back into a text that has the same line breaks as the scanner's from `start`. */
  withSeparators(text: string, start: number): string {
    if (!this.hasSeparators) return text;
    let offset = start - 1;
    return text.replaceAll("\n", () => this.breakAt((offset = this.text.indexOf("\n", offset + 1))));
  }

  /** A scanner of its own for a stretch of this one's text. */
  stretch(start: number, end: number): Scanner {
    return new Scanner(this.input, this.base + start, this.base + end, this.isJson);
  }

  originAt(offset: number): Origin {
    return this.input.originAt(this.base + offset);
  }

  /** A syntax error, to be thrown. */
  error(message: string, offset: number, help?: string, related?: readonly [number, string]): DiagnosticError {
    return this.errorWithCode("yaml-syntax", message, offset, help, related);
  }

  errorWithCode(
    code: Code,
    message: string,
    offset: number,
    help?: string,
    related?: readonly [number, string],
  ): DiagnosticError {
    return errorAt(code, message, this.originAt(offset), {
      help,
      related: related && [this.originAt(related[0]), related[1]],
    });
  }

  tabError(offset: number): DiagnosticError {
    return this.error("a tab is used for indentation", offset, "YAML is indented with spaces only");
  }

  private isDocumentMarker(offset: number): boolean {
    const text = this.text;
    return (text.startsWith("---", offset) || text.startsWith("...", offset)) && text.charCodeAt(offset + 3) <= SPACE;
  }

  private skipTabs(inFlow: boolean): void {
    const end = this.afterBlanks(this.position);
    const next = this.text.charCodeAt(end);
    const indentsToken = this.position === this.firstOnLine && next > SPACE && next !== HASH;
    if (indentsToken && !inFlow && !this.isJson) throw this.tabError(this.position);
    this.position = end;
  }

  private refuseControlCharacters(text: string): void {
    const offset = text.search(CONTROL);
    if (offset < 0) return;
    const name = `U+${text.charCodeAt(offset).toString(16).toUpperCase().padStart(4, "0")}`;
    const help =
      name === "U+0000"
        ? "if the file is UTF-16, save it as UTF-8"
        : `remove it, or write it as \\u${name.slice(2)} inside double quotes`;
    throw this.errorWithCode("yaml-encoding", `the control character ${name} is not allowed in YAML`, offset, help);
  }
}

/** What the line breaks between two lines of a folded scalar stand for: one is a space, and of more the first goes. */
export function foldBreaks(breaks: string): string {
  if (breaks === "\n") return " ";
  return breaks.startsWith("\n") ? breaks.slice(1) : breaks;
}
