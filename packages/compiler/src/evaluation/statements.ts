import { isUnknown, type Value } from "@cfg/core-types";
import type { Block, Step, StepOf } from "../binding/code.js";
import { ModelError } from "../report.js";
import { startAssignment } from "./assignments.js";
import { Cell } from "./cell.js";
import { evaluate, itemsOf } from "./expressions.js";
import { fieldOf, instanceFor } from "./fields.js";
import type { Frame } from "./frame.js";
import { conditionOf } from "./operators.js";
import type { Claims } from "./scheduling/claims.js";
import { type Sink, stream, takeEach } from "./streams.js";

/** Starts every statement of a block. Each goes as far as it can, and on from there when its values arrive. */
export function startBlock({ steps }: Block, frame: Frame): void {
  for (let at = 0; at < steps.length; at++) start(steps[at]!, frame);
}

function start(step: Step, frame: Frame): void {
  switch (step.kind) {
    case "evaluate":
      evaluate(step.value, frame);
      return;
    case "set variable":
      frame.assign(step.variable, evaluate(step.value, frame), step.span);
      return;
    case "set field":
      startSetField(step, frame);
      return;
    case "for":
      stream(step.source, frame, new LoopSink(step, frame));
      return;
    case "if":
      startIf(step, frame, 0);
      return;
    case "annotate":
      annotate(step, frame);
  }
}

function annotate({ value, span }: StepOf<"annotate">, frame: Frame): void {
  frame.run.agenda.map(evaluate(value, frame), (annotation) => {
    if (isUnknown(annotation)) throw new ModelError("wrong-type", "a relation's annotation cannot be unknown", [span]);
    return null;
  });
}

function startSetField(step: StepOf<"set field">, frame: Frame): void {
  const target = evaluate(step.of, frame);
  if (target instanceof Cell) setFieldLater(step, frame, target);
  else setField(step, frame, target);
}

function setFieldLater(step: StepOf<"set field">, frame: Frame, target: Cell): void {
  frame.run.scheduler.wait(target, {
    resume(value): void {
      setField(step, frame, value);
    },
    describe(claims): void {
      claims.ofCode(step, frame);
    },
  });
}

function setField({ name, adds, value, span }: StepOf<"set field">, frame: Frame, target: Value): void {
  const instance = instanceFor(target, name, span);
  const field = fieldOf(instance, name, span);
  if (adds && field.kind !== "multi") {
    const help =
      field.kind === "attribute" ? "an attribute is set once, with `=`; a list does not accumulate" : "write `=`";
    throw new ModelError("wrong-type", `\`+=\` needs a relation that holds many, and \`${name}\` is none`, [span], {
      help,
    });
  }
  startAssignment(instance, field, value, frame, span);
}

/** Tries the branches from `first` on. `decided` is the value of that one's condition, if it had to be waited for. */
function startIf(step: StepOf<"if">, frame: Frame, first: number, decided?: Value): void {
  const { branches } = step;
  for (let at = first; at < branches.length; at++) {
    const { condition, body } = branches[at]!;
    const result =
      at === first && decided !== undefined ? decided : condition === undefined || evaluate(condition, frame);
    if (result instanceof Cell) {
      startIfLater(step, frame, at, result);
      return;
    }
    const verdict = conditionOf(result, (condition ?? step).span);
    if (verdict === true) startBlock(body, frame.enter(body.scope));
    else if (verdict !== false) frame.run.trace?.skipped.note(condition!.span, body, ...branches.slice(at + 1));
    if (verdict !== false) return;
  }
}

function startIfLater(step: StepOf<"if">, frame: Frame, at: number, condition: Cell): void {
  frame.run.scheduler.wait(condition, {
    resume(value): void {
      startIf(step, frame, at, value);
    },
    describe(claims): void {
      claims.ofCode(step.branches[at]!.body, frame);
      for (const later of step.branches.slice(at + 1)) claims.ofCode(later, frame);
    },
  });
}

/** Runs a loop's body for each known item. */
class LoopSink implements Sink {
  readonly owner = undefined;

  constructor(
    private readonly step: StepOf<"for">,
    private readonly frame: Frame,
  ) {}

  takeItem(item: Value): void {
    const { source, body, span } = this.step;
    if (isUnknown(item)) this.frame.run.trace?.skipped.note(source.span, body);
    else startBlock(body, this.frame.enterWith(body.scope, item, span));
  }

  takeAll(value: Value): void {
    takeEach(this, itemsOf(value, this.step.source.span));
  }

  reserve(): Sink {
    return this;
  }

  claim(claims: Claims): void {
    claims.ofCode(this.step.body, this.frame);
  }
}
