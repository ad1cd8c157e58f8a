import { didYouMean, type ModelType, type Span } from "@cfg/core-types";
import { type DataclassDeclaration, declarationOf, entitySource } from "@cfg/dataclass";
import type { Report } from "../report.js";
import type { Namespace } from "./namespace.js";
import type { Entity, Type } from "./schema.js";
import { ANY_TYPE } from "./types.js";

/** Resolves the types that plugin code declares. */
export class PluginTypes {
  /** The entity of each paired dataclass. */
  readonly records = new Map<DataclassDeclaration, Entity>();

  constructor(private readonly report: Report) {}

  /** `place` finds the declaration, should there be something to report. */
  resolve(type: ModelType, namespace: Namespace, place: () => Span[]): Type {
    const inner = (each: ModelType): Type => this.resolve(each, namespace, place);
    switch (type.kind) {
      case "list":
      case "nullable":
      case "reference":
      case "exact":
        return { kind: type.kind, of: inner(type.of) };
      case "dict": {
        const fields = type.fields && new Map([...type.fields].map(([name, field]) => [name, inner(field)]));
        return { kind: "dict", of: inner(type.of), fields };
      }
      case "union": {
        const members = type.members.map(inner);
        const takesAll =
          members.some(({ kind }) => kind === "any") &&
          members.some((each) => each.kind === "reference" && each.of.kind === "any");
        return takesAll ? { kind: "any", takesReferences: true } : { kind: "union", members };
      }
      case "codec":
        return { ...type, of: inner(type.of) };
      case "named":
        return namedType(namespace, type.name, type.asProxy !== true) ?? this.unknownName(type.name, namespace, place);
      case "dataclass":
        return this.recordType(declarationOf(type.record)!, namespace, place);
      default:
        return type;
    }
  }

  private unknownName(name: string, namespace: Namespace, place: () => Span[]): Type {
    const { entity, typedef } = namespace.defined;
    const builtins = ["string", "int", "float", "bool", "any", "list", "dict"];
    const message = `the plugins of \`${namespace.name}\` name the type \`${name}\`, which the model does not have`;
    this.report.unknown(name, "invalid-plugin", message, place(), {
      help:
        didYouMean(name, [...builtins, ...entity.keys(), ...typedef.keys()]) ??
        "a type of another namespace needs its full name, and an import in the model",
    });
    return ANY_TYPE;
  }

  private recordType(declaration: DataclassDeclaration, namespace: Namespace, place: () => Span[]): Type {
    const entity = this.records.get(declaration);
    if (entity !== undefined) return { kind: "entity", entity, asRecord: true };
    const { name, fields } = declaration;
    const home = namespace.findUnqualified("entity", name)?.namespace;
    this.report.unknown(name, "dataclass-mismatch", `the dataclass \`${name}\` is not paired with an entity`, place(), {
      help:
        home === undefined
          ? `export it from the plugin file of the namespace that has this entity:\n${entitySource(name, fields)}`
          : `export it from the plugin file of \`${home.name}\`, where its entity is`,
    });
    return ANY_TYPE;
  }
}

/** The entity or typedef that plugin code means by a name. */
function namedType(namespace: Namespace, name: string, asRecord: boolean): Type | undefined {
  const entity = namespace.findForPlugin("entity", name);
  return entity === undefined ? namespace.findForPlugin("typedef", name) : { kind: "entity", entity, asRecord };
}
