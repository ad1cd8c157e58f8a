import type { Entity } from "@cfg/compiler/internal";
import type { Porting } from "./porting.js";
import type { Expression } from "./python/expressions.js";
import type { Decorator, Definition, PythonClass, PythonFile } from "./python/parse-file.js";
import { type External, LONGEST_CHAIN } from "./python/program.js";
import { arrayCode, objectCode, propertyKey, quote, quotedComment } from "./typescript.js";

/** The parameters of Inmanta's `resource` decorator, in order. */
const OPTIONS = ["name", "id_attribute", "agent"];

/** The bases that have a counterpart, with their fields. */
const BASES = [
  { python: "PurgeableResource", name: "purgeable", fields: ["purged", "purge_on_delete"] },
  { python: "ManagedResource", name: "managed", fields: ["managed"] },
];
const BASES_WITHOUT_FIELDS = ["Resource", "DiscoveryResource", "object", "ABC", "Generic", "Protocol"];
const COMMON_FIELDS = ["send_event", "receive_events", "report_only"];

type Getter = Pick<Definition, "source">;

/** Writes a class with `@resource`, with the fields that it inherits. */
export function portResource(porting: Porting, declared: PythonClass, { positional, keywords }: Decorator): void {
  const [name, id, agent] = OPTIONS.map((key, at) =>
    porting.python.text(declared.file, keywords.get(key) ?? positional[at]),
  );
  if (name === undefined || id === undefined || agent === undefined) {
    porting.review(declared, "the resource is left out, since its name, id_attribute and agent are not plain strings");
    return;
  }
  const entity = porting.model.entities.get(name);
  if (entity === undefined && porting.isKnownToLack(name)) {
    porting.review(declared, `the resource is left out, since the model has no entity ${name}`);
    return;
  }

  const shape = new ResourceShape(porting, declared, entity);
  // Beside its entity, a definition is loaded whenever there can be instances.
  const file = porting.fileFor(
    name.startsWith(`${porting.module}::`) && entity ? entity.namespace.name : porting.module,
  );
  const computed = shape.computedFields(id, agent);
  const stubs = Array.from(computed, ([field, getter]) => {
    porting.tasks.add("write", `${file.path}: the field ${field} of the resource ${name}`);
    return `${propertyKey(field)}: ${file.stub("instance", `the field ${field} of ${name}`, getter)}`;
  });

  const options = [
    `entity: ${quote(name)}`,
    `agent: ${quote(agent)}`,
    `id: ${quote(id)}`,
    // With a base that cannot be read, the entity's parents are the better guide.
    shape.unreadBases.length === 0 && `bases: ${arrayCode(shape.bases.map(quote))}`,
    `fields: ${arrayCode(shape.fields.filter((field) => !computed.has(field)).map(quote))}`,
    stubs.length > 0 && `computed: ${objectCode(stubs)}`,
  ].filter((option) => option !== false);

  const gaps = shape.unreadBases.map((base) => `add the fields of its base ${base}, which could not be read`);
  for (const gap of gaps) porting.review(declared, gap);
  const comment = gaps.map((gap) => `${quotedComment(`TODO: ${gap}`)}\n`).join("");
  file.add(`${comment}export const ${file.exportName(declared.name)} = ${file.call("resource", objectCode(options))};`);
  shape.listOtherMethods(computed);
}

/** What a resource class and its ancestors say together. */
class ResourceShape {
  readonly bases: string[] = [];
  readonly unreadBases: string[] = [];
  /** Those of the furthest ancestor first. */
  readonly fields: string[];
  private readonly classes: PythonClass[];

  constructor(
    private readonly porting: Porting,
    private readonly declared: PythonClass,
    private readonly entity: Entity | undefined,
  ) {
    const ancestry = porting.python.ancestry(declared);
    this.classes = ancestry.filter((each) => each.kind === "class");

    const own = this.classes
      .toReversed()
      .flatMap(({ members }) => members.filter((member) => member.kind === "variable"))
      .flatMap(({ name, file, value }) => (name === "fields" && value !== undefined ? this.namesIn(file, value) : []));
    const inherited = ancestry.flatMap((each) => (each.kind === "external" ? this.addBase(each) : []));
    this.fields = [...new Set([...own, ...inherited])];
  }

  /** The fields that need a body, each with its Python if it has any. */
  computedFields(id: string, agent: string): Map<string, Getter | undefined> {
    const computed = new Map<string, Getter | undefined>();
    const ofBases = BASES.filter(({ name }) => this.bases.includes(name)).flatMap(({ fields }) => fields);

    for (const field of [...this.fields, id, ...ofBases, ...COMMON_FIELDS]) {
      const getter = this.getterOf(field);
      if (getter !== undefined) computed.set(field, getter);
      if (getter?.source.includes("IgnoreResourceException")) {
        this.porting.review(this.declared, `${field} raises IgnoreResourceException; write that condition as \`when\``);
      }
    }
    for (const path of [...this.fields, id, agent].filter((each) => !computed.has(each) && !this.canRead(each))) {
      this.porting.review(this.declared, `the entity has no plain attribute ${path}, so it is a computed field`);
      computed.set(path, undefined);
    }
    return computed;
  }

  /** Lists the methods that no field accounts for, and marks the classes as carried over. */
  listOtherMethods(computed: ReadonlyMap<string, unknown>): void {
    for (const each of this.classes) {
      this.porting.carriedOver.add(each);
      for (const { kind, name } of each.members) {
        if (kind !== "variable" && !computed.has(name.replace(/^get_/, ""))) {
          this.porting.tasks.add("helper", `${each.file.path}: ${each.name}.${name}`);
        }
      }
    }
  }

  /** Gives the base's fields if they have to be written one by one, because the entity lacks some. */
  private addBase({ name, path }: External): readonly string[] {
    const isInmantas = path[0] !== "inmanta_plugins";
    const base = BASES.find(({ python }) => isInmantas && python === name);
    if (base === undefined) {
      if (!(isInmantas && BASES_WITHOUT_FIELDS.includes(name))) this.unreadBases.push(path.join("."));
    } else if (!base.fields.every((field) => this.canRead(field))) {
      return base.fields;
    } else if (!this.bases.includes(base.name)) {
      this.bases.push(base.name);
    }
    return [];
  }

  /** The names in a `fields`, which may join tuples. */
  private namesIn(file: PythonFile, value: Expression, depth = 0): string[] {
    const inner = (each: Expression): string[] => this.namesIn(file, each, depth);
    if (value.kind === "literal" && typeof value.value === "string") return [value.value];
    if (value.kind === "sequence") return value.items.flatMap(inner);
    if (value.kind === "spread") return inner(value.of);
    if (value.kind === "binary" && value.operator === "+") return [value.left, value.right].flatMap(inner);

    const target = value.kind === "name" ? this.porting.python.resolve(file, value.path) : undefined;
    if (target?.kind === "variable" && target.value !== undefined && depth < LONGEST_CHAIN) {
      return this.namesIn(target.file, target.value, depth + 1);
    }
    this.porting.review(this.declared, `the fields ${value.text} are missing, since they are not plain strings`);
    return [];
  }

  /** Inmanta takes a field from the method `get_FIELD`, or else from the class's `map`. */
  private getterOf(field: string): Getter | undefined {
    const { python } = this.porting;
    const map = python.member(this.declared, "map");
    const entries = map?.kind === "variable" ? this.entriesOf(map.file, map.value) : undefined;
    if (map !== undefined && entries === undefined) this.porting.review(this.declared, "its map is left out");

    const mapped = entries?.get(field);
    return python.member(this.declared, `get_${field}`) ?? (mapped && { source: mapped.text });
  }

  /** The entries of `{"a": …}` or of `dict(a=…)`. */
  private entriesOf(file: PythonFile, value?: Expression): ReadonlyMap<string | undefined, Expression> | undefined {
    if (value?.kind === "dict")
      return new Map(value.entries.map(([key, each]) => [this.porting.python.text(file, key), each]));
    const isDictCall = value?.kind === "call" && value.callee.text === "dict" && value.positional.length === 0;
    return isDictCall ? value.keywords : undefined;
  }

  /** Whether a path such as `host.name` leads to a value. An entity of which a part is not installed may have any. */
  private canRead(path: string): boolean {
    let candidates = this.entity === undefined ? [] : [this.entity];
    const steps = path.split(".");
    for (const [at, step] of steps.entries()) {
      if (this.entity === undefined || candidates[0]!.isDamaged) return true;
      const member = candidates.map(({ fields }) => fields.get(step)?.member).find(Boolean);
      if (member === undefined || at === steps.length - 1) return member !== undefined;
      if (member.kind === "attribute" || member.kind === "multi") return false;

      // The related instance may be of a child entity.
      const { target } = member;
      candidates = [...this.porting.model.entities.values()].filter(({ lineage }) => lineage.has(target));
    }
    return true;
  }
}
