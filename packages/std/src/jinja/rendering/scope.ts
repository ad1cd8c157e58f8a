import { globalNamed } from "../builtins/index.js";
import type { Journal } from "../journal.js";
import { Markup, type PyValue } from "../python/values.js";
import type { Rendering } from "./rendering.js";

/** A compiled expression. */
export type Evaluate = (scope: Scope) => PyValue;

/** A compiled statement, which gives its output. */
export type Run = (scope: Scope) => string;

/** The same code, as one step of the journal: once it has given its result, it does not run again after a wait. */
export function journaled<Result>(run: (scope: Scope) => Result): (scope: Scope) => Result {
  return (scope) => scope.journal.once(run, scope);
}

export interface Template {
  readonly name: string;
  readonly run: Run;
  readonly blocks: ReadonlyMap<string, Run>;
}

/** A template and those that it extends, which share their top-level variables and their blocks. */
export class Page {
  readonly top: Scope;
  /** The template itself and then, as far as they have run, its parent and that one's. */
  readonly templates: Template[];
  /** Runs the parent that the running template has named, whose output replaces its own from there on. */
  runParent: Run | undefined;

  /** @param outer The place of the `include` or `import`, if its variables are to be seen. */
  constructor(
    readonly template: Template,
    readonly rendering: Rendering,
    readonly seesModel: boolean,
    outer?: Scope,
  ) {
    this.templates = [template];
    this.top = new Scope(this, outer);
  }
}

export class Scope {
  readonly variables = new Map<string, PyValue>();
  readonly rendering: Rendering;
  readonly journal: Journal;

  constructor(
    readonly page: Page,
    readonly outer: Scope | undefined,
  ) {
    this.rendering = page.rendering;
    this.journal = page.rendering.journal;
  }

  inner(): Scope {
    return new Scope(this.page, this);
  }

  /** An inner scope that is still the same after a wait. */
  enter(): Scope {
    return this.journal.once(() => this.inner());
  }

  /** What the template itself has set under this name. */
  local(name: string): PyValue | undefined {
    let value = this.variables.get(name);
    for (let scope = this.outer; value === undefined && scope; scope = scope.outer) value = scope.variables.get(name);
    return value;
  }

  /** A local, else a variable of the model, else one of Jinja's globals. */
  lookUp(name: string): PyValue | undefined {
    let value = this.local(name);
    if (value === undefined && this.page.seesModel) value = this.rendering.variable(name);
    return value === undefined ? globalNamed(name, this.rendering) : value;
  }

  localNames(): string[] {
    return [...this.variables.keys(), ...(this.outer?.localNames() ?? [])];
  }

  /** Output as a value, which under `autoescape` must not be escaped a second time. */
  captured(output: string): PyValue {
    return this.rendering.isAutoescaping ? new Markup(output) : output;
  }
}
