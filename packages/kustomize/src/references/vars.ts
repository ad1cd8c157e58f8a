import { DiagnosticError, labelled } from "@cfg/core-types";
import { errorAt, nodeOf, spansAt, type Session } from "@cfg/plugin-sdk/advanced";
import { assignPlain, editFields, findVarField, NO_ORIGIN, shortFloat, spanOf, wrongShape } from "@cfg/resources";
import type { Copy, FieldSpec, Origin, Resource, ResourceId, Resources, ScalarNode, YamlNode } from "@cfg/resources";
import type { VarDeclaration } from "../kustomization/kustomization.js";

interface BoundVar {
  readonly declaration: VarDeclaration;
  readonly origin: Origin;
  readonly resource: Resource | undefined;
}

/** What `$(NAME)` stands for. */
interface VarValue {
  readonly copy: Copy;
  readonly origin: Origin;
  /** What a string that is nothing but the reference becomes. */
  readonly alone: { readonly text: string; readonly type: ScalarNode["type"] };
  /** Its text within a longer string. */
  readonly within: string;
}

/** The vars that kustomizations have declared, each bound to its resource. */
export class Vars {
  readonly #byName = new Map<string, BoundVar>();

  get size(): number {
    return this.#byName.size;
  }

  declare(declaration: VarDeclaration, resources: Resources): void {
    const origin = nodeOf(declaration) ?? NO_ORIGIN;
    const { apiVersion = "", kind = "", name = "", namespace, ...type } = declaration.objref ?? {};
    const [version = "", group = type.group ?? ""] = apiVersion ? apiVersion.split("/").reverse() : [type.version];
    const fits = (id: ResourceId): boolean =>
      id.name === name &&
      id.kind === kind &&
      id.group === group &&
      id.version === version &&
      (!namespace || id.effectiveNamespace === namespace);
    const found = resources.named(name).filter((each) => fits(each.id) || each.previousIds.some(fits));
    if (found.length > 1) {
      const message = `the var ${declaration.name ?? ""} fits several resources: ${found.map(String).join(", ")}`;
      throw errorAt(origin, "invalid-var", message, { help: "add a `namespace` to its `objref`" });
    }
    this.#add({ declaration, origin, resource: found[0] });
  }

  addAll(other: Vars): void {
    for (const bound of other.#byName.values()) this.#add(bound);
  }

  /** Replaces `$(NAME)` in the fields that the specs name. */
  expand(resources: Resources, specs: readonly FieldSpec[], session: Session): void {
    const values = new Map(Array.from(this.#byName, ([name, bound]) => [name, valueOf(bound, resources)]));
    const unused = new Map(this.#byName);
    const lookUp = (name: string, user: ScalarNode): VarValue | undefined => {
      unused.delete(name);
      const value = values.get(name);
      if (value !== undefined) session.watcher?.copied?.(user, value.copy);
      return value;
    };
    const visit = (field: YamlNode, { path = "" }: FieldSpec): void => {
      const nodes =
        field.kind === "map" ? field.entries.map(({ value }) => value) : field.kind === "list" ? field.items : [field];
      for (const node of nodes) {
        if (node.kind === "scalar" && (node.type === "string" || node.type === "untyped")) expandIn(node, lookUp);
        else if (field.kind === "list")
          throw wrongShape(node, "a string, since vars are expanded there", `an item of \`${path}\``);
      }
    };
    for (const resource of resources) editFields(resource, specs, { visit });
    for (const [name, { origin }] of unused) {
      const help =
        "remove it; or, if `$(…)` stays in the output, name that field under `varReference` in `configurations`";
      session.warn({ code: "unused-var", message: `the var ${name} is replaced nowhere`, span: spanOf(origin), help });
    }
  }

  #add(bound: BoundVar): void {
    const { name = "" } = bound.declaration;
    const first = this.#byName.get(name);
    if (first === undefined) {
      this.#byName.set(name, bound);
      return;
    }
    const usedTwice = first.declaration === bound.declaration;
    throw new DiagnosticError({
      code: "invalid-var",
      message: `the var ${name} is declared twice`,
      spans: [
        ...spansAt(bound.origin),
        ...(usedTwice ? [] : spansAt(first.origin).map((span) => labelled(span, "first declared here"))),
      ],
      help: usedTwice ? "a base that declares vars can be used only once: use `replacements` in it" : "rename one",
    });
  }
}

function valueOf({ declaration, origin, resource }: BoundVar, resources: Resources): VarValue | undefined {
  const { name = "", objref = {}, fieldref } = declaration;
  if (resource === undefined || !resources.has(resource)) {
    const sameName = resources.named(objref.name ?? "").find((each) => each.kind === objref.kind);
    throw errorAt(nodeOf(objref) ?? origin, "invalid-var", `the var ${name} refers to no resource`, {
      help:
        sameName &&
        `${String(sameName)} has \`apiVersion: ${sameName.apiVersion}\`, and must be among this kustomization's resources`,
    });
  }
  const path = fieldref?.fieldPath || "metadata.name";
  const pathOrigin = (fieldref && nodeOf(fieldref, "fieldPath")) ?? origin;
  const field = findVarField(resource.node, path, pathOrigin);
  if (field === undefined)
    throw errorAt(pathOrigin, "invalid-var", `${String(resource)} has no \`${path}\` for the var ${name}`);
  if (field.kind !== "scalar") return undefined;
  const value = typedValue(field);
  if (value === undefined)
    throw errorAt(field, "invalid-var", `the var ${name} needs a number in plain decimal digits, or quotes`);
  return { copy: { source: resource, path, origin }, origin: { file: field.file, offset: field.offset }, ...value };
}

/** kustomize reads a number's text anew, as decimal, and writes a float in two ways. */
function typedValue({ text, type }: ScalarNode): Pick<VarValue, "alone" | "within"> | undefined {
  if (type === "integer" && !/^[-+]?\d+$/.test(text)) return undefined;
  if (type !== "float") {
    const plain = type === "integer" ? String(BigInt(text)) : type === "boolean" ? text.toLowerCase() : text;
    return { alone: { text: plain, type: type === "integer" || type === "boolean" ? type : "string" }, within: plain };
  }
  const value = Number(text);
  if (Number.isNaN(value)) return undefined;
  const decimal = value.toLocaleString("en-US", { useGrouping: false, maximumSignificantDigits: 21 });
  return {
    alone: { text: decimal, type },
    within: Math.abs(value) >= 1e6 && Math.abs(value) < 1e21 ? decimal : shortFloat(value),
  };
}

function expandIn(scalar: ScalarNode, lookUp: (name: string, user: ScalarNode) => VarValue | undefined): void {
  const { text } = scalar;
  const whole = /^\$\(([^)]*)\)$/.exec(text);
  const value = whole === null ? undefined : lookUp(whole[1]!, scalar);
  if (value !== undefined) {
    assignPlain(scalar, value.alone.text, value.alone.type, value.origin);
    return;
  }
  let origin: Origin = scalar;
  const expanded = text.replace(/\$(?:\$|\(([^)]*)\))/g, (written, name: string | undefined) => {
    if (name === undefined) return "$";
    const found = lookUp(name, scalar);
    origin = found?.origin ?? origin;
    return found?.within ?? written;
  });
  assignPlain(scalar, expanded, "string", origin);
}
