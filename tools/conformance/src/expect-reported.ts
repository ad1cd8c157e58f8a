import { relative } from "node:path";
import { type Diagnostic, formatDiagnostic, locate } from "@cfg/core-types";
import { expect } from "vitest";
import type { Case } from "./case-file.js";

/** What a case can say of a diagnostic, whichever way it was reported. */
export interface Reported {
  readonly code: string;
  readonly isError: boolean;
  /** Its spans as `FILE:LINE`, from the case's folder. */
  readonly places: readonly string[];
  readonly text: string;
}

/** `folder` is the case's folder, if the diagnostic's paths count from the current one instead. */
export function reportedOf(diagnostic: Diagnostic, folder?: string): Reported {
  const places = diagnostic.spans
    .map(locate)
    .map(({ file, line }) => `${folder === undefined ? file : relative(folder, file)}:${line}`);
  return {
    code: diagnostic.code,
    isError: diagnostic.severity === "error",
    places,
    text: formatDiagnostic(diagnostic),
  };
}

export function textOf(reported: readonly Reported[]): string {
  return reported.map(({ text }) => text).join("\n");
}

/** Holds a run to exactly the case's `codes:`, and to one of the lines `at`. Only a run without spans may have none. */
export function expectReported(testCase: Case, reported: readonly Reported[], at = testCase.setting("at")): void {
  const text = textOf(reported);
  const codes = new Set(reported.map(({ code }) => code));
  expect([...codes].sort(), `the header's \`codes:\` for\n${text}`).toEqual(testCase.setting("codes").sort());

  // A warning on the right line does not make up for an error on a wrong one.
  const errors = reported.filter(({ isError }) => isError);
  const places = (errors.length > 0 ? errors : reported).flatMap((each) => each.places);
  if (at.length === 0) expect(places, `the header's \`at:\` for\n${text}`).toEqual([]);
  else expect(places, text).toEqual(expect.arrayContaining([expect.toBeOneOf(at)]));
}
