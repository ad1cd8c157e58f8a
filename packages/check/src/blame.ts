import { labelled, type Span } from "@cfg/core-types";
import type { FieldEdit, Steps, Timeline } from "@cfg/kustomize/internal";
import { locateField, type Report } from "@cfg/plugin-sdk/internal";
import { spanOf, type Origin } from "@cfg/resources";
import { stepsOf, type Replay } from "./replay.js";
import { oneForEachLine } from "./run-rules.js";

/** A location that contributes to a fault, and the time of the edit that it made. */
interface Place {
  readonly span: Span | undefined;
  readonly time: number;
  readonly label: string | undefined;
}

/**
 * The places of a report on a built resource. The first belongs to the edit that made the resource invalid, which is
 * found by asking the rules about the resource as it was before each edit.
 */
export async function blame(report: Report, replay: Replay): Promise<Span[]> {
  const { resource, related = [] } = report;
  const { timeline } = replay;
  const path = stepsOf(resource, report.path);
  const own = report.at === "key" ? placesOfKey(report, path, timeline) : placesOfValue(path, timeline);
  if (own[0] === undefined) return [];

  const others = related
    .filter((other) => (other.resource ?? resource) === resource)
    .map(({ path: otherPath, label }) => ({ path: stepsOf(resource, otherPath), label }));
  const places = [...own, ...others.flatMap((other) => placesOfValue(other.path, timeline, other.label))];

  const start = await replay.startOf(report, own[0].time);
  const first = places.filter(({ time }) => time === start);
  if (first.length === 0) {
    const edits = timeline.edits.filter(({ time }) => time === start);
    const edit = nearest(edits, [path, ...others.map((other) => other.path)]);
    if (edit !== undefined) first.push(...placesOf(edit, "the fault begins with this change"));
  }

  const spans = [...first, ...places].flatMap(({ span, label }) =>
    span && label ? labelled(span, label) : (span ?? []),
  );
  return oneForEachLine([...spans, ...spansInOtherResources(report)]);
}

/** A key keeps the place where it was first written, whatever becomes of its value. */
function placesOfKey({ resource }: Report, path: Steps, timeline: Timeline): Place[] {
  const edits = timeline.editsOf(path);
  const edit = edits[edits.findLastIndex(({ kind }) => kind === "removed") + 1];
  if (edit === undefined || resource === undefined) return placesOfValue(path, timeline);
  return [{ span: locateField(resource, path, "key").span, time: edit.time, label: undefined }, ...copiesOf(edit)];
}

/** The last edit that replaced a field's value, and those that then added to it, as a prefix or a hash does. */
function placesOfValue(path: Steps, timeline: Timeline, label?: string): Place[] {
  const all = timeline.editsOf(path);
  const edits = all.slice(
    Math.max(
      0,
      all.findLastIndex((edit, index) => !addsTo(edit, all[index - 1])),
    ),
  );
  return edits.flatMap((edit, index) => placesOf(edit, labelOf(edit, index, edits.length, label)));
}

function addsTo({ value, step }: FieldEdit, earlier: FieldEdit | undefined): boolean {
  const changesNames = /prefix|suffix|hash|references/i.test(step);
  return (
    changesNames && typeof value === "string" && typeof earlier?.value === "string" && value.includes(earlier.value)
  );
}

function labelOf(edit: FieldEdit, index: number, count: number, given: string | undefined): string | undefined {
  if (edit.kind === "removed") return "removed here";
  if (index > 0) return "added to the name here";
  if (given !== undefined) return given;
  if (count > 1) return "the name is given here";
  return edit.copiedBy.length > 0 ? "the value comes from here" : undefined;
}

function placesOf(edit: FieldEdit, label: string | undefined): Place[] {
  return [placeAt(edit.origin, edit, label), ...copiesOf(edit)];
}

function copiesOf(edit: FieldEdit): Place[] {
  return edit.copiedBy.map((origin) => placeAt(origin, edit, "copied by this"));
}

function placeAt(origin: Origin | undefined, { time }: FieldEdit, label: string | undefined): Place {
  return { span: origin && spanOf(origin), time, label };
}

/** The edit whose path shares the longest start with one of some paths. */
function nearest(edits: readonly FieldEdit[], paths: readonly Steps[]): FieldEdit | undefined {
  let best: FieldEdit | undefined;
  let longest = -1;
  for (const edit of edits) {
    const shared = Math.max(...paths.map((path) => sharedLength(path, edit.path)));
    if (shared > longest) [best, longest] = [edit, shared];
  }
  return best;
}

function sharedLength(left: Steps, right: Steps): number {
  const differing = left.findIndex((step, index) => step !== right[index]);
  return differing < 0 ? left.length : differing;
}

function spansInOtherResources({ related = [], resource: reported }: Report): Span[] {
  return related.flatMap(({ resource, path, label }) => {
    const span = resource === undefined || resource === reported ? undefined : locateField(resource, path).span;
    return span === undefined ? [] : labelled(span, label);
  });
}
