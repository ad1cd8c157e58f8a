import type { SecretRange } from "./secret-range.js";

/** From this length on, a value is found inside other words too. */
const LONG = 8;
/** Values are indexed by this many first characters, and shorter ones are not looked for. */
const PREFIX = 3;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** Whether a value is unlikely to turn up by chance. Hiding `admin` or `5432` in every sentence would give it away. */
export function isDistinctive(value: string): boolean {
  return value.length >= LONG || (value.length > PREFIX && !/^(?:[A-Z]?[a-z]+|[\d.]+)$/.test(value));
}

const BEFORE_VALUE = /(?:=|\w["']?: |\b(?:password|secret|token|pin)(?: is)? )$/i;
const AFTER_VALUE = /^(?:$|[\r\n,;)}&]|\.(?:\s|$))/;

/**
 * Whether a word stands in a text as a value: alone in quotes, or at the end of `key=`, `key: ` or `password is `.
 * Backticks and `[key=word]` do not count: cfg writes names so, above a quoted line that would give the word away.
 */
export function isGivenAsValue(text: string, { start, end }: SecretRange): boolean {
  const [before, after] = [text.slice(Math.max(0, start - 16), start), text.slice(end, end + 2)];
  if (/["']$/.test(before)) return after.startsWith(before.at(-1)!) || after.startsWith("\\");
  return BEFORE_VALUE.test(before) && (AFTER_VALUE.test(after) || (!before.endsWith(": ") && after.startsWith(" ")));
}

/** The ways in which a value may be written in a message: as it is, by line, escaped, and in base64. */
export function spellingsOf(value: string): string[] {
  const lines = value.includes("\n") ? value.split("\n").map((line) => line.trim()) : [];
  return [
    value.trim(),
    JSON.stringify(value.trim()).slice(1, -1),
    Buffer.from(value).toString("base64"),
    ...lines.filter((line) => line.length >= LONG),
  ];
}

/** Finds any of many values in a text, in one pass. */
export class ValueIndex {
  readonly #byPrefix = new Map<string, Set<string>>();

  add(value: string): void {
    if (value.length < PREFIX) return;
    const prefix = value.slice(0, PREFIX);
    this.#byPrefix.set(prefix, (this.#byPrefix.get(prefix) ?? new Set<string>()).add(value));
  }

  /** Each occurrence, also of a value that a message has cut short. */
  find(text: string): Required<SecretRange>[] {
    const found: Required<SecretRange>[] = [];
    for (let start = 0; this.#byPrefix.size > 0 && start + PREFIX <= text.length; start++) {
      for (const value of this.#byPrefix.get(text.slice(start, start + PREFIX)) ?? []) {
        let end = start + PREFIX;
        while (end - start < value.length && text[end] === value[end - start]) end++;

        const isWhole = end - start === value.length;
        const isWord = !WORD_CHARACTER.test(text.charAt(start - 1) + text.charAt(end));
        const isCutShort = text[end] === "…" || text.startsWith("...", end);
        if (isWhole ? isWord || value.length >= LONG : isCutShort) found.push({ start, end, value });
      }
    }
    return found;
  }
}
