import { isReference, isUnknown, plainText, type Value } from "@cfg/core-types";
import type { BoundResource, Entity } from "../../binding/schema.js";
import { ANY_TYPE } from "../../binding/types.js";
import { described, ModelError } from "../../report.js";
import { fieldOf } from "../fields.js";
import { Instance } from "../instance.js";
import type { Run } from "../run.js";
import { Unmarshaller } from "./results.js";

/** The definition that exports an entity: its own, or else that of its nearest ancestor. */
export function resourceOf({ program }: Run, entity: Entity): BoundResource | undefined {
  const own = program.resources.get(entity);
  if (own !== undefined) return own;
  const lineage = [...entity.parents];
  for (const each of lineage) {
    const resource = program.resources.get(each);
    if (resource !== undefined) return resource;
    lineage.push(...each.parents);
  }
  return undefined;
}

/** The value at a path of fields such as `host.name`. An unknown on the way is the result. */
export function readPath(run: Run, instance: Instance, path: string): Value {
  let value: Value | undefined = instance;
  for (const name of path.includes(".") ? path.split(".") : [path]) {
    if (!(value instanceof Instance)) break;
    value = run.plugins.read(value, fieldOf(value, name, instance.span));
  }
  if (value !== undefined) return value;
  throw new ModelError("invalid-resource", `\`${path}\` of ${instance.toString()} is empty`, [instance.span]);
}

/** Runs the function of a computed field. Undefined if the definition has no such field. */
export function computeField(run: Run, instance: Instance, name: string): Value | undefined {
  const { entity, definition } = resourceOf(run, instance.entity)!;
  const { computed } = definition;
  if (computed === undefined || !Object.hasOwn(computed, name)) return undefined;
  const unmarshaller = new Unmarshaller(run.files.get(entity.namespace.scope)!, instance.span, entity.namespace);
  return unmarshaller.value(computed[name]!(run.plugins.plain.proxy(instance) as never), ANY_TYPE, false);
}

/** A resource's id without its version; undefined if it is no resource. An unknown part is signalled. */
export function resourceIdOf(run: Run, instance: Instance): string | undefined {
  const resource = resourceOf(run, instance.entity);
  if (resource === undefined) return undefined;
  const { entity, definition } = resource;
  function part(path: string, forbidden: string, mayBeComputed: boolean): string {
    const computed = mayBeComputed ? computeField(run, instance, path) : undefined;
    const value = computed === undefined ? readPath(run, instance, path) : computed;
    if (isUnknown(value)) return run.plugins.signalUnknown(value);
    const text = isReference(value) ? forbidden : plainText(value);
    if (!text.includes(forbidden)) return text;
    const problem = isReference(value)
      ? "cannot be a reference"
      : `cannot hold \`${forbidden}\`, but it is ${described(value)}`;
    throw new ModelError("invalid-resource", `\`${path}\` is part of a resource's id, so it ${problem}`, [
      instance.span,
    ]);
  }

  // As in Inmanta, a computed field takes the place of an attribute of its name in the id, but not as the agent.
  const agent = part(definition.agent, ",", !entity.fields.has(definition.agent));
  return `${entity.name}[${agent},${definition.id}=${part(definition.id, "]", true)}]`;
}
