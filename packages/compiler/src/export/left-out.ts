import { labelled } from "@cfg/core-types";
import { countOf } from "@cfg/core-types/internal";
import type { Entity } from "../binding/schema.js";
import type { Instance } from "../evaluation/instance.js";
import { resourceOf } from "../evaluation/plugins/resource-id.js";
import type { Run } from "../evaluation/run.js";
import { type WrittenDefinition, writtenDefinitions } from "../modules/written-definitions.js";
import type { Report } from "../report.js";

/** Warns of each entity with instances whose resource definition is written down in a module, but is not in force. */
export function warnOfUnusedDefinitions(run: Run, report: Report): void {
  const written = [...run.program.moduleDirectories].flatMap(([module, directory]) =>
    writtenDefinitions(run.host, module, directory),
  );
  if (written.length === 0) return;

  const byEntity = new Map<Entity, Instance[]>();
  for (const instance of run.instances) {
    if (run.program.resources.has(instance.entity)) continue;
    if (!byEntity.has(instance.entity)) byEntity.set(instance.entity, []);
    byEntity.get(instance.entity)!.push(instance);
  }
  for (const [entity, instances] of byEntity) {
    const inForce = resourceOf(run, entity)?.entity;
    // A definition for the ancestor that exports it, or for one further up, would change nothing.
    const candidates = [...entity.lineage].filter((each) => inForce?.lineage.has(each) !== true);
    const definition =
      written.find((each) => candidates.some((candidate) => isFor(each, candidate))) ??
      written.find((each) => inForce === undefined && mayBeFor(each, entity));
    if (definition !== undefined) warn(report, definition, instances, inForce);
  }
}

function isFor({ module, entity: name }: WrittenDefinition, entity: Entity): boolean {
  return name === entity.name || (name === entity.shortName && entity.name.startsWith(`${module}::`));
}

/** A definition whose entity is not written as a string may be for any resource of its module. */
function mayBeFor({ module, entity: name }: WrittenDefinition, entity: Entity): boolean {
  const isOfModule = [...entity.lineage].some((each) => each.name.startsWith(`${module}::`));
  return name === undefined && isOfModule && entity.isA("std::Resource");
}

function warn(
  report: Report,
  { span, isPython, entity: writtenName }: WrittenDefinition,
  instances: readonly Instance[],
  inForce: Entity | undefined,
): void {
  const { entity, span: constructed } = instances[0]!;
  const subject = `${countOf(instances.length, "instance")} of \`${entity.name}\``;
  const outcome = inForce === undefined ? `leaves out ${subject}` : `treats ${subject} as \`${inForce.name}\``;
  const verb = writtenName === undefined ? "may be" : "is";
  const reason = isPython ? "and cfg does not run Python" : "but no loaded plugin file exports it";

  report.warn(
    "resource-left-out",
    `the export ${outcome}: the resource definition ${verb} in ${span.source.path}, ${reason}`,
    [constructed, labelled(span, "defined here")],
    {
      help: isPython
        ? "`cfg port` writes the module's definitions in TypeScript"
        : 'export it from the module\'s plugins/index.ts, as `export * from "./resources.js";` does for plugins/resources.ts',
    },
  );
}
