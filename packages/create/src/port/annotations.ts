import { builtinBase } from "@cfg/compiler/internal";
import { ANY, builtin, type PortType, unionOf } from "./port-types.js";
import { namespaceOf, type Porting } from "./porting.js";
import type { Expression } from "./python/expressions.js";
import type { Definition, PythonClass, PythonFile } from "./python/parse-file.js";
import { LONGEST_CHAIN } from "./python/program.js";

const MODEL_BUILTINS = ["any", "string", "int", "float", "number", "bool", "null", "list", "dict"];

/** By the last part of their names in Python. */
const PYTHON_TYPES = new Map([
  ...["int", "float", "bool", "list", "dict"].map((name) => [name, name] as const),
  ...["List", "Sequence", "MutableSequence", "Collection", "Iterable"].map((name) => [name, "list"] as const),
  ...["Dict", "Mapping", "MutableMapping"].map((name) => [name, "dict"] as const),
  ...Object.entries({ str: "string", object: "any", Any: "any", NoneType: "null", Number: "number" }),
]);

/** Turns the annotations of one definition into types of the model. One without a counterpart is listed, and is `any`. */
export class AnnotationReader {
  private depth = 0;

  constructor(
    private readonly porting: Porting,
    private readonly owner: Definition,
  ) {}

  read(annotation: Expression | undefined, file: PythonFile = this.owner.file): PortType {
    if (annotation === undefined) return ANY;

    this.depth++;
    const type = this.depth > LONGEST_CHAIN ? undefined : this.translate(annotation, file);
    this.depth--;
    if (type !== undefined) return type;

    this.porting.review(this.owner, `the model has no type ${annotation.text}, so it is written as "any"`);
    return ANY;
  }

  private translate(annotation: Expression, file: PythonFile): PortType | undefined {
    switch (annotation.kind) {
      case "literal":
        if (annotation.value === null) return builtin("null");
        return typeof annotation.value === "string" ? this.modelType(annotation.value.trim()) : undefined;
      case "binary":
        if (annotation.operator !== "|") return undefined;
        return unionOf([this.read(annotation.left, file), this.read(annotation.right, file)]);
      case "name":
        return this.named(annotation.path, file);
      case "subscript":
        return this.generic(this.libraryName(annotation.of, file), annotation.items, file);
      default:
        return undefined;
    }
  }

  /** A type as the model writes it. */
  private modelType(text: string): PortType | undefined {
    const [, name, brackets, mark] = /^([\w:-]+)(\[\])?(\?)?$/.exec(text) ?? [];
    const item = name === undefined ? undefined : this.modelName(name);
    if (item === undefined) return undefined;
    const type: PortType = brackets === undefined ? item : { kind: "list", of: item };
    return mark === undefined ? type : unionOf([type, builtin("null")]);
  }

  private modelName(name: string): PortType | undefined {
    if (MODEL_BUILTINS.includes(name)) return builtin(name);
    const { namespaces } = this.porting.model;
    const namespace = namespaces.get(namespaceOf(this.owner.file)) ?? namespaces.get(this.porting.module);

    const typedef = namespace?.findForPlugin("typedef", name);
    if (typedef !== undefined) return { kind: "named", name: typedef.name, base: builtinBase(typedef).kind };
    const entity = namespace?.findForPlugin("entity", name);
    if (entity === undefined && this.porting.isKnownToLack(name)) return undefined;
    return { kind: "named", name: entity?.name ?? name, base: undefined };
  }

  private named(path: readonly string[], file: PythonFile): PortType | undefined {
    const target = this.porting.python.resolve(file, path);
    if (target.kind === "variable") return this.read(target.value, target.file);
    if (target.kind === "class") return this.classType(target);
    if (target.kind === "function") return undefined;
    if (target.name === "Reference") return { kind: "reference", of: ANY };
    return PYTHON_TYPES.has(target.name) ? builtin(PYTHON_TYPES.get(target.name)!) : undefined;
  }

  /** A dataclass stands for its entity, and a child of `Reference[T]` for a reference. */
  private classType(target: PythonClass): PortType | undefined {
    const name = `${namespaceOf(target.file)}::${target.name}`;
    if (this.porting.model.entities.get(name)?.isA("std::Dataclass")) return { kind: "named", name, base: undefined };

    for (const each of this.porting.python.ancestry(target).filter((ancestor) => ancestor.kind === "class")) {
      const base = each.bases.find(
        (one) => one.kind === "subscript" && this.libraryName(one.of, each.file) === "Reference",
      );
      if (base !== undefined) return this.read(base, each.file);
    }
    return undefined;
  }

  private generic(name: string, items: readonly Expression[], file: PythonFile): PortType | undefined {
    const all = (): PortType[] => items.map((item) => this.read(item, file));
    const container = PYTHON_TYPES.get(name);
    if (container === "list" || container === "dict") return { kind: container, of: this.read(items.at(-1), file) };

    switch (name) {
      case "Optional":
        return unionOf([...all(), builtin("null")]);
      case "Union":
        return unionOf(all());
      case "Reference":
        return { kind: "reference", of: this.read(items[0], file) };
      case "Annotated":
        return this.read(items.map((item) => this.modelTypeIn(item, file)).find(Boolean) ?? items[0], file);
      case "Literal":
        this.porting.review(this.owner, `nothing checks for the values ${items.map(({ text }) => text).join(", ")}`);
        return unionOf(items.map(literalType));
      default:
        return undefined;
    }
  }

  /** The string in `ModelType["net::Host"]`. */
  private modelTypeIn(item: Expression, file: PythonFile): Expression | undefined {
    if (item.kind === "subscript" && this.libraryName(item.of, file) === "ModelType") return item.items[0];
    return item.kind === "call" && this.libraryName(item.callee, file) === "ModelType" ? item.positional[0] : undefined;
  }

  private libraryName(expression: Expression, file: PythonFile): string {
    const target = expression.kind === "name" ? this.porting.python.resolve(file, expression.path) : undefined;
    return target?.kind === "external" ? target.name : "";
  }
}

function literalType(item: Expression): PortType {
  if (item.kind !== "literal") return ANY;
  if (item.value === null) return builtin("null");
  return builtin(typeof item.value === "string" ? "string" : typeof item.value === "number" ? "int" : "bool");
}
