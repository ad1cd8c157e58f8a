import { annotationsOf } from "@cfg/resources";
import type { Copy, Edit, MapNode, Origin, Resource, Resources, YamlNode } from "@cfg/resources";
import type { BuildObserver, BuildStep } from "../options.js";
import { Comparison, isSamePlace } from "./comparison.js";
import { TrackedResource, type Cause, type Attribution, type Source } from "./field.js";
import { leavesOf, Pairing } from "./pairing.js";
import { fieldAt } from "./paths.js";
import { markSecretFields } from "./secrets.js";

/** The only reason for which a step that no text configures removes a resource. */
const LOCAL_CONFIG = "config.kubernetes.io/local-config";

/** The step that is running. */
interface RunningStep {
  readonly step: BuildStep;
  readonly cause: Cause;
  readonly resources: Resources;
}

/** Follows a build, and keeps the history of every field. It looks only at the resources that a step touched. */
export class Recorder implements BuildObserver {
  readonly continuesAfterValidators = true;
  readonly trackedResources = new Map<Resource, TrackedResource>();

  readonly #touched = new Set<Resource>();
  readonly #copies = new Map<YamlNode, { cause: Cause; sources: Source[] }>();
  #running!: RunningStep;
  #comparisons = 0;

  before(step: BuildStep, resources: Resources): void {
    const { kind, name, origin } = step;
    this.#running = { step, resources, cause: { name: kind === "load" ? "resources" : name, origin } };
    this.#touched.clear();
    this.#copies.clear();
  }

  touched(resource: Resource): void {
    this.#touched.add(resource);
  }

  copied(into: YamlNode, copy: Copy): void {
    const { cause } = this.#running;
    const known = this.#copies.get(into) ?? { cause: { ...cause, origin: copy.origin ?? cause.origin }, sources: [] };
    const source = this.#sourceOf(copy);
    const isNew = !known.sources.some(({ tracked, path }) => tracked === source.tracked && path === source.path);
    if (isNew) known.sources.push(source);
    this.#copies.set(into, known);
  }

  edited(resource: Resource, edit: Edit): void {
    this.#record(this.#trackedOf(resource), edit);
  }

  after(): void {
    const { step, cause, resources } = this.#running;
    const touched = Array.from(this.#touched);
    const gone = touched.flatMap((resource) =>
      resources.has(resource) ? [] : (this.trackedResources.get(resource) ?? []),
    );
    const added = touched.filter((resource) => resources.has(resource) && !this.trackedResources.has(resource));
    for (const tracked of this.#transferHistories(gone, added)) {
      const origin = cause.origin.file ? cause.origin : annotationsOf(tracked.resource.node)?.entry(LOCAL_CONFIG);
      tracked.removal ??= { cause, origin };
    }
    for (const resource of touched) {
      if (!resources.has(resource)) continue;
      const tracked = this.#trackedOf(resource);
      if (step.kind === "generate") tracked.generator = cause;
      if (tracked.revision !== resource.revision) this.#record(tracked);
    }
  }

  /**
   * A plugin renames a resource by dropping it and adding another, which then takes over its history.
   * @returns The dropped resources that no new one took over.
   */
  #transferHistories(gone: readonly TrackedResource[], added: readonly Resource[]): Iterable<TrackedResource> {
    const kindOf = (root: YamlNode): string => (root as MapNode).getText("kind") ?? "";
    const nameOf = (root: YamlNode): string => (root as MapNode).getMap("metadata")?.getText("name") ?? "";
    const nodes = added.map(({ node }) => node);
    const { partners, unpaired } = new Pairing(gone, nodes, ({ resource }) => resource.node)
      .by((root) => `${kindOf(root)} ${nameOf(root)}`)
      .by((root) => `${kindOf(root)} ${contentOf(root).sort().join("\n")}`)
      .by(kindOf, isMostlyKept);
    partners.forEach((tracked, index) => {
      if (tracked === undefined) return;
      this.trackedResources.delete(tracked.resource);
      this.trackedResources.set((tracked.resource = added[index]!), tracked);
      tracked.revision = -1;
    });
    return unpaired;
  }

  #trackedOf(resource: Resource): TrackedResource {
    let tracked = this.trackedResources.get(resource);
    if (tracked === undefined) this.trackedResources.set(resource, (tracked = new TrackedResource(resource)));
    return tracked;
  }

  #sourceOf({ source, path, origin: target, pathOrigin }: Copy, operation?: Origin): Source {
    const tracked = this.#trackedOf(source);
    const field = fieldAt(tracked.root, path);
    const origin = field?.node?.kind === "scalar" ? field.writes.at(-1)?.origin : undefined;
    const requests = [target ?? operation, pathOrigin].filter((each) => each !== undefined);
    return { tracked, path, origin, requests, secret: (field ?? tracked.root).holdsSecret };
  }

  #record(tracked: TrackedResource, edit?: Edit): void {
    const { step, resources, cause: whole } = this.#running;
    const { resource } = tracked;
    const copy = edit?.kind === "operation" || edit?.kind === "replacement" ? edit.copy : undefined;
    const cause = edit?.kind === "replacement" ? { ...whole, origin: edit.origin } : whole;
    if (edit?.kind === "merge" && edit.deletes) {
      tracked.removal = { cause, origin: edit.patch.entry("$patch") ?? edit.patch };
      return;
    }
    const operation = edit?.kind === "operation" ? edit.origin : undefined;
    const copied: Omit<Attribution, "origin"> | undefined = copy && {
      cause,
      sources: [this.#sourceOf(copy, operation)],
    };
    const patch = edit?.kind === "merge" ? edit.patch : undefined;
    new Comparison({
      cause,
      visit: ++this.#comparisons,
      origin: operation ?? patch,
      author: step.kind === "hash" ? tracked.generator?.origin : undefined,
      // The kustomization's own fields are in lower case, and a plugin goes by its kind.
      plugin: /^[A-Z]/.test(cause.name) ? cause.origin : undefined,
      // The key of an item that a replacement creates comes from its path, not from its source.
      copyInto: (node): typeof copied =>
        copy?.origin && isSamePlace(node, copy.origin) ? undefined : (copied ?? this.#copies.get(node)),
    }).run(
      tracked.root,
      edit?.kind === "operation" ? edit.root : resource.node,
      resources.surroundings.schema.typeOf(resource.apiVersion, resource.kind),
      patch,
    );
    const { id } = resource;
    if (tracked.ids.at(-1) !== id) tracked.ids.push(id);
    tracked.revision = resource.revision;
    tracked.removal = undefined;
    markSecretFields(tracked);
  }
}

function contentOf(root: YamlNode): string[] {
  return leavesOf(root).filter((leaf) => !/^\.(?:apiVersion=|kind=|metadata\.)/.test(leaf));
}

function isMostlyKept(old: YamlNode, present: YamlNode): boolean {
  const [before, after] = [contentOf(old), new Set(contentOf(present))];
  return before.filter((leaf) => after.has(leaf)).length * 2 >= before.length;
}
