import { expect, it } from "vitest";
import { withNote, withSpan } from "./amend.js";
import { DiagnosticError } from "./diagnostic.js";
import type { Span } from "./source.js";

const spanIn = (path: string, start = 0): Span => ({ source: { path, text: "a: b\n" }, start, end: start + 1 });
const errorAt = (...spans: Span[]) => new DiagnosticError({ code: "some-code", message: "wrong", spans });
const spansOf = (thrown: unknown) => (thrown as DiagnosticError).diagnostic.spans;

const base = spanIn("base.yaml");
const overlay = spanIn("overlay.yaml");

it.each(["fallback", "primary", { label: "listed here" }] as const)("locates an error without a span as %j", (role) => {
  expect(spansOf(withSpan(errorAt(), overlay, role))).toEqual([overlay]);
});

it("adds a span to an error that has one, by its role", () => {
  expect(spansOf(withSpan(errorAt(base), overlay))).toEqual([base]);
  expect(spansOf(withSpan(errorAt(base), overlay, "primary"))).toEqual([overlay, base]);
  expect(spansOf(withSpan(errorAt(base), overlay, { label: "here" }))).toEqual([base, { ...overlay, label: "here" }]);
});

it("leaves alone an error that points into the same file, and what is no diagnostic", () => {
  for (const thrown of [errorAt(spanIn("base.yaml", 3)), new TypeError("bug"), null]) {
    expect(withSpan(thrown, base, "primary")).toBe(thrown);
  }
});

it("appends notes", () => {
  expect(withNote(withNote(errorAt().diagnostic, "one"), "two").notes).toEqual(["one", "two"]);
});
