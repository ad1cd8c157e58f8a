import { countOf } from "@cfg/core-types/internal";
import { listOfRoots } from "../jobs/merge-diagnostics.js";
import type { RootDifference } from "./difference.js";
import { groupDifferences, type Group } from "./grouping.js";
import { fieldLines, headingLine, printable } from "./text.js";

/** GitHub takes 65,536 characters in a comment. The rest is for the frame, and for what a job adds. */
const MOST_BYTES = 60_000;
/** A longer difference starts folded. */
const MOST_OPEN_LINES = 40;
const MOST_ROOTS_NAMED = 10;
const LONGEST_LINE = 500;
const LEFT_OUT = "    … its fields are left out";

interface Section {
  readonly roots: readonly string[];
  readonly entries: Entry[];
}

interface Entry {
  readonly heading: string;
  readonly fields: readonly string[];
  isShownInFull: boolean;
}

/** The differences for a pull request's comment. `failed` are the roots that do not build. */
export function diffAsMarkdown(differences: readonly RootDifference[], failed: readonly string[]): string {
  const groups = groupDifferences(differences);
  const sections = sectionsThatFit(groups);
  const entries = sections.flatMap((section) => section.entries);
  const total = groups.reduce((sum, { resources }) => sum + resources.length, 0);
  const isCut = entries.length < total || entries.some(({ isShownInFull }) => !isShownInFull);
  const isOpen = entries.flatMap(linesOf).length <= MOST_OPEN_LINES;

  const blocks = [
    summaryOf(differences, failed),
    ...(failed.length > 0 ? [`<p><b>Does not build:</b> ${codeList(failed)}</p>`] : []),
    ...sections.map((section) => sectionText(section, isOpen)),
    ...(isCut ? ["This is shortened to fit. `cfg diff` without `--format` shows it all."] : []),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function summaryOf(differences: readonly RootDifference[], failed: readonly string[]): string {
  if (differences.length === 0) return failed.length > 0 ? "**No other root changes.**" : "**No resource changes.**";
  const changes = differences.flatMap(({ resources }) => resources.map(({ change }) => change));
  const counts = ["changed", "added", "removed"].flatMap((kind) => {
    const count = changes.filter((change) => change === kind).length;
    return count === 0 ? [] : `${String(count)} ${kind}`;
  });
  const roots = countOf(differences.length, "root");
  return `**Resources in ${roots}:** ${counts.join(", ")}`;
}

/** Names as many resources as fit, and then shows the fields of as many as fit, the shortest first. */
function sectionsThatFit(groups: readonly Group[]): Section[] {
  const sections: Section[] = [];
  let room = MOST_BYTES;
  for (const { roots, resources } of groups) {
    const section: Section = { roots, entries: [] };
    room -= sizeOf([sectionText(section, true), ""]);
    for (const resource of resources) {
      const fields = fieldLines(resource).map(shortened);
      const entry = { heading: shortened(headingLine(resource)), fields, isShownInFull: fields.length === 0 };
      room -= sizeOf(linesOf(entry));
      if (room < 0) break;
      section.entries.push(entry);
    }
    if (section.entries.length > 0) sections.push(section);
    if (room < 0) return sections;
  }

  const folded = sections.flatMap(({ entries }) => entries).filter(({ isShownInFull }) => !isShownInFull);
  const costs = folded.map((entry) => ({ entry, cost: sizeOf(entry.fields) - sizeOf([LEFT_OUT]) }));
  for (const { entry, cost } of costs.sort((left, right) => left.cost - right.cost)) {
    room -= cost;
    entry.isShownInFull = room >= 0;
  }
  return sections;
}

/** No line within the fence can end it, since each starts with a mark or with four spaces. */
function sectionText({ roots, entries }: Section, isOpen: boolean): string {
  const summary = `<details${isOpen ? " open" : ""}><summary>${codeList(roots)}</summary>`;
  return [summary, "", "```diff", ...entries.flatMap(linesOf), "```", "", "</details>"].join("\n");
}

function linesOf({ heading, fields, isShownInFull }: Entry): string[] {
  return [heading, ...(isShownInFull ? fields : [LEFT_OUT])];
}

function sizeOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0);
}

/** The end is kept, since it has the file and the line. */
function shortened(line: string): string {
  if (line.length <= LONGEST_LINE) return line;
  return `${line.slice(0, LONGEST_LINE / 2)} … ${line.slice(-LONGEST_LINE / 2)}`;
}

/** For a line of HTML, in which Markdown is not read. */
function codeList(roots: readonly string[]): string {
  const escaped = (text: string): string =>
    printable(text).replace(/[&<>]/g, (sign) => `&#${String(sign.charCodeAt(0))};`);
  return listOfRoots(
    roots.map((root) => `<code>${escaped(root)}</code>`),
    MOST_ROOTS_NAMED,
  );
}
