import { scanBlockScalar } from "./block-scalars.js";
import { DASH, GREATER, isAsciiLetter, LINE_FEED, PIPE, SPACE } from "./characters.js";
import { FlowParser } from "./flow-parser.js";
import { compareKeys } from "./key-order.js";
import type { Budget } from "./limits.js";
import { ScalarNode } from "./node.js";
import { printScalarIfHarmless } from "./print.js";
import type { Scanner } from "./scanner.js";
import { Unindenter } from "./unindenter.js";

/** The words that some version of YAML reads as a boolean or null, and that are therefore printed in quotes. */
const RESERVED = String.raw`(?:[yYnN]|[yY]es|YES|[nN]o|NO|[oO]n|ON|[oO]ff|OFF|[tT]rue|TRUE|[fF]alse|FALSE|[nN]ull|NULL)`;
const NEXT_LINE_HAS_TEXT = String.raw`(?=\n *[^ \t\n])`;

/** A key that is printed as it is written, with its colon. */
const KEY = /* @__PURE__ */ new RegExp(String.raw`(?!${RESERVED}:)[A-Za-z_$][\w./-]{0,127}:(?=[ \n])`, "y");
/** The same for a value that ends its line. */
const WORD = /* @__PURE__ */ new RegExp(
  String.raw` (?:(?!${RESERVED}\n)[A-Za-z][\w./-]*|true|false|0|[1-9]\d{0,14}|\{\}|\[\])${NEXT_LINE_HAS_TEXT}`,
  "y",
);
/** The same for the usual description: several lines of ASCII, none of which ends in a space. */
const BLOCK = /* @__PURE__ */ new RegExp(
  String.raw` \|-\n( +)[!-~][ -~]*(?<! )(?:\n+\1[ -~]*[!-~]){1,1000}${NEXT_LINE_HAS_TEXT}`,
  "y",
);
/** What may start something other than a scalar: a collection, an anchor, an alias or a tag. */
const NO_SCALAR = /[[{&*!]|[-?:][ \t\n\0]/y;

/**
 * Prints a block map straight from its text, without making nodes. Four fifths of the lines that public repositories
 * build are the schemas of CustomResourceDefinitions, which a generator wrote nearly as they are printed, and which
 * few builds look into.
 *
 * It gives up at anything unusual, such as keys that are out of order, and at all that would be warned of. Each method
 * says whether it succeeded. `level` counts the steps of indentation in the output.
 */
export class SchemaPrinter extends FlowParser {
  private readonly output: Unindenter;

  constructor(scanner: Scanner, budget: Budget, depth: number) {
    super(scanner, budget, undefined);
    this.depth = depth;
    this.output = new Unindenter(scanner.text);
  }

  /** The lines of the map that starts at the scanner, which is left after it. */
  print(level: number): string | undefined {
    return this.printMap(level) ? this.output.finish() : undefined;
  }

  private printMap(level: number): boolean {
    const scanner = this.scanner;
    const indent = scanner.position - scanner.lineStart;
    const shift = indent - 2 * level;
    if (shift < 0) return false;

    this.enter();
    let previousKey = -1;
    do {
      const key = (KEY.lastIndex = scanner.position);
      if (!KEY.test(scanner.text) || (previousKey >= 0 && !areInOrder(scanner.text, previousKey, key))) return false;
      previousKey = key;
      scanner.position = KEY.lastIndex;
      this.output.copy(scanner.lineStart, scanner.position, shift);
      if (!this.copyValue(indent) && !this.printValue(indent, level, shift)) return false;
      if (!this.isAtLineWithin(indent)) return false;
    } while (scanner.indent === indent);
    this.depth--;
    return true;
  }

  private printList(level: number): boolean {
    const scanner = this.scanner;
    const { indent } = scanner;
    const shift = indent - 2 * level;
    if (shift < 0) return false;

    this.enter();
    do {
      if (!this.printItem(indent, level, shift) || !this.isAtLineWithin(indent)) return false;
    } while (scanner.indent === indent && this.isAtDash());
    this.depth--;
    return true;
  }

  private printItem(indent: number, level: number, shift: number): boolean {
    const scanner = this.scanner;
    const afterDash = scanner.position + 1;
    if (scanner.text.charCodeAt(afterDash) !== SPACE || scanner.text.charCodeAt(afterDash + 1) <= SPACE) return false;
    scanner.position = afterDash + 1;
    if (this.isAtSimpleKey()) return this.printMap(level + 1);

    scanner.position = afterDash;
    this.output.copy(scanner.lineStart, afterDash, shift);
    if (this.copyValue(indent)) return true;
    scanner.position = afterDash + 1;
    return this.printScalar(indent, level, 2 * level + 2);
  }

  /** Copies the value after a key or a dash, if it is written as it is printed. Otherwise the position stays. */
  private copyValue(indent: number): boolean {
    const scanner = this.scanner;
    const { text, position, lineStart } = scanner;
    if (text.charCodeAt(position) === LINE_FEED) return false;
    const isBlock = text.charCodeAt(position + 1) === PIPE;
    const pattern = isBlock ? BLOCK : WORD;
    pattern.lastIndex = position;
    if (!pattern.test(text) || this.depth >= this.budget.maxDepth) return false;
    if (isBlock && !hasIndent(scanner, position + " |-\n".length, indent + 2)) return false;

    const nextLine = pattern.lastIndex + 1;
    scanner.startLine(nextLine);
    if (scanner.indent <= indent) {
      this.output.copyUpTo(nextLine);
      return true;
    }
    scanner.startLine(lineStart);
    scanner.position = position;
    return false;
  }

  /** Any other value of a key. */
  private printValue(indent: number, level: number, shift: number): boolean {
    const scanner = this.scanner;
    const { position: afterKey, lineStart } = scanner;
    scanner.skip(false);
    if (scanner.lineStart !== lineStart) {
      const isList = scanner.indent >= indent && this.isAtDash();
      if (!isList && scanner.indent <= indent) return false;
      if (isList || this.isAtSimpleKey()) {
        if (scanner.text.charCodeAt(afterKey) === LINE_FEED) this.output.copyUpTo(afterKey + 1);
        else this.output.write("\n");
        return isList ? this.printList(level) : this.printMap(level + 1);
      }
    }
    return this.printScalar(indent, level, afterKey - lineStart - shift + 1);
  }

  /** Reads a scalar and prints it anew, from `column` on. */
  private printScalar(indent: number, level: number, column: number): boolean {
    const scanner = this.scanner;
    const code = scanner.skip(false);
    NO_SCALAR.lastIndex = scanner.position;
    if (NO_SCALAR.test(scanner.text)) return false;
    if (scanner.position === scanner.firstOnLine && scanner.indent <= indent) return false;

    const scalar =
      code === PIPE || code === GREATER
        ? new ScalarNode(scanBlockScalar(scanner, indent), "string", code === PIPE ? "literal" : "folded", undefined, 0)
        : (this.parseInline(code, indent, false) as ScalarNode);
    const printed = printScalarIfHarmless(scalar, column, level + 1);
    if (printed !== undefined) this.output.write(` ${printed}`);
    return printed !== undefined;
  }

  /** Moves to the next token, and says whether it starts a line that is indented no further than this. */
  private isAtLineWithin(indent: number): boolean {
    const scanner = this.scanner;
    scanner.skip(false);
    return scanner.position === scanner.firstOnLine && scanner.indent <= indent;
  }

  private isAtDash(): boolean {
    return this.scanner.text.charCodeAt(this.scanner.position) === DASH && this.scanner.isIndicator();
  }
}

function hasIndent(scanner: Scanner, lineStart: number, indent: number): boolean {
  return scanner.afterBlanks(lineStart) === lineStart + indent;
}

/** Whether the key at one offset is printed before the key at another. */
function areInOrder(text: string, first: number, second: number): boolean {
  const left = text.charCodeAt(first);
  const right = text.charCodeAt(second);
  if (left !== right && isAsciiLetter(left) && isAsciiLetter(right)) return left < right;
  return compareKeys(keyAt(text, first), keyAt(text, second)) < 0;
}

function keyAt(text: string, start: number): string {
  return text.slice(start, text.indexOf(":", start));
}
