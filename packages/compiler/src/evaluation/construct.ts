import { isReference, labelled, type Span, type Value } from "@cfg/core-types";
import type { Construction, NodeOf } from "../binding/code.js";
import { missingKeys } from "../binding/constructors.js";
import { unknownField } from "../binding/entities.js";
import type { Entity, Field, Index } from "../binding/schema.js";
import { ModelError } from "../report.js";
import { repeatedArgument, spreadEntries } from "./arguments.js";
import { startAssignment } from "./assignments.js";
import { areValues, type Cell, type Result } from "./cell.js";
import { evaluate, type Owner } from "./expressions.js";
import { assignField, setOnce } from "./fields.js";
import type { Frame } from "./frame.js";
import { startImplementations } from "./implementations.js";
import type { Entry } from "./index-tables.js";
import { Instance } from "./instance.js";
import { holds } from "./nested-values.js";

type Constructor = NodeOf<"construct">;
type Defaults = Construction["defaults"];

const NOTHING: never[] = [];

/** A field's value, known before the instance exists. */
export interface Given {
  readonly field: Field;
  readonly value: Value;
  readonly span: Span;
}

/** Waits for the key fields and the spreads only. The other arguments are assigned once the instance exists. */
export function construct(node: Constructor, frame: Frame, owner: Owner | undefined): Result {
  const { keys, spreads, openKeys } = node;
  if (keys.length + spreads.length + openKeys.length === 0) return make(node, frame, NOTHING, node.defaults);
  const early = new Array<Result>(keys.length + spreads.length);
  for (let at = 0; at < early.length; at++) early[at] = evaluate(keys[at]?.value ?? spreads[at - keys.length]!, frame);
  return areValues(early) ? complete(node, frame, owner, early) : completeLater(node, frame, owner, early);
}

function completeLater(node: Constructor, frame: Frame, owner: Owner | undefined, early: Result[]): Cell {
  const { agenda, scheduler } = frame.run;
  return scheduler.after(
    agenda.afterAll(node, frame, early, (_node, _frame, values) => values),
    (values) => complete(node, frame, owner, values as Value[]),
    (claims) => {
      claims.ofCode(node, frame);
    },
  );
}

function complete(node: Constructor, frame: Frame, owner: Owner | undefined, early: readonly Value[]): Instance {
  const given = new Array<Given>(node.keys.length);
  for (let at = 0; at < given.length; at++) {
    const { field, span } = node.keys[at]!;
    given[at] = { field, value: early[at] as Value, span };
  }
  const defaults = node.spreads.length > 0 ? addSpreads(node, early.slice(given.length), given) : node.defaults;
  if (node.openKeys.length > 0) addOwner(node, owner, given);
  return make(node, frame, given, defaults);
}

function make(node: Constructor, frame: Frame, given: readonly Given[], defaults: Defaults): Instance {
  const instance = instantiate(frame, node.entity, given, defaults, node.span);
  for (let at = 0; at < node.late.length; at++) {
    const { field, value, span } = node.late[at]!;
    startAssignment(instance, field, value, frame, span);
  }
  return instance;
}

function findNamed<Item extends { readonly field: Field }>(items: readonly Item[], name: string): Item | undefined {
  for (let at = 0; at < items.length; at++) if (items[at]!.field.name === name) return items[at];
  return undefined;
}

/** Gives the defaults that the spreads leave in force. */
function addSpreads(
  { entity, spreads, late, defaults }: Constructor,
  dicts: readonly Value[],
  given: Given[],
): Defaults {
  spreads.forEach(({ span }, at) => {
    for (const [name, value] of spreadEntries(dicts[at] as Value, span)) {
      const field = entity.fields.get(name);
      if (field === undefined) throw unknownField(entity, name, span);
      if (findNamed(given, name) ?? findNamed(late, name)) throw repeatedArgument(name, span);
      given.push({ field, value, span });
    }
  });
  return defaults.filter(({ field }) => findNamed(given, field.name) === undefined);
}

/** A key field that is the reverse of the end that the instance is assigned to may be left out. */
function addOwner({ entity, openKeys, span }: Constructor, owner: Owner | undefined, given: Given[]): void {
  const missing: string[] = [];
  for (const name of openKeys) {
    if (findNamed(given, name) !== undefined) continue;
    const field = entity.fields.get(name)!;
    if (owner?.field.member.reverse === field.member) given.push({ field, value: owner.instance, span });
    else missing.push(name);
  }
  if (missing.length > 0) throw missingKeys(entity, missing, span);
}

/** Finds the instance by its keys or makes it, and assigns these values to it. */
export function instantiate(
  frame: Frame,
  entity: Entity,
  given: readonly Given[],
  defaults: Defaults,
  span: Span,
): Instance {
  const { run } = frame;
  const instance =
    entity.indexes.length === 0 ? create(frame, entity, span) : findOrCreate(frame, entity, given, defaults, span);
  for (let at = 0; at < given.length; at++) {
    const each = given[at]!;
    assignField(run, instance, each.field, each.value, each.span);
  }
  // Defaults were checked against their types before the run.
  for (let at = 0; at < defaults.length; at++) setOnce(run, instance, defaults[at]!.field, defaults[at]!.value, span);
  return instance;
}

function findOrCreate(frame: Frame, entity: Entity, given: readonly Given[], defaults: Defaults, span: Span): Instance {
  const { run } = frame;
  const { indexes } = entity;
  const entries = new Array<Entry>(indexes.length);
  for (let at = 0; at < entries.length; at++)
    entries[at] = run.indexes.entry(indexes[at]!, keyOf(indexes[at]!, given, defaults, span));

  const existing = findExisting(entity, entries, span);
  if (existing === undefined) return create(frame, entity, span, entries);
  existing.foundAgainBy = indexes[indexOfHolder(entries, existing)];
  return existing;
}

function indexOfHolder(entries: readonly Entry[], instance: Instance): number {
  return entries.findIndex(({ holder }) => holder === instance);
}

function keyOf({ fields }: Index, given: readonly Given[], defaults: Defaults, span: Span): Value[] {
  const key = new Array<Value>(fields.length);
  for (let at = 0; at < key.length; at++) {
    const name = fields[at]!;
    const { value } = (findNamed(given, name) ?? findNamed(defaults, name))!;
    if (!(value instanceof Instance) && holds(value, isReference)) {
      throw new ModelError("wrong-type", `\`${name}\` is part of an index, so it cannot be a reference`, [span]);
    }
    key[at] = value;
  }
  return key;
}

function findExisting(entity: Entity, entries: readonly Entry[], span: Span): Instance | undefined {
  let found: Instance | undefined;
  for (let at = 0; at < entries.length; at++) {
    const { holder } = entries[at]!;
    if (!(holder instanceof Instance) || holder === found) continue;
    if (found !== undefined) {
      const message = `the keys of this \`${entity.shortName}\` belong to two different instances`;
      const others = [labelled(found.span, "one index finds this"), labelled(holder.span, "another finds this")];
      throw new ModelError("index-clash", message, [span, ...others]);
    }
    if (holder.entity !== entity) {
      const message = `the key of this \`${entity.shortName}\` already belongs to a \`${holder.entity.shortName}\``;
      throw new ModelError("index-clash", message, [span, labelled(holder.span, "constructed here")]);
    }
    found = holder;
  }
  return found;
}

function create({ run, self }: Frame, entity: Entity, span: Span, entries: readonly Entry[] = NOTHING): Instance {
  const depth = self === undefined ? 0 : self.depth + 1;
  run.budget.spendInstance(depth, span);
  const instance = new Instance(entity, run.instances.length, depth, span);
  run.instances.push(instance);
  for (let at = 0; at < entries.length; at++) {
    const entry = entries[at]!;
    if (entry.holder !== undefined) run.agenda.resolve(entry.holder as Cell, instance);
    entry.holder = instance;
  }
  startImplementations(run, instance);
  return instance;
}
