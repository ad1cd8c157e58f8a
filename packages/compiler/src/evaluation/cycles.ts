import { successorsFirst } from "../depth-first.js";
import { ModelError, describeCycle } from "../report.js";
import { type Cell, isCell, NamedCell } from "./cell.js";
import { Instance } from "./instance.js";

function awaitedBy(cell: Cell): Cell[] {
  const needed = cell instanceof NamedCell ? cell.providers.map(({ value }) => value) : (cell.needs ?? []);
  return needed.filter(isCell).filter(({ value }) => value === undefined);
}

/** The cycles of assignments that wait for each other, at most one for each group that hangs together. */
export function findCycles(waiting: readonly NamedCell[]): ModelError[] {
  const cycles: ModelError[] = [];
  successorsFirst<Cell>(waiting, awaitedBy, (cycle) => {
    cycles.push(cycleError(cycle));
    return "leave";
  });
  return cycles;
}

function nameOf({ name, owner }: NamedCell): string {
  return owner instanceof Instance ? `\`${name}\` of ${owner.toString()}` : `\`${name}\``;
}

function cycleError(cycle: readonly Cell[]): ModelError {
  const steps = cycle.flatMap((cell, at) => {
    if (!(cell instanceof NamedCell)) return [];
    const { span } = cell.providers.find(({ value }) => value === (cycle[at + 1] ?? cycle[0]))!;
    return { name: nameOf(cell), isLocal: cell.owner === "block", span };
  });
  // Starting at the earliest statement gives one message, wherever the search came in.
  const first = steps.reduce((best, { span }, at) => (span.start < steps[best]!.span.start ? at : best), 0);
  const ordered = [...steps.slice(first), ...steps.slice(0, first)];
  const { text, spans } = describeCycle(ordered, (name, next) => `${name} waits for ${next}`);
  return new ModelError("dependency-cycle", `these values wait for each other: ${text}`, spans, {
    help:
      steps.length === 1 && steps[0]!.isLocal
        ? "an assignment declares its name for the whole block, so it cannot read an outer one of that name"
        : undefined,
  });
}
