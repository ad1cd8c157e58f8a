import {
  asciiText,
  formatValue,
  isReference,
  isUnknown,
  nestedText,
  type Pattern,
  plainText,
  type Span,
  Unknown,
  type Value,
  ValueError,
  wholeFloatAsInt,
} from "@cfg/core-types";
import type { Limits } from "@cfg/plugin-sdk";
import type { NodeOf } from "../binding/code.js";
import { limitError } from "../limits.js";
import { described, ModelError } from "../report.js";
import type { Substitution } from "../syntax/tree.js";
import { holds } from "./nested-values.js";
import { placed } from "./operators.js";

const CONVERSIONS: Readonly<Record<string, (value: Value) => string>> = { s: plainText, r: nestedText, a: asciiText };

/** The text of an interpolated string or an f-string, given the values of its substitutions. */
export function fillText(node: NodeOf<"text">, values: readonly Value[], limits: Limits): Value {
  if (values.some(isObject)) {
    if (holds(values, isUnknown)) return new Unknown();
    refuseReferences(node, values);
  }
  try {
    const text = join(node.parts, values);
    if (text.length > limits["text-length"])
      throw limitError(limits, "text-length", "this string is too long", [node.span]);
    return text;
  } catch (thrown) {
    throw placed(thrown, node.span);
  }
}

function isObject(value: Value): boolean {
  return typeof value === "object";
}

function refuseReferences(node: NodeOf<"text">, values: readonly Value[]): void {
  const at = values.findIndex((value) => holds(value, isReference));
  if (at < 0) return;
  throw new ModelError("wrong-type", "a reference cannot be put in a string", [node.values[at]!.span], {
    help: "a reference has no value before deployment; assign it to an attribute as it is",
  });
}

function join(parts: readonly (string | Substitution<number>)[], values: readonly Value[]): string {
  let text = "";
  for (let at = 0; at < parts.length; at++) {
    const part = parts[at]!;
    text += typeof part === "string" ? part : substitute(part, values);
  }
  return text;
}

function substitute({ value: at, conversion, format }: Substitution<number>, values: readonly Value[]): string {
  let value = values[at] as Value;
  if (conversion === undefined && format.length === 0) return plainText(value);
  value = wholeFloatAsInt(value);
  if (conversion !== undefined) {
    const convert = CONVERSIONS[conversion];
    if (convert === undefined)
      throw new ValueError(`\`!${conversion}\` is no conversion; there are \`!s\`, \`!r\` and \`!a\``);
    value = convert(value);
  }
  const spec = join(format, values);
  return spec === "" ? plainText(value) : formatValue(value, spec);
}

export function matchesRegex({ pattern, span }: NodeOf<"regex">, subject: Value): Value {
  if (typeof subject === "string") return matchesWithinLimit(pattern, subject, span);
  if (isUnknown(subject)) return new Unknown();
  throw new ModelError("wrong-type", `a regex can only match a string, not ${described(subject)}`, [span]);
}

function matchesWithinLimit(pattern: Pattern, subject: string, span: Span): boolean {
  try {
    return pattern.matchesAtStart(subject);
  } catch (thrown) {
    if (!(thrown instanceof ValueError)) throw thrown;
    throw new ModelError("limit", thrown.message, [span], {
      help: "rewrite repeats that can match the same text in many ways, such as `(a+)+`",
    });
  }
}
