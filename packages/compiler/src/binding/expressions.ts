import { didYouMean, isList, labelled, type Span } from "@cfg/core-types";
import { ModelError, type Report } from "../report.js";
import { CONSTANT_SPELLINGS, spellingHelp } from "../syntax/spellings.js";
import {
  type Argument,
  type Expression,
  type ExpressionOf,
  type Name,
  nameText,
  type Substitution,
} from "../syntax/tree.js";
import { type BoundArgument, type Cast, listLiterals, type Node, placeholder } from "./code.js";
import { bindConstructor } from "./constructors.js";
import type { End, Entity, Typedef } from "./schema.js";
import type { Scope } from "./scope.js";

/** What binding an expression needs to know of the place where it stands. */
export interface BindingContext {
  readonly report: Report;
  readonly entities: ReadonlyMap<string, Entity>;
  readonly scope: Scope;
  /** Set inside a typedef's constraint, which may use little of the language. */
  readonly typedef?: Typedef;
}

/** Where a constructor's result goes. */
export interface Receiver {
  /** The end, if it is known before the model runs; it gives meaning to short names. */
  readonly end: End | undefined;
  /** Whether the receiving instance exists before the constructor runs, and so can be part of its key. */
  readonly isOwner: boolean;
}

const CASTS: readonly string[] = ["int", "float", "number", "bool", "string"] satisfies Cast[];

const NOT_IN_TYPEDEF: Partial<Record<Expression["kind"], string>> = {
  field: "an attribute",
  key: "a dict lookup",
  defined: "`is defined`",
  text: "interpolation",
  construct: "a constructor",
  lookup: "an index lookup",
  select: "an index lookup",
};

export function bindExpression(expression: Expression, context: BindingContext, receiver?: Receiver): Node {
  const node = bindFreely(expression, context, receiver);
  context.scope.namespace.observer?.expression(expression, node, context.scope);
  if (context.typedef === undefined) return node;
  const spreads = expression.kind === "call" && expression.args.some(({ spread }) => spread);
  const forbidden = spreads ? "`**`" : NOT_IN_TYPEDEF[expression.kind];
  return forbidden === undefined ? node : notInTypedef(forbidden, expression.span, context.typedef);
}

function notInTypedef(what: string, span: Span, typedef: Typedef): Node {
  const spans = [span, labelled(typedef.span, "in this typedef")];
  return {
    kind: "failure",
    span,
    error: () => new ModelError("invalid-definition", `a typedef cannot use ${what}`, spans),
  };
}

function bindFreely(expression: Expression, context: BindingContext, receiver: Receiver | undefined): Node {
  const { span } = expression;
  const bind = (inner: Expression): Node => bindExpression(inner, context);
  const bindReceived = (inner: Expression): Node => bindExpression(inner, context, receiver);
  switch (expression.kind) {
    case "literal":
      return { kind: "constant", value: expression.value, span };
    case "text":
      return bindText(expression, context);
    case "regex":
      return { ...expression, subject: bindName({ namespace: undefined, text: "self", span }, context) };
    case "variable":
      return bindName(expression.name, context);
    case "field":
      return { kind: "field", of: bind(expression.of), name: expression.name.text, span };
    case "key":
      return { kind: "key", of: bind(expression.of), key: bind(expression.key), span };
    case "defined":
    case "not":
      return { kind: expression.kind, operand: bind(expression.operand), span };
    case "list":
      return listOf(expression.items.map(bindReceived), span);
    case "dict": {
      const { entries, keySpans } = expression;
      return {
        kind: "dict",
        keys: entries.map(([key]) => key),
        values: entries.map(([, value]) => bind(value)),
        keySpans,
        span,
      };
    }
    case "comprehension": {
      const inside = { ...context, scope: context.scope.around(expression.variable) };
      const guard = expression.guard && bindExpression(expression.guard, inside);
      const value = bindExpression(expression.value, inside, receiver);
      return { kind: "comprehension", scope: inside.scope, source: bind(expression.source), guard, value, span };
    }
    case "and":
    case "or":
    case "binary":
      return { ...expression, left: bind(expression.left), right: bind(expression.right) };
    case "choice": {
      const { condition, then, otherwise } = expression;
      return {
        kind: "choice",
        condition: bind(condition),
        then: bindReceived(then),
        otherwise: bindReceived(otherwise),
        span,
      };
    }
    case "call":
      return bindCall(expression, context);
    case "construct":
      return bindConstructor(expression, context, receiver);
    case "lookup": {
      const entity = context.scope.namespace.resolve("entity", expression.name);
      const args = bindArguments(expression.args, context);
      return entity === undefined ? placeholder(span) : { kind: "lookup", entity, args, span };
    }
    case "select":
      return {
        kind: "select",
        of: bind(expression.of),
        name: expression.name.text,
        args: bindArguments(expression.args, context),
        span,
      };
  }
}

/** A list of constants is made once, which `self in ["a", "b"]` in a typedef gains most from. */
function listOf(items: readonly Node[], span: Span): Node {
  const values = items.flatMap((item) => (item.kind === "constant" && !isList(item.value) ? [item.value] : []));
  const literal = { kind: "list", items, span } as const;
  if (values.length < items.length) return literal;
  listLiterals.set(values, literal);
  return { kind: "constant", value: values, span };
}

function bindText({ parts, span }: ExpressionOf<"text">, context: BindingContext): Node {
  const values: Node[] = [];
  const bindParts = (each: readonly (string | Substitution<Expression>)[]): (string | Substitution<number>)[] =>
    each.map((part) => {
      if (typeof part === "string") return part;
      const value = values.push(bindExpression(part.value, context)) - 1;
      return { value, conversion: part.conversion, format: bindParts(part.format) };
    });
  return { kind: "text", parts: bindParts(parts), values, span };
}

function bindArguments(args: readonly Argument[], context: BindingContext): BoundArgument[] {
  return args.map(({ name, spread, value }) => ({
    name: name?.text,
    nameSpan: name?.span,
    spread,
    value: bindExpression(value, context),
  }));
}

function bindCall({ name, args: written, span }: ExpressionOf<"call">, context: BindingContext): Node {
  const args = bindArguments(written, context);
  if (name.namespace === undefined && CASTS.includes(name.text))
    return { kind: "cast", to: name.text as Cast, args, span };
  const plugin = context.scope.namespace.resolve("plugin", name, CASTS);
  return plugin === undefined ? placeholder(span) : { kind: "call", plugin, args, span };
}

/** A variable need only exist if the code that reads it runs. */
export function bindName(name: Name, { scope, typedef }: BindingContext): Node {
  const { namespace, text, span } = name;
  const local = namespace === undefined ? scope.local(text) : undefined;
  if (local !== undefined) return { kind: "variable", variable: local, span };
  const home = namespace === undefined ? scope.namespace : scope.namespace.qualifierOf({ ...name, namespace });
  if (home === undefined) return placeholder(span);
  if (typedef !== undefined) return notInTypedef("any variable but `self`", span, typedef);

  const variable = home.scope.variables.get(text);
  const error = (): ModelError => unknownVariable(name, namespace === undefined ? scope : home.scope);
  const global: Node = variable === undefined ? { kind: "failure", error, span } : { kind: "variable", variable, span };
  if (namespace !== undefined || scope.self === undefined) return global;
  return text === "self" ? { kind: "self", span } : { kind: "member", name: text, otherwise: global, span };
}

function unknownVariable(name: Name, scope: Scope): ModelError {
  const names = scope.names();
  const [beforeHyphen = "", ...afterHyphen] = name.text.split("-");
  const subtracts = afterHyphen.length > 0 && names.includes(beforeHyphen);
  return new ModelError("unknown-variable", `there is no variable \`${nameText(name)}\``, [name.span], {
    help: subtracts
      ? `a hyphen joins a name; to subtract, write \`${name.text.replaceAll("-", " - ")}\``
      : (spellingHelp(CONSTANT_SPELLINGS, name.text) ?? didYouMean(name.text, names)),
  });
}
