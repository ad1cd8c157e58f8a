import type { Program } from "../../binding/bind-program.js";
import type { Block, Branch, Node, NodeOf, Step, StepOf } from "../../binding/code.js";
import type { End, Entity } from "../../binding/schema.js";

/** Any piece of a program that has yet to run. */
export type Code = Node | Step | Block | Branch;

/** An addition that some code may make. */
interface Write {
  /** The ends that it may be to. Single ends are left out, since nothing waits for them to close. */
  readonly ends: readonly End[];
  /** The path to the instances that are added to; undefined if they could be any. */
  readonly at: Node | undefined;
  /** Whether it is an assignment statement's own end, and not a reverse end or a constructor's argument. */
  readonly isDirect: boolean;
}

/** All that some code may do to relations. */
export interface Effects {
  readonly writes: Write[];
  /** The entities that it may construct, whose implementations would then run. */
  readonly constructs: Set<Entity>;
}

/** Whether an expression always gives an instance that does not exist before it runs. */
export function makesNewInstance(node: Node | undefined): boolean {
  return node?.kind === "construct" && node.entity.indexes.length === 0;
}

/** The paths to the existing instances that an expression can give; undefined stands for any instance. */
export function originsOf(node: Node): (Node | undefined)[] {
  switch (node.kind) {
    case "constant":
    case "failure":
      return [];
    case "variable":
    case "self":
    case "member":
    case "field":
      return [node];
    case "list":
      return node.items.flatMap(originsOf);
    case "choice":
      return [...originsOf(node.then), ...originsOf(node.otherwise)];
    case "comprehension":
      return originsOf(node.value);
    default:
      return makesNewInstance(node) ? [] : [undefined];
  }
}

/** Works out the effects of code from its text, once for each piece, and only for code that has had to wait. */
export class EffectAnalysis {
  private readonly known = new Map<Code, Effects>();
  private readonly endsByName = new Map<string, End[]>();

  constructor(program: Program) {
    for (const { declared } of program.entities.values()) {
      for (const member of declared.values()) {
        if (member.kind === "attribute") continue;
        if (this.endsByName.get(member.name)?.push(member) === undefined) this.endsByName.set(member.name, [member]);
      }
    }
  }

  of(code: Code): Effects {
    let effects = this.known.get(code);
    if (effects === undefined) {
      this.known.set(code, (effects = { writes: [], constructs: new Set() }));
      this.collect(code, effects);
    }
    return effects;
  }

  private collect(code: Code, effects: Effects): void {
    if ("kind" in code && code.kind === "set field") this.collectAssignment(code, effects);
    if ("kind" in code && code.kind === "construct") collectConstruction(code, effects);
    for (const part of partsOf(code)) if (part !== undefined) this.collect(part, effects);
  }

  /** The entity of the target is not known before the model runs, so every end of this name counts. */
  private collectAssignment({ of, name, value }: StepOf<"set field">, effects: Effects): void {
    const ends = this.endsByName.get(name) ?? [];
    addWrite(effects, ends, of, true);
    const reverses = ends.flatMap(({ reverse }) => reverse ?? []);
    for (const origin of originsOf(value)) addWrite(effects, reverses, origin, false);
  }
}

function addWrite(effects: Effects, ends: readonly End[], at: Node | undefined, isDirect: boolean): void {
  const closable = ends.filter(({ kind }) => kind !== "single");
  if (closable.length > 0) effects.writes.push({ ends: closable, at, isDirect });
}

function collectConstruction(node: NodeOf<"construct">, effects: Effects): void {
  const { entity, keys, late, spreads, openKeys } = node;
  effects.constructs.add(entity);
  const named = new Map([...keys, ...late].map(({ field, value }) => [field, value]));
  for (const field of entity.fields.values()) {
    const { member } = field;
    const value = named.get(field);
    if (member.kind === "attribute" || (value === undefined && spreads.length === 0)) continue;
    // With an index, the call may give an instance that exists. An implied key adds only what its owner's assignment does.
    if (!makesNewInstance(node) && !openKeys.includes(member.name)) addWrite(effects, [member], undefined, false);
    if (member.reverse === undefined) continue;
    for (const origin of value === undefined ? [undefined] : originsOf(value))
      addWrite(effects, [member.reverse], origin, false);
  }
}

function partsOf(code: Code): readonly (Code | undefined)[] {
  if (!("kind" in code)) return "steps" in code ? code.steps : [code.condition, code.body];
  switch (code.kind) {
    case "set variable":
    case "set field":
    case "evaluate":
    case "annotate":
      return [code.value];
    case "for":
      return [code.source, code.body];
    case "if":
      return code.branches;
    case "list":
      return code.items;
    case "dict":
      return code.values;
    case "key":
      return [code.of, code.key];
    case "defined":
    case "not":
      return [code.operand];
    case "comprehension":
      return [code.source, code.guard, code.value];
    case "and":
    case "or":
    case "binary":
      return [code.left, code.right];
    case "choice":
      return [code.condition, code.then, code.otherwise];
    case "cast":
    case "call":
    case "lookup":
    case "select":
      return code.args.map(({ value }) => value);
    case "construct":
      return [...code.spreads, ...[...code.keys, ...code.late].map(({ value }) => value)];
    default:
      return [];
  }
}
