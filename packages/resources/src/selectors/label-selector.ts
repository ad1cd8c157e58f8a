import { DiagnosticError } from "@cfg/core-types";

/** Whether a selector holds, given a way to read a label. */
export type LabelTest = (read: (key: string) => string | undefined) => boolean;

const TERM =
  /\s*(?:!\s*([^\s,=!<>()]+)|([^\s,=!<>()]+)(?:\s*(==|=|!=|<|>)\s*([^\s,=!<>()]*)|\s+(in|notin)\s*\(([^()]*)\))?)\s*(,|$)/y;
const NAME = /^[A-Za-z0-9](?:[\w.-]{0,61}[A-Za-z0-9])?$/;
const DOMAIN = /^[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)*$/;
const INTEGER = /^[-+]?\d+$/;

interface Term {
  readonly key: string;
  readonly operator: string | undefined;
  readonly values: readonly string[];
  readonly holds: (actual?: string) => boolean;
}

/** Reads a Kubernetes label selector such as `app=web,tier in (a,b),!canary`. */
export function parseLabelSelector(text: string): LabelTest {
  const terms = parseTerms(text);
  return (read) => terms.every(({ key, holds }) => holds(read(key)));
}

/** The keys that a selector wants to have one of some values. */
export function requiredValues(text: string): Pick<Term, "key" | "values">[] {
  return parseTerms(text).filter(({ operator }) => operator === "=" || operator === "==" || operator === "in");
}

function parseTerms(text: string): Term[] {
  const terms: Term[] = [];
  let at = 0;
  for (let more = text.trim() !== ""; more;) {
    TERM.lastIndex = at;
    const match = TERM.exec(text);
    if (match === null) throw invalid(text, `expected a term at column ${String(at + 1)}`);
    at = TERM.lastIndex;
    const [, absentKey, key = absentKey!, comparison, value = "", setOperator, set, separator] = match;
    const values = set === undefined ? [value] : set.split(",").map((each) => each.trim());
    checkTerm(text, key, values);
    const operator = absentKey === undefined ? (comparison ?? setOperator) : "!";
    terms.push({ key, operator, values, holds: conditionOf(operator, values, text) });
    more = separator === ",";
  }
  return terms;
}

function conditionOf(operator: string | undefined, values: string[], text: string): (actual?: string) => boolean {
  switch (operator) {
    case undefined:
      return (actual) => actual !== undefined;
    case "!":
      return (actual) => actual === undefined;
    case "!=":
    case "notin":
      return (actual) => actual === undefined || !values.includes(actual);
    case "<":
    case ">": {
      if (!INTEGER.test(values[0]!)) throw invalid(text, `\`${operator}\` needs an integer`);
      const bound = BigInt(values[0]!);
      return (actual = "") =>
        INTEGER.test(actual) && (operator === "<" ? BigInt(actual) < bound : BigInt(actual) > bound);
    }
    default:
      return (actual) => actual !== undefined && values.includes(actual);
  }
}

function checkTerm(text: string, key: string, values: readonly string[]): void {
  const slash = key.indexOf("/");
  if (!NAME.test(key.slice(slash + 1)) || (slash >= 0 && !DOMAIN.test(key.slice(0, slash)))) {
    throw invalid(text, `\`${key}\` is not a label key`);
  }
  const unfit = values.find((value) => value !== "" && !NAME.test(value));
  if (unfit !== undefined) throw invalid(text, `\`${unfit}\` is not a label value`);
}

function invalid(text: string, reason: string): DiagnosticError {
  return new DiagnosticError({
    code: "invalid-selector",
    message: `the selector \`${text}\` is malformed: ${reason}`,
    spans: [],
    help: "join terms such as `k=v`, `k!=v`, `k in (a,b)`, `k` and `!k` with commas; a value is up to 63 letters, digits, `-`, `_` and `.`",
  });
}
