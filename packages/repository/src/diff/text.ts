import { structuredPatch } from "diff";
import { MASK } from "@cfg/core-types/internal";
import { fromPlain, printYaml, type PlainValue } from "@cfg/resources";
import { listOfRoots } from "../jobs/merge-diagnostics.js";
import type { FieldDifference, RootDifference } from "./difference.js";
import { groupDifferences, type SharedResource } from "./grouping.js";

const MARKS = { added: "+", removed: "-", changed: "~" } as const;
const MOST_NAMESPACES = 5;
/** Beyond this, aligning two texts takes long and tells little. */
const MOST_EDITS = 2000;

/** The differences for a terminal. Nothing if there are none. */
export function diffAsText(differences: readonly RootDifference[]): string {
  const groups = groupDifferences(differences).map(({ roots, resources }) => {
    const lines = resources.flatMap((resource) => [headingLine(resource), ...fieldLines(resource)]);
    return `${[printable(roots.join(", ")), ...lines].join("\n")}\n`;
  });
  return groups.join("\n");
}

/** The line that names a resource. As in a patch, its first character says what happened. */
export function headingLine({ resource, change, namespaces }: SharedResource): string {
  const where = namespaces.length > 0 ? ` in ${listOfRoots(namespaces, MOST_NAMESPACES)}` : "";
  return printable(`${MARKS[change]} ${resource}${where}`);
}

/** The lines that show a resource's fields. */
export function fieldLines({ fields }: SharedResource): string[] {
  return fields.flatMap(linesOfField).map(printable);
}

/** Control characters would move the terminal's cursor, or start a line that looks like part of the diff. */
export function printable(text: string): string {
  return text.replace(/(?!\t)\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

function linesOfField(field: FieldDifference): string[] {
  const { path, change, before, after, masked, file, line } = field;
  const place = file === undefined ? "" : `  (${change === "removed" ? "was " : ""}${file}:${String(line)})`;
  const start = `${MARKS[change]}   ${path}:`;
  if (masked === true) return [`${start} ${MASK}${place}`];
  if (isBlock(before) || isBlock(after)) return [start + place, ...blockLines(before, after)];

  const values = [before, after].flatMap((value) => (value === undefined ? [] : oneLine(value)));
  return [`${start} ${values.join(" → ")}${place}`];
}

function isBlock(value: PlainValue | undefined): value is string {
  return typeof value === "string" && value.includes("\n");
}

/** The lines in which two texts differ, such as those of a file in a ConfigMap, with a few around them. */
function blockLines(before: PlainValue | undefined, after: PlainValue | undefined): string[] {
  const [old = "", present = ""] = [before, after].map((value) =>
    value === undefined || isBlock(value) ? value : `${oneLine(value)}\n`,
  );
  const marked = (mark: string, text: string): string[] => text.split("\n").map((line) => mark + line);
  const patch = structuredPatch("", "", old, present, "", "", { context: 2, maxEditLength: MOST_EDITS });
  const lines = patch?.hunks.flatMap((hunk, index) => (index === 0 ? hunk.lines : [" …", ...hunk.lines]));
  return (lines ?? [...marked("-", old), ...marked("+", present)]).map((line) => `${line[0]!}     ${line.slice(1)}`);
}

/** A value as YAML writes it, so that `"5"` differs from `5`. */
function oneLine(value: PlainValue): string {
  if (Array.isArray(value)) return `[${value.map(oneLine).join(", ")}]`;
  const text = printYaml(fromPlain(value)).slice(0, -1);
  return text.includes("\n") ? JSON.stringify(value) : text;
}
