import { flattened, isDiagnosticError, isReference, isUnknown, labelled, Unknown, type Value } from "@cfg/core-types";
import { isPluginException, UnknownException } from "@cfg/plugin-sdk";
import type { Entity } from "../binding/schema.js";
import type { Instance } from "../evaluation/instance.js";
import { computeField, readPath, resourceIdOf, resourceOf } from "../evaluation/plugins/resource-id.js";
import { CodecRefusal } from "../evaluation/plugins/results.js";
import type { Run } from "../evaluation/run.js";
import { holds } from "../evaluation/nested-values.js";
import { described, ModelError, type Report } from "../report.js";
import { type PendingResource, runDependencyManagers } from "./dependency-managers.js";
import { jsonLines, jsonOf } from "./json.js";
import { refuseCycles, relatedInstances } from "./requires.js";

/** The fields that every resource has, with their values for an entity that lacks them. */
const COMMON_FIELDS = [
  { name: "send_event", fallback: false },
  { name: "receive_events", fallback: true },
  { name: "report_only", fallback: false },
];
const UNKNOWN_FIELD = "<<undefined>>";

/** The resources of a complete run, as a JSON array. Throws a `ModelError`. */
export async function exportResources(run: Run, report: Report): Promise<string> {
  const { candidates, sets } = instancesToExport(run);
  const ids = identify(run, candidates);
  refuseSharedMembers(sets, ids);
  (await import("./left-out.js")).warnOfUnusedDefinitions(run, report);

  const resources = pendingResources(run, ids);
  await runDependencyManagers(run, resources);
  refuseCycles(resources);

  const lines: string[] = [];
  for (const { instance, id, fields, requires: required } of resources) {
    let [references, mutators]: [Value, Value] = [[], []];
    if (holds(fields, isReference)) {
      // Hashing costs a noticeable part of a small compile's time to load, and few models need it.
      const { ResourceReferences } = await import("./references.js");
      const found = new ResourceReferences(id, (other) => ids.get(other) ?? notExportable(instance, other));
      for (const [name, value] of fields) fields.set(name, found.extract(value, name));
      ({ references, mutators } = found);
    }
    const requires = Array.from(required, (each) => each.id);
    fields.set("references", references).set("mutators", mutators).set("requires", requires).set("id", `${id},v=0`);
    lines.push(flattened(jsonOf(fields, (value) => notExportable(instance, value))));
  }
  return `${jsonLines(lines)}\n`;
}

function pendingResources(run: Run, ids: ReadonlyMap<Instance, string>): PendingResource[] {
  const resources = new Map<Instance, PendingResource>();
  for (const [instance, id] of ids) {
    resources.set(instance, { instance, id, fields: fieldsOf(run, instance), requires: new Set() });
  }
  for (const { instance, requires } of resources.values()) {
    for (const each of relatedInstances(instance, "requires")) {
      if (resources.has(each)) requires.add(resources.get(each)!);
    }
  }
  return [...resources.values()];
}

function notExportable(resource: Instance, value: Value): never {
  throw new ModelError(
    "invalid-resource",
    `a field of this resource holds ${described(value)}, which cannot be exported`,
    [resource.span],
  );
}

/** The instances that have a resource definition, and the resource sets. They are few among all. */
function instancesToExport(run: Run): { candidates: Instance[]; sets: Instance[] } {
  const { entities } = run.program;
  const resourceSet = entities.get("std::ResourceSet")!;
  const isCandidate = (entity: Entity): boolean => resourceOf(run, entity) !== undefined;
  const isSet = (entity: Entity): boolean => entity.lineage.has(resourceSet);
  const relevant = new Set([...entities.values()].filter((entity) => isCandidate(entity) || isSet(entity)));
  const instances = run.instances.filter(({ entity }) => relevant.has(entity));
  return {
    candidates: instances.filter(({ entity }) => isCandidate(entity)),
    sets: instances.filter(({ entity }) => isSet(entity)),
  };
}

/** The instances that are exported, with their ids. */
function identify(run: Run, candidates: readonly Instance[]): Map<Instance, string> {
  const owners = new Map<string, Instance>();
  for (const instance of candidates) {
    const { definition, isManaged } = resourceOf(run, instance.entity)!;
    // Only a `managed` that is known to be false leaves a resource out.
    if (isManaged && fieldValue(run, instance, "managed") === false) continue;
    const id = ask(run, instance, (view) => (definition.when?.(view) ?? true) && resourceIdOf(run, instance));
    if (typeof id !== "string") continue;
    const earlier = owners.get(id);
    if (earlier !== undefined) {
      throw new ModelError("invalid-resource", `two resources have the id ${id}`, [
        instance.span,
        labelled(earlier.span, "the other"),
      ]);
    }
    owners.set(id, instance);
  }
  return new Map(Array.from(owners, ([id, instance]) => [instance, id]));
}

/** Runs a function of a resource's definition on an instance. */
function ask<Answer>(run: Run, instance: Instance, question: (view: never) => Answer): Answer | Unknown {
  try {
    const log = (line: string): number => run.output.push(line);
    return run.host.console.run(log, () => question(run.plugins.plain.proxy(instance) as never));
  } catch (thrown) {
    if (thrown instanceof UnknownException) return new Unknown();
    if (isDiagnosticError(thrown)) throw thrown;
    if (thrown instanceof CodecRefusal)
      throw new ModelError(
        "invalid-resource",
        thrown.describe((path) => `a computed field${path}`),
        [instance.span],
      );
    if (isPluginException(thrown))
      throw new ModelError("invalid-resource", thrown.message, [instance.span], { help: thrown.help });
    throw run.plugins.crash("a resource definition", thrown, [instance.span]);
  }
}

function fieldValue(run: Run, instance: Instance, name: string): Value {
  const { computed } = resourceOf(run, instance.entity)!.definition;
  if (computed === undefined || !Object.hasOwn(computed, name)) return readPath(run, instance, name);
  return ask(run, instance, () => computeField(run, instance, name) as Value);
}

function fieldsOf(run: Run, instance: Instance): Map<string, Value> {
  const { definition, fields: attributes } = resourceOf(run, instance.entity)!;
  const fields = new Map<string, Value>();
  for (const { name, fallback } of COMMON_FIELDS) {
    fields.set(name, instance.entity.fields.has(name) ? readPath(run, instance, name) : fallback);
  }
  attributes.forEach((name) => fields.set(name, fieldValue(run, instance, name)));
  for (const name of Object.keys(definition.computed ?? {})) {
    if (!attributes.includes(name)) fields.set(name, fieldValue(run, instance, name));
  }
  fields.forEach((value, name) => {
    if (holds(value, isUnknown)) fields.set(name, UNKNOWN_FIELD);
  });
  return fields;
}

function refuseSharedMembers(sets: readonly Instance[], ids: ReadonlyMap<Instance, string>): void {
  const setOf = new Map<Instance, Instance>();
  for (const set of sets) {
    for (const member of relatedInstances(set, "resources")) {
      const other = setOf.get(member);
      if (other !== undefined && ids.has(member)) {
        const spans = [member.span, labelled(other.span, "one set"), labelled(set.span, "another set")];
        throw new ModelError("invalid-resource", `${ids.get(member)!} is in two resource sets`, spans);
      }
      setOf.set(member, set);
    }
  }
}
