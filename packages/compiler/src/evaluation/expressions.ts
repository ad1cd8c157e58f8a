import { isDict, isList, isUnknown, type List, type Span, Unknown, type Value } from "@cfg/core-types";
import type { Node, NodeOf } from "../binding/code.js";
import type { End, Field } from "../binding/schema.js";
import { described, ModelError } from "../report.js";
import { collectArguments } from "./arguments.js";
import { type Apply, areValues, Cell, type Result } from "./cell.js";
import { construct } from "./construct.js";
import { fieldOf, instanceFor, readField } from "./fields.js";
import type { Frame } from "./frame.js";
import type { Instance } from "./instance.js";
import { lookUp, select } from "./lookups.js";
import { applyBinary, applyCast, conditionOf, isDefined, isKeyDefined, readKey } from "./operators.js";
import { callPlugin } from "./plugins/call.js";
import { readDefined } from "./slots.js";
import { fillText, matchesRegex } from "./strings.js";

/** The instance and end that a constructor's result is assigned to. */
export interface Owner {
  readonly instance: Instance;
  readonly field: Field<End>;
}

/** Evaluates as much as can be now. The rest goes on when the values it needs arrive; nothing is evaluated twice. */
export function evaluate(node: Node, frame: Frame, owner?: Owner): Result {
  switch (node.kind) {
    case "constant":
      return node.value;
    case "variable":
      return frame.read(node.variable);
    case "self":
      return frame.self!;
    case "member": {
      const field = frame.self!.entity.fields.get(node.name);
      return field === undefined
        ? evaluate(node.otherwise, frame)
        : readField(frame.run, frame.self!, field, node.span);
    }
    case "field":
      return withOne(node, frame, evaluate(node.of, frame), fieldValue);
    case "binary": {
      const left = evaluate(node.left, frame);
      const right = evaluate(node.right, frame);
      if (left instanceof Cell || right instanceof Cell) return withAll(node, frame, [left, right], binaryValue);
      return applyBinary(node, left, right, frame.run.limits);
    }
    case "construct":
      return construct(node, frame, owner);
    case "call":
      return withAll(node, frame, evaluateArguments(node, frame), callValue);
    case "cast":
      return withAll(node, frame, evaluateArguments(node, frame), castValue);
    case "lookup":
      return withAll(node, frame, evaluateArguments(node, frame), lookUp);
    case "select":
      return withAll(node, frame, [evaluate(node.of, frame), ...evaluateArguments(node, frame)], select);
    case "text":
      return withAll(node, frame, evaluateEach(node.values, frame), textValue);
    case "list":
      return withAll(node, frame, evaluateEach(node.items, frame, owner), listValue);
    case "dict":
      return withAll(node, frame, evaluateEach(node.values, frame), dictValue);
    case "key":
      return withAll(node, frame, evaluateEach([node.of, node.key], frame), keyValue);
    case "regex":
      return withOne(node, frame, evaluate(node.subject, frame), regexValue);
    case "not":
      return withOne(node, frame, evaluate(node.operand, frame), negation);
    case "defined":
      return evaluateDefined(node.operand, frame);
    case "and":
    case "or":
      return evaluateLogical(node, frame);
    case "choice":
      return evaluateChoice(node, frame, owner);
    case "comprehension":
      return evaluateComprehension(node, frame, owner);
    case "failure":
      throw node.error();
  }
}

// These take the node and a plain function, so that no closure is made unless something has to wait.

function withOne<Of>(node: Of, frame: Frame, operand: Result, apply: Apply<Of, Frame, Value>): Result {
  if (!(operand instanceof Cell)) return apply(node, frame, operand);
  return frame.run.agenda.map(operand, apply.bind(undefined, node, frame));
}

function withAll<Of>(node: Of, frame: Frame, operands: Result[], apply: Apply<Of, Frame, Value[]>): Result {
  if (areValues(operands)) return apply(node, frame, operands);
  return frame.run.agenda.afterAll(node, frame, operands, apply);
}

function evaluateEach(nodes: readonly Node[], frame: Frame, owner?: Owner): Result[] {
  const results = new Array<Result>(nodes.length);
  for (let at = 0; at < nodes.length; at++) results[at] = evaluate(nodes[at]!, frame, owner);
  return results;
}

function evaluateArguments({ args }: NodeOf<"call" | "cast" | "lookup" | "select">, frame: Frame): Result[] {
  const results = new Array<Result>(args.length);
  for (let at = 0; at < args.length; at++) results[at] = evaluate(args[at]!.value, frame);
  return results;
}

function fieldValue({ name, span }: NodeOf<"field">, { run }: Frame, value: Value): Result {
  const instance = instanceFor(value, name, span);
  return readField(run, instance, fieldOf(instance, name, span), span);
}

function binaryValue(node: NodeOf<"binary">, { run }: Frame, [left = null, right = null]: Value[]): Value {
  return applyBinary(node, left, right, run.limits);
}

function callValue({ plugin, args, span }: NodeOf<"call">, frame: Frame, values: Value[]): Result {
  return callPlugin(plugin, collectArguments(args, values), frame, span);
}

function castValue({ to, args, span }: NodeOf<"cast">, _frame: Frame, values: Value[]): Value {
  const { positional, keywords } = collectArguments(args, values);
  if (positional.length !== 1 || keywords.size > 0) {
    throw new ModelError("wrong-arguments", `\`${to}\` takes one argument, without a name`, [span]);
  }
  return applyCast(to, positional[0] as Value, args[0]!.value.span);
}

function textValue(node: NodeOf<"text">, { run }: Frame, values: Value[]): Value {
  return fillText(node, values, run.limits);
}

function dictValue(node: NodeOf<"dict">, { run }: Frame, values: Value[]): Value {
  const dict = new Map(values.map((value, at) => [node.keys[at]!, value]));
  run.trace?.origins.noteDict(dict, node);
  return run.sizes.checked(dict, node.span);
}

function listValue(node: NodeOf<"list" | "comprehension">, frame: Frame, values: Value[]): Value {
  const list = spliced(node, frame, values) as List;
  frame.run.trace?.origins.noteList(list, node, values);
  return list;
}

function keyValue({ span }: NodeOf<"key">, _frame: Frame, [dict = null, key = null]: Value[]): Value {
  return readKey(dict, key, span);
}

function keyDefined({ span }: NodeOf<"key">, _frame: Frame, [dict = null, key = null]: Value[]): Value {
  return isKeyDefined(dict, key, span);
}

function regexValue(node: NodeOf<"regex">, _frame: Frame, subject: Value): Value {
  return matchesRegex(node, subject);
}

function negation({ operand }: NodeOf<"not" | "defined">, _frame: Frame, value: Value): Value {
  const condition = conditionOf(value, operand.span);
  return typeof condition === "boolean" ? !condition : new Unknown();
}

/** A list in which each item that is a list is replaced by its items. */
function spliced({ span }: Node, { run: { sizes } }: Frame, values: Value[]): Value {
  if (!values.some(isList)) return sizes.checked(values, span);
  const length = values.reduce<number>((sum, value) => sum + (isList(value) ? value.length : 1), 0);
  sizes.checkLength(length, span);
  const items: Value[] = [];
  for (const value of values) {
    if (isList(value)) for (const item of value) items.push(item);
    else items.push(value);
  }
  return sizes.checked(items, span);
}

function evaluateDefined(operand: Node, frame: Frame): Result {
  const { run } = frame;
  const { span } = operand;
  const ofField = (instance: Instance, field: Field): Result =>
    field.kind === "optional" || field.kind === "multi"
      ? readDefined(run, instance.slot(field), span)
      : run.agenda.map(readField(run, instance, field, span), isDefined);

  if (operand.kind === "key")
    return withAll(operand, frame, evaluateEach([operand.of, operand.key], frame), keyDefined);
  if (operand.kind === "field") {
    return run.agenda.map(evaluate(operand.of, frame), (value) => {
      const instance = instanceFor(value, operand.name, span);
      return ofField(instance, fieldOf(instance, operand.name, span));
    });
  }
  const field = operand.kind === "member" ? frame.self!.entity.fields.get(operand.name) : undefined;
  return field === undefined ? run.agenda.map(evaluate(operand, frame), isDefined) : ofField(frame.self!, field);
}

/** Goes on with `next` when a value is there. Until then the scheduler knows that `unevaluated` may yet run. */
function suspendUntil(frame: Frame, result: Result, unevaluated: Node, next: (value: Value) => Result): Result {
  if (!(result instanceof Cell)) return next(result);
  return frame.run.scheduler.after(result, next, (claims) => {
    claims.ofCode(unevaluated, frame);
  });
}

function evaluateLogical(node: NodeOf<"and" | "or">, frame: Frame): Result {
  const left = evaluate(node.left, frame);
  if (!(left instanceof Cell)) return logicalValue(node, frame, left);
  return suspendUntil(frame, left, node.right, logicalValue.bind(undefined, node, frame));
}

function logicalValue({ kind, left, right }: NodeOf<"and" | "or">, frame: Frame, value: Value): Result {
  const condition = conditionOf(value, left.span);
  return condition === (kind === "and") ? withOne(right, frame, evaluate(right, frame), conditionValue) : condition;
}

function conditionValue({ span }: Node, _frame: Frame, value: Value): Value {
  return conditionOf(value, span);
}

function evaluateChoice(node: NodeOf<"choice">, frame: Frame, owner: Owner | undefined): Result {
  return suspendUntil(frame, evaluate(node.condition, frame), node, (value) => {
    const condition = conditionOf(value, node.condition.span);
    if (isUnknown(condition)) return skipped(frame, condition, node.condition, node.then, node.otherwise);
    return evaluate(condition ? node.then : node.otherwise, frame, owner);
  });
}

/** The value of code that cannot run because `cause` gave an unknown: that same unknown. */
export function skipped({ run }: Frame, unknown: Unknown, cause: Node, ...code: readonly Node[]): Unknown {
  run.trace?.skipped.note(cause.span, ...code);
  return unknown;
}

/** The items of what a `for` or a comprehension runs over. An unknown list counts as one unknown item. */
export function itemsOf(value: Value, span: Span): readonly Value[] {
  if (isList(value)) return value;
  if (isUnknown(value)) return [value];
  throw new ModelError("wrong-type", `\`for\` needs a list, not ${described(value)}`, [span], {
    help: isDict(value) ? "for the keys of a dict, write `std::dict_keys(…)`" : undefined,
  });
}

function evaluateComprehension(node: NodeOf<"comprehension">, frame: Frame, owner: Owner | undefined): Result {
  const { scope, source, guard, value, span } = node;
  const { sizes } = frame.run;
  let length = 0;
  function contribution(item: Value): Result {
    const inner = frame.enterWith(scope, item, span);
    if (guard === undefined)
      return isUnknown(item) ? skipped(frame, item, source, value) : evaluate(value, inner, owner);
    return suspendUntil(inner, evaluate(guard, inner), value, (verdict) => {
      const passes = conditionOf(verdict, guard.span);
      if (passes === false) return [];
      if (isUnknown(item)) return skipped(frame, item, source, value);
      return passes === true ? evaluate(value, inner, owner) : skipped(frame, passes, guard, value);
    });
  }
  /** Refuses a result that is too long before all its parts have been made. */
  function counted(item: Value): Result {
    const result = contribution(item);
    if (isList(result)) length += result.length;
    sizes.checkLength(length, span);
    return result;
  }
  return suspendUntil(frame, evaluate(source, frame), node, (list) =>
    withAll(node, frame, itemsOf(list, source.span).map(counted), listValue),
  );
}
