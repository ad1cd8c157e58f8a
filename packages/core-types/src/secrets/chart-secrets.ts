import { outlineYaml, valueOfKey, type Part } from "./outline.js";
import type { SecretRange } from "./secret-range.js";

/** A chart has no type for a secret, so the key's name is all there is to go by. */
const SECRET_KEY =
  /(?:pass(?:word|wd|phrase)|secret|token|credentials?|(?:api|access|private|secret|licen[cs]e|encryption|signing)[_-]?key)$/i;
/** Keys such as `existingSecret` and `tlsSecret` name a Secret, and hold none. */
const NAMES_A_SECRET = /existing|(?:pull|tls|cert|ca|from)[_-]?secret$/i;
const ANCHOR_OR_TAG = /^(?:(?:&|!!)[\w-]+ +)+(["']?)(.*)\1$/;
const NO_VALUE = /^(?:true|false|null|~|[|>][-+\d]*|\{\{.*|)$/i;

/**
 * The secrets among a chart's values: those under `valuesInline`, or all of a values file. The text need not be well
 * formed.
 */
export function findChartSecrets(text: string, isValuesFile: boolean): SecretRange[] {
  if (!isValuesFile && !text.includes("valuesInline")) return [];

  const values = new Set<Part | undefined>();
  const ranges: SecretRange[] = [];
  for (const part of outlineYaml(text, 0)) {
    const startsValues = part.kind === "document" ? isValuesFile : part.kind === "key" && part.text === "valuesInline";
    if (startsValues || values.has(part.parent)) values.add(part);

    if (!values.has(part) || part.kind !== "scalar" || !isSecretKey(keyOf(part))) continue;
    const value = part.text.replace(ANCHOR_OR_TAG, "$2");
    if (!NO_VALUE.test(value)) ranges.push({ start: part.start, end: part.end, value });
  }
  return ranges;
}

/** The key of a value. In a container's `env`, that is the `name` beside it. */
function keyOf({ parent }: Part): string {
  if (parent?.kind === "item") return keyOf(parent);
  if (parent?.text !== "value") return parent?.text ?? "";
  return valueOfKey(parent.parent, "name") || keyOf(parent);
}

function isSecretKey(key: string): boolean {
  return SECRET_KEY.test(key) && !NAMES_A_SECRET.test(key);
}
