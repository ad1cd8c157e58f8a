import { labelled, type Span } from "@cfg/core-types";
import type { Field } from "../binding/schema.js";
import { ModelError } from "../report.js";
import { NamedCell } from "./cell.js";
import { findCycles } from "./cycles.js";
import { type Instance, Slot } from "./instance.js";
import { unansweredLookup } from "./lookups.js";
import type { Run } from "./run.js";

const MOST_REPORTED = 20;

interface Fault {
  readonly make: () => ModelError;
  count: number;
  /** Whether code is waiting because of it. */
  isBlocking: boolean;
}

/** Faults by cause. A constructor in a loop makes the same mistake many times, and is reported once. */
class Faults {
  private readonly bySpan = new Map<Span, Map<string, Fault>>();

  add(span: Span, cause: string, isBlocking: boolean, make: () => ModelError): void {
    const causes = this.bySpan.get(span) ?? new Map<string, Fault>();
    const fault = causes.get(cause) ?? { make, count: 0, isBlocking };
    fault.count++;
    fault.isBlocking ||= isBlocking;
    this.bySpan.set(span, causes.set(cause, fault));
  }

  reportTo({ report }: Run): void {
    const faults = [...this.bySpan.values()].flatMap((causes) => [...causes.values()]);
    // The code that was held up might have supplied what the others lack.
    faults.sort((one, other) => Number(other.isBlocking) - Number(one.isBlocking));
    faults.slice(0, MOST_REPORTED).forEach(({ make, count, isBlocking }, at) => {
      const notes = count > 1 ? [`the same holds ${String(count - 1)} more time${count > 2 ? "s" : ""} here`] : [];
      if (!isBlocking && faults[0]!.isBlocking)
        notes.push("this may follow from an error above, which kept code from running");
      if (at === MOST_REPORTED - 1 && faults.length > MOST_REPORTED)
        notes.push(`${String(faults.length - MOST_REPORTED)} further faults are not shown`);
      report.diagnostics.push({ ...make().diagnostic, notes });
    });
  }
}

/**
 * Reports what is missing when nothing can run any more. Only causes are reported: a value that is missing because
 * its assignment waits for another missing one is not.
 */
export function reportIncomplete(run: Run): void {
  const faults = new Faults();
  const waiting = run.awaitedVariables.filter(({ value }) => value === undefined);
  for (const lookup of run.indexes.awaited) {
    if (lookup.value === undefined) faults.add(lookup.span, "lookup", true, () => unansweredLookup(lookup));
  }
  for (const instance of run.instances.filter(isIncomplete)) noteFaults(instance, faults, waiting);
  for (const cycle of findCycles(waiting)) faults.add(cycle.diagnostic.spans[0]!, "cycle", true, () => cycle);
  faults.reportTo(run);
}

function isIncomplete(instance: Instance): boolean {
  const { required } = instance.entity;
  for (let at = 0; at < required.length; at++) if (!isSatisfied(instance, required[at]!)) return true;
  return instance.applied === undefined;
}

function isSatisfied(instance: Instance, field: Field): boolean {
  const value = instance.values[field.index];
  if (value === undefined) return false;
  return field.kind === "multi" ? (value as Slot).meetsLowerBound : !(value instanceof NamedCell);
}

function noteFaults(instance: Instance, faults: Faults, waiting: NamedCell[]): void {
  const { entity, values, span } = instance;
  for (const field of entity.required) {
    const value = values[field.index];
    if (value instanceof NamedCell && value.providers.length > 0) waiting.push(value);
    else if (!isSatisfied(instance, field)) {
      const isAwaited =
        value instanceof NamedCell ? value.waiter !== undefined : value instanceof Slot && value.isWanted;
      faults.add(span, field.name, isAwaited, () =>
        field.kind === "multi" ? tooFewMembers(instance.slot(field)) : unsetField(instance, field),
      );
    }
  }
  if (instance.applied === undefined && instance.undecided === 0)
    faults.add(span, "", false, () => notImplemented(instance));
}

function unsetField({ entity, values, span, applied }: Instance, { name, index, member }: Field): ModelError {
  const spans = [labelled(span, "constructed here"), labelled(member.span, "declared here")];
  const cell = values[index];
  if (cell instanceof NamedCell && cell.readAt !== undefined) spans.push(labelled(cell.readAt, "this waits for it"));
  const local = applied
    ?.map(({ body }) => body.scope.variables.get(name)?.sources[0])
    .find((source) => source !== undefined);
  if (local !== undefined) spans.push(labelled(local.span, "this goes to a variable of that name"));
  const isNullable = member.kind === "attribute" && member.type.kind === "nullable";
  return new ModelError("unset-attribute", `\`${name}\` of this \`${entity.shortName}\` is never set`, spans, {
    help:
      local !== undefined
        ? `in an implementation, write \`self.${name} = …\``
        : isNullable
          ? "a `?` does not imply a default; declare it with `= null`"
          : `pass \`${name}=…\` to the constructor, or assign it`,
  });
}

function tooFewMembers({ owner, field: { name, member }, members }: Slot): ModelError {
  const counts = `needs at least ${String(member.lower)}, but has ${String(members.length)}`;
  const spans = [labelled(owner.span, "constructed here"), labelled(member.span, "declared here")];
  return new ModelError("relation-bounds", `\`${name}\` of this \`${owner.entity.shortName}\` ${counts}`, spans);
}

function notImplemented({ entity: { shortName, selections, parents }, span }: Instance): ModelError {
  const conditions = selections.flatMap(({ condition }) =>
    condition ? labelled(condition.span, "this does not hold") : [],
  );
  const inheritable =
    parents.some((parent) => parent.selections.length > 0) && !selections.some(({ inherits }) => inherits);
  return new ModelError(
    "no-implementation",
    `no implementation applies to this \`${shortName}\``,
    [span, ...conditions],
    {
      help: `add \`implement ${shortName} using ${inheritable ? "parents" : "std::none"}\``,
    },
  );
}
