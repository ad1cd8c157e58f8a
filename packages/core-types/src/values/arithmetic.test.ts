import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  add,
  bitLength,
  divide,
  isPowerTooLarge,
  modulo,
  multiply,
  type Numeric,
  power,
  subtract,
} from "./arithmetic.js";
import { Float, toFloat, toInt, ValueError } from "./value.js";

describe("arithmetic", () => {
  it("is exact for ints of any size, and gives each its one normal form", () => {
    const int = fc.oneof(fc.bigInt({ min: -(2n ** 54n), max: 2n ** 54n }), fc.bigInt());
    fc.assert(
      fc.property(int, int, (left, right) => {
        expect(add(toInt(left), toInt(right))).toBe(toInt(left + right));
        expect(subtract(toInt(left), toInt(right))).toBe(toInt(left - right));
        expect(multiply(toInt(left), toInt(right))).toBe(toInt(left * right));
      }),
      { seed: 1 },
    );
  });

  it("keeps a whole float apart from an int", () => {
    expect(add(1.5, 0.5)).toEqual(new Float(2));
    expect(add(true, 1)).toBe(2);
    expect(divide(4, 2)).toEqual(new Float(2));
    expect(multiply(0, -5)).toBe(0);
  });

  it("gives a remainder the sign of the divisor", () => {
    expect([modulo(-7, 3), modulo(7, -3), modulo(-7.5, 2), modulo(-(10n ** 20n), 3)]).toEqual([2, -2, 0.5, 2]);
    expect(modulo(new Float(4), -2)).toEqual(new Float(-0));
    expect([modulo(7.5, 2), modulo(-7.5, -2), modulo(new Float(-4), 2)]).toEqual([1.5, -1.5, new Float(0)]);
  });

  it.each<[Numeric, Numeric, number]>([
    [10n ** 400n, 10n ** 398n, 100],
    [10n ** 400n, 10n ** 92n, 1e308],
    [1, 3n * 10n ** 20n, 3.3333333333333333e-21],
    [1, 10n ** 310n, 1e-310],
    [2n ** 53n + 1n, 3, 3002399751580331],
    [3, 2n ** 53n + 1n, 3.330669073875469e-16],
    // Halfway between two floats, and just beyond.
    [(2n ** 53n + 1n) * 10n ** 30n, 10n ** 30n, 2 ** 53],
    [(2n ** 53n + 1n) * 10n ** 30n + 1n, 10n ** 30n, 2 ** 53 + 2],
    [(2n ** 53n + 1n) * 2n ** 100n + 1n, 2, (2 ** 53 + 2) * 2 ** 99],
    [-(10n ** 20n), 4, -2.5e19],
    [10n ** 20n, -4, -2.5e19],
    [-(10n ** 20n), -4, 2.5e19],
    [0, 10n ** 20n, 0],
    [0, -(10n ** 20n), -0],
    [10n ** 20n, 0.5, 2e20],
    [0.5, 10n ** 20n, 5e-21],
  ])("rounds a quotient once: %#", (left, right, quotient) => {
    expect(divide(left, right)).toEqual(toFloat(quotient));
  });

  it.each<[Numeric, Numeric, Numeric]>([
    [0, 0, 1],
    [0, 10n ** 400n, 0],
    [1, 10n ** 400n, 1],
    [-1, 10n ** 30n, 1],
    [-1, 10n ** 30n + 1n, -1],
    [-2, 3, -8],
    [2, 64, 2n ** 64n],
    [10, -5, 1e-5],
    [2, -(10 ** 15), new Float(0)],
    [-1, -3, new Float(-1)],
    [new Float(-1), 10 ** 15, new Float(1)],
    [new Float(7), 30, new Float(Number(7n ** 30n))],
    [new Float(0), 0, new Float(1)],
    [new Float(0), 2, new Float(0)],
    [1.5, 2, 2.25],
    [4, 0.5, new Float(2)],
    [1, NaN, new Float(1)],
    [-1, Infinity, new Float(1)],
    [0.5, Infinity, new Float(0)],
    [Infinity, 2, Infinity],
  ])("raises to a power: %#", (base, exponent, result) => {
    expect(power(base, exponent, 64)).toEqual(result);
  });

  it("counts the bits of an int's magnitude", () => {
    expect([0n, 1n, 255n, 256n, -255n, -256n, 2n ** 64n].map(bitLength)).toEqual([0, 1, 8, 9, 8, 9, 65]);
  });

  it("foresees a large power only of two ints", () => {
    const pairs: [Numeric, Numeric][] = [
      [-2, 65],
      [2, 64],
      [0, -65],
      [2.5, 65],
      [2, 65.5],
    ];
    expect(pairs.filter(([base, exponent]) => isPowerTooLarge(base, exponent, 64))).toEqual([[-2, 65]]);
  });

  it.each([
    ["division by zero", () => divide(1, new Float(0))],
    ["division by zero", () => modulo(1, false)],
    ["no negative power", () => power(0, -1, 64)],
    ["no fractional power", () => power(-8, 0.5, 64)],
    ["too large for a float", () => add(10n ** 400n, 0.5)],
    ["too large for a float", () => divide(10n ** 400n, 3)],
    ["too large for a float", () => power(1.5, 10_000, 64)],
    ["more than 64 bits", () => power(2, 10n ** 30n, 64)],
  ])("refuses with '%s'", (message, operation) => {
    expect(operation).toThrow(ValueError);
    expect(operation).toThrow(message);
  });
});
