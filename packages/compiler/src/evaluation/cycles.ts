import type { Span } from "@cfg/core-types";
import { ModelError, walkOf } from "../report.js";
import { type Cell, isCell, NamedCell } from "./cell.js";

/** A cell that another waits for, and the assignment that makes it so, if it is one. */
interface Edge {
  readonly to: Cell;
  readonly span: Span | undefined;
}

interface Visit {
  readonly cell: Cell;
  readonly edges: readonly Edge[];
  taken: number;
}

function edgesOf(cell: Cell): Edge[] {
  const edges: Edge[] =
    cell instanceof NamedCell
      ? cell.providers.map(({ value, span }) => ({ to: value, span }))
      : (cell.needs ?? []).filter(isCell).map((to) => ({ to, span: undefined }));
  return edges.filter(({ to }) => to.value === undefined);
}

/** The rings of assignments that wait for each other, at most one for each group that hangs together. */
export function findCycles(waiting: readonly NamedCell[]): ModelError[] {
  const cycles: ModelError[] = [];
  const seen = new Set<Cell>();
  for (const start of waiting) {
    if (seen.has(start)) continue;
    seen.add(start);
    const path: Visit[] = [{ cell: start, edges: edgesOf(start), taken: 0 }];
    const onPath = new Map<Cell, number>([[start, 0]]);
    for (let visit = path.at(-1); visit !== undefined; visit = path.at(-1)) {
      const next = visit.edges[visit.taken++]?.to;
      if (next === undefined) onPath.delete(path.pop()!.cell);
      else if (onPath.has(next)) {
        cycles.push(cycleError(path.slice(onPath.get(next))));
        break;
      } else if (!seen.has(next)) {
        seen.add(next);
        onPath.set(next, path.push({ cell: next, edges: edgesOf(next), taken: 0 }) - 1);
      }
    }
  }
  return cycles;
}

function cycleError(ring: readonly Visit[]): ModelError {
  const steps = ring.flatMap(({ cell, edges, taken }) =>
    cell instanceof NamedCell ? { name: `\`${cell.name}\``, isLocal: cell.isLocal, span: edges[taken - 1]!.span! } : [],
  );
  // Starting at the earliest statement gives one message, wherever the search came in.
  const first = steps.reduce((best, { span }, at) => (span.start < steps[best]!.span.start ? at : best), 0);
  const ordered = [...steps.slice(first), ...steps.slice(0, first)];
  const { text, spans } = walkOf(ordered, (name, next) => `${name} waits for ${next}`);
  return new ModelError("dependency-cycle", `these values wait for each other: ${text}`, spans, {
    help:
      steps.length === 1 && steps[0]!.isLocal
        ? "an assignment declares its name for the whole block, so it cannot read an outer one of that name"
        : undefined,
  });
}
