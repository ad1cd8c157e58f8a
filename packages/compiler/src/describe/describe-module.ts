import type { ModelType } from "@cfg/core-types";
import { compareText } from "@cfg/core-types/internal";
import type { PairedAttribute } from "@cfg/dataclass";
import { checkDataclassEntity, pairedAttributes } from "../binding/dataclasses.js";
import type { End, Entity, Member, Typedef } from "../binding/schema.js";
import { declaredType } from "../binding/types.js";
import { Report } from "../report.js";
import { readDocstring } from "../syntax/docstrings.js";
import { type Choice, choicesOf } from "./enumerations.js";
import { type Inspection, moduleOf } from "./inspect.js";

export interface TypedefDescription {
  readonly name: string;
  readonly doc: string | undefined;
  readonly base: ModelType;
  readonly choices: readonly Choice[] | undefined;
}

export interface MemberDescription {
  readonly name: string;
  readonly kind: "attribute" | End["kind"];
  /** What reading it gives. */
  readonly type: ModelType;
  readonly doc: string | undefined;
}

export interface EntityShape {
  readonly name: string;
  readonly doc: string | undefined;
  readonly parents: readonly string[];
  /** For each parent, its relations that an attribute hides in this entity. */
  readonly hiddenRelations: ReadonlyMap<string, readonly string[]>;
  /** Without inherited ones. */
  readonly members: readonly MemberDescription[];
  /** With inherited ones. */
  readonly attributes: ReadonlyMap<string, PairedAttribute>;
  /** The entity whose dataclass a plugin gets in the place of an instance: this one, an ancestor, or none. */
  readonly convertedAs: string | undefined;
  /** Whether a module that is not installed may give it further members. */
  readonly isIncomplete: boolean;
}

/** The types that a module's plugins can name: its own, those of what it imports, and what they need of `std`. */
export interface ModuleDescription {
  readonly name: string;
  readonly namespaces: readonly string[];
  /** Its own namespaces and those that it imports, without any whose name is also the alias of an import. */
  readonly knownNamespaces: readonly string[];
  readonly typedefs: readonly TypedefDescription[];
  readonly entities: readonly EntityShape[];
}

/** Each of the module's own entities that can have a dataclass is taken to have one. All names are qualified. */
export function describeModule(name: string, { namespaces }: Inspection): ModuleDescription {
  const isStd = (each: { readonly name: string }): boolean => moduleOf(each.name) === "std";
  const sorted = namespaces.toSorted((one, other) => compareText(one.name, other.name));
  const all = sorted.flatMap(({ defined }) => [...defined.entity.values()]);
  const entities = new Set(all.filter((entity) => !isStd(entity)));
  // A relation adds an end to the entity on its other side too, which the SDK's types of `std` cannot know.
  for (const entity of all) {
    if (endsOf(entity.fields.values()).some(({ target }) => !isStd(target))) entities.add(entity);
  }
  for (const { parents, fields } of entities) {
    for (const each of [...parents, ...endsOf(fields.values()).map(({ target }) => target)]) entities.add(each);
  }
  const hasDataclass = (entity: Entity): boolean =>
    entity.pairing !== undefined || (moduleOf(entity.name) === name && canHaveDataclass(entity));
  const aliases = new Set(sorted.flatMap(({ loaded }) => loaded.file.imports.map(({ alias }) => alias)));
  return {
    name,
    knownNamespaces: sorted.map((each) => each.name).filter((each) => !aliases.has(each)),
    namespaces: sorted.map((each) => each.name).filter((each) => moduleOf(each) === name),
    typedefs: sorted.flatMap((each) => (isStd(each) ? [] : [...each.defined.typedef.values()].map(describeTypedef))),
    entities: [...entities].map((entity) => describeEntity(entity, [...entity.lineage].find(hasDataclass))),
  };
}

function endsOf(fields: Iterable<{ readonly member: Member }>): End[] {
  return [...fields].flatMap(({ member }) => (member.kind === "attribute" ? [] : [member]));
}

function relationsHiddenIn(entity: Entity, parent: Entity): string[] {
  return endsOf(parent.fields.values())
    .map(({ name }) => name)
    .filter((name) => entity.fields.get(name)?.kind === "attribute");
}

function canHaveDataclass(entity: Entity): boolean {
  const objections = new Report();
  checkDataclassEntity(entity, objections);
  return entity.isA("std::Dataclass") && objections.diagnostics.length === 0;
}

function describeTypedef(typedef: Typedef): TypedefDescription {
  const { name, doc, base } = typedef;
  return { name, doc: readDocstring(doc).text, base: declaredType(base), choices: choicesOf(typedef) };
}

function describeEntity(entity: Entity, convertedAs: Entity | undefined): EntityShape {
  const { text, members: docs } = readDocstring(entity.doc);
  const members = [...entity.declared.values()].map((member): MemberDescription => {
    const { name, kind } = member;
    if (member.kind === "attribute") return { name, kind, type: declaredType(member.type), doc: docs.get(name) };
    const target: ModelType = { kind: "named", name: member.target.name };
    const type: ModelType = kind === "multi" ? { kind: "list", of: target } : target;
    return { name, kind, type, doc: docs.get(name) ?? readDocstring(member.doc).text };
  });
  return {
    name: entity.name,
    doc: text,
    parents: entity.parents.map(({ name }) => name),
    hiddenRelations: new Map(entity.parents.map((parent) => [parent.name, relationsHiddenIn(entity, parent)])),
    members,
    attributes: pairedAttributes(entity),
    convertedAs: convertedAs?.name,
    isIncomplete: entity.isDamaged,
  };
}
