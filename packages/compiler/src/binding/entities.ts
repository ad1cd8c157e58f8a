import { didYouMean, labelled, type Span, typeText } from "@cfg/core-types";
import { successorsFirst } from "../depth-first.js";
import { ModelError, type Report } from "../report.js";
import { readDocstring } from "../syntax/docstrings.js";
import type { EndDefinition, EntityDefinition, RelationDefinition } from "../syntax/tree.js";
import type { Namespace } from "./namespace.js";
import { type End, Entity, type Member } from "./schema.js";
import { attributeType, declaredType, typeName } from "./types.js";

/** Declares every entity with its attributes and relations. Gives them with each after its parents. */
export function declareEntities(namespaces: readonly Namespace[], report: Report): Entity[] {
  const definitions = new Map<Entity, EntityDefinition>();
  for (const namespace of namespaces) {
    for (const definition of namespace.loaded.file.entities) {
      const { text, span } = definition.name;
      const earlier = namespace.defined.entity.get(text);
      if (earlier !== undefined) {
        report.error("duplicate-name", `the entity \`${text}\` is defined twice`, [
          span,
          labelled(earlier.span, "first here"),
        ]);
        earlier.isDamaged = true;
        continue;
      }
      const entity = new Entity(`${namespace.name}::${text}`, namespace, span, definition.doc);
      namespace.defined.entity.set(text, entity);
      definitions.set(entity, definition);
    }
  }
  for (const [entity, definition] of definitions) {
    resolveParents(entity, definition, report);
    for (const attribute of definition.attributes) {
      const { name, fallback, fallbackSpan, span } = attribute;
      const type = attributeType(entity.namespace, attribute);
      declareMember({ kind: "attribute", name: name.text, owner: entity, type, fallback, fallbackSpan, span }, report);
    }
  }
  for (const namespace of namespaces) {
    for (const relation of namespace.loaded.file.relations) declareRelation(namespace, relation, report);
  }
  const entities = parentsFirst([...definitions.keys()], report);
  for (const entity of entities) inherit(entity, report);
  return entities;
}

function resolveParents(entity: Entity, { parents: names }: EntityDefinition, report: Report): void {
  const parents = new Set<Entity>();
  for (const name of names) {
    const parent = entity.namespace.resolve("entity", name);
    if (parent === undefined) entity.isDamaged = true;
    else if (parents.has(parent))
      report.error("duplicate-name", `the parent \`${name.text}\` is listed twice`, [name.span]);
    else parents.add(parent);
  }
  const root = entity.namespace.findForPlugin("entity", "std::Entity");
  entity.parents = parents.size > 0 || root === undefined || root === entity ? [...parents] : [root];
}

function declareMember(member: Member, report: Report): void {
  const { owner, name, span } = member;
  const earlier = owner.declared.get(name);
  if (earlier === undefined) owner.declared.set(name, member);
  else
    report.error("duplicate-name", `\`${owner.shortName}\` has \`${name}\` twice`, [
      span,
      labelled(earlier.span, "also here"),
    ]);
}

function declareRelation(namespace: Namespace, definition: RelationDefinition, report: Report): void {
  const { leftEnd, rightEnd, doc } = definition;
  const left = namespace.resolve("entity", definition.left);
  const right = namespace.resolve("entity", definition.right);
  if (left === undefined || right === undefined) {
    for (const entity of [left, right]) if (entity !== undefined) entity.isDamaged = true;
    return;
  }
  function declareEnd({ name: { text: name, span }, lower, upper }: EndDefinition, owner: Entity, target: Entity): End {
    const kind = upper !== 1 || lower > 1 ? "multi" : lower === 1 ? "single" : "optional";
    const end: End = { kind, name, owner, target, lower, upper, span, doc, reverse: undefined, precedence: 0 };
    declareMember(end, report);
    return end;
  }
  const forward = declareEnd(leftEnd, left, right);
  if (rightEnd === undefined) return;
  const isSymmetric = left === right && leftEnd.name.text === rightEnd.name.text;
  forward.reverse = isSymmetric ? forward : declareEnd(rightEnd, right, left);
  forward.reverse.reverse = forward;
}

/** Orders entities after their parents. A cycle is reported and cut. */
function parentsFirst(entities: readonly Entity[], report: Report): Entity[] {
  return successorsFirst(
    entities,
    ({ parents }) => parents,
    (cycle) => {
      const [first, last] = [cycle[0]!, cycle.at(-1)!];
      const spans = cycle.map(({ span }, at) => labelled(span, `extends \`${(cycle[at + 1] ?? first).shortName}\``));
      report.error("invalid-definition", `\`${first.shortName}\` extends itself`, spans);
      last.parents = last.parents.filter((each) => each !== first);
      last.isDamaged = true;
      return "go on";
    },
  );
}

function inherit(entity: Entity, report: Report): void {
  const add = (member: Member): void => {
    const { name, kind } = member;
    const earlier = entity.fields.get(name);
    if (earlier !== undefined && !canMerge(earlier.member, member, entity))
      report.keep(clash(entity, earlier.member, member));
    entity.fields.set(name, { name, kind, index: earlier?.index ?? entity.fields.size, member });
  };
  for (const parent of entity.parents.toReversed()) {
    entity.isDamaged ||= parent.isDamaged;
    for (const ancestor of parent.lineage) entity.lineage.add(ancestor);
    for (const { member } of parent.fields.values()) add(member);
    for (const [name, attribute] of parent.defaults) entity.defaults.set(name, attribute);
  }
  for (const member of entity.declared.values()) {
    add(member);
    if (member.kind === "attribute" && member.fallback !== undefined) entity.defaults.set(member.name, member);
    else entity.defaults.delete(member.name);
  }
  // The left parent's relation wins over an attribute that hides it in another parent.
  for (const name of entity.defaults.keys()) {
    if (entity.fields.get(name)!.kind !== "attribute") entity.defaults.delete(name);
  }
  entity.required = [...entity.fields.values()].filter(({ member }) => member.kind === "attribute" || member.lower > 0);
}

/** An attribute may take the name of a relation that its entity inherits, as `string[] requires` does. */
function hides(attribute: Member, end: Member): boolean {
  return attribute.kind === "attribute" && end.kind !== "attribute" && attribute.owner.lineage.has(end.owner);
}

function canMerge(one: Member, other: Member, entity: Entity): boolean {
  if (one === other || hides(one, other) || hides(other, one)) return true;
  if (one.kind === "attribute" && other.kind === "attribute") {
    const [first, second] = [declaredType(one.type), declaredType(other.type)];
    return first.kind === "any" || second.kind === "any" || typeText(first) === typeText(second);
  }
  if (one.kind === "attribute" || other.kind === "attribute" || other.owner === entity) return false;
  // One slot can serve two parents' ends only if nothing tells them apart.
  const isOneWay = one.reverse === undefined && other.reverse === undefined;
  return isOneWay && one.target === other.target && one.lower === other.lower && one.upper === other.upper;
}

function clash(entity: Entity, earlier: Member, later: Member): ModelError {
  const place = (member: Member): Span =>
    labelled(
      member.span,
      `${member.kind === "attribute" ? typeName(member.type) : "a relation"} in \`${member.owner.shortName}\``,
    );
  const spans = [
    place(later),
    place(earlier),
    ...(later.owner === entity ? [] : [labelled(entity.span, "inherits both")]),
  ];
  return new ModelError(
    "invalid-definition",
    `\`${entity.shortName}\` has two different declarations of \`${later.name}\``,
    spans,
    {
      help: "an attribute can be declared again only with the same type, and a relation not at all",
    },
  );
}

/** Points to the attribute whose documentation mentions a name, as that of a dict may mention its keys. */
function documentedPlaceOf(entity: Entity, name: string): string | undefined {
  for (const { doc } of entity.lineage) {
    for (const [member, text] of readDocstring(doc).members) {
      if (entity.fields.has(member) && text.includes(`\`${name}\``)) return `did you mean \`${member}\`? ${text}`;
    }
  }
  return undefined;
}

/** The error for a name that an entity lacks. */
export function unknownField(entity: Entity, name: string, span: Span): ModelError {
  return new ModelError(
    "unknown-attribute",
    `\`${entity.shortName}\` has no attribute or relation \`${name}\``,
    [span],
    {
      help: didYouMean(name, entity.fields.keys()) ?? documentedPlaceOf(entity, name),
    },
  );
}
