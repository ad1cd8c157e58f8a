import { checkHeap } from "@cfg/core-types/internal";
import type { Statement } from "../syntax/tree.js";
import type { Block, Step } from "./code.js";
import { bindExpression, bindName, type BindingContext } from "./expressions.js";
import { Scope } from "./scope.js";
import { warnOfShadowing } from "./shadowing.js";

/** An assignment anywhere in a block declares its variable for the whole block. */
export function declareVariables(statements: readonly Statement[], scope: Scope): void {
  for (const statement of statements) {
    if (statement.kind !== "assign" || statement.target.kind !== "variable") continue;
    const { name } = statement.target;
    if (name.namespace === undefined) scope.declare(name);
  }
}

/** Binds statements whose scope is that of the context. */
export function bindBlock(statements: readonly Statement[], context: BindingContext): Block {
  declareVariables(statements, context.scope);
  warnOfShadowing(context.scope, context.report);
  const block = { scope: context.scope, steps: statements.map((statement) => bindStatement(statement, context)) };
  context.scope.namespace.observer?.block(statements, block);
  return block;
}

function bindStatement(statement: Statement, context: BindingContext): Step {
  const { span } = statement;
  const { scope } = context;
  checkHeap(span);
  switch (statement.kind) {
    case "evaluate":
      return { kind: "evaluate", value: bindExpression(statement.value, context), span };
    case "for": {
      const source = bindExpression(statement.source, context);
      return {
        kind: "for",
        source,
        body: bindBlock(statement.body, { ...context, scope: scope.around(statement.variable) }),
        span,
      };
    }
    case "if": {
      const branches = statement.branches.map(({ condition, body }) => ({
        condition: condition && bindExpression(condition, context),
        body: bindBlock(body, { ...context, scope: new Scope(scope.namespace, scope) }),
      }));
      return { kind: "if", branches, span };
    }
    case "assign": {
      const { target, adds } = statement;
      if (target.kind === "field") {
        const of = bindExpression(target.of, context);
        const value = bindExpression(statement.value, context, { end: undefined, isOwner: true });
        return { kind: "set field", of, name: target.name.text, adds, value, span };
      }
      const value = bindExpression(statement.value, context);
      const name = bindName(target.name, context);
      if (name.kind !== "variable") return { kind: "evaluate", value: name, span };
      name.variable.sources.push(value);
      return { kind: "set variable", variable: name.variable, value, span };
    }
  }
}
