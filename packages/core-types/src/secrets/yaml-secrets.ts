import { keyBelow, outlineYaml, valueOfKey, type Part } from "./outline.js";
import type { SecretRange } from "./secret-range.js";

/**
 * What a part of a document belongs to. In a Secret, a generator of one or a patch for one, whatever is not known to be
 * public is secret: a misspelt or wrongly indented key must not uncover its value.
 */
type Region =
  | "open"
  // Outside any Secret, where `KEY=value` is usual and harmless: a ConfigMap's literals, arguments, selectors.
  | "pairs"
  | "secret"
  // Below a Secret's `metadata` or another of its public keys.
  | "metadata"
  // Labels and the like, where every key is public.
  | "public"
  // A generator's files, which may be literals in the wrong list.
  | "paths"
  // Below `data` and the like, where the keys are public.
  | "values"
  // Inside one value, where keys are secret too.
  | "value";

const OPEN_REGIONS: readonly Region[] = ["open", "pairs", "public"];

const PUBLIC_KEYS = new Set([
  ...["apiVersion", "kind", "type", "immutable", "name", "namespace", "behavior", "op", "path", "from", "$patch"],
  ...["uid", "resourceVersion", "creationTimestamp", "generateName"],
]);
const PUBLIC_COLLECTIONS = new Set(["labels", "annotations", "options", "ownerReferences", "finalizers"]);
const VALUE_KEYS = new Set(["data", "stringData"]);

/** kubectl keeps a copy of the whole Secret in this annotation. */
export const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

/** Spares the documents that cannot hold a secret, which are nearly all, from being outlined. */
const WORTH_READING =
  /kind\W*secre|\|secret\b|secret_?gen|stringData|literals|^ *"?data"?\s*:|^ *(?:export )?[\w.-]+=/im;
const MENTIONS_SECRET = /kind\W*secret(?:generator)?\b|secret_?gen|stringData/i;
const VALUE_KEY = /\b(?:data|stringData|literals|value|sourceValue)\b/i;
const SECRET_KIND = /^\W*secret(?:generator)?(?:\W|$)/i;
const PAIR = /^\W?(?:export )?[\w.-]+=/;
const BLOCK_HEADER = /^[|>][-+\d]*$/;

/** What is known about a text from the way in which it is used. */
export interface Marks {
  /** The whole text is a patch for a Secret. */
  isPatch: boolean;
  /** Where patches or operations start that were applied to a Secret. */
  readonly offsets: Set<number>;
  /** Where the parser gave up. */
  readonly faults: Set<number>;
}

/** The secrets in YAML or JSON text, which need not be well formed. */
export function findYamlSecrets(text: string, marks?: Marks): SecretRange[] {
  let offset = 0;
  return text.split(/^(?=---)/m).flatMap((document) => {
    const start = offset;
    offset += document.length;
    const isInside = (each: number): boolean => each >= start && each <= offset;
    const isPatch = marks !== undefined && (marks.isPatch || Array.from(marks.offsets).some(isInside));
    if (!isPatch && !WORTH_READING.test(document)) return [];

    const found = secretsOfDocument(outlineYaml(document, start), marks);
    const isMalformed = Array.from(marks?.faults ?? []).some(isInside);
    const isSuspect = isMalformed && (isPatch || found.length > 0 || MENTIONS_SECRET.test(document));
    const firstValue = isSuspect ? document.search(VALUE_KEY) : -1;
    // Where brackets, quotes and indentation cannot be trusted, neither can the end of a value.
    return firstValue < 0 ? found : [...found, { start: start + firstValue, end: offset }];
  });
}

function secretsOfDocument(parts: readonly Part[], marks: Marks | undefined): SecretRange[] {
  const secretMaps = findSecretMaps(parts, marks);
  const hasGenerator = parts.some(isSecretGenerator);
  const regions = new Map<Part | undefined, Region>();
  const ranges: SecretRange[] = [];

  for (const part of parts) {
    const around = regions.get(part.parent) ?? "open";
    const isHidden = around === "value" || around === "values";
    const region = secretMaps.has(part) && !isHidden ? "secret" : regionOf(part, around);
    regions.set(part, region);

    const { kind, start, end, text } = part;
    if (kind === "scalar" && isSecretScalar(part, around, hasGenerator)) {
      ranges.push(around === "paths" ? { start, end } : { start, end, value: text.replace(PAIR, "") || text });
    } else if (kind === "key" && (around === "value" || (!OPEN_REGIONS.includes(around) && /[=\s]/.test(text)))) {
      ranges.push({ start, end });
    } else if (kind === "comment" && isHidden) {
      // A value with ` #` in it ends in a comment.
      const length = text.search(/#\s*cfg-ignore:|$/);
      if (length > 0) ranges.push({ start, end: start + length });
    }
  }
  return ranges;
}

/** The parts whose keys are those of a Secret, of its generator or of a patch for it. */
function findSecretMaps(parts: readonly Part[], marks: Marks | undefined): Set<Part | undefined> {
  const root = parts[0]!;
  const maps = new Set<Part | undefined>(marks?.isPatch ? [root] : []);
  const offsets = Array.from(marks?.offsets ?? []).sort((left, right) => right - left);

  for (const part of parts) {
    const { kind, text, parent } = part;
    // A map starts at its first key or at the bracket before that, and an inline patch at its scalar.
    while ((kind === "key" || kind === "scalar") && offsets.length > 0 && offsets.at(-1)! <= part.start) {
      if (offsets.pop()! >= root.start) maps.add(isPathOfOperation(part) ? parent?.parent : parent);
    }
    if (isSecretGenerator(part)) maps.add(part);
    if (kind === "scalar" && parent === root && /^kind\W*secret\b/i.test(text)) maps.add(root);
    if (kind !== "key") continue;

    if (text === "kind" && SECRET_KIND.test(part.children[0]?.text ?? "") && isResource(parent!)) maps.add(parent);
    if (text === "items" && valueOfKey(parent, "kind") === "SecretList")
      for (const item of part.children) maps.add(item);
    if (text === "target" && mayBeSecret(part)) maps.add(keyBelow(parent, "patch")).add(keyBelow(parent, "jsonOp"));
    if (text === "select" && mayBeSecret(part)) maps.add(sourceValueOf(parent?.parent, root));
    if (text === "data" && parent === root && hasLostItsKind(root)) maps.add(root);
  }
  maps.delete(undefined);
  return maps;
}

/** An operation of a JSON patch is marked at its path. */
function isPathOfOperation({ kind, parent }: Part): boolean {
  return kind === "scalar" && parent?.kind === "key" && parent.text === "path";
}

/** The value that a replacement writes to these targets, also if it is wrongly indented. */
function sourceValueOf(targets: Part | undefined, root: Part): Part | undefined {
  const holders = [targets?.parent, targets, ...(targets?.children ?? []), root];
  return holders.flatMap((holder) => holder?.children ?? []).find(({ text }) => /source_?val/i.test(text));
}

/** A resource with `data` may be a Secret if its kind is missing or misspelt. */
function hasLostItsKind(root: Part): boolean {
  const resourceKey = keyBelow(root, "apiVersion") ?? keyBelow(root, "metadata");
  return resourceKey !== undefined && !/^(?!secr)\w+$/i.test(valueOfKey(root, "kind"));
}

function isSecretGenerator({ kind, text }: Part): boolean {
  return kind === "key" && /^secret_?gen/i.test(text);
}

/** A selector's kind is a pattern. */
function mayBeSecret(selector: Part): boolean {
  return /\bSecret\b/.test(valueOfKey(selector, "kind"));
}

/** As opposed to a reference or a selector that names the kind. */
function isResource(map: Part): boolean {
  return map.kind === "document" || map.children.some(({ text }) => text === "metadata" || VALUE_KEYS.has(text));
}

/** The region of what lies below a part. */
function regionOf(part: Part, around: Region): Region {
  const { kind, text, parent } = part;
  if (around === "value" || around === "values") return kind === "key" ? "value" : around;
  if (kind === "document") return valueOfKey(part, "kind") === "ConfigMapGenerator" ? "pairs" : "open";
  if (kind !== "key") return around;
  if (text === "stringData") return "values";

  switch (around) {
    case "open":
      if (/^config_?map_?gen/i.test(text) || /^(?:args|command|\w+Selector)$/.test(text)) return "pairs";
      return text === "literals" && valueOfKey(parent, "kind") !== "ConfigMapGenerator" ? "values" : "open";
    case "pairs":
      return around;
    case "public":
      return text === LAST_APPLIED ? "value" : around;
    default:
      if (text === "metadata" || PUBLIC_KEYS.has(text)) return "metadata";
      if (PUBLIC_COLLECTIONS.has(text)) return "public";
      if (text === "value" && /^\/(?:type|immutable|metadata\/(?!.*last-applied))/.test(valueOfKey(parent, "path")))
        return "public";
      return /^(?:files|envs?)$/.test(text) ? "paths" : "values";
  }
}

function spellsOutSecret(text: string): boolean {
  return /stringData\W*:/.test(text) || (/kind\W+Secret(?:Generator)?\b/.test(text) && /data|literals/.test(text));
}

function isSecretScalar({ text, line, parent }: Part, around: Region, hasGenerator: boolean): boolean {
  if (BLOCK_HEADER.test(text) || text === "---") return false;
  switch (around) {
    case "open":
      // The line of an env file, a literal that has slipped out of its list, or a Secret written as a string.
      return (PAIR.test(text) && (hasGenerator || parent?.kind === "document")) || spellsOutSecret(text);
    case "pairs":
    case "public":
      return false;
    case "metadata":
      return line !== parent?.line || /[=\s]/.test(text);
    case "paths":
      return text.includes("=");
    default:
      return true;
  }
}
