import type { Diagnostic } from "@cfg/core-types";
import { listFirst, withNote } from "@cfg/core-types/internal";
import type { RootResult } from "./job.js";

/** A diagnostic, and the roots that have it. */
export interface MergedDiagnostic {
  /** With a note that names the roots. */
  readonly diagnostic: Diagnostic;
  readonly roots: readonly string[];
}

const MOST_ROOTS_NAMED = 100;

/**
 * The diagnostics of many roots, with the equal ones as one. An entry that matches nothing in some roots, such as a
 * patch of a shared component, keeps its warning only if it matches in none.
 */
export function mergeDiagnostics(results: readonly RootResult<unknown>[]): MergedDiagnostic[] {
  const matched = new Set<string>();
  for (const { matches } of results) for (const { entry, miss } of matches) if (miss === undefined) matched.add(entry);

  const groups = new Map<string, { diagnostic: Diagnostic; roots: Set<string> }>();
  for (const { root, diagnostics, matches } of results) {
    const missedEntries = new Map(matches.flatMap(({ entry, miss }) => (miss ? [[placeKey(miss), entry]] : [])));
    for (const diagnostic of diagnostics) {
      const entry = missedEntries.get(placeKey(diagnostic));
      if (entry !== undefined && matched.has(entry)) continue;
      const key = entry ?? `${placeKey(diagnostic)} ${diagnostic.severity} ${diagnostic.message}`;
      if (!groups.has(key)) groups.set(key, { diagnostic, roots: new Set() });
      groups.get(key)!.roots.add(root);
    }
  }

  return Array.from(groups.values(), ({ diagnostic, roots }) => ({
    diagnostic: withRoots(diagnostic, [...roots]),
    roots: [...roots],
  }));
}

/** Names roots in a sentence, up to a number that a reader can take in. */
export function listOfRoots(roots: readonly string[], most = MOST_ROOTS_NAMED): string {
  return listFirst(roots, most);
}

function placeKey({ code, spans: [span] }: Diagnostic): string {
  return `${code} ${span?.source.path ?? ""} ${String(span?.start)}`;
}

function withRoots(diagnostic: Diagnostic, roots: readonly string[]): Diagnostic {
  if (roots.length === 1) return withNote(diagnostic, `in the root ${roots[0]!}`);
  // The chain of kustomizations is that of the first root alone.
  const shared = (diagnostic.notes ?? []).filter((note) => !note.startsWith("reached from "));
  return { ...diagnostic, notes: [...shared, `in ${String(roots.length)} roots: ${listOfRoots(roots)}`] };
}
