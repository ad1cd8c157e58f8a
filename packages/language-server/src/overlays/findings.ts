import type { Diagnostic } from "@cfg/core-types";
import { isIgnoredInPlace } from "@cfg/core-types/internal";
import type { EntryMatch } from "@cfg/kustomize/internal";
import { listOfRoots, mergeDiagnostics } from "@cfg/repository/internal";
import { DiagnosticSeverity } from "vscode-languageserver";
import type { Diagnostics, Finding } from "../diagnostics.js";
import { NOT_BUILT } from "./root-jobs.js";
import { nameOfRoot, needsCode, type Root, type Roots } from "./roots.js";

/** What `cfg check` says of a root. */
export interface CheckedRoot extends Root {
  readonly diagnostics: readonly Diagnostic[];
  readonly matches: readonly EntryMatch[];
}

/** One fault, and the names of the roots that have it. */
interface Fault {
  readonly diagnostic: Diagnostic;
  readonly roots: Set<string>;
}

const MOST_ROOTS_NAMED = 10;

/** The notes that say how a root got to a file, and which roots did. */
const NOTE_ON_ROOTS = /^(?:reached from|in the root|in \d+ roots:) /;

/** Each fault once. It names its roots unless all that use its file have it. */
export function findingsOf(checked: readonly CheckedRoot[], roots: Roots, diagnostics: Diagnostics): Finding[] {
  const tops = new Set(checked.map(({ top }) => top));
  return [...tops].flatMap((top) => {
    const byName = new Map(checked.filter((each) => each.top === top).map((each) => [nameOfRoot(each), each]));

    return faultsOf(byName).flatMap(({ diagnostic, roots: names }) => {
      const first = byName.get([...names][0]!)!;
      const pathOf = ({ path }: { readonly path: string }): string | undefined => roots.fileNamed(first, path);
      const fallback = roots.kustomizationIn(first.root) ?? first.root;
      const file = diagnostic.spans.map(({ source }) => pathOf(source)).find((path) => path !== undefined);
      const users = roots.using(file ?? fallback).map(nameOfRoot);
      // An entry of a shared file may well match in a root that has not been built.
      if (diagnostic.code.endsWith("-matches-nothing") && users.some((name) => !byName.has(name))) return [];

      const notes = (diagnostic.notes ?? []).filter((note) => !NOTE_ON_ROOTS.test(note));
      if (users.some((name) => !names.has(name))) notes.push(noteOnRoots([...names]));
      const finding = diagnostics.locate({ ...diagnostic, notes }, pathOf, fallback);
      if (diagnostic.code !== NOT_BUILT) return finding;

      const files = Array.from(names, (name) => roots.kustomizationIn(byName.get(name)!.root) ?? fallback);
      return hintsOf(
        finding,
        files.map((path) => diagnostics.locate({ ...diagnostic, notes: [], spans: [] }, pathOf, path)),
      );
    });
  });
}

/** That a root is not built is said at the cause, and in the root's own kustomization, where its faults are awaited. */
function hintsOf(cause: Finding, inRoots: readonly Finding[]): Finding[] {
  const relatedInformation = [
    { location: { uri: cause.uri, range: cause.diagnostic.range }, message: "it needs this" },
  ];
  const others = inRoots
    .filter(({ uri }) => uri !== cause.uri)
    .map(({ uri, diagnostic }) => ({ uri, diagnostic: { ...diagnostic, relatedInformation } }));
  return [cause, ...others].map(({ uri, diagnostic }) => ({
    uri,
    diagnostic: { ...diagnostic, severity: DiagnosticSeverity.Hint },
  }));
}

/** Rewords the refusal to run code, since the root is not at fault and an editor has no flag to pass. */
export function withoutFlagAdvice(diagnostic: Diagnostic): Diagnostic {
  if (!needsCode({ diagnostics: [diagnostic], value: undefined })) return diagnostic;
  const needed = diagnostic.code === "helm-not-enabled" ? "helm" : "a plugin that is not builtin";
  const message = `the editor does not build this root, since it runs ${needed}`;
  return { ...diagnostic, code: NOT_BUILT, message, help: "trust the folder, or run `cfg check` in a terminal" };
}

/** Roots give one resource different names and namespaces, and its fault still counts as the same one. */
function faultsOf(byName: ReadonlyMap<string, CheckedRoot>): Fault[] {
  const results = Array.from(byName, ([root, { diagnostics, matches }]) => ({
    root,
    value: undefined,
    diagnostics: diagnostics.filter((each) => !isIgnoredInPlace(each)).map(withoutFlagAdvice),
    matches,
  }));

  const faults = new Map<string, Fault>();
  for (const { diagnostic, roots } of mergeDiagnostics(results)) {
    const { code, message, resource, spans } = diagnostic;
    const text = resource === undefined ? message : message.slice(message.indexOf(": ") + 1);
    for (const root of roots) {
      const place = spans[0] === undefined ? root : [spans[0].source.path, spans[0].start];
      const key = JSON.stringify([code, place, text]);
      const fault = faults.get(key) ?? { diagnostic, roots: new Set<string>() };
      fault.roots.add(root);
      faults.set(key, fault);
    }
  }
  return [...faults.values()];
}

function noteOnRoots(names: readonly string[]): string {
  return `in the ${names.length === 1 ? "root" : "roots"} ${listOfRoots(names, MOST_ROOTS_NAMED)}`;
}
