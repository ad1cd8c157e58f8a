import {
  type Dict,
  isDict,
  isList,
  isReference,
  isTruthy,
  isUnknown,
  isWholeFloat,
  kindOf,
  labelled,
  type List,
  type ModelType,
  parseTypeString,
  type Span,
  type Value,
} from "@cfg/core-types";
import { type Attribute, builtinBase, type Type, type Typedef } from "../binding/schema.js";
import { typeName } from "../binding/types.js";
import { described, ModelError, shown } from "../report.js";
import { Cell } from "./cell.js";
import { evaluate } from "./expressions.js";
import { Frame } from "./frame.js";
import { Instance } from "./instance.js";
import { tryCast } from "./operators.js";
import type { Run } from "./run.js";

/**
 * Whose rules hold. An attribute's `int` takes a bool, its lists and dicts hold no instances, and a reference fits
 * it. A plugin's types are strict, and in the plain view an int must fit a `number`.
 */
export type Rules = "attribute" | "plain" | "exact";

/** A check that all items of a list or dict have passed. */
export interface PassedCheck {
  readonly type: Type;
  readonly rules: Rules;
}

/** The item of a value that does not fit. */
export interface Mismatch {
  /** From the value down to the item. */
  readonly path: (string | number)[];
  readonly expected: Type;
  readonly actual: Value;
  /** The typedef whose constraint refused it, if its kind was right. */
  readonly refusedBy?: Typedef;
}

/** Why a value does not fit a type; undefined if it does. An unknown fits every type. */
export function findMismatch(run: Run, actual: Value, expected: Type, rules: Rules): Mismatch | undefined {
  if (typeof actual === "string" ? expected.kind === "string" : expected.kind === "int" && Number.isInteger(actual)) {
    return undefined;
  }
  if (typeof actual === "object" && actual !== null) {
    if (isUnknown(actual)) return undefined;
    if (rules === "attribute" && isReference(actual)) {
      return referenceFits(run, parseTypeString(actual.target), expected) ? undefined : { path: [], expected, actual };
    }
  }
  switch (expected.kind) {
    case "any":
      if (rules === "attribute" && (isList(actual) || isDict(actual)))
        return findInCollection(run, actual, expected, rules);
      break;
    case "list":
    case "dict":
      if (kindOf(actual) !== expected.kind) break;
      // A plugin meets the references in an untyped list or dict only if it reads them.
      if (rules !== "attribute" && expected.of.kind === "any") return undefined;
      return findInCollection(run, actual as List | Dict, expected.of, rules);
    case "nullable": {
      const inner = actual === null ? undefined : findMismatch(run, actual, expected.of, rules);
      return inner === undefined || inner.path.length > 0 || inner.refusedBy !== undefined
        ? inner
        : { ...inner, expected };
    }
    case "exact":
      return findMismatch(run, actual, expected.of, "exact");
    case "codec":
      return findMismatch(run, actual, expected.of, rules);
    case "union":
      return findInUnion(run, actual, expected, rules);
    case "typedef":
      return findMismatch(run, actual, expected.base, rules) ?? findInConstraint(run, actual, expected);
    default:
  }
  return fitsAtOnce(run, actual, expected, rules) ? undefined : { path: [], expected, actual };
}

function fitsAtOnce(run: Run, value: Value, type: Type, rules: Rules): boolean {
  const kind = kindOf(value);
  switch (type.kind) {
    case "any":
      return type.takesReferences === true || kind !== (rules === "attribute" ? "instance" : "reference");
    case "int":
    case "number":
      if (kind === "int") return rules !== "plain" || typeof value === "number";
      return kind === "bool" ? rules === "attribute" : kind === "float" && type.kind === "number";
    case "entity":
      return value instanceof Instance && value.entity.lineage.has(type.entity);
    case "reference":
      // A reference to a dataclass enters the model as an instance of it.
      if (type.of.kind === "entity" && value instanceof Instance) return fitsAtOnce(run, value, type.of, rules);
      return isReference(value) && referenceFits(run, parseTypeString(value.target), type.of);
    default:
      return kind === type.kind;
  }
}

/** From this size on, it is remembered that a list or dict fits, so that passing it in a loop is not quadratic. */
const WORTH_REMEMBERING = 32;

function findInCollection(run: Run, items: List | Dict, type: Type, rules: Rules): Mismatch | undefined {
  if ((isList(items) ? items.length : items.size) < WORTH_REMEMBERING) return findInItems(run, items, type, rules);
  const passed = run.passedChecks.get(items) ?? [];
  if (passed.some((check) => check.type === type && check.rules === rules)) return undefined;
  const mismatch = findInItems(run, items, type, rules);
  if (mismatch === undefined) run.passedChecks.set(items, [...passed, { type, rules }]);
  return mismatch;
}

export function findInItems(run: Run, items: List | Dict, type: Type, rules: Rules): Mismatch | undefined {
  const values = isList(items) ? items : [...items.values()];
  for (let at = 0; at < values.length; at++) {
    const mismatch = findMismatch(run, values[at] as Value, type, rules);
    if (mismatch === undefined) continue;
    mismatch.path.unshift([...items.keys()][at]!);
    return mismatch;
  }
  return undefined;
}

function findInUnion(run: Run, actual: Value, expected: Type & { kind: "union" }, rules: Rules): Mismatch | undefined {
  let closest: Mismatch = { path: [], expected, actual };
  for (const member of expected.members) {
    const mismatch = findMismatch(run, actual, member, rules);
    if (mismatch === undefined) return undefined;
    if (mismatch.path.length > closest.path.length || mismatch.refusedBy !== undefined) closest = mismatch;
  }
  return closest;
}

/** Enough for the ports, flags and names that a large model repeats. */
const MOST_ACCEPTED = 1024;

function findInConstraint(run: Run, actual: Value, typedef: Typedef): Mismatch | undefined {
  let accepted = run.acceptedScalars.get(typedef);
  if (accepted === undefined) run.acceptedScalars.set(typedef, (accepted = new Set()));
  if (accepted.has(actual)) return undefined;
  const frame = new Frame(run, typedef.scope, undefined, undefined);
  frame.values[0] = actual;
  const { uncacheableCalls } = run.plugins;
  const verdict = evaluate(typedef.constraint, frame);
  if (verdict instanceof Cell || isUnknown(verdict)) {
    const why = verdict instanceof Cell ? "calls a plugin that waits" : "depends on an unknown value";
    throw new ModelError("invalid-definition", `the constraint of \`${typedef.name}\` ${why}`, [
      typedef.constraint.span,
      typedef.span,
    ]);
  }
  if (!isTruthy(verdict)) return { path: [], expected: typedef, actual, refusedBy: typedef };
  const holdsForGood = typeof actual !== "object" && run.plugins.uncacheableCalls === uncacheableCalls;
  if (holdsForGood && accepted.size < MOST_ACCEPTED) accepted.add(actual);
  return undefined;
}

/** Constraints are left out: the value that a reference stands for is not known before deployment. */
function referenceFits(run: Run, target: ModelType, type: Type): boolean {
  const base = builtinBase(type);
  if (base.kind === "any") return true;
  if (base.kind === "nullable") return referenceFits(run, target.kind === "nullable" ? target.of : target, base.of);
  if (base.kind === "union") return base.members.some((member) => referenceFits(run, target, member));
  if (target.kind === "named") {
    const isNamed = (name: string): boolean => name === target.name || name.endsWith(`::${target.name}`);
    if (base.kind === "entity") return isNamed(base.entity.name);
    const typedef = run.program.files[0]?.scope.namespace.findForPlugin("typedef", target.name);
    return (
      (type.kind === "typedef" && isNamed(type.name)) ||
      (typedef !== undefined && builtinBase(typedef).kind === base.kind)
    );
  }
  if (base.kind === "list" || base.kind === "dict")
    return target.kind === base.kind && referenceFits(run, target.of, base.of);
  return target.kind === base.kind || (base.kind === "number" && (target.kind === "int" || target.kind === "float"));
}

/** A path inside a value as it would be written after the value's name: `[0]["port"]`. */
export function pathText(path: readonly (string | number)[]): string {
  return path.map((step) => `[${JSON.stringify(step)}]`).join("");
}

/**
 * The error for a mismatch. `subject` ends in the name that the path goes on from.
 * @param allowsCast Whether the value comes from an expression that a cast could be put around.
 */
export function mismatchError(
  code: "wrong-type" | "wrong-result",
  subject: (path: string) => string,
  { path, expected, actual, refusedBy }: Mismatch,
  spans: readonly Span[],
  allowsCast = false,
): ModelError {
  const wanted = expected.kind === "any" ? (isReference(actual) ? "a plain value" : "plain data") : typeName(expected);
  const found = isReference(actual) ? `a reference to ${actual.target}` : described(actual);
  const constraint = refusedBy === undefined ? [] : [labelled(refusedBy.constraint.span, "this constraint is not met")];
  return new ModelError(
    code,
    `${subject(pathText(path))} must be ${wanted}, but it is ${found}`,
    [...spans, ...constraint],
    {
      help: refusedBy === undefined ? conversionHelp(code, expected, actual, allowsCast) : undefined,
    },
  );
}

function conversionHelp(
  code: "wrong-type" | "wrong-result",
  expected: Type,
  actual: Value,
  allowsCast: boolean,
): string | undefined {
  const wanted = builtinBase(expected.kind === "nullable" ? expected.of : expected).kind;
  const kind = kindOf(actual);
  if (typeof actual === "bigint" && (wanted === "int" || wanted === "number")) {
    return 'a JavaScript number cannot hold it; the plugin can declare exact("int")';
  }
  if (kind === "null") return "only a type that ends in `?` takes null";
  if (code === "wrong-result") {
    const isUnsafe = wanted === "int" && isWholeFloat(actual) && !Number.isSafeInteger(actual.value);
    return isUnsafe ? 'a JavaScript number this large has lost digits; return a bigint, as exact("int")' : undefined;
  }
  if (!isScalar(wanted) || !isScalar(kind)) return undefined;

  const converted = tryCast(wanted, actual);
  if (converted === undefined) return undefined;
  return `nothing is converted implicitly; write \`${allowsCast ? `${wanted}(…)` : literalText(converted)}\``;
}

function isScalar(kind: string): kind is "int" | "float" | "string" {
  return kind === "int" || kind === "float" || kind === "string";
}

function literalText(value: Value): string {
  return typeof value === "string" ? JSON.stringify(value) : shown(value);
}

export function checkDefault(run: Run, attribute: Attribute, value: Value): void {
  const mismatch = findMismatch(run, value, attribute.type, "attribute");
  if (mismatch === undefined) return;
  const subject = (path: string): string => `the default of ${attributeName(attribute, path)}`;
  throw mismatchError("wrong-type", subject, mismatch, [attribute.fallbackSpan!]);
}

export function checkAttribute(run: Run, attribute: Attribute, value: Value, span: Span): void {
  const mismatch = findMismatch(run, value, attribute.type, "attribute");
  if (mismatch !== undefined) throw attributeError(attribute, mismatch, span);
}

function attributeError(attribute: Attribute, mismatch: Mismatch, span: Span): ModelError {
  const spans = [span, labelled(attribute.span, "declared here")];
  const isSpread = span.source.text.slice(0, span.start).trimEnd().endsWith("**");
  return mismatchError("wrong-type", (path) => attributeName(attribute, path), mismatch, spans, !isSpread);
}

function attributeName({ owner, name }: Attribute, path: string): string {
  return `\`${owner.shortName}.${name}${path}\``;
}
