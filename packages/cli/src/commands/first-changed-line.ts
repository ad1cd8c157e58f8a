import { lineSpan, type Span } from "@cfg/core-types";

/** The first line of a saved file that is not as it should be. */
export function firstChangedLine(path: string, saved: string, wanted: string): Span {
  const [before, after] = [saved.split("\n"), wanted.split("\n")];
  const index = before.findIndex((line, at) => line !== after[at]);
  // If every line is as it should be, something is missing after the last.
  return lineSpan({ path, text: saved.replace(/^\uFEFF/, "") }, index < 0 ? before.length : index + 1);
}
