import { type Float, type Int, isInt, isWholeFloat, toFloat, toInt, type Value, ValueError } from "./value.js";

/** What arithmetic takes: an int, a float, or a bool acting as 0 or 1. */
export type Numeric = boolean | Int | Float;

/** Whether arithmetic takes this value. */
export function isNumeric(value: Value): value is Numeric {
  return typeof value === "number" || typeof value === "boolean" || typeof value === "bigint" || isWholeFloat(value);
}

/** The exact magnitude, in a form that JavaScript's `<` compares exactly. */
export function magnitudeOf(value: Numeric): number | bigint {
  if (typeof value === "object") return value.value;
  return typeof value === "boolean" ? Number(value) : value;
}

/** The nearest double. Throws a `ValueError` for an int beyond the range of doubles. */
export function nearestDouble(value: Numeric): number {
  const magnitude = magnitudeOf(value);
  if (typeof magnitude === "number") return magnitude;
  const double = Number(magnitude);
  if (!Number.isFinite(double)) throw new ValueError("this int is too large for a float");
  return double;
}

function isWhole(value: Numeric): boolean {
  return isInt(value) || typeof value === "boolean";
}

function operation(
  onDoubles: (left: number, right: number) => number,
  onBigInts: (left: bigint, right: bigint) => bigint,
): (left: Numeric, right: Numeric) => Int | Float {
  return (left, right) => {
    if (Number.isInteger(left) && Number.isInteger(right)) {
      const result = onDoubles(left as number, right as number);
      if (Number.isSafeInteger(result)) return result + 0;
    }
    if (!isWhole(left) || !isWhole(right)) return toFloat(onDoubles(nearestDouble(left), nearestDouble(right)));
    return toInt(onBigInts(BigInt(magnitudeOf(left)), BigInt(magnitudeOf(right))));
  };
}

/** The sum: exact for two ints, else a float. */
export const add = /* @__PURE__ */ operation(
  (left, right) => left + right,
  (left, right) => left + right,
);

/** The difference: exact for two ints, else a float. */
export const subtract = /* @__PURE__ */ operation(
  (left, right) => left - right,
  (left, right) => left - right,
);

/** The product: exact for two ints, else a float. */
export const multiply = /* @__PURE__ */ operation(
  (left, right) => left * right,
  (left, right) => left * right,
);

const flooredRemainder = /* @__PURE__ */ operation(
  (left, right) => {
    const remainder = left % right;
    if (remainder === 0) return right < 0 ? -0 : 0;
    return remainder < 0 === right < 0 ? remainder : remainder + right;
  },
  (left, right) => ((left % right) + right) % right,
);

function refuseZero(divisor: Numeric): void {
  if (magnitudeOf(divisor) === 0) throw new ValueError("division by zero");
}

/** The remainder, which has the sign of the divisor. */
export function modulo(left: Numeric, right: Numeric): Int | Float {
  refuseZero(right);
  return flooredRemainder(left, right);
}

/** The number of bits in an int's magnitude. */
export function bitLength(value: bigint): number {
  const hex = (value < 0n ? -value : value).toString(16);
  return (hex.length - 1) * 4 + 32 - Math.clz32(Number.parseInt(hex.charAt(0), 16));
}

function divideExactly(dividend: bigint, divisor: bigint): number {
  const sign = dividend < 0n === divisor < 0n ? 1 : -1;
  const top = dividend < 0n ? -dividend : dividend;
  const bottom = divisor < 0n ? -divisor : divisor;
  // The quotient gets at least 64 bits, and a last one that notes a remainder, so that it is rounded only once.
  const shift = 65 - (bitLength(top) - bitLength(bottom));
  const [scaledTop, scaledBottom] = shift > 0 ? [top << BigInt(shift), bottom] : [top, bottom << BigInt(-shift)];
  const quotient = (scaledTop / scaledBottom) | (scaledTop % scaledBottom === 0n ? 0n : 1n);
  const half = Math.trunc(shift / 2);
  const result = Number(quotient) * 2 ** -half * 2 ** (half - shift);
  if (result === Infinity) throw new ValueError("the quotient is too large for a float");
  return sign * result;
}

/** The quotient, always a float. For two ints it is the exact quotient, rounded once. */
export function divide(left: Numeric, right: Numeric): number | Float {
  refuseZero(right);
  if (isWhole(left) && isWhole(right) && (typeof left === "bigint" || typeof right === "bigint")) {
    return toFloat(divideExactly(BigInt(magnitudeOf(left)), BigInt(magnitudeOf(right))));
  }
  return toFloat(nearestDouble(left) / nearestDouble(right));
}

function floatPower(base: number, exponent: number): number {
  if (base === 1 || (base === -1 && Math.abs(exponent) === Infinity)) return 1;
  const result = base ** exponent;
  if (!Number.isFinite(base) || !Number.isFinite(exponent)) return result;
  if (base === 0 && exponent < 0) throw new ValueError("zero has no negative power");
  if (Number.isNaN(result)) throw new ValueError("a negative number has no fractional power");
  if (!Number.isFinite(result)) throw new ValueError("the power is too large for a float");
  // V8's pow can be off by one unit in the last place; a whole power of a whole base can be had exactly.
  if (!Number.isInteger(base) || !Number.isInteger(exponent) || Math.abs(base) <= 1 || result === 0) return result;
  const exact = BigInt(base) ** BigInt(Math.abs(exponent));
  return exponent < 0 ? divideExactly(1n, exact) : Number(exact);
}

/** Whether the power of two ints is sure to have more bits than this. */
export function isPowerTooLarge(left: Numeric, right: Numeric, maxBits: number): boolean {
  if (!isInt(left) || !isInt(right) || right <= 0) return false;
  return (bitLength(BigInt(left)) - 1) * Number(right) > maxBits;
}

/**
 * The power: exact for an int and a non-negative int, else a float.
 * @param maxBits Refuses, before computing it, an int of more bits than this.
 */
export function power(left: Numeric, right: Numeric, maxBits: number): Int | Float {
  if (!isWhole(left) || !isWhole(right) || magnitudeOf(right) < 0) {
    return toFloat(floatPower(nearestDouble(left), nearestDouble(right)));
  }
  const base = BigInt(magnitudeOf(left));
  const exponent = BigInt(magnitudeOf(right));
  if (base >= -1n && base <= 1n) return toInt(exponent === 0n ? 1n : base ** (2n - (exponent % 2n)));
  if (isPowerTooLarge(left, right, maxBits)) {
    throw new ValueError(`the power has more than ${String(maxBits)} bits; raise that with --limit int-bits=N`);
  }
  return toInt(base ** exponent);
}
