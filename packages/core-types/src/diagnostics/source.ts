/** A text that diagnostics can point into. */
export interface SourceFile {
  /** The path as the user should read it. */
  readonly path: string;
  readonly text: string;
}

/** A range of a source file, in UTF-16 offsets. */
export interface Span {
  readonly source: SourceFile;
  readonly start: number;
  readonly end: number;
  /** What this place has to do with the diagnostic. */
  readonly label?: string;
  /** The line may hold a secret: name the place, but do not quote it. */
  readonly masked?: boolean;
}

/** A place in a file; lines and columns count from 1, columns in code points. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

const lineStartsBySource = /* @__PURE__ */ new WeakMap<SourceFile, number[]>();

function lineStartsOf(source: SourceFile): readonly number[] {
  let starts = lineStartsBySource.get(source);
  if (starts === undefined) {
    starts = [0];
    for (let at = source.text.indexOf("\n"); at >= 0; at = source.text.indexOf("\n", at + 1)) starts.push(at + 1);
    lineStartsBySource.set(source, starts);
  }
  return starts;
}

/** The line that an offset lies on, counted from 1. */
export function lineAt(source: SourceFile, offset: number): number {
  const starts = lineStartsOf(source);
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (starts[middle]! <= offset) low = middle;
    else high = middle - 1;
  }
  return low + 1;
}

/** The line and column at which a span starts. */
export function locate({ source, start }: Pick<Span, "source" | "start">): Location {
  const line = lineAt(source, start);
  const before = source.text.slice(lineStartsOf(source)[line - 1], start);
  return { file: source.path, line, column: Array.from(before).length + 1 };
}

/** The span of a whole line, counted from 1, without its line break. */
export function lineSpan(source: SourceFile, line: number): Span {
  const starts = lineStartsOf(source);
  const start = starts[line - 1] ?? source.text.length;
  const end = (starts[line] ?? source.text.length + 1) - 1;
  return { source, start, end: end > start && source.text[end - 1] === "\r" ? end - 1 : end };
}

/** The same place, with a label. */
export function labelled({ source, start, end, masked }: Span, label: string): Span {
  return masked === true ? { source, start, end, label, masked } : { source, start, end, label };
}
