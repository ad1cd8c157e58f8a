import { fail } from "../errors.js";

/** The body of a character set for Python's white space, which differs from JavaScript's. */
export const SPACE = "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";

const SURROGATE = /[\ud800-\udfff]/;
let spacePattern: RegExp | undefined;

export function isSpace(character: string): boolean {
  if (character > " " && character < "\x85") return false;
  return (spacePattern ??= new RegExp(`[${SPACE}]`)).test(character);
}

/** The number of code points. */
export function textLength(text: string): number {
  return SURROGATE.test(text) ? Array.from(text).length : text.length;
}

/** `text[start:end]`, by code points. */
export function sliceText(text: string, start: number, end?: number): string {
  return SURROGATE.test(text) ? Array.from(text).slice(start, end).join("") : text.slice(start, end);
}

const HIGH_UNIT = /[\ud800-\uffff]/;

/** Orders by code point, where JavaScript's `<` orders by UTF-16 unit. */
export function compareText(left: string, right: string): number {
  if (left === right || isOrderedByCodeUnits(left)) return compareCodeUnits(left, right);
  let at = 0;
  while (left[at] === right[at]) at++;
  return (left.codePointAt(at) ?? -1) - (right.codePointAt(at) ?? -1);
}

/** Whether a value is a text for which JavaScript's order is Python's. */
export function isOrderedByCodeUnits(value: unknown): boolean {
  return typeof value === "string" && !HIGH_UNIT.test(value);
}

export function compareCodeUnits(left: string, right: string): number {
  return left < right ? -1 : left === right ? 0 : 1;
}

/** Drops white space, or else the given characters, from one end or both. */
export function strip(text: string, side: "start" | "end" | "both", characters?: string): string {
  const units = characters !== undefined && SURROGATE.test(characters) ? Array.from(text) : text;
  const isDropped = characters === undefined ? isSpace : (unit: string): boolean => characters.includes(unit);
  let start = 0;
  let end = units.length;
  while (side !== "end" && start < end && isDropped(units[start]!)) start++;
  while (side !== "start" && start < end && isDropped(units[end - 1]!)) end--;
  return typeof units === "string" ? units.slice(start, end) : units.slice(start, end).join("");
}

/** Splits at `separator`, or else at runs of white space; at most `most` times unless that is negative. */
export function split(text: string, separator?: string, most = -1): string[] {
  if (separator === "") fail("the separator is empty");
  if (separator !== undefined) {
    const parts = text.split(separator);
    return most < 0 || parts.length <= most ? parts : [...parts.slice(0, most), parts.slice(most).join(separator)];
  }
  const words: string[] = [];
  for (const word of text.matchAll(new RegExp(`[^${SPACE}]+`, "g"))) {
    if (words.length === most) return [...words, text.slice(word.index)];
    words.push(word[0]);
  }
  return words;
}

export function reverseText(text: string): string {
  return Array.from(text).reverse().join("");
}

export function splitLines(text: string, keepsEnds = false): string[] {
  // eslint-disable-next-line no-control-regex -- Python ends lines at these too
  const parts = text.split(/(\r\n|[\n-\r\x1c-\x1e\x85\u2028\u2029])/);
  const lines: string[] = [];
  for (let at = 0; at < parts.length - 1; at += 2) lines.push(keepsEnds ? parts[at]! + parts[at + 1]! : parts[at]!);
  return parts.at(-1) === "" ? lines : [...lines, parts.at(-1)!];
}

/** Replaces the first `most` matches, or all if that is negative. An empty `old` matches around each character. */
export function replace(text: string, old: string, replacement: string, most = -1): string {
  const parts = old === "" ? ["", ...Array.from(text), ""] : text.split(old);
  if (most < 0 || parts.length <= most + 1) return parts.join(replacement);
  return parts.slice(0, most + 1).join(replacement) + old + parts.slice(most + 1).join(old);
}

/** The first character in title case and all others in lower case. */
export function capitalize(text: string): string {
  const [first = ""] = text;
  // The rest is lowered together with the first, since a final sigma depends on what stands before it.
  return titleCaseOf(first) + text.toLowerCase().slice(first.toLowerCase().length);
}

function titleCaseOf(character: string): string {
  if (/[\u10d0-\u10ff]/.test(character)) return character;
  const digraph = "ǄǅǆǇǈǉǊǋǌǱǲǳ".indexOf(character);
  if (digraph >= 0 && character !== "") return "ǅǈǋǲ"[Math.floor(digraph / 3)]!;
  const [first = "", ...others] = character.toUpperCase();
  return first + others.join("").toLowerCase();
}

/** Python's `str.title`: each run of cased letters starts with a capital. */
export function title(text: string): string {
  return text.replace(/\p{Cased}+/gu, capitalize);
}

export function isLower(text: string): boolean {
  return /\p{Lowercase}/u.test(text) && !/[\p{Uppercase}\p{Lt}]/u.test(text);
}

export function isUpper(text: string): boolean {
  return /\p{Uppercase}/u.test(text) && !/[\p{Lowercase}\p{Lt}]/u.test(text);
}

export function pad(text: string, width: number, align: "left" | "right" | "center", fill = " "): string {
  if (textLength(fill) !== 1) fail("the fill must be exactly one character");
  const missing = Math.max(width - textLength(text), 0);
  // Python's `center` puts the odd one on the left when the width is odd.
  const before = align === "left" ? 0 : align === "right" ? missing : (missing >> 1) + (missing & width & 1);
  return fill.repeat(before) + text + fill.repeat(missing - before);
}
