import type { SecretRange } from "./secret-range.js";

const MAKES_SECRET = /\bkind["']?\s*[=:]\s*["']Secret(?:Generator)?["']|::Secret\s*\(|stringData/;
const TOKEN = /#.*|"""[^]*?"""|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?|[([{]|[)\]}]|\n/g;
const STRAY_TEXT = /\w+/y;
const AFTER_PUBLIC_FIELD = /\b(?:apiVersion|kind|name|namespace|type)["']?\s*[=:]\s*$/;

/** The strings in those statements of a model that make a Secret. The text need not be well formed. */
export function findModelSecrets(text: string): SecretRange[] {
  if (!MAKES_SECRET.test(text)) return [];

  const statements: SecretRange[][] = [];
  let strings: SecretRange[] = [];
  let [depth, statementStart] = [0, 0];
  for (const { 0: token, index } of `${text}\n`.matchAll(TOKEN)) {
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth = Math.max(0, depth - 1);
    else if (/^["']/.test(token) && !isPublic(text, index, token)) strings.push(rangeOfString(index, token));

    // A quote too many, or one that should have been escaped, leaves the rest of a value outside its string.
    STRAY_TEXT.lastIndex = index + token.length;
    const stray = /^["']/.test(token) ? STRAY_TEXT.exec(text) : null;
    if (stray !== null) strings.push(rangeOfString(stray.index, stray[0]));

    if ((token === "\n" && depth === 0) || index === text.length) {
      if (MAKES_SECRET.test(text.slice(statementStart, index))) statements.push(strings);
      [strings, statementStart] = [[], index];
    }
  }
  return statements.flat();
}

/** A dict's key, or the value of a field that names the resource. */
function isPublic(text: string, start: number, literal: string): boolean {
  const end = start + literal.length;
  const isKey = /^["'][\w./-]+["']$/.test(literal) && /^\s*:/.test(text.slice(end, end + 8));
  return isKey || AFTER_PUBLIC_FIELD.test(text.slice(Math.max(0, start - 24), start));
}

function rangeOfString(start: number, literal: string): SecretRange {
  return { start, end: start + literal.length, value: literal.replace(/^["']{1,3}|["']{1,3}$/g, "") };
}
