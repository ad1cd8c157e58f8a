import { locate, type Location, type Span } from "./source.js";

/** An error or a warning about the user's input. */
export interface Diagnostic {
  readonly severity: "error" | "warning";
  /** Makes a warning a mere note, which asks for no change: neither `--strict` nor a baseline counts it. */
  readonly level?: "note" | undefined;
  /** A stable kebab-case word, such as `unknown-attribute`. */
  readonly code: string;
  readonly message: string;
  /** The place at fault first, then the other places involved. */
  readonly spans: readonly Span[];
  /** Further facts, such as the chain that led here or a plugin's stack frames. */
  readonly notes?: readonly string[] | undefined;
  /** How to fix it. */
  readonly help?: string | undefined;
  /** The Kubernetes resource that it is about, as `Kind/name`. */
  readonly resource?: string | undefined;
  /** The field of that resource, as keys and indexes. */
  readonly field?: readonly (string | number)[] | undefined;
}

/** A diagnostic as JSON output has it. */
export interface DiagnosticJson extends Omit<Diagnostic, "spans" | "field"> {
  readonly spans: readonly (Location & { readonly label?: string })[];
}

const DIAGNOSTIC_ERROR = Symbol.for("cfg.diagnostic-error");

/** Carries a diagnostic up to the host that reports it. */
export class DiagnosticError extends Error {
  override readonly name: string = "DiagnosticError";
  readonly [DIAGNOSTIC_ERROR] = true;
  readonly diagnostic: Diagnostic;

  constructor(diagnostic: Omit<Diagnostic, "severity">) {
    super(diagnostic.message);
    this.diagnostic = { ...diagnostic, severity: "error" };
  }
}

/** Whether something thrown is a `DiagnosticError`, of any copy of this package. */
export function isDiagnosticError(thrown: unknown): thrown is DiagnosticError {
  return typeof thrown === "object" && thrown !== null && DIAGNOSTIC_ERROR in thrown;
}

/** Whether any of the diagnostics is an error. */
export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some((diagnostic) => diagnostic.severity === "error");
}

/** What a report calls a diagnostic. */
export function levelOf({ severity, level }: Pick<Diagnostic, "severity" | "level">): "error" | "warning" | "note" {
  return severity === "warning" ? (level ?? severity) : severity;
}

/** The diagnostic with its offsets turned into lines and columns. */
export function diagnosticToJson({
  severity,
  level,
  code,
  message,
  help,
  notes,
  spans,
  resource,
}: Diagnostic): DiagnosticJson {
  return {
    severity,
    ...(level === undefined ? {} : { level }),
    code,
    message,
    ...(resource === undefined ? {} : { resource }),
    ...(help === undefined ? {} : { help }),
    ...(notes === undefined || notes.length === 0 ? {} : { notes }),
    spans: spans.map((span) => (span.label === undefined ? locate(span) : { ...locate(span), label: span.label })),
  };
}
