/** A part of a text that must not be shown, in UTF-16 offsets. */
export interface SecretRange {
  readonly start: number;
  readonly end: number;
  /** Set if the range is a secret value, which is then hidden wherever else it turns up. A key or a comment is not. */
  readonly value?: string;
}

/** The ranges in order, with those that overlap joined into one. */
export function joinRanges(ranges: readonly SecretRange[]): SecretRange[] {
  const joined: { start: number; end: number }[] = [];
  for (const { start, end } of ranges.toSorted((left, right) => left.start - right.start)) {
    const last = joined.at(-1);
    if (last !== undefined && start <= last.end) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}

/** The text with each range replaced. */
export function replaceRanges(
  text: string,
  ranges: readonly SecretRange[],
  replacement: (hidden: string) => string,
): string {
  let [result, position] = ["", 0];
  for (const { start, end } of joinRanges(ranges)) {
    result += text.slice(position, start) + replacement(text.slice(start, end));
    position = end;
  }
  return result + text.slice(position);
}
