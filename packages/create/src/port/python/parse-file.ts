import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import { type CallArguments, childrenOf, commaSeparated, type Expression, ExpressionReader } from "./expressions.js";
import { cleanDocstring, dedent } from "./strings.js";

export interface Decorator extends CallArguments {
  readonly path: readonly string[];
}

export interface PythonParameter {
  readonly name: string;
  readonly form: "ordinary" | "keywordOnly" | "rest" | "keywords";
  readonly annotation: Expression | undefined;
  readonly fallback: Expression | undefined;
}

interface Placed {
  readonly name: string;
  readonly file: PythonFile;
  readonly line: number;
  /** Its source, without the indentation of the place where it stands. */
  readonly source: string;
}

export interface PythonFunction extends Placed {
  readonly kind: "function";
  readonly decorators: readonly Decorator[];
  readonly parameters: readonly PythonParameter[];
  readonly returns: Expression | undefined;
  readonly doc: string | undefined;
}

export interface PythonClass extends Placed {
  readonly kind: "class";
  readonly decorators: readonly Decorator[];
  readonly bases: readonly Expression[];
  readonly members: readonly Definition[];
  readonly doc: string | undefined;
}

interface PythonVariable extends Placed {
  readonly kind: "variable";
  readonly annotation: Expression | undefined;
  readonly value: Expression | undefined;
}

export type Definition = PythonFunction | PythonClass | PythonVariable;

/** What a Python file declares at its top level, also under `if` and `try`. */
export interface PythonFile {
  /** From the module's folder. */
  readonly path: string;
  /** Its name in Python, such as `inmanta_plugins`, `net`, `dns`. */
  readonly module: readonly string[];
  /** The full name behind each imported name. */
  readonly imports: Map<string, readonly string[]>;
  readonly starImports: (readonly string[])[];
  readonly definitions: Definition[];
  /** The lines of the statements that run on import, and declare nothing. */
  readonly otherStatements: number[];
  /** The lines where one of Inmanta's decorators is called, and it is not plain on what. */
  readonly unreadDecorators: { readonly name: string; readonly line: number }[];
  /** The first line that could not be parsed. */
  faultyLine: number | undefined;
}

const COMPOUND_STATEMENTS = ["IfStatement", "TryStatement", "WithStatement", "StatementGroup"];

/** The decorators of Inmanta's that declare something. */
const DECLARING = ["resource", "plugin", "provider", "reference", "dependency_manager", "finalizer"];

/** Reads a file's declarations. Nothing in it is run. */
export function parsePython(path: string, module: readonly string[], text: string): PythonFile {
  return new FileReader(path, module, text).read();
}

class FileReader {
  private readonly file: PythonFile;
  private readonly expressions: ExpressionReader;
  /** Where the calls start that were read as decorators. */
  private readonly decoratorCalls = new Set<number>();

  constructor(
    path: string,
    module: readonly string[],
    private readonly source: string,
  ) {
    this.expressions = new ExpressionReader(source);
    const found = { imports: new Map(), starImports: [], definitions: [], otherStatements: [], unreadDecorators: [] };
    this.file = { path, module, ...found, faultyLine: undefined };
  }

  read(): PythonFile {
    const tree = parser.parse(this.source);
    this.readStatements(tree.topNode);
    tree.iterate({
      enter: ({ type, from, node }) => {
        if (type.isError && !this.staysInFunctionBody(node)) this.file.faultyLine ??= this.lineAt(from);
        if (type.name === "CallExpression" && !this.decoratorCalls.has(from)) this.noteUnreadDecorator(node);
      },
    });
    return this.file;
  }

  /**
   * The parser does not know all of Python, such as `case str():`. That does no harm in a body, which is only quoted,
   * unless the body has swallowed the definitions that follow it.
   */
  private staysInFunctionBody(error: SyntaxNode): boolean {
    let body = error.parent;
    while (body !== null && !(body.name === "Body" && body.parent?.name === "FunctionDefinition")) body = body.parent;
    if (body === null) return false;

    const nextDefinition = new RegExp(`\\n[ \\t]{0,${String(this.columnOf(body.parent!))}}(?:@|def |class )`);
    return !nextDefinition.test(this.expressions.text(body));
  }

  private columnOf({ from }: SyntaxNode): number {
    return from === 0 ? 0 : from - this.source.lastIndexOf("\n", from - 1) - 1;
  }

  private readStatements(parent: SyntaxNode): void {
    for (const node of childrenOf(parent)) {
      if (this.readDecoratorCall(node)) continue;
      const definition = this.definition(node);
      if (definition !== undefined) this.file.definitions.push(definition);
      else if (node.name === "ImportStatement") this.readImport(node);
      else if (node.name === "Body" || COMPOUND_STATEMENTS.includes(node.name)) this.readStatements(node);
      else this.noteOther(node);
    }
  }

  /** `resource(…)(File)` and `File = resource(…)(File)` say what `@resource(…)` above the class does. */
  private readDecoratorCall(statement: SyntaxNode): boolean {
    const node = childrenOf(statement).at(-1);
    if (!["ExpressionStatement", "AssignStatement"].includes(statement.name) || node === undefined) return false;
    const call = this.expressions.read(node);
    if (call.kind !== "call" || call.positional.length !== 1 || call.keywords.size > 0) return false;

    const { definitions } = this.file;
    const position = definitions.findLastIndex(({ name }) => name === call.positional[0]!.text);
    const decorated = definitions[position];
    const { callee, ...given } =
      call.callee.kind === "call" ? call.callee : { callee: call.callee, positional: [], keywords: new Map() };
    if (decorated === undefined || decorated.kind === "variable") return false;
    if (callee.kind !== "name" || this.declaringName(callee.path) === undefined) return false;

    const decorator = { path: callee.path, positional: given.positional, keywords: given.keywords };
    definitions[position] = { ...decorated, decorators: [decorator, ...decorated.decorators] };
    this.decoratorCalls.add(node.from);
    return true;
  }

  private noteUnreadDecorator(call: SyntaxNode): void {
    const callee = this.expressions.read(call.firstChild!);
    const name = callee.kind === "name" ? this.declaringName(callee.path) : undefined;
    if (name !== undefined) this.file.unreadDecorators.push({ name, line: this.lineAt(call.from) });
  }

  /** Which of Inmanta's decorators a name stands for, if any. */
  private declaringName([first = "", ...rest]: readonly string[]): string | undefined {
    const { imports, starImports } = this.file;
    const fromStar = starImports.some(([origin]) => origin === "inmanta") ? ["inmanta", first] : [];
    const path = [...(imports.get(first) ?? fromStar), ...rest];
    return path[0] === "inmanta" ? DECLARING.find((name) => name === path.at(-1)) : undefined;
  }

  private noteOther(node: SyntaxNode): void {
    const doesNothing = ["pass", "..."].includes(this.expressions.text(node).trim()) || this.textIn(node) !== undefined;
    if (node.type.is("Statement") && !doesNothing) this.file.otherStatements.push(this.lineAt(node.from));
  }

  /** A statement in a class. `fields += …` counts as one more `fields`, since a resource has those of all. */
  private member(statement: SyntaxNode): Definition | undefined {
    const nodes = childrenOf(statement);
    const start = nodes.slice(0, 2).map((each) => this.expressions.text(each));
    if (start.join("") === "fields+=") {
      const value = this.expressions.readList(nodes.slice(2));
      return { kind: "variable", ...this.place("fields", statement, statement), annotation: undefined, value };
    }
    const definition = this.definition(statement);
    if (definition === undefined) this.noteOther(statement);
    return definition;
  }

  private readImport(node: SyntaxNode): void {
    const text = this.expressions
      .text(node)
      .replace(/#.*|[()\\]/g, " ")
      .replace(/\s+/g, " ");
    const [, dots = "", from, names = ""] = /^(?:from ?(\.*) ?([^ ]*?) ?)?\bimport ?(.*)/.exec(text) ?? [];
    const { path, module, imports, starImports } = this.file;
    const folder = path.endsWith("__init__.py") ? module : module.slice(0, -1);
    const base = dots === "" ? [] : folder.slice(0, folder.length + 1 - dots.length);
    const origin = [...base, ...(from ? from.split(".") : [])];

    for (const entry of names.split(",").filter((each) => each.trim() !== "")) {
      const [name = "", alias] = entry.trim().split(" as ");
      const parts = name.split(".");
      if (name === "*") starImports.push(origin);
      else if (alias === undefined) imports.set(parts[0]!, [...origin, parts[0]!]);
      else imports.set(alias, [...origin, ...parts]);
    }
  }

  private definition(statement: SyntaxNode): Definition | undefined {
    const node = statement.name === "DecoratedStatement" ? childrenOf(statement).at(-1)! : statement;
    const nameNode = node.getChild("VariableName");
    if (nameNode === null) return undefined;
    const placed = this.place(this.expressions.text(nameNode), statement, node);
    const decorators = statement.getChildren("Decorator").map((each) => this.decorator(each));
    const body = childrenOf(node.getChild("Body")).filter((each) => each.type.is("Statement"));
    const docstring = body[0] && this.textIn(body[0]);
    const doc = docstring === undefined ? undefined : cleanDocstring(docstring);

    switch (node.name) {
      case "FunctionDefinition": {
        const parameters = this.parameters(node.getChild("ParamList"));
        return { kind: "function", ...placed, decorators, doc, parameters, returns: this.annotation(childrenOf(node)) };
      }
      case "ClassDefinition": {
        const bases = this.expressions.arguments(node.getChild("ArgList")).positional;
        const members = body.flatMap((each) => this.member(each) ?? []);
        return { kind: "class", ...placed, decorators, doc, bases, members };
      }
      case "TypeDefinition":
        return {
          kind: "variable",
          ...placed,
          annotation: undefined,
          value: this.expressions.read(childrenOf(node).at(-1)!),
        };
      case "AssignStatement":
        return this.variable(placed, childrenOf(node));
      default:
        return undefined;
    }
  }

  private place(name: string, statement: SyntaxNode, node: SyntaxNode): Placed {
    const indent = " ".repeat(this.columnOf(statement));
    const lines = (indent + this.expressions.text(statement)).trimEnd().split("\n");
    return { name, file: this.file, line: this.lineAt(node.from), source: dedent(lines).join("\n") };
  }

  private variable(placed: Placed, nodes: readonly SyntaxNode[]): PythonVariable | undefined {
    if (nodes[0]?.name !== "VariableName" || nodes[1]?.name === ",") return undefined;
    return { kind: "variable", ...placed, annotation: this.annotation(nodes), value: this.assigned(nodes) };
  }

  private decorator(node: SyntaxNode): Decorator {
    const path = node.getChildren("VariableName").map((each) => this.expressions.text(each));
    return { path, ...this.expressions.arguments(node.getChild("ArgList")) };
  }

  private parameters(list: SyntaxNode | null): PythonParameter[] {
    const parameters: PythonParameter[] = [];
    let plainForm: PythonParameter["form"] = "ordinary";
    for (const nodes of commaSeparated(childrenOf(list))) {
      const stars = this.expressions.text(nodes[0]!);
      const name = nodes.find((node) => node.name === "VariableName");
      if (name !== undefined) {
        parameters.push({
          name: this.expressions.text(name),
          form: stars === "*" ? "rest" : stars === "**" ? "keywords" : plainForm,
          annotation: this.annotation(nodes),
          fallback: this.assigned(nodes),
        });
      }
      if (stars === "*") plainForm = "keywordOnly";
    }
    return parameters;
  }

  private annotation(nodes: readonly SyntaxNode[]): Expression | undefined {
    const node = childrenOf(nodes.find(({ name }) => name === "TypeDef")).at(-1);
    return node && this.expressions.read(node);
  }

  private assigned(nodes: readonly SyntaxNode[]): Expression | undefined {
    const sign = nodes.findLastIndex(({ name }) => name === "AssignOp");
    return sign < 0 ? undefined : this.expressions.readList(nodes.slice(sign + 1));
  }

  /** The string that is all of a statement, as a docstring is. */
  private textIn(statement: SyntaxNode): string | undefined {
    if (statement.name !== "ExpressionStatement") return undefined;
    const expression = this.expressions.readList(childrenOf(statement));
    return expression.kind === "literal" && typeof expression.value === "string" ? expression.value : undefined;
  }

  private lineAt(offset: number): number {
    return this.source.slice(0, offset).split("\n").length;
  }
}
