import { isAsciiLetter } from "./characters.js";
import type { ScalarStyle } from "./node.js";
import { oldBooleanOf, typeOfPlain } from "./scalar-types.js";

/** A text that starts with a letter is printed plain unless it matches this, in which case it needs the full check. */
const MAY_NEED_QUOTES = /[^ -~]|: | #|[ :]$/;
const SPECIAL = /[^\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
const BREAK_AFTER_SPACE = /[\n\u2028\u2029](?<= [^])/;
const SEPARATOR = /[\u2028\u2029]/;
const SPACE_AT_SEPARATOR = / [\u2028\u2029]|[\u2028\u2029] /;
const SEXAGESIMAL = /^[-+]?\d[\d_]*(?::[0-5]?\d)+(?:\.[\d_]*)?$/;
const READS_AS_SYNTAX = /^(?:[ #,[\]{}&*!|>'"%@`]|---|\.\.\.|[-?](?: |$))|: | #|[ :]$/;
const ESCAPED = /[^ !#-[\]-~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/gu;

const ESCAPES: Readonly<Record<string, string>> = {
  "\0": "\\0",
  "\x07": "\\a",
  "\b": "\\b",
  "\t": "\\t",
  "\n": "\\n",
  "\v": "\\v",
  "\f": "\\f",
  "\r": "\\r",
  "\x1b": "\\e",
  '"': '\\"',
  "\\": "\\\\",
  "\x85": "\\N",
  "\xa0": "\\_",
  "\u2028": "\\L",
  "\u2029": "\\P",
};

/** The style in which a string is printed. */
export function styleOf(text: string): Exclude<ScalarStyle, "folded"> {
  if (text.length > 5 && isAsciiLetter(text.charCodeAt(0)) && !MAY_NEED_QUOTES.test(text)) return "plain";
  if (SPECIAL.test(text)) return "double";
  if (text.includes("\n")) return text.endsWith(" ") || BREAK_AFTER_SPACE.test(text) ? "double" : "literal";
  if (readsAsOtherType(text)) return "double";
  if (SEPARATOR.test(text)) return SPACE_AT_SEPARATOR.test(text) ? "double" : "single";
  return readsAsSyntax(text) ? "single" : "plain";
}

function readsAsOtherType(text: string): boolean {
  // The writer's own reading of numbers lacks one oddity of the reader's: a sign after `0o`.
  if (typeOfPlain(text) !== "string") return !/^0_*o_*[-+]/.test(text);
  return oldBooleanOf(text) !== undefined || SEXAGESIMAL.test(text);
}

/** Whether one line of text would be misread if it were written plain in a block. */
export function readsAsSyntax(text: string): boolean {
  return READS_AS_SYNTAX.test(text);
}

/** A string as it stands between double quotes. */
export function escapeString(text: string): string {
  return text.replace(text.startsWith("\uFEFF") ? /./gsu : ESCAPED, escapeCharacter);
}

function escapeCharacter(character: string): string {
  const point = character.codePointAt(0)!;
  if (point >= 0xd800 && point <= 0xdfff) return "\uFFFD";
  const hex = (prefix: string, width: number): string => prefix + point.toString(16).toUpperCase().padStart(width, "0");
  return ESCAPES[character] ?? (point <= 0xff ? hex("\\x", 2) : point <= 0xffff ? hex("\\u", 4) : hex("\\U", 8));
}

/** The indicators after the `|` or `>` of a block that holds this text. */
export function blockIndicators(text: string): string {
  const indentation = text.startsWith(" ") || isBreak(text.charCodeAt(0)) ? "2" : "";
  if (!isBreak(text.charCodeAt(text.length - 1))) return `${indentation}-`;
  return text.length === 1 || isBreak(text.charCodeAt(text.length - 2)) ? `${indentation}+` : indentation;
}

function isBreak(code: number): boolean {
  return code === 0x0a || code === 0x2028 || code === 0x2029;
}
