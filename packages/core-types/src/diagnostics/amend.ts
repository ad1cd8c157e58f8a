import { shareSecretMarks } from "../secrets/source-secrets.js";
import { DiagnosticError, isDiagnosticError, type Diagnostic } from "./diagnostic.js";
import { labelled, type Span } from "./source.js";

/** The diagnostic with one more note, after those that it has. */
export function withNote(diagnostic: Diagnostic, note: string): Diagnostic {
  return { ...diagnostic, notes: [...(diagnostic.notes ?? []), note] };
}

/** How a span joins an error that has spans already: before them, after them with a label, or not at all. */
type SpanRole = "primary" | { readonly label: string } | "fallback";

/**
 * Adds a span to a `DiagnosticError` on its way up, unless the error already points into that file. Anything else that
 * was thrown is returned as it is.
 */
export function withSpan(thrown: unknown, span: Span | undefined, role: SpanRole = "fallback"): unknown {
  if (span === undefined || !isDiagnosticError(thrown)) return thrown;

  const { diagnostic } = thrown;
  const { spans } = diagnostic;
  if (spans.some(({ source }) => source.path === span.source.path)) return thrown;
  if (spans.length === 0 || role === "primary") return new DiagnosticError({ ...diagnostic, spans: [span, ...spans] });
  if (role === "fallback") return thrown;
  return new DiagnosticError({ ...diagnostic, spans: [...spans, labelled(span, role.label)] });
}

/** A `DiagnosticError` with other paths for the files that it points at. Anything else is returned as it is. */
export function withPaths(thrown: unknown, rename: (path: string) => string): unknown {
  if (!isDiagnosticError(thrown)) return thrown;

  const spans = thrown.diagnostic.spans.map((span) => withPath(span, rename(span.source.path)));
  return new DiagnosticError({ ...thrown.diagnostic, spans });
}

/** A span in the same text under another path. */
export function withPath(span: Span, path: string): Span {
  return path === span.source.path
    ? span
    : { ...span, source: shareSecretMarks(span.source, { ...span.source, path }) };
}
