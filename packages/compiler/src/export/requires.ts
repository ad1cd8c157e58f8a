import { successorsFirst } from "../depth-first.js";
import { Instance, Slot } from "../evaluation/instance.js";
import { ModelError, describeCycle } from "../report.js";
import type { PendingResource } from "./dependency-managers.js";

/** The members of a multi end, without unknowns. */
export function relatedInstances({ entity, values }: Instance, end: string): Instance[] {
  const slot = values[entity.fields.get(end)!.index];
  return slot instanceof Slot ? slot.members.filter((member) => member instanceof Instance) : [];
}

/** Throws for the first cycle of exported resources that require each other. */
export function refuseCycles(resources: readonly PendingResource[]): void {
  successorsFirst(
    resources,
    ({ requires }) => [...requires],
    (cycle) => {
      throw cycleError(cycle);
    },
  );
}

function cycleError(cycle: readonly PendingResource[]): ModelError {
  const steps = cycle.map(({ id, instance }) => ({ name: id, span: instance.span }));
  const { text, spans } = describeCycle(steps, (_name, next) => `requires ${next}`);
  const isFromModel = cycle.every(({ instance }, at) =>
    relatedInstances(instance, "requires").includes(cycle[(at + 1) % cycle.length]!.instance),
  );
  const notes = isFromModel ? [] : ["a dependency manager added at least one of these requirements"];
  return new ModelError("resource-cycle", `resources require each other: ${text}`, spans, { notes });
}
