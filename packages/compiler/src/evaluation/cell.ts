import type { Instance as InstanceValue, Span, Value } from "@cfg/core-types";

/** What evaluating gives: the value, or the cell where it will arrive. */
export type Result = Value | Cell;

/**
 * What goes on when a cell has its value. The commonest are classes and not closures, since a large model has very many
 * waiting at once, and the collector copies each of them twice.
 */
export interface Waiter {
  resume(value: Value): void;
}

/** The rest of an expression: what to make of its operands once they are there. */
export type Apply<Of, In, Operand> = (node: Of, frame: In, operand: Operand) => Result;

/** A statement that will give a cell its value once its own has come. */
export interface Provider {
  readonly value: Cell;
  readonly span: Span;
}

/** A value that is not there yet. */
export class Cell {
  value: Value | undefined = undefined;
  /** The first continuation that waits for it. Few cells have more, so those need an array only then. */
  waiter: Waiter | undefined = undefined;
  laterWaiters: Waiter[] | undefined = undefined;
  /** The cells among these must all have a value before this one can. */
  needs: readonly Result[] | undefined = undefined;
}

/** The cell of a variable or an attribute. */
export class NamedCell extends Cell {
  readonly providers: Provider[] = [];
  /** The first expression that waited for it. */
  readAt: Span | undefined = undefined;

  /** @param owner The instance whose attribute it is, or the kind of scope whose variable. */
  constructor(
    readonly name: string,
    readonly owner: InstanceValue | "block" | "file",
  ) {
    super();
  }
}

/** How many continuations may run inside each other before the rest goes back to the queue. */
const DEEPEST_CONTINUATION = 16;

/** The work that is ready, first in first out, so that the stack stays flat however long a chain is. */
export class Agenda {
  private jobs: (Cell | (() => void))[] = [];
  private depth = 0;

  later(job: () => void): void {
    this.jobs.push(job);
  }

  drain(): void {
    while (this.jobs.length > 0) {
      const { jobs } = this;
      this.jobs = [];
      for (let at = 0; at < jobs.length; at++) {
        const job = jobs[at]!;
        if (typeof job === "function") job();
        else wake(job);
      }
    }
  }

  resolve(cell: Cell, value: Value): void {
    cell.value = value;
    cell.needs = undefined;
    if (cell.waiter !== undefined) this.jobs.push(cell);
  }

  wait(cell: Cell, waiter: Waiter): void {
    if (cell.value !== undefined) this.later(waiter.resume.bind(waiter, cell.value));
    else if (cell.waiter === undefined) cell.waiter = waiter;
    else (cell.laterWaiters ??= []).push(waiter);
  }

  /** Applies `next` to a result's value: at once if it is there. */
  map(result: Result, next: (value: Value) => Result): Result {
    return result instanceof Cell ? this.afterAll(next, undefined, [result], applyToOnly) : next(result);
  }

  /** The cell of what `apply` makes of the values, once all have come. The array is filled in. */
  afterAll<Of, In>(node: Of, frame: In, operands: Result[], apply: Apply<Of, In, Value[]>): Cell {
    const outcome = new Continuation(this, node, frame, operands, apply);
    this.wait(operands.find(isCell)!, outcome);
    return outcome;
  }

  /** An expression goes on to its end at once, so that what it has made so far is not kept for long. */
  settle(outcome: Cell, result: Result): void {
    if (result instanceof Cell) {
      outcome.needs = [result];
      this.wait(result, { resume: this.settle.bind(this, outcome) });
    } else if (this.depth >= DEEPEST_CONTINUATION) this.resolve(outcome, result);
    else {
      outcome.value = result;
      outcome.needs = undefined;
      this.depth++;
      wake(outcome);
      this.depth--;
    }
  }
}

/** An expression that waits for its operands, one after the other, and is the cell of its own result. */
class Continuation<Of, In> extends Cell implements Waiter {
  private arrived = 0;

  constructor(
    private readonly agenda: Agenda,
    private readonly node: Of,
    private readonly frame: In,
    operands: Result[],
    private readonly apply: Apply<Of, In, Value[]>,
  ) {
    super();
    this.needs = operands;
  }

  resume(): void {
    const operands = this.needs as Result[];
    for (; this.arrived < operands.length; this.arrived++) {
      const operand = operands[this.arrived];
      if (!(operand instanceof Cell)) continue;
      if (operand.value === undefined) {
        this.agenda.wait(operand, this);
        return;
      }
      operands[this.arrived] = operand.value;
    }
    this.agenda.settle(this, this.apply(this.node, this.frame, operands as Value[]));
  }
}

function applyToOnly(next: (value: Value) => Result, _frame: undefined, values: Value[]): Result {
  return next(values[0] as Value);
}

export function isCell(result: Result): result is Cell {
  return result instanceof Cell;
}

function wake(cell: Cell): void {
  const { waiter, laterWaiters, value } = cell;
  cell.waiter = cell.laterWaiters = undefined;
  waiter?.resume(value as Value);
  if (laterWaiters !== undefined)
    for (let at = 0; at < laterWaiters.length; at++) laterWaiters[at]!.resume(value as Value);
}

export function areValues(results: Result[]): results is Value[] {
  for (let at = 0; at < results.length; at++) if (results[at] instanceof Cell) return false;
  return true;
}
