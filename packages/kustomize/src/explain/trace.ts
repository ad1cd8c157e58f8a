import type { Diagnostic, Span } from "@cfg/core-types";
import { secretsOf, type Secrets } from "@cfg/core-types/internal";
import { spanOf, type Edit, type Origin, type Resource, type Resources } from "@cfg/resources";
import { build } from "../build.js";
import type { BuildOptions, BuildStep } from "../options.js";
import { describeResource } from "./describe.js";
import type { Action, FieldHistory } from "./explanation.js";
import type { Attribution, Field, TrackedResource } from "./field.js";
import { ResourceNames } from "./resource-names.js";
import { fieldAt, walk } from "./paths.js";
import { Recorder } from "./recorder.js";
import { markUntracedSecrets } from "./secrets.js";

/** Whether a place lies in the text that is asked about. */
export type IsInRange = (origin: Origin) => boolean;

/** What a build did with some text. */
export interface Traced<Value> {
  readonly diagnostics: readonly Diagnostic[];
  readonly value: Value | undefined;
}

/** A field of a built resource, without Secrets' values. */
export interface TracedField extends FieldHistory {
  /** Such as `Deployment/web`. */
  readonly resource: string;
  /** Present if the resource is not in the output. */
  readonly resourceRemoved: Action | undefined;
}

/** All entries of these fields run as one step, whose place is that of the first. */
const SHARED_STEPS = ["patchesStrategicMerge", "replacements"];

/** Also notes the resources that a patch or a replacement is applied to, even if it changes nothing. */
class HitRecorder extends Recorder {
  readonly #hit = new Set<Resource>();
  #isInStep = false;

  constructor(private readonly entry: IsInRange) {
    super();
  }

  override before(step: BuildStep, resources: Resources): void {
    super.before(step, resources);
    this.#isInStep = !SHARED_STEPS.includes(step.name) && this.entry(step.origin);
  }

  override edited(resource: Resource, edit: Edit): void {
    super.edited(resource, edit);
    const copy = edit.kind === "replacement" ? edit.copy : undefined;
    const place = edit.kind === "merge" ? edit.patch : (copy?.origin ?? edit.origin);
    if (this.#isInStep || this.entry(place)) this.#hit.add(resource);
    else if (copy?.pathOrigin && this.entry(copy.pathOrigin)) this.#hit.add(copy.source);
  }

  get hits(): TrackedResource[] {
    const isOwn = ({ origin, sources }: Attribution): boolean => !sources && origin !== undefined && this.entry(origin);
    const isChanged = (field: Field): boolean => attributionsOf(field).some(isOwn) || field.parts.some(isChanged);
    return Array.from(this.trackedResources.values()).filter(
      ({ resource, root }) => this.#hit.has(resource) || isChanged(root),
    );
  }
}

/** Where the resources are written that a patch, a target or another entry hits, as far as the build gets. */
export async function traceHits(options: Omit<BuildOptions, "observer">, entry: IsInRange): Promise<Traced<Span[]>> {
  const recorder = new HitRecorder(entry);
  const { diagnostics } = await build({ ...options, observer: recorder });
  const names = recorder.hits.flatMap(({ root }) => fieldAt(root, "metadata.name")?.writes[0]?.origin ?? []);
  return { diagnostics, value: names.filter((name) => !entry(name)).flatMap((name) => spanOf(name) ?? []) };
}

/**
 * The fields that have ever had their value from the text `value`. A patch that repeats a value may leave no trace, so
 * if there is none, they are those at `path` in the resources that `entry` hits.
 */
export async function traceFields(
  options: Omit<BuildOptions, "observer">,
  { value, entry, path }: { readonly value: IsInRange; readonly entry: IsInRange; readonly path: string | undefined },
): Promise<Traced<TracedField[]>> {
  const recorder = new HitRecorder(entry);
  const result = await build({ ...options, observer: recorder });
  const { diagnostics } = result;
  if (result.yaml === undefined) return { diagnostics, value: undefined };

  const trackedResources = Array.from(recorder.trackedResources.values());
  const secrets = secretsOf(result);
  markUntracedSecrets(trackedResources, secrets);
  const names = new ResourceNames(trackedResources);

  const isFromValue = ({ origin, sources = [] }: Attribution): boolean =>
    [origin, ...sources.flatMap(({ requests }) => requests)].some((place) => place && value(place));
  const written = trackedResources.flatMap((each) =>
    describeFields(each, names, secrets, (field) => attributionsOf(field).some(isFromValue)),
  );
  if (written.length > 0 || path === undefined) return { diagnostics, value: written };

  const atPath = recorder.hits.flatMap((tracked) => {
    const wanted = fieldAt(tracked.root, path);
    return describeFields(tracked, names, secrets, (field) => field === wanted);
  });
  return { diagnostics, value: atPath };
}

function attributionsOf({ writes, restated }: Field): readonly Attribution[] {
  return restated === undefined ? writes : [...writes, restated];
}

function describeFields(
  tracked: TrackedResource,
  names: ResourceNames,
  secrets: Secrets,
  isWanted: (field: Field) => boolean,
): TracedField[] {
  const paths = new Set(Array.from(walk(["", tracked.root])).flatMap(([path, field]) => (isWanted(field) ? path : [])));
  if (paths.size === 0) return [];

  const described = describeResource(tracked, names, secrets);
  const histories = described.fields().filter(({ path }) => paths.has(path));
  const { kind, name, removed } = described.summary;
  return histories.map((each) => ({ ...each, resource: `${kind}/${name}`, resourceRemoved: removed }));
}
