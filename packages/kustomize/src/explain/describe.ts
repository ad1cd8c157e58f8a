import { lineAt } from "@cfg/core-types";
import type { Secrets } from "@cfg/core-types/internal";
import type { Origin } from "@cfg/resources";
import { ORIGIN_ANNOTATION, TRANSFORMATIONS_ANNOTATION } from "../accumulation/provenance.js";
import { blameLines } from "./blame.js";
import type { Action, Change, ExplainedResource, FieldHistory, Place } from "./explanation.js";
import type { Attribution, Field, TrackedResource } from "./field.js";
import { shown, type ResourceNames } from "./resource-names.js";
import { locateFields, walk } from "./paths.js";

/** What was recorded of a resource, with lines for offsets and without Secrets' values. */
export function describeResource(tracked: TrackedResource, names: ResourceNames, secrets: Secrets): ExplainedResource {
  const { root, resource, removal } = tracked;

  /** Values are masked field by field. A Secret's key may be a line of a value, too. */
  function withSafeKeys(text: string): string {
    return resource.kind === "Secret" && secrets.occurIn(text) ? secrets.maskText(text) : text;
  }

  function actionOf({ cause, origin, sources }: Attribution): Action {
    const from = sources?.map(({ tracked: source, path }) => ({ resource: names.of(source), path }));
    return { ...placeOf(origin), step: { name: cause.name, ...placeOf(cause.origin) }, ...(from && { from }) };
  }

  function historyOf(path: string, { writes, secretFrom, restated }: Field): FieldHistory {
    const history = writes.map((write, index): Change => {
      if (write.value === undefined) return { removed: true, ...actionOf(write) };
      const isMasked = index >= secretFrom && (typeof write.value !== "object" || write.value === null);
      return { ...(isMasked ? { masked: true } : { value: write.value }), ...actionOf(write) };
    });
    return { path: withSafeKeys(path), history, ...(restated && { restated: actionOf(restated) }) };
  }

  const namespace = shown(tracked, "namespace");
  return {
    get name(): string {
      return names.of(tracked);
    },
    summary: {
      apiVersion: resource.apiVersion,
      kind: resource.kind,
      name: shown(tracked, "name"),
      ...(namespace !== "" && { namespace }),
      ...(removal && { removed: actionOf(removal) }),
    },
    fields(path = ""): FieldHistory[] {
      const all = locateFields(root, path, this.name).flatMap((each) => Array.from(walk(each)));
      const reported = all.filter(([at, field]) => all.length === 1 || isWorthShowing(at, field));
      return reported.flatMap(([at, field]) => (field.writes.length > 0 ? historyOf(at, field) : []));
    },
    blame: () => blameLines(tracked, actionOf).map((line) => ({ ...line, text: withSafeKeys(line.text) })),
  };
}

function placeOf(origin: Origin | undefined): Place {
  return origin?.file === undefined ? {} : { file: origin.file.path, line: lineAt(origin.file, origin.offset) };
}

function isWorthShowing(path: string, { value, writes, parts }: Field): boolean {
  if (value !== undefined) return true;
  // With any `buildMetadata`, both are kept until the end.
  if (path.endsWith(`[${ORIGIN_ANNOTATION}]`) || path.endsWith(`[${TRANSFORMATIONS_ANNOTATION}]`)) return false;
  // A `{}`, `[]` or null that was filled has not been removed.
  return parts.length === 0 || writes.some((write) => write.value !== undefined && typeof write.value !== "object");
}
