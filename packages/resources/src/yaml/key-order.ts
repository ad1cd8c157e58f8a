import { isAsciiLetter } from "./characters.js";
import type { MapEntry } from "./node.js";

function firstDifference(left: string, right: string): number {
  const shared = Math.min(left.length, right.length);
  let index = 0;
  while (index < shared && left.charCodeAt(index) === right.charCodeAt(index)) index++;
  if (index === shared) return -1;
  return index > 0 && (left.charCodeAt(index - 1) & 0xfc00) === 0xd800 ? index - 1 : index;
}

/** Orders strings by their UTF-8 bytes. */
export function compareBytes(left: string, right: string): number {
  const index = firstDifference(left, right);
  return index < 0 ? left.length - right.length : left.codePointAt(index)! - right.codePointAt(index)!;
}

function isLetter(point: number): boolean {
  return point < 0x80 ? isAsciiLetter(point) : /\p{L}/u.test(String.fromCodePoint(point));
}

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

/** The order of keys in the output: letters after everything else, and runs of digits by their value. */
export function compareKeys(left: string, right: string): number {
  const leftFirst = left.charCodeAt(0);
  const rightFirst = right.charCodeAt(0);
  if (leftFirst !== rightFirst && isAsciiLetter(leftFirst) && isAsciiLetter(rightFirst)) return leftFirst - rightFirst;
  const index = firstDifference(left, right);
  if (index < 0) return left.length - right.length;
  const leftPoint = left.codePointAt(index)!;
  const rightPoint = right.codePointAt(index)!;
  const leftIsLetter = isLetter(leftPoint);
  if (leftIsLetter !== isLetter(rightPoint)) return leftIsLetter ? 1 : -1;
  return (leftIsLetter ? 0 : compareDigitRuns(left, right, index)) || leftPoint - rightPoint;
}

function compareDigitRuns(left: string, right: string, start: number): number {
  let lead = "0";
  if (left[start] === "0" || right[start] === "0") {
    // Zeros in the middle of a number count, unlike leading ones.
    for (let index = start - 1; isDigit(left.charCodeAt(index)); index--) if (left[index] !== "0") lead = "1";
  }
  const [leftRun, rightRun] = [digitsAt(left, start), digitsAt(right, start)];
  // Long runs wrap around, as Go's integers do.
  const difference = BigInt.asIntN(64, BigInt(lead + leftRun)) - BigInt.asIntN(64, BigInt(lead + rightRun));
  return Number(difference) || leftRun.length - rightRun.length;
}

function digitsAt(text: string, start: number): string {
  let end = start;
  while (isDigit(text.charCodeAt(end))) end++;
  return text.slice(start, end);
}

const FEW_KEYS = 8;

/** A sorted copy of a map's entries. Most maps have so few that inserting them is done before the library's sort is set up. */
export function sortEntries(
  entries: readonly MapEntry[],
  compare: (later: MapEntry, earlier: MapEntry) => number,
): readonly MapEntry[] {
  if (entries.length < 2) return entries;
  if (entries.length > FEW_KEYS) return entries.toSorted(compare);
  const sorted = entries.slice();
  for (let index = 1; index < sorted.length; index++) {
    const entry = sorted[index]!;
    let at = index;
    for (; at > 0 && compare(entry, sorted[at - 1]!) < 0; at--) sorted[at] = sorted[at - 1]!;
    sorted[at] = entry;
  }
  return sorted;
}
