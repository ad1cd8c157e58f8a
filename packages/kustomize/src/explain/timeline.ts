import type { Origin, PlainValue, Resource } from "@cfg/resources";
import { build } from "../build.js";
import type { BuildOptions, BuildResult } from "../options.js";
import type { Field, Write } from "./field.js";
import { Recorder } from "./recorder.js";

/** The keys and indexes that lead to a field of the finished resource. */
export type Steps = readonly (string | number)[];

/** One thing that a build did to a field. */
export interface FieldEdit {
  readonly path: Steps;
  readonly kind: "set" | "created" | "removed";
  /** What was set. */
  readonly value?: PlainValue | undefined;
  /** Edits of one patch, operation or step share a time, and later ones have greater times. */
  readonly time: number;
  /** The text that gave the value, or asked for the removal. */
  readonly origin: Origin | undefined;
  /** A field of a kustomization, a plugin's kind, or a few words. */
  readonly step: string;
  /** The texts that copy the value from another field, in which case `origin` is the text that set that one. */
  readonly copiedBy: readonly Origin[];
}

/** What a resource was after each edit of a build. */
export class Timeline {
  /** All edits, oldest first. */
  readonly edits: readonly FieldEdit[];

  readonly #root: Field;

  constructor(root: Field) {
    this.#root = root;
    this.edits = Array.from(editsWithin(root, [])).sort((left, right) => left.time - right.time);
  }

  /** The resource as it was just before a time. */
  before(time: number): PlainValue | undefined {
    return valueBefore(this.#root, time);
  }

  /**
   * The edits of the field at a path, oldest first. For one that never existed, they are those of the nearest field
   * above it that did.
   */
  editsOf(path: Steps): FieldEdit[] {
    let field = this.#root;
    let depth = 0;
    for (const step of path) {
      const part = typeof step === "number" ? field.items?.[step] : field.children?.get(step);
      if (part === undefined) break;
      field = part;
      depth++;
    }

    const reached = path.slice(0, depth);
    if (field.node !== undefined) return ownEdits(field, reached);
    // A merge patch drops a key that was written without a value, which changes nothing.
    const [written, dropped, ...later] = ownEdits(field, reached);
    if (written?.value === null && dropped?.kind === "removed" && later.length === 0 && field.parts.length === 0) {
      return [written];
    }
    // A map or list is gone when the last thing in it is.
    const removals = Array.from(editsWithin(field, reached)).filter(({ kind }) => kind === "removed");
    return removals.sort((left, right) => left.time - right.time).slice(-1);
  }
}

/** Builds a kustomization, and keeps what each step did to each resource. */
export async function buildWithTimelines(
  options: Omit<BuildOptions, "observer">,
): Promise<BuildResult & { readonly timelineOf: (resource: Resource) => Timeline }> {
  const recorder = new Recorder();
  const result = await build({ ...options, observer: recorder });
  return Object.assign(result, {
    timelineOf: (resource: Resource) => new Timeline(recorder.trackedResources.get(resource)!.root),
  });
}

function ownEdits({ node, created, writes }: Field, path: Steps): FieldEdit[] {
  const editOf = ({ cause, origin, sources, time }: Omit<Write, "value">, kind: FieldEdit["kind"]): FieldEdit => ({
    path,
    kind,
    time,
    origin,
    step: cause.name,
    copiedBy: sources?.flatMap(({ requests }) => requests) ?? [],
  });

  // The writes of a map or list only say when it was empty, which the edits of its parts say too.
  if (created !== undefined && node?.kind !== "scalar" && (node !== undefined || writes.length === 0)) {
    return [editOf(created, "created")];
  }
  return writes.map((write) => ({
    ...editOf(write, write.value === undefined ? "removed" : "set"),
    value: write.value,
  }));
}

function* editsWithin(field: Field, path: Steps): Generator<FieldEdit> {
  yield* ownEdits(field, path);
  for (const [key, child] of field.children ?? []) yield* editsWithin(child, [...path, key]);
  for (const [index, item] of (field.items ?? []).entries()) yield* editsWithin(item, [...path, index]);
  // A removed item has no index of its own, so it counts as a part of its list.
  for (const item of field.removedItems ?? []) yield* editsWithin(item, [...path, -1]);
}

function valueBefore(field: Field, time: number): PlainValue | undefined {
  const written = field.writes.findLast((write) => write.time < time)?.value;
  if (written !== undefined) return written;

  const entries = Array.from(field.children ?? [], ([key, child]) => [key, valueBefore(child, time)] as const);
  const present = entries.filter((entry): entry is [string, PlainValue] => entry[1] !== undefined);
  if (present.length > 0) return Object.fromEntries(present);

  const parts = [...(field.items ?? []), ...(field.removedItems ?? [])];
  const items = parts.map((item) => valueBefore(item, time)).filter((item) => item !== undefined);
  return items.length > 0 ? items : undefined;
}
