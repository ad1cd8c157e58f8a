import { add, didYouMean } from "@cfg/plugin-sdk/values";
import { filters, tests } from "../builtins/index.js";
import { fail } from "../errors.js";
import { checkTextLength } from "../limits.js";
import { readAttribute, readItem } from "../python/access.js";
import { compare, contains, equals } from "../python/comparison.js";
import { setKey } from "../python/dicts.js";
import { slice } from "../python/indexing.js";
import { toList } from "../python/iteration.js";
import { NO_KEYWORDS } from "../python/natives.js";
import { negate, operate } from "../python/operators.js";
import { escapeHtml, str } from "../python/text.js";
import {
  callValue,
  expectDict,
  expectNumber,
  expectString,
  isTruthy,
  type Keywords,
  known,
  Markup,
  type PyDict,
  type PyValue,
  Tuple,
  Undefined,
} from "../python/values.js";
import type { Application, Arguments, ComparisonOperator, Expression } from "../syntax/tree.js";
import { OwnBlocks } from "./blocks.js";
import { type Evaluate, journaled, type Scope } from "./scope.js";
import { located, type CompileContext } from "./compile-context.js";

type Shaped<Kind> = Expression & { readonly kind: Kind };

const COMPARISONS: Readonly<Record<ComparisonOperator, (left: PyValue, right: PyValue) => boolean>> = {
  "==": equals,
  "!=": (left, right) => !equals(left, right),
  "<": (left, right) => compare(left, right) < 0,
  "<=": (left, right) => compare(left, right) <= 0,
  ">": (left, right) => compare(left, right) > 0,
  ">=": (left, right) => compare(left, right) >= 0,
  in: (left, right) => contains(right, left),
  "not in": (left, right) => !contains(right, left),
};

export function compileExpression(node: Expression, at: CompileContext): Evaluate {
  const evaluate = compileOperation(node, at);
  // No expression can change what a name means.
  return node.kind === "literal" || node.kind === "name" ? evaluate : journaled(evaluate);
}

function compileOperation(node: Expression, at: CompileContext): Evaluate {
  const compile = (inner: Expression): Evaluate => compileExpression(inner, at);
  switch (node.kind) {
    case "literal":
      return () => node.value;
    case "name":
      return compileName(node.name, at);
    case "list":
    case "tuple":
    case "concat": {
      const items = node.items.map(compile);
      const list = (scope: Scope): PyValue[] => items.map((item) => item(scope));
      if (node.kind === "list") return list;
      return node.kind === "tuple"
        ? (scope): PyValue => new Tuple(list(scope))
        : (scope): PyValue => concatenate(list(scope), scope);
    }
    case "dict": {
      const entries = node.entries.map(([key, value]) => [compile(key), compile(value)] as const);
      return (scope) => {
        const dict: PyDict = new Map();
        for (const [key, value] of entries) setKey(dict, key(scope), value(scope));
        return dict;
      };
    }
    case "attribute": {
      const target = compile(node.target);
      return (scope) => readAttribute(target(scope), node.name, scope.rendering);
    }
    case "item": {
      const [target, key] = [compile(node.target), compile(node.key)];
      return (scope) => readItem(target(scope), key(scope), scope.rendering);
    }
    case "slice": {
      const target = compile(node.target);
      const [start, stop, step] = node.bounds.map((bound) => bound && compile(bound));
      return (scope) => slice(target(scope), start?.(scope) ?? null, stop?.(scope) ?? null, step?.(scope) ?? null);
    }
    case "call": {
      const [callee, args] = [compile(node.callee), compileArguments(node.args, at)];
      const call: Evaluate = (scope) => {
        const target = callee(scope);
        const { positional, keywords } = args(scope);
        return callValue(target, positional, keywords);
      };
      return located(at, node, call, "called here");
    }
    case "filter":
    case "test": {
      const [target, apply] = [compile(node.target), compileApplication(node.kind, node.applied, at)];
      return (scope) => apply(scope, target(scope));
    }
    case "not":
    case "minus":
    case "plus": {
      const operand = compile(node.operand);
      if (node.kind === "not") return (scope) => !isTruthy(operand(scope));
      return node.kind === "minus"
        ? (scope): PyValue => negate(operand(scope))
        : (scope): PyValue => add(expectNumber(operand(scope)), 0);
    }
    case "and":
    case "or": {
      const [left, right] = [compile(node.left), compile(node.right)];
      return (scope) => {
        const value = left(scope);
        return scope.journal.once(isTruthy, value) === (node.kind === "or") ? value : right(scope);
      };
    }
    case "binary": {
      const [left, right] = [compile(node.left), compile(node.right)];
      return located(at, node, (scope) => operate(node.operator, left(scope), right(scope), scope.rendering));
    }
    case "comparison":
      return compileComparison(node, at);
    case "conditional":
      return compileConditional(node, { ...at, checks: undefined });
  }
}

export function compileCondition(node: Expression, at: CompileContext): (scope: Scope) => boolean {
  const evaluate = compileOperation(node, at);
  return journaled(located(at, node, (scope) => isTruthy(evaluate(scope))));
}

function compileName(name: string, at: CompileContext): Evaluate {
  if (name === "self") return (scope) => scope.local(name) ?? new OwnBlocks(scope.page);
  at.namesRead.add(name);
  return (scope) => {
    const value = scope.lookUp(name);
    return value === undefined ? undefinedName(name, scope) : value;
  };
}

function undefinedName(name: string, scope: Scope): Undefined {
  return new Undefined(
    () => `\`${name}\` is undefined`,
    true,
    () => didYouMean(name, scope.localNames()),
  );
}

function concatenate(values: readonly PyValue[], { rendering }: Scope): PyValue {
  const isMarkup = rendering.isAutoescaping && values.some((value) => value instanceof Markup);
  let text = "";
  for (const value of values) text += isMarkup ? escapeHtml(value) : str(value);
  checkTextLength(rendering.limits, text.length);
  return isMarkup ? new Markup(text) : text;
}

function compileComparison(node: Shaped<"comparison">, at: CompileContext): Evaluate {
  const first = compileExpression(node.first, at);
  const links = node.links.map(([operator, operand]) => ({
    holds: COMPARISONS[operator],
    operand: compileExpression(operand, at),
  }));
  return (scope) => {
    let left = first(scope);
    for (const { holds, operand } of links) {
      const right = operand(scope);
      if (!scope.journal.once(() => holds(left, right))) return false;
      left = right;
    }
    return true;
  };
}

function compileConditional(node: Shaped<"conditional">, at: CompileContext): Evaluate {
  const test = compileCondition(node.test, at);
  const yes = compileExpression(node.yes, at);
  const nothing = new Undefined(() => "an `if` without `else` gave no value", false);
  const no = node.no ? compileExpression(node.no, at) : (): PyValue => nothing;
  return (scope) => (test(scope) ? yes(scope) : no(scope));
}

interface GivenArguments {
  readonly positional: readonly PyValue[];
  readonly keywords: Keywords;
}

const NO_ARGUMENTS: GivenArguments = { positional: [], keywords: NO_KEYWORDS };

export function compileArguments(node: Arguments, at: CompileContext): (scope: Scope) => GivenArguments {
  const positional = node.positional.map((argument) => compileExpression(argument, at));
  const named = Array.from(node.keywords, ([name, argument]) => [name, compileExpression(argument, at)] as const);
  const spread = node.spread && compileSpread(node.spread, at);
  const keywordSpread = node.keywordSpread && compileExpression(node.keywordSpread, at);
  if (positional.length + named.length === 0 && !spread && !keywordSpread) return () => NO_ARGUMENTS;
  return journaled((scope) => {
    let args = positional.map((argument) => argument(scope));
    if (spread) args = [...args, ...spread(scope)];
    if (named.length === 0 && !keywordSpread) return { positional: args, keywords: NO_KEYWORDS };
    const keywords = new Map(named.map(([name, argument]) => [name, argument(scope)]));
    for (const [key, value] of keywordSpread ? expectDict(keywordSpread(scope)) : []) {
      if (keywords.has(expectString(key))) fail(`the keyword \`${str(key)}\` is given twice`);
      keywords.set(expectString(key), known(value));
    }
    return { positional: args, keywords };
  });
}

function compileSpread(node: Expression, at: CompileContext): (scope: Scope) => PyValue[] {
  const evaluate = compileOperation(node, at);
  return journaled((scope) => toList(evaluate(scope)));
}

export function compileApplication(
  kind: "filter" | "test",
  node: Application,
  at: CompileContext,
): (scope: Scope, value: PyValue) => PyValue {
  const { name } = node;
  const check = ({ rendering }: Scope): void => {
    if (kind === "filter") rendering.expectFilter(name);
    else rendering.expectTest(name);
  };
  const builtin = (kind === "filter" ? filters() : tests()).get(name);
  if (!builtin) at.checks?.push(located(at, node, check));
  const args = compileArguments(node.args, at);
  return located(at, node, (scope, value) => {
    const { positional, keywords } = args(scope);
    if (builtin) return builtin(scope.rendering, value, positional, keywords);
    return scope.rendering[kind === "filter" ? "applyFilter" : "applyTest"](name, value, positional, keywords);
  });
}
