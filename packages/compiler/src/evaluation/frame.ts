import { equals, labelled, type Span, type Value } from "@cfg/core-types";
import type { Scope, Variable } from "../binding/scope.js";
import { ModelError, shown } from "../report.js";
import { Cell, NamedCell, type Result } from "./cell.js";
import type { Instance } from "./instance.js";
import type { Run } from "./run.js";

const NO_VALUES: never[] = [];

/** One run of a scope: the values of its variables. */
export class Frame {
  readonly values: (Value | NamedCell | undefined)[];
  /** Where variables were set, for those that several statements assign. */
  private origins: (Span | undefined)[] | undefined = undefined;

  constructor(
    readonly run: Run,
    readonly scope: Scope,
    readonly parent: Frame | undefined,
    readonly self: Instance | undefined,
  ) {
    const { size } = scope.variables;
    this.values = size === 0 ? NO_VALUES : new Array<undefined>(size);
  }

  /** The frame of a block inside this one. A block without variables needs none of its own. */
  enter(scope: Scope): Frame {
    return scope.variables.size === 0 ? this : new Frame(this.run, scope, this, this.self);
  }

  /** The frame of one round of a loop or a comprehension. */
  enterWith(scope: Scope, item: Value, span: Span): Frame {
    this.run.budget.spendRound(span);
    const frame = new Frame(this.run, scope, this, this.self);
    frame.values[0] = item;
    return frame;
  }

  /** The frame that holds a variable; undefined if its block has not started from here. */
  homeOf({ scope }: Variable): Frame | undefined {
    if (scope === this.scope) return this;
    if (scope.parent === undefined) return this.run.files.get(scope);
    let frame = this.parent;
    while (frame !== undefined && frame.scope !== scope) frame = frame.parent;
    return frame;
  }

  read(variable: Variable): Result {
    const home = this.homeOf(variable)!;
    const value = home.values[variable.index];
    if (value !== undefined) return value;
    const cell = new NamedCell(variable.name, variable.scope.parent === undefined ? "file" : "block");
    this.run.awaitedVariables.push(cell);
    return (home.values[variable.index] = cell);
  }

  assign(variable: Variable, result: Result, span: Span): void {
    if (result instanceof Cell) {
      this.assignLater(variable, result, span);
      return;
    }
    const home = this.homeOf(variable)!;
    const { index } = variable;
    const present = home.values[index];
    if (present === undefined || present instanceof Cell) {
      home.values[index] = result;
      if (variable.sources.length > 1) (home.origins ??= [])[index] = span;
      if (present !== undefined) this.run.agenda.resolve(present, result);
    } else if (!equals(present, result)) {
      const help = "a variable has one value; use another name, or choose with `c ? a : b`";
      throw doubleAssignment(`\`${variable.name}\``, [result, span], [present, home.origins?.[index]], help);
    }
  }

  private assignLater(variable: Variable, result: Cell, span: Span): void {
    const cell = this.read(variable);
    if (cell instanceof NamedCell) {
      cell.providers.push({ value: result, span });
      if (variable.sources.length === 1) cell.needs = [result];
    }
    this.run.agenda.wait(result, {
      resume: (value) => {
        this.assign(variable, value, span);
      },
    });
  }
}

/** The error for a second, different value. The first has no place if it is a loop's item. */
export function doubleAssignment(
  what: string,
  [value, span]: [Value, Span],
  [earlier, earlierSpan]: [Value, Span | undefined],
  help: string | undefined,
): ModelError {
  const spans = [labelled(span, `set to ${shown(value)}`)];
  if (earlierSpan !== undefined) spans.push(labelled(earlierSpan, `set to ${shown(earlier)}`));
  return new ModelError("double-assignment", `${what} is given two different values`, spans, { help });
}
