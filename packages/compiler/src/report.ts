import {
  type Diagnostic,
  DiagnosticError,
  isDiagnosticError,
  kindOf,
  labelled,
  nestedText,
  type Span,
  type Value,
} from "@cfg/core-types";
import type { CompilerCode } from "./codes.js";

export type Advice = Pick<Diagnostic, "help" | "notes">;

/** A fault in the model, with a code from the compiler's catalogue. */
export class ModelError extends DiagnosticError {
  constructor(code: CompilerCode, message: string, spans: readonly Span[], advice: Advice = {}) {
    super({ code, message, spans, ...advice });
  }
}

/** Collects diagnostics, so that one run reports every independent fault. */
export class Report {
  readonly diagnostics: Diagnostic[] = [];
  /** Names whose definitions were lost to an error. That they are then unknown is no news. */
  readonly lostNames = new Set<string>();

  error(code: CompilerCode, message: string, spans: readonly Span[], advice: Advice = {}): void {
    this.diagnostics.push({ severity: "error", code, message, spans, ...advice });
  }

  warn(code: CompilerCode, message: string, spans: readonly Span[], advice: Advice = {}): void {
    this.diagnostics.push({ severity: "warning", code, message, spans, ...advice });
  }

  /** Reports a name that resolves to nothing, unless an earlier error explains that. */
  unknown(name: string, code: CompilerCode, message: string, spans: readonly Span[], advice: Advice = {}): void {
    if (!this.lostNames.has(name)) this.error(code, message, spans, advice);
  }

  /** Keeps the diagnostic of something thrown. Anything else is a bug, and is thrown on. */
  keep(thrown: unknown): void {
    if (!isDiagnosticError(thrown)) throw thrown;
    this.diagnostics.push(thrown.diagnostic);
  }
}

const LONGEST_SHOWN = 80;
const LONGEST_CYCLE = 20;

function cutShort(text: string): string {
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

/** A value for a message, cut short if it is long. */
export function shown(value: Value): string {
  return cutShort(typeof value === "boolean" ? String(value) : nestedText(value));
}

/** A value with its kind, as in "expected a bool, found the int 3". */
export function described(value: Value): string {
  const kind = kindOf(value);
  if (kind === "null") return "null";
  if (kind === "unknown") return "an unknown value";
  return kind === "reference" ? "a reference" : `the ${kind} ${shown(value)}`;
}

/** The text that a span covers, on one line. */
export function textOf({ source, start, end }: Span): string {
  return cutShort(source.text.slice(start, end).replace(/\s+/g, " "));
}

/** Names in backticks, joined by commas. */
export function listed(names: Iterable<string>): string {
  return Array.from(names, (name) => `\`${name}\``).join(", ");
}

/** A cycle for a message: its names back to the first, and its places, each labelled with the step to the next. */
export function describeCycle(
  cycle: readonly { readonly name: string; readonly span: Span }[],
  label: (name: string, next: string) => string,
): { readonly text: string; readonly spans: Span[] } {
  const steps = cycle.slice(0, LONGEST_CYCLE);
  const names = [...steps.map(({ name }) => name), ...(cycle.length > LONGEST_CYCLE ? ["…"] : []), cycle[0]!.name];
  const spans = steps.map(({ name, span }, at) => labelled(span, label(name, cycle[(at + 1) % cycle.length]!.name)));
  return { text: names.join(" → "), spans };
}
