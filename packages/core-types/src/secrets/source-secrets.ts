import { lineAt, lineSpan, type SourceFile } from "../diagnostics/source.js";
import { findAddressSecrets } from "./addresses.js";
import { findChartSecrets } from "./chart-secrets.js";
import { findModelSecrets } from "./model-secrets.js";
import { joinRanges, type SecretRange } from "./secret-range.js";
import { findYamlSecrets, type Marks } from "./yaml-secrets.js";

/** What is known of one file. It lives as long as the file, and nothing is searched until something is to be shown. */
interface FileSecrets {
  marks?: Marks;
  isValuesFile?: boolean;
  /** By file, since a file shares its marks with its copy that has other line ends. */
  found: WeakMap<SourceFile, { readonly all: readonly SecretRange[]; readonly joined: readonly SecretRange[] }>;
}

const byFile = /* @__PURE__ */ new WeakMap<SourceFile, FileSecrets>();

function recordOf(source: SourceFile): FileSecrets {
  if (!byFile.has(source)) byFile.set(source, { found: new WeakMap() });
  return byFile.get(source)!;
}

/** Says that the patch or operation at an offset is aimed at a Secret. Without an offset, the whole file is. */
export function markSecretPatch(source: SourceFile, offset?: number): void {
  const marks = marksToChange(source);
  if (offset === undefined) marks.isPatch = true;
  else marks.offsets.add(offset);
}

/** Says that the document at an offset does not parse, so that more of it is hidden if it may hold a secret. */
export function markMalformed(source: SourceFile, offset: number): void {
  marksToChange(source).faults.add(offset);
}

/** Says that a file holds a chart's values. */
export function markValuesFile(source: SourceFile): void {
  Object.assign(recordOf(source), { isValuesFile: true, found: new WeakMap() });
}

function marksToChange(source: SourceFile): Marks {
  const record = recordOf(source);
  record.found = new WeakMap();
  return (record.marks ??= { isPatch: false, offsets: new Set(), faults: new Set() });
}

/** Lets a copy of a file, with other line ends, have the marks of the original, also those that are made later. */
export function shareSecretMarks(original: SourceFile, copy: SourceFile): SourceFile {
  byFile.set(copy, recordOf(original));
  return copy;
}

function search(source: SourceFile): { readonly all: readonly SecretRange[]; readonly joined: readonly SecretRange[] } {
  const { marks, found, isValuesFile = false } = recordOf(source);
  if (!found.has(source)) {
    const { path, text } = source;
    const written = path.endsWith(".cf") ? findModelSecrets(text) : findYamlSecrets(text, marks);
    const all = [...written, ...findChartSecrets(text, isValuesFile), ...findAddressSecrets(text)];
    found.set(source, { all, joined: joinRanges(all) });
  }
  return found.get(source)!;
}

/** The ranges of a file that are secret. */
export function secretRanges(source: SourceFile): readonly SecretRange[] {
  return search(source).all;
}

/** Whether any of the text from `start` up to `end` is secret. */
function isSecretRange(source: SourceFile, start: number, end: number): boolean {
  const { joined } = search(source);
  let [low, high] = [0, joined.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (joined[middle]!.end <= start) low = middle + 1;
    else high = middle;
  }
  return low < joined.length && joined[low]!.start < end;
}

/** Whether the line at an offset holds a secret, and so must not be quoted. */
export function lineHoldsSecret(source: SourceFile, offset: number): boolean {
  if (search(source).all.length === 0) return false;
  const { start, end } = lineSpan(source, lineAt(source, offset));
  return isSecretRange(source, start, end);
}
