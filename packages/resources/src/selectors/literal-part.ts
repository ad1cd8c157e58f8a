/**
 * The part of a regular expression that an index can look up: its literal start, in which `.` stands for any one
 * character, or its literal end. Names and images are full of dots that their authors did not mean as patterns.
 */
export interface LiteralPart {
  /** Patterns of one shape can share an index. Empty for plain text. */
  readonly shape: string;
  readonly key: string;
  /** Gives `key` for every text that the pattern matches. */
  readonly keyOf: (text: string) => string;
}

const ENDING = /^\.[*+]([\w-]+)$/;
const CHOICE_IN_A_GROUP = /^[^|()[\\]*\([^()[\\]*\)[^|]*$/;

/** The literal part of a pattern, or `undefined` if it says too little to narrow a search. */
export function literalPartOf(pattern: string): LiteralPart | undefined {
  if ((pattern.includes("|") && !CHOICE_IN_A_GROUP.test(pattern)) || pattern.includes("(?")) return undefined;
  const ending = ENDING.exec(pattern)?.[1];
  if (ending === undefined) return literalStartOf(pattern);
  return { shape: `>${String(ending.length)}`, key: ending, keyOf: (text) => text.slice(-ending.length) };
}

function literalStartOf(pattern: string): LiteralPart | undefined {
  const wildcards: number[] = [];
  let key = "";
  let whole = true;
  for (let at = pattern.startsWith("^") ? 1 : 0; at < pattern.length && whole; at++) {
    const character = pattern[at]!;
    if (character === "\\" && pattern[at + 1] === ".") key += pattern[++at]!;
    else if ("\\^$[]()*+?{}".includes(character)) {
      whole = false;
      // These may repeat the character before them zero times, also across an empty quotation.
      if ("*?{\\".includes(character)) key = key.slice(0, -1);
    } else {
      if (character === ".") wildcards.push(key.length);
      key += character;
    }
  }
  const dots = wildcards.filter((position) => position < key.length);
  if (dots.length === key.length) return undefined;
  const length = whole ? undefined : key.length;
  return {
    shape: whole ? dots.join() : `${dots.join()}<${String(length)}`,
    key,
    keyOf(text): string {
      let masked = text.slice(0, length);
      for (const at of dots) if (masked[at] !== ".") masked = `${masked.slice(0, at)}.${masked.slice(at + 1)}`;
      return masked;
    },
  };
}
