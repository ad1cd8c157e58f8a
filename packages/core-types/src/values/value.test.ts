import { expect, it } from "vitest";
import {
  Float,
  isInstance,
  isReference,
  isUnknown,
  KIND,
  type Kind,
  kindOf,
  Reference,
  toInt,
  Unknown,
  type Value,
} from "./value.js";

it.each<[Kind, Value]>([
  ["null", null],
  ["bool", false],
  ["int", 0],
  ["int", 2n ** 64n],
  ["float", new Float(0)],
  ["float", 0.5],
  ["string", ""],
  ["list", [new Unknown()]],
  ["dict", new Map()],
  ["instance", { [KIND]: "instance" }],
  ["unknown", new Unknown()],
  ["reference", new Reference("a::B", "int", new Map())],
])("tells the kind %s of %o", (kind, value) => {
  expect(kindOf(value)).toBe(kind);
  expect([isInstance(value), isUnknown(value), isReference(value)]).toEqual(
    ["instance", "unknown", "reference"].map((each) => each === kind),
  );
});

it("takes no missing value for an instance", () => {
  expect(isInstance(undefined)).toBe(false);
});

it.each([
  [2n ** 53n - 1n, Number.MAX_SAFE_INTEGER],
  [1n - 2n ** 53n, Number.MIN_SAFE_INTEGER],
  [2 ** 53, 2n ** 53n],
  [-0, 0],
])("gives the int %o its one form, %o", (given, normal) => {
  expect(toInt(given)).toBe(normal);
});
