import { isWhiteSpace } from "../white-space.js";
import type { CharacterTest, PositionTest } from "./tree.js";

export const LINE_FEED = 0x0a;

const isAsciiDigit: CharacterTest = (c) => c >= 0x30 && c <= 0x39;
const isAsciiLetter: CharacterTest = (c) => (c >= 0x41 && c <= 0x5a) || (c >= 0x61 && c <= 0x7a);
const isAsciiWord: CharacterTest = (c) => isAsciiLetter(c) || isAsciiDigit(c) || c === 0x5f;
const isAsciiSpace: CharacterTest = (c) => c === 0x20 || (c >= 0x09 && c <= 0x0d);
const isDigit: CharacterTest = (c) => (c < 0x80 ? isAsciiDigit(c) : /\p{Nd}/u.test(String.fromCodePoint(c)));
const isWord: CharacterTest = (c) => (c < 0x80 ? isAsciiWord(c) : /[\p{L}\p{N}]/u.test(String.fromCodePoint(c)));

/** The class that `\d`, `\s`, `\w` or one of their capitals names. */
export function namedClass(letter: string, ascii: boolean): CharacterTest | undefined {
  switch (letter) {
    case "d":
      return ascii ? isAsciiDigit : isDigit;
    case "s":
      return ascii ? isAsciiSpace : isWhiteSpace;
    case "w":
      return ascii ? isAsciiWord : isWord;
    case "D":
    case "S":
    case "W": {
      const opposite = namedClass(letter.toLowerCase(), ascii)!;
      return (c) => !opposite(c);
    }
    default:
      return undefined;
  }
}

export const atTextStart: PositionTest = (_, at) => at === 0;
const atTextEnd: PositionTest = (subject, at) => at === subject.length;
export const atLineStart: PositionTest = (subject, at) => at === 0 || subject[at - 1] === LINE_FEED;
export const atLineEnd: PositionTest = (subject, at) => at === subject.length || subject[at] === LINE_FEED;
export const atLastLineEnd: PositionTest = (subject, at) => at >= subject.length - 1 && atLineEnd(subject, at);

/** The position that `\A`, `\Z`, `\b` or `\B` names. */
export function namedPosition(letter: string, ascii: boolean): PositionTest | undefined {
  if (letter === "A") return atTextStart;
  if (letter === "Z") return atTextEnd;
  if (letter !== "b" && letter !== "B") return undefined;
  const inWord = ascii ? isAsciiWord : isWord;
  // Python finds neither an edge nor the lack of one in an empty string.
  return (subject, at) =>
    subject.length > 0 && (inWord(subject[at - 1] ?? 0) !== inWord(subject[at] ?? 0)) === (letter === "b");
}

/** Maps all cases of a letter to one code point. */
export function foldCase(codePoint: number, ascii: boolean): number {
  if (codePoint < 0x80) return isAsciiLetter(codePoint) ? codePoint | 0x20 : codePoint;
  if (ascii) return codePoint;
  return String.fromCodePoint(upperCase(codePoint)).toLowerCase().codePointAt(0)!;
}

/** Widens `test` to every case of the letters that it accepts. */
export function inAnyCase(test: CharacterTest, ascii: boolean): CharacterTest {
  return (c) => {
    if (ascii && c >= 0x80) return test(c);
    const folded = foldCase(c, ascii);
    return test(c) || test(folded) || test(upperCase(folded));
  };
}

function upperCase(codePoint: number): number {
  const upper = Array.from(String.fromCodePoint(codePoint).toUpperCase());
  return upper.length === 1 ? upper[0]!.codePointAt(0)! : codePoint;
}
