import { fail } from "../errors.js";
import { toList } from "../python/iteration.js";
import { expectString, itemsOf, PyObject, type PyValue, Undefined } from "../python/values.js";
import { syntaxError } from "../syntax/lexer.js";
import type { Link, Statement } from "../syntax/tree.js";
import { compileExpression } from "./expressions.js";
import type { Rendering } from "./rendering.js";
import { journaled, Page, type Run, type Scope, type Template } from "./scope.js";
import { located, type CompileContext } from "./compile-context.js";

type Shaped<Kind> = Statement & { readonly kind: Kind };

/** Runs a template, and those that it extends. */
export function runPage(page: Page): string {
  const { rendering, template } = page;
  return rendering.nested(template.name, () => rendering.withAutoescaping(false, () => runWithParents(template, page)));
}

function runWithParents(template: Template, page: Page): string {
  const output = template.run(page.top);
  const runParent = page.top.journal.once(takeParent, page);
  return runParent ? output + runParent(page.top) : output;
}

function takeParent(page: Page): Run | undefined {
  const { runParent } = page;
  page.runParent = undefined;
  return runParent;
}

function expectTemplate(rendering: Rendering, name: PyValue): Template {
  const found = rendering.findTemplate(expectString(name));
  if ("reason" in found) fail(found.reason);
  return found;
}

export function compileExtends(node: Shaped<"extends">, at: CompileContext): Run {
  if (!at.isTopLevel) throw syntaxError(at.source, node, "`extends` can stand only at the top level or in an `if`");
  const name = compileExpression(node.template, at);
  return (scope) => {
    const { page } = scope;
    if (page.runParent) fail("a template can extend only one other");
    const parent = expectTemplate(scope.rendering, name(scope));
    if (page.templates.includes(parent)) {
      const cycle = [...page.templates.slice(page.templates.indexOf(parent)), parent];
      fail(`templates extend each other: ${cycle.map((template) => template.name).join(" → ")}`);
    }
    page.templates.push(parent);
    page.runParent = located(at, node, () => runWithParents(parent, page), "extended here");
    return "";
  };
}

function linkedPage(template: Template, { hasContext }: Link, scope: Scope): Page {
  const { rendering, page } = scope;
  return hasContext ? new Page(template, rendering, page.seesModel, scope) : new Page(template, rendering, false);
}

export function compileInclude(node: Shaped<"include">, at: CompileContext): Run {
  const evaluate = compileExpression(node.template, at);
  const findPage = journaled((scope): Page | undefined => {
    const value = evaluate(scope);
    const names = itemsOf(value) ? toList(value).filter((name) => !(name instanceof Undefined)) : [value];
    const reasons: string[] = [];
    for (const name of names) {
      const found = scope.rendering.findTemplate(expectString(name));
      if (!("reason" in found)) return linkedPage(found, node, scope);
      reasons.push(found.reason);
    }
    if (node.ignoresMissing) return undefined;
    fail(reasons.join("; ") || "the list of templates is empty");
  });
  const include: Run = (scope) => {
    const page = findPage(scope);
    return page === undefined ? "" : runPage(page);
  };
  return located(at, node, include, "included here");
}

/** An imported template: what it set at its top level, and as text what it printed. */
class Module extends PyObject {
  readonly typeName = "imported template";

  constructor(
    private readonly top: Scope,
    private readonly output: string,
  ) {
    super();
  }

  override attribute(name: string): PyValue | undefined {
    return name.startsWith("_") ? undefined : this.top.variables.get(name);
  }

  override repr(): string {
    return this.output;
  }
}

export function compileImport(node: Shaped<"import" | "from">, at: CompileContext): Run {
  const evaluate = compileExpression(node.template, at);
  const findPage = journaled((scope) => linkedPage(expectTemplate(scope.rendering, evaluate(scope)), node, scope));
  const run: Run = (scope) => {
    const page = findPage(scope);
    const module = new Module(page.top, runPage(page));
    if (node.kind === "import") scope.variables.set(node.alias, module);
    else {
      for (const [name, alias] of node.names) {
        const value = module.attribute(name);
        scope.variables.set(
          alias,
          value === undefined ? new Undefined(() => `${page.template.name} has no \`${name}\``) : value,
        );
      }
    }
    return "";
  };
  return located(at, node, run, "imported here");
}
