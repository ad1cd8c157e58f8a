import type { Diagnostic } from "@cfg/core-types";
import { listFirst, withNote } from "@cfg/core-types/internal";

const NAMED = 5;

/** One line can break many resources, as a bad common label does. Such diagnostics become one that names the rest. */
export function foldRepeats(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const groups = new Map<string | Diagnostic, Diagnostic[]>();
  for (const diagnostic of diagnostics) {
    const key = causeOf(diagnostic) ?? diagnostic;
    const group = groups.get(key);
    if (group === undefined) groups.set(key, [diagnostic]);
    else group.push(diagnostic);
  }
  return Array.from(groups.values(), fold);
}

function causeOf({ severity, code, spans: [span], resource, field = [] }: Diagnostic): string | undefined {
  if (span === undefined || resource === undefined) return undefined;
  return JSON.stringify([severity, code, span.source.path, span.start, field.at(-1)]);
}

function fold(group: readonly Diagnostic[]): Diagnostic {
  const first = group[0]!;
  const others = Array.from(new Set(group.map(({ resource }) => resource ?? ""))).slice(1);
  if (others.length === 0) return first;

  return withNote(first, `the same line causes this in ${listFirst(others, NAMED)}`);
}
