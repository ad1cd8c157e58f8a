import type { Span } from "@cfg/core-types";
import { compareText } from "@cfg/core-types/internal";
import type { Node } from "../binding/code.js";
import type { Namespace } from "../binding/namespace.js";
import type { Definition } from "../binding/observer.js";
import {
  type BoundParameter,
  type BoundPlugin,
  Entity,
  type Implementation,
  type Member,
  type Typedef,
} from "../binding/schema.js";
import type { Scope, Variable } from "../binding/scope.js";
import type { Name, Word } from "../syntax/tree.js";
import { type AnalyzedFile, type BoundModel, contains, type FileAnalysis } from "./analysis.js";
import { fieldUses } from "./field-uses.js";

/** Something that a name can stand for. Two are the same if their values are. */
export type Target =
  | { readonly kind: "entity" | "self"; readonly value: Entity }
  | { readonly kind: "typedef"; readonly value: Typedef }
  | { readonly kind: "plugin"; readonly value: BoundPlugin }
  | { readonly kind: "parameter"; readonly value: BoundParameter; readonly plugin: BoundPlugin }
  | { readonly kind: "implementation"; readonly value: Implementation }
  | { readonly kind: "member"; readonly value: Member }
  | { readonly kind: "variable"; readonly value: Variable }
  | { readonly kind: "namespace"; readonly value: Namespace };

/** A name in a model file, without its qualifier. */
export interface Occurrence {
  readonly span: Span;
  /** Several if it depends on the instance. */
  readonly targets: readonly Target[];
  readonly isDeclaration?: boolean;
  /** Set for a field of a value whose entity is not known. Its targets are all the fields of that name. */
  readonly isGuess?: boolean;
}

const occurrencesByModel = new WeakMap<BoundModel, readonly Occurrence[]>();

/** Every name in a model. Their order depends on the structure of the model alone. */
export function occurrencesOf(model: BoundModel): readonly Occurrence[] {
  let occurrences = occurrencesByModel.get(model);
  if (occurrences === undefined) {
    const ofFiles = [...model.files.values()].flatMap((file) => [
      ...declarations(model, file),
      ...qualifiers(model, file),
    ]);
    occurrences = [...ofFiles, ...assignments(model), ...uses(model)];
    occurrencesByModel.set(model, occurrences);
  }
  return occurrences;
}

/** The name at an offset. Of two that touch there, the one that starts there. */
export function occurrenceAt({ analysis, file }: FileAnalysis, offset: number): Occurrence | undefined {
  const found = occurrencesOf(analysis).filter(({ span }) => span.source === file.source && contains(span, offset));
  return found.find(({ span }) => offset < span.end) ?? found[0];
}

/** Says whether a target is the given one, or another declaration of the same field. */
export function sameTarget({ members }: BoundModel, wanted: Target): (target: Target) => boolean {
  const values = new Set<unknown>(wanted.kind === "member" ? members.family(wanted.value) : [wanted.value]);
  return ({ kind, value }) => kind === wanted.kind && values.has(value);
}

/** The occurrences of what the name at an offset stands for. */
export function referencesAt(at: FileAnalysis, offset: number): Occurrence[] {
  const [target] = occurrenceAt(at, offset)?.targets ?? [];
  if (target === undefined) return [];
  const isSame = sameTarget(at.analysis, target);
  return occurrencesOf(at.analysis)
    .filter(({ targets, isGuess }) => targets.some(isSame) && (isGuess !== true || targets.every(isSame)))
    .sort((a, b) => compareText(a.span.source.path, b.span.source.path) || a.span.start - b.span.start);
}

export function targetOf(definition: Definition): Target {
  if (definition instanceof Entity) return { kind: "entity", value: definition };
  if ("declaration" in definition) return { kind: "plugin", value: definition };
  return "constraint" in definition
    ? { kind: "typedef", value: definition }
    : { kind: "implementation", value: definition };
}

/** The place of a name without its qualifier. */
function lastWord(name: Word | Name): Span {
  const { span, text } = name;
  return "namespace" in name && name.namespace !== undefined ? { ...span, start: span.end - text.length } : span;
}

function* declarations({ bindings }: BoundModel, { namespace, outline }: AnalyzedFile): Generator<Occurrence> {
  const { entity, typedef, implementation } = namespace.defined;
  for (const definition of [...entity.values(), ...typedef.values(), ...implementation.values()]) {
    yield { span: definition.span, targets: [targetOf(definition)], isDeclaration: true };
  }

  function* member(owner: Entity | undefined, name: Word | undefined): Generator<Occurrence> {
    const value = name && owner?.declared.get(name.text);
    if (value !== undefined) yield { span: name!.span, targets: [{ kind: "member", value }], isDeclaration: true };
  }
  for (const { name, attributes } of outline.file.entities) {
    for (const attribute of attributes) yield* member(entity.get(name.text), attribute.name);
  }
  for (const { left, leftEnd, right, rightEnd } of outline.file.relations) {
    yield* member(bindings.entityNamed(left), leftEnd.name);
    yield* member(bindings.entityNamed(right), rightEnd?.name);
  }
}

/** Imports, and the `a::b` of each `a::b::c`. */
function* qualifiers({ files }: BoundModel, { namespace, outline, source }: AnalyzedFile): Generator<Occurrence> {
  for (const { namespace: name, span } of outline.file.imports) {
    const value = files.get(name)?.namespace;
    if (value !== undefined) yield { span, targets: [{ kind: "namespace", value }] };
  }
  const { tokens } = outline;
  for (let first = 0; first < tokens.length; first++) {
    let next = first;
    while (tokens[next]?.kind === "name" && tokens[next + 1]?.kind === "::") next += 2;
    if (next === first) continue;

    const span = { source, start: tokens[first]!.start, end: tokens[next - 2]!.end };
    const value = namespace.visible.get(source.text.slice(span.start, span.end));
    if (value !== undefined && tokens[first - 1]?.kind !== "import")
      yield { span, targets: [{ kind: "namespace", value }] };
    first = next;
  }
}

function* assignments({ bindings }: BoundModel): Generator<Occurrence> {
  for (const [value, places] of bindings.assignments) {
    for (const { name } of places)
      yield { span: lastWord(name), targets: [{ kind: "variable", value }], isDeclaration: true };
  }
}

function* uses(model: BoundModel): Generator<Occurrence> {
  const { bindings, types, members } = model;
  for (const [name, definition] of bindings.names) yield { span: lastWord(name), targets: [targetOf(definition)] };

  for (const [expression, { node, scope }] of bindings.expressions) {
    if (expression.kind === "variable")
      yield { span: lastWord(expression.name), targets: targetsOfName(model, node, scope) };
    if (expression.kind !== "call" || node.kind !== "call") continue;
    for (const { name } of expression.args) {
      const value = node.plugin.parameters.find((parameter) => parameter.name === name?.text);
      if (value !== undefined) yield { span: name!.span, targets: [{ kind: "parameter", value, plugin: node.plugin }] };
    }
  }

  for (const { owner, name } of fieldUses(model)) {
    const known = types.membersOf(owner, name.text);
    const targets = (known ?? members.anywhere(name.text)).map(memberTarget);
    yield { span: name.span, targets, isGuess: known === undefined };
  }
}

function targetsOfName(model: BoundModel, node: Node, scope: Scope): Target[] {
  if (node.kind === "variable") return [{ kind: "variable", value: node.variable }];
  if (node.kind === "self") return [{ kind: "self", value: scope.self! }];
  if (node.kind !== "member") return [];

  const fields = model.members.on(scope.self!, node.name).map(memberTarget);
  return scope.self!.fields.has(node.name) ? fields : [...fields, ...targetsOfName(model, node.otherwise, scope)];
}

export function memberTarget(value: Member): Target {
  return { kind: "member", value };
}
