import { isDeepStrictEqual } from "node:util";
import { isDiagnosticError } from "@cfg/core-types";
import { expansionsBefore } from "./aliases.js";
import { nextSplices, type PlainMap } from "./next-splices.js";
import { WrittenDocument, type Splice } from "./written-document.js";

/**
 * Changes a YAML text so that it means `wanted`, touching only what it must: comments, order, quotes, indentation, flow
 * style and line ends stay. It changes one place at a time, and reads the text again after each.
 * @param read What a text means. It may ignore the letter case of keys, and take a null for a missing field.
 * @returns `undefined` if the text is written in a way that it cannot change.
 */
export function rewriteYaml(original: string, wanted: PlainMap, read: (text: string) => PlainMap): string | undefined {
  const lineBreak = /\r?\n/.exec(original)?.[0] ?? "\n";
  let text = original;
  let present = read(text);

  for (let steps = stepLimit(present, wanted); !isDeepStrictEqual(present, wanted); steps--) {
    if (steps === 0) return undefined;
    const written = new WrittenDocument(text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n"));
    const splices = nextSplices(written, present, wanted);
    const expansions = expansionsBefore(splices, written);
    text = spliced(text, expansions.length > 0 ? expansions : splices, lineBreak);
    try {
      present = read(text);
    } catch (thrown) {
      if (isDiagnosticError(thrown)) return undefined;
      throw thrown;
    }
  }
  return text;
}

/** More steps than it can take to remove every value and add every value. */
function stepLimit(present: PlainMap, wanted: PlainMap): number {
  const sizeOf = (value: unknown): number =>
    typeof value === "object" && value !== null
      ? Object.values(value).reduce((sum: number, part) => sum + sizeOf(part), 1)
      : 1;
  return 4 * (sizeOf(present) + sizeOf(wanted));
}

/** Applies splices whose offsets count neither a byte order mark nor the CR of a line end. */
function spliced(text: string, splices: readonly Splice[], lineBreak: string): string {
  const characters = text.match(/\r\n|[^]/g) ?? [];
  const mark = characters[0] === "\uFEFF" ? characters.shift()! : "";

  let result = mark;
  let done = 0;
  for (const splice of splices.toSorted((left, right) => left.start - right.start)) {
    result += characters.slice(done, splice.start).join("") + splice.text.replaceAll("\n", lineBreak);
    done = splice.end;
  }
  return result + characters.slice(done).join("");
}
