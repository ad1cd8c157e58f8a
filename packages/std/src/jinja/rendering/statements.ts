import type { SourceFile } from "@cfg/plugin-sdk";
import { placed } from "../errors.js";
import { checkTextLength } from "../limits.js";
import { escapeHtml, str } from "../python/text.js";
import { callValue } from "../python/values.js";
import type { Application, Body, Statement } from "../syntax/tree.js";
import { compileBlock } from "./blocks.js";
import { compileExtends, compileImport, compileInclude } from "./composition.js";
import { compileApplication, compileArguments, compileCondition, compileExpression } from "./expressions.js";
import { compileLoop } from "./loops.js";
import { compileMacro } from "./macros.js";
import { type Evaluate, journaled, type Run, type Scope, type Template } from "./scope.js";
import { located, type CompileContext } from "./compile-context.js";
import { compileTarget } from "./targets.js";

type Shaped<Kind> = Statement & { readonly kind: Kind };

/** Turns a parsed template into closures, which serve any number of renderings. */
export function compileTemplate(name: string, source: SourceFile, body: Body): Template {
  const blocks = new Map<string, Run>();
  const checks: ((scope: Scope) => void)[] = [];
  const place = { isTopLevel: true, isLayout: true, isInAutoescape: false };
  const runBody = compileBody(body, { source, compileBody, blocks, checks, namesRead: new Set(), ...place });
  const run: Run = (scope) => {
    for (const check of checks) check(scope);
    return runBody(scope);
  };
  return { name, blocks, run };
}

function compileBody(body: Body, at: CompileContext): Run {
  const runs = body.map((statement) => located(at, statement, compileStatement)(statement, at));
  if (runs.length === 0) return () => "";

  const isLayout = body.map(({ kind }) => at.isLayout && (kind === "text" || kind === "output" || kind === "block"));
  return (scope) => {
    const { page, journal } = scope;
    const step = journal.position;
    const saved = journal.resume() as Interrupted | string | undefined;
    if (typeof saved === "string") return saved;

    const longest = page.rendering.limits["text-length"];
    let next = saved?.next ?? 0;
    let output = saved?.output ?? "";
    try {
      for (; next < runs.length; next++) {
        if (page.runParent && isLayout[next]) continue;
        const run = runs[next]!;
        if (typeof run === "string") output += run;
        else {
          output += run(scope);
          journal.forgetFrom(step + 1);
        }
        if (output.length > longest) checkTextLength(page.rendering.limits, output.length);
      }
    } catch (error) {
      journal.save(step, { next, output } satisfies Interrupted);
      const { start, end } = body[next]!;
      throw placed(error, { source: at.source, start, end });
    }
    journal.save(step, output);
    return output;
  };
}

/** How far a body came before it had to wait. A finished body saves its output instead. */
interface Interrupted {
  readonly next: number;
  readonly output: string;
}

function compileStatement(node: Statement, at: CompileContext): Run | string {
  const inside = { ...at, isTopLevel: false };
  switch (node.kind) {
    case "text":
      return node.text;
    case "output":
      return compileOutput(node, at);
    case "if":
      return compileIf(node, { ...at, checks: undefined });
    case "for":
      return compileLoop(node, at);
    case "set":
    case "capture": {
      const assign = compileTarget(node.target, at);
      const value =
        node.kind === "set" ? compileExpression(node.value, at) : compileCapture(node, { ...inside, isLayout: false });
      return (scope) => {
        assign(scope, value(scope));
        return "";
      };
    }
    case "filter": {
      const value = compileCapture(node, inside);
      return (scope) => str(value(scope));
    }
    case "with":
      return compileWith(node, inside);
    case "autoescape": {
      const isOn = compileCondition(node.isOn, at);
      const body = compileBody(node.body, { ...inside, isInAutoescape: true });
      return (scope) => scope.rendering.withAutoescaping(isOn(scope), () => body(scope.enter()));
    }
    case "macro": {
      const macro = compileMacro(node.macro, at);
      return (scope) => {
        scope.variables.set(node.macro.name, macro(scope));
        return "";
      };
    }
    case "call":
      return compileCallBlock(node, at);
    case "block":
      return compileBlock(node, at);
    case "extends":
      return compileExtends(node, at);
    case "include":
      return compileInclude(node, at);
    case "import":
    case "from":
      return compileImport(node, at);
  }
}

function compileOutput(node: Shaped<"output">, at: CompileContext): Run {
  const runs = node.values.map((expression): Run => {
    const value = compileExpression(expression, at);
    if (!at.isInAutoescape) return (scope) => str(value(scope));
    return (scope) => (scope.rendering.isAutoescaping ? escapeHtml : str)(value(scope));
  });
  if (runs.length === 1) return runs[0]!;

  const steps = runs.map(journaled);
  return (scope) => steps.map((run) => run(scope)).join("");
}

function compileIf(node: Shaped<"if">, at: CompileContext): Run {
  const branches = node.branches.map(([test, body]) => ({
    holds: compileCondition(test, at),
    run: compileBody(body, at),
  }));
  const otherwise = compileBody(node.otherwise, at);
  return (scope) => {
    for (let at = 0; at < branches.length; at++) if (branches[at]!.holds(scope)) return branches[at]!.run(scope);
    return otherwise(scope);
  };
}

/** The output of a body, passed through filters. */
function compileCapture(node: { filters: readonly Application[]; body: Body }, at: CompileContext): Evaluate {
  const body = compileBody(node.body, at);
  const filters = node.filters.map((filter) => compileApplication("filter", filter, at));
  return (outer) => {
    const scope = outer.enter();
    let value = scope.captured(body(scope));
    for (const filter of filters) value = scope.journal.once(() => filter(scope, value));
    return value;
  };
}

function compileWith(node: Shaped<"with">, at: CompileContext): Run {
  const bindings = node.bindings.map(
    ([target, value]) => [compileTarget(target, at), compileExpression(value, at)] as const,
  );
  const body = compileBody(node.body, at);
  const enter = journaled((outer) => {
    const scope = outer.inner();
    for (const [assign, value] of bindings) assign(scope, value(outer));
    return scope;
  });
  return (outer) => body(enter(outer));
}

function compileCallBlock(node: Shaped<"call">, at: CompileContext): Run {
  const callee = compileExpression(node.callee, at);
  const args = compileArguments(node.args, at);
  const caller = compileMacro(node.caller, at);
  const run: Run = (scope) => {
    const macro = callee(scope);
    const { positional, keywords } = args(scope);
    return str(callValue(macro, positional, new Map([...keywords, ["caller", caller(scope)]])));
  };
  return located(at, node, run, "called here");
}
