import { successorsFirst } from "../depth-first.js";
import { Instance, Slot } from "../evaluation/instance.js";
import { ModelError, walkOf } from "../report.js";

/** The members of a multi end, without unknowns. */
export function relatedInstances({ entity, values }: Instance, end: string): Instance[] {
  const slot = values[entity.fields.get(end)!.index];
  return slot instanceof Slot ? slot.members.filter((member) => member instanceof Instance) : [];
}

/** Throws for the first ring of exported resources that require each other. `ids` has all that are exported. */
export function refuseCycles(ids: ReadonlyMap<Instance, string>): void {
  const required = (instance: Instance): Instance[] =>
    relatedInstances(instance, "requires").filter((each) => ids.has(each));
  successorsFirst(ids.keys(), required, (ring) => {
    throw cycleError(ring, ids);
  });
}

function cycleError(ring: readonly Instance[], ids: ReadonlyMap<Instance, string>): ModelError {
  const steps = ring.map((instance) => ({ name: ids.get(instance)!, span: instance.span }));
  const { text, spans } = walkOf(steps, (_name, next) => `requires ${next}`);
  return new ModelError("resource-cycle", `resources require each other: ${text}`, spans);
}
