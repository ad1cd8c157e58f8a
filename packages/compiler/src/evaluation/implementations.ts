import type { Value } from "@cfg/core-types";
import type { Node } from "../binding/code.js";
import type { Implementation, Selection } from "../binding/schema.js";
import { Cell } from "./cell.js";
import { evaluate } from "./expressions.js";
import { Frame } from "./frame.js";
import type { Instance } from "./instance.js";
import { conditionOf } from "./operators.js";
import type { Run } from "./run.js";
import { startBlock } from "./statements.js";

const NONE: readonly Implementation[] = [];

/** Decides each `implement` statement of a new instance, in a turn of its own, so that recursion needs no stack. */
export function startImplementations(run: Run, instance: Instance): void {
  const { selections, hasWork } = instance.entity;
  if (hasWork) decideLater(run, instance);
  else if (selections.some(selectsAny)) instance.applied = NONE;
}

function selectsAny({ implementations }: Selection): boolean {
  return implementations.length > 0;
}

function decideLater(run: Run, instance: Instance): void {
  run.agenda.later(() => {
    for (const selection of instance.entity.selections) {
      if (selection.condition === undefined) apply(run, instance, selection.implementations);
      else decide(run, instance, selection, selection.condition);
    }
  });
}

function decide(run: Run, instance: Instance, { implementations, scope }: Selection, condition: Node): void {
  const frame = new Frame(run, scope, undefined, instance);
  const result = evaluate(condition, frame);
  instance.undecided++;
  const proceed = (value: Value): void => {
    instance.undecided--;
    const verdict = conditionOf(value, condition.span);
    if (verdict === true) apply(run, instance, implementations);
    else if (verdict !== false) run.trace?.skipped.note(condition.span, ...implementations.map(({ body }) => body));
  };
  if (!(result instanceof Cell)) {
    proceed(result);
    return;
  }
  run.scheduler.wait(result, {
    resume: proceed,
    describe(claims): void {
      for (const { body } of implementations) claims.ofCode(body, frame, "indirect");
    },
  });
}

/** An implementation runs at most once for an instance, however often it is selected. */
function apply(run: Run, instance: Instance, implementations: readonly Implementation[]): void {
  for (let at = 0; at < implementations.length; at++) {
    const implementation = implementations[at]!;
    const { body } = implementation;
    instance.applied ??= NONE;
    if (body.steps.length === 0 || instance.applied.includes(implementation)) continue;
    instance.applied = instance.applied.length === 0 ? [implementation] : instance.applied.concat(implementation);
    startBlock(body, new Frame(run, body.scope, undefined, instance));
  }
}
