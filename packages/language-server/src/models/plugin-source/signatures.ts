import type { CallExpression, Node } from "@babel/types";
import * as sdk from "@cfg/plugin-sdk";
import { nameOf } from "./code-file.js";
import type { Code, CodeGraph } from "./code-graph.js";

/** The text does not tell what an expression gives. */
class Unreadable extends Error {}

type Helper = (...args: unknown[]) => unknown;

/** The SDK's functions that make a type or a parameter from types. They are called with what was read. */
const HELPER_NAMES = [
  "dict",
  "dynamicProxy",
  "exact",
  "keywordOnly",
  "keywords",
  "list",
  "modelType",
  "nullable",
  "orReference",
  "reference",
  "rest",
  "union",
] as const;
const HELPERS = new Map<string | undefined, unknown>(HELPER_NAMES.map((name) => [name, sdk[name]]));

const CODEC_TYPES = new Map(
  Object.entries({ string: "string", int: "int", float: "float", number: "number", boolean: "bool" }),
);

/** The parameters of a plugin whose own cannot be read, so that no call of it is refused. */
const ANY_ARGUMENTS = { args: sdk.rest("any"), kwargs: sdk.keywords("any") };

/** Reads the signatures that `plugin(…)` is called with. */
export class SignatureReader {
  constructor(private readonly graph: CodeGraph) {}

  /** The name of the SDK's function that a call calls. Undefined for one of the module's own. */
  calleeOf({ file }: Code, { callee }: CallExpression): string | undefined {
    const { node, file: home } = this.graph.valueOf({ file, node: callee });
    if (node.type === "MemberExpression") return node.property.type === "Identifier" ? node.property.name : undefined;
    if (node.type !== "Identifier") return undefined;
    const binding = home.bindings.get(node.name);
    return binding?.kind === "imported" ? binding.name : node.name;
  }

  /** A plugin that cannot be called. Undefined if not even its name can be told. */
  pluginOf(signature: Code, comment: string | undefined): sdk.Plugin | undefined {
    const entries = attempt(() => this.entries(signature));
    if (entries === undefined) return undefined;
    const read = <Value>(key: string, reader: (code: Code) => Value): Value | undefined =>
      entries.has(key) ? attempt(() => reader(entries.get(key)!)) : undefined;

    const name = read("name", (code) => this.text(code));
    if (name === undefined && entries.has("name")) return undefined;
    const doc = read("doc", (code) => this.text(code)) ?? comment;
    const returns = read("returns", (code) => this.spec(code));
    const params = entries.has("params") ? read("params", (code) => this.parameters(code)) : {};
    return (
      attempt(() => declared({ name, doc, returns, params: params ?? ANY_ARGUMENTS })) ?? pluginOfAnyShape(doc, name)
    );
  }

  private parameters(code: Code): Record<string, unknown> {
    return Object.fromEntries([...this.entries(code)].map(([name, spec]) => [name, this.spec(spec)]));
  }

  /** A type, or a parameter's declaration. */
  private spec(code: Code): unknown {
    const value = this.graph.valueOf(code);
    const { file, node } = value;
    // A dataclass has the name of its entity.
    if (node.type === "ClassDeclaration" && node.id) return node.id.name;
    if (node.type === "ClassExpression" && code.node.type === "Identifier") return code.node.name;
    if (node.type === "MemberExpression" && isCodec(node)) return CODEC_TYPES.get(propertyOf(node)) ?? "any";
    if (node.type !== "CallExpression") return this.text(value);
    if (isCodec(node.callee)) return "any";

    const callee = this.calleeOf(value, node);
    const args = node.arguments.map((argument) => ({ file, node: argument }));
    if (callee === "dataclass") return this.text(args[0]!);
    if (callee === "optional") return (sdk.optional as Helper)(this.spec(args[0]!), args[1] && this.constant(args[1]));
    if (!HELPERS.has(callee)) throw new Unreadable();
    return (HELPERS.get(callee) as Helper)(...args.map((argument) => this.spec(argument)));
  }

  private entries(code: Code): Map<string, Code> {
    const { file, node } = this.graph.valueOf(code);
    if (node.type !== "ObjectExpression") throw new Unreadable();
    return new Map(
      node.properties.flatMap((property): [string, Code][] => {
        if (property.type === "SpreadElement") return [...this.entries({ file, node: property.argument })];
        const { key, computed } = property;
        const isPlain = !computed && (key.type === "Identifier" || key.type === "StringLiteral");
        if (property.type !== "ObjectProperty" || !isPlain) throw new Unreadable();
        return [[nameOf(key), { file, node: property.value }]];
      }),
    );
  }

  private text(code: Code): string {
    const value = this.constant(code);
    if (typeof value !== "string") throw new Unreadable();
    return value;
  }

  /** Undefined for all but plain literals. */
  private constant(code: Code): unknown {
    const { file, node } = this.graph.valueOf(code);
    switch (node.type) {
      case "StringLiteral":
      case "NumericLiteral":
      case "BooleanLiteral":
        return node.value;
      case "TemplateLiteral":
        return node.expressions.length === 0 ? node.quasis[0]!.value.cooked : undefined;
      case "UnaryExpression":
        return node.operator === "-" && node.argument.type === "NumericLiteral" ? -node.argument.value : undefined;
      case "ArrayExpression":
        return node.elements.map((element) => element && this.constant({ file, node: element }));
      case "BinaryExpression": {
        const parts = [node.left, node.right].map((part) => this.constant({ file, node: part }));
        return node.operator === "+" && parts.every((part) => typeof part === "string") ? parts.join("") : undefined;
      }
      default:
        return undefined;
    }
  }
}

/** A plugin that takes all arguments. */
export function pluginOfAnyShape(doc: string | undefined, name?: string): sdk.Plugin {
  return declared({ name, doc, params: ANY_ARGUMENTS });
}

function declared(signature: object): sdk.Plugin {
  return sdk.plugin(signature, () => {
    throw new Error("a plugin that was only read cannot be called");
  });
}

/** Whether an expression is `t.NAME`, as the SDK's codecs are written. */
function isCodec(node: Node): boolean {
  return node.type === "MemberExpression" && node.object.type === "Identifier" && node.object.name === "t";
}

function propertyOf(node: Node): string {
  return node.type === "MemberExpression" && node.property.type === "Identifier" ? node.property.name : "";
}

/** The SDK throws for a declaration that is wrong, which a compile will report. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
