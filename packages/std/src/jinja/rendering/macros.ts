import { fail } from "../errors.js";
import { type Keywords, PyObject, type PyValue, Tuple, Undefined } from "../python/values.js";
import type { MacroDefinition } from "../syntax/tree.js";
import { compileExpression } from "./expressions.js";
import type { Evaluate, Run, Scope } from "./scope.js";
import type { CompileContext } from "./compile-context.js";

interface CompiledMacro {
  readonly name: string;
  readonly parameters: ReadonlyMap<string, Evaluate | undefined>;
  readonly body: Run;
  /** Whether the body reads `varargs`, `kwargs` or `caller`, and so takes arguments that no parameter does. */
  readonly takes: (special: "varargs" | "kwargs" | "caller") => boolean;
}

class Macro extends PyObject {
  readonly typeName = "macro";

  constructor(
    private readonly compiled: CompiledMacro,
    private readonly home: Scope,
  ) {
    super();
  }

  override call(args: readonly PyValue[], keywords: Keywords): PyValue {
    const { name, body } = this.compiled;
    const { rendering, journal } = this.home;
    const run = (): string => body(journal.once(() => this.bind(args, keywords)));
    return this.home.captured(rendering.nested(`${name}()`, run));
  }

  private bind(args: readonly PyValue[], keywords: Keywords): Scope {
    const { name, parameters, takes } = this.compiled;
    const scope = this.home.inner();
    const { variables } = scope;
    const unused = new Map(keywords);
    const take = (keyword: string): PyValue => {
      const value = unused.get(keyword);
      return unused.delete(keyword)
        ? (value ?? null)
        : new Undefined(() => `the macro \`${name}\` was given no \`${keyword}\``);
    };
    const leftOut: [string, Evaluate][] = [];
    for (const [parameter, fallback] of parameters) {
      const positional = args[variables.size];
      if (positional === undefined && fallback && !unused.has(parameter)) leftOut.push([parameter, fallback]);
      variables.set(parameter, positional === undefined ? take(parameter) : positional);
    }
    if (takes("caller")) variables.set("caller", take("caller"));

    const [surplus] = unused.keys();
    if (takes("kwargs")) variables.set("kwargs", unused);
    else if (surplus !== undefined)
      fail(`the macro \`${name}\` ${parameters.has(surplus) ? "is given twice its" : "takes no"} \`${surplus}\``);
    if (takes("varargs")) variables.set("varargs", new Tuple(args.slice(parameters.size)));
    else if (args.length > parameters.size)
      fail(`the macro \`${name}\` takes at most ${parameters.size} arguments, not ${args.length}`);

    for (const [parameter, fallback] of leftOut) variables.set(parameter, fallback(scope));
    return scope;
  }

  override attribute(name: string): PyValue | undefined {
    if (name === "name") return this.compiled.name;
    if (name === "arguments") return new Tuple([...this.compiled.parameters.keys()]);
    if (name === "catch_varargs") return this.compiled.takes("varargs");
    if (name === "catch_kwargs") return this.compiled.takes("kwargs");
    return name === "caller" ? this.compiled.takes("caller") : undefined;
  }

  override repr(): string {
    return `<Macro '${this.compiled.name}'>`;
  }
}

/** Compiles the making of a macro, which goes on seeing the scope that it is made in. */
export function compileMacro({ name, parameters, body }: MacroDefinition, outside: CompileContext): Evaluate {
  const at = { ...outside, namesRead: new Set<string>(), isTopLevel: false, isLayout: false };
  const compiled: CompiledMacro = {
    name,
    parameters: new Map(
      Array.from(parameters, ([parameter, fallback]) => [parameter, fallback && compileExpression(fallback, at)]),
    ),
    body: at.compileBody(body, at),
    takes: (special) => at.namesRead.has(special) && !parameters.has(special),
  };
  // As in Jinja, what an inner macro reads counts for the outer one too.
  for (const read of at.namesRead) outside.namesRead.add(read);
  return (scope) => new Macro(compiled, scope);
}
