import { expect, it } from "vitest";
import { equals, isTruthy } from "./equality.js";
import { Float, KIND, Reference, Unknown, type Value } from "./value.js";

const dict = (entries: Record<string, Value>) => new Map(Object.entries(entries));
const secret = (name: string, type = "std::Environment") => new Reference(type, "string", dict({ name }));

/** The values in a row are equal to each other, and to none in another row. */
const ROWS: Value[][] = [
  [null],
  [false, 0, new Float(0), new Float(-0)],
  [true, 1, new Float(1)],
  [1.5],
  [2n ** 53n, new Float(2 ** 53)],
  [2n ** 53n + 1n],
  [""],
  ["1"],
  [[], []],
  [[null]],
  [[1], [new Float(1)]],
  [[1, 2]],
  [[1, 3]],
  [[2, 1]],
  [["1"]],
  [dict({}), dict({})],
  [dict({ a: 1 }), dict({ a: true })],
  [dict({ a: 2 })],
  [dict({ a: null })],
  [dict({ b: null })],
  [dict({ a: 1, b: [2] }), dict({ b: [2], a: 1 })],
  [secret("A"), secret("A")],
  [secret("B")],
  [secret("A", "vault::Secret")],
  [new Unknown()],
  [new Unknown()],
  [{ [KIND]: "instance" }],
  [{ [KIND]: "instance" }],
];

it.each(ROWS.map((row) => [row]))("%o are equal to each other, and to nothing else", (row) => {
  for (const value of row) expect(ROWS.flat().filter((other) => equals(value, other))).toEqual(row);
});

it("NaN is not equal to itself", () => {
  expect(equals(NaN, NaN)).toBe(false);
});

it("only null, zero and what is empty are false", () => {
  const falsy = [null, false, 0, new Float(0), new Float(-0), "", [], [], dict({}), dict({})];
  expect(ROWS.flat().filter((value) => !isTruthy(value))).toEqual(falsy);
});
