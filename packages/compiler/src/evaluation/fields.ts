import { equals, isDict, isList, isUnknown, labelled, type Span, type Value } from "@cfg/core-types";
import { unknownField } from "../binding/entities.js";
import type { End, Field } from "../binding/schema.js";
import { described, ModelError } from "../report.js";
import { Cell, NamedCell, type Result } from "./cell.js";
import { doubleAssignment } from "./frame.js";
import { sharedKeyHelp } from "./index-tables.js";
import { Instance, type Slot } from "./instance.js";
import type { Run } from "./run.js";
import { addMember, declareEmpty, readWhole, slotName } from "./slots.js";
import { checkAttribute } from "./type-check.js";

/** The value as an instance whose field `name` is about to be used. */
export function instanceFor(value: Value, name: string, span: Span): Instance {
  if (value instanceof Instance) return value;
  const help = isList(value)
    ? `to read it from each item, write \`[x.${name} for x in …]\``
    : isDict(value)
      ? `a dict is read with \`["${name}"]\``
      : undefined;
  throw new ModelError(
    "wrong-type",
    `only an instance has an attribute \`${name}\`, and this is ${described(value)}`,
    [span],
    { help },
  );
}

export function fieldOf({ entity }: Instance, name: string, span: Span): Field {
  const field = entity.fields.get(name);
  if (field === undefined) throw unknownField(entity, name, span);
  return field;
}

/** An attribute's or single end's value, or the cell where it will arrive. */
export function valueOrCell(instance: Instance, { index, name }: Field): Value | NamedCell {
  const { values } = instance;
  const value = values[index] as Value | NamedCell | undefined;
  return value === undefined ? (values[index] = new NamedCell(name, instance)) : value;
}

/** Reads all of a field. */
export function readField(run: Run, instance: Instance, field: Field, span: Span): Result {
  if (field.kind === "attribute" || field.kind === "single") {
    const result = valueOrCell(instance, field);
    if (result instanceof NamedCell) result.readAt ??= span;
    return result;
  }
  const slot = instance.slot(field);
  if (field.kind === "multi") return readWhole(run, slot, span);
  return slot.members[0] ?? run.agenda.map(readWhole(run, slot, span), onlyMember.bind(undefined, slot, span));
}

function onlyMember(slot: Slot, span: Span): Value {
  const [member] = slot.members;
  if (member === undefined) throw new EmptyRelation(slot, span);
  return member;
}

/** A read of an optional slot that closed without a member. */
export class EmptyRelation extends ModelError {
  constructor(
    readonly slot: Slot,
    span: Span,
  ) {
    super(
      "empty-relation",
      `${slotName(slot)} is read, but it is empty`,
      [span, labelled(slot.owner.span, "the instance")],
      {
        help: "an empty relation has no value, not even null; guard the read with `is defined`",
      },
    );
  }
}

/** Assigns a value that is there. For a multi end that is to add it. */
export function assignField(run: Run, instance: Instance, field: Field, value: Value, span: Span): void {
  const { member } = field;
  if (member.kind === "attribute") {
    checkAttribute(run, member, value, span);
    setOnce(run, instance, field, value, span);
  } else if (value === null && member.kind !== "single") declareEmpty(run, instance.slot(field), span);
  else if (member.kind === "multi") relateAll(run, instance, field, value, span);
  else relate(run, instance, field, value, span);
}

/** Adds an instance, or those of a list at any depth, to a multi end. */
export function relateAll(run: Run, instance: Instance, field: Field, value: Value, span: Span): void {
  if (isList(value))
    for (let at = 0; at < value.length; at++) relateAll(run, instance, field, value[at] as Value, span);
  else relate(run, instance, field, value, span);
}

/** Puts each of two instances at the other's end. */
function relate(run: Run, instance: Instance, field: Field, other: Value, span: Span): void {
  const end = field.member as End;
  if (other instanceof Instance ? !other.entity.lineage.has(end.target) : !isUnknown(other)) {
    const what = `${end.kind === "multi" ? "instances" : "one instance"} of \`${end.target.shortName}\``;
    throw new ModelError("wrong-type", `\`${end.name}\` takes ${what}, not ${described(other)}`, [
      span,
      labelled(end.span, "declared here"),
    ]);
  }
  if (attach(run, instance, field, other, span) && end.reverse !== undefined && other instanceof Instance) {
    const reverse = other.entity.fields.get(end.reverse.name)!;
    if (reverse.kind === "attribute") throw hiddenReverse(end, other, reverse, span);
    attach(run, other, reverse, instance, span);
  }
}

function hiddenReverse(end: End, { entity }: Instance, { name, member }: Field, span: Span): ModelError {
  return new ModelError(
    "wrong-type",
    `\`${end.name}\` cannot hold a \`${entity.shortName}\`, in which an attribute hides the other end, \`${name}\``,
    [span, labelled(member.span, "this hides the relation")],
    { help: "rename the attribute to use the relation" },
  );
}

function attach(run: Run, instance: Instance, field: Field, other: Value, span: Span): boolean {
  return field.kind === "single"
    ? setOnce(run, instance, field, other, span)
    : addMember(run, instance.slot(field), other, span);
}

/** Sets an attribute or a single end to a value that fits it. False if it had that value already. */
export function setOnce(run: Run, instance: Instance, field: Field, value: Value, span: Span): boolean {
  const { index } = field;
  const present = instance.values[index] as Value | NamedCell | undefined;
  if (present !== undefined && !(present instanceof Cell)) {
    if (equals(present, value)) return false;
    throw secondValue(instance, field, [value, span], [present, instance.origins?.[index] ?? instance.span]);
  }
  instance.values[index] = value;
  const home = instance.span;
  const isElsewhere = span.source !== home.source || span.start < home.start || span.end > home.end;
  // Only a trace is worth the memory for each argument's own place.
  if (isElsewhere || run.trace !== undefined) (instance.origins ??= [])[index] = span;
  if (present !== undefined) run.agenda.resolve(present, value);
  return true;
}

function secondValue(instance: Instance, field: Field, later: [Value, Span], earlier: [Value, Span]): ModelError {
  const { entity } = instance;
  const fallback = entity.defaults.get(field.name)?.fallback;
  const isDefault = fallback !== undefined && (fallback === later[0] || fallback === earlier[0]);
  const defaultHelp = "every constructor call assigns the default of each attribute that it does not name";
  const help = [sharedKeyHelp(instance), isDefault && defaultHelp].filter(Boolean).join("; ") || undefined;
  return doubleAssignment(`\`${entity.shortName}.${field.name}\``, later, earlier, help);
}
