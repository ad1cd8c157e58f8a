import { expect, it } from "vitest";
import { allCases, needsHelm } from "./case-file.js";
import { codesInUse } from "./catalogues.js";

// The test that runs a case fails unless it reports exactly its `codes:`, so the headers say what is really raised.
const raised = new Set(allCases().flatMap(([, each]) => (needsHelm(each) ? [] : each.setting("codes"))));
const inUse = await codesInUse();

it("has a case that raises each diagnostic code", () => {
  const withoutCase = [...inUse].filter((code) => !raised.has(code));
  expect(withoutCase, "add a case for each to tools/conformance/cases/codes").toEqual([]);
});

it("finds each code that a case raises in a catalogue", () => {
  expect([...raised].filter((code) => !inUse.has(code))).toEqual([]);
});
