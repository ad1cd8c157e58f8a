import { fail } from "../errors.js";
import { PyObject, type PyValue, Undefined } from "../python/values.js";
import { syntaxError } from "../syntax/lexer.js";
import type { Block, Extent } from "../syntax/tree.js";
import type { Page, Run, Scope } from "./scope.js";
import type { CompileContext } from "./compile-context.js";

/** The versions of a block, from the child's up to the one that it last overrides; what `super` is. */
class BlockVersions extends PyObject {
  readonly typeName = "block";

  constructor(
    private readonly name: string,
    readonly versions: readonly Run[],
    private readonly outer: Scope,
  ) {
    super();
  }

  run(): string {
    const scope = this.outer.journal.once(() => {
      const inner = this.outer.inner();
      inner.variables.set("super", this.overridden());
      return inner;
    });
    return scope.rendering.nested(`block ${this.name}`, () => this.versions[0]!(scope));
  }

  private overridden(): PyValue {
    if (this.versions.length > 1) return new BlockVersions(this.name, this.versions.slice(1), this.outer);
    return new Undefined(() => `no parent template has a block \`${this.name}\``);
  }

  override call(): PyValue {
    return this.outer.captured(this.run());
  }

  override attribute(name: string): PyValue | undefined {
    return name === "super" ? this.overridden() : undefined;
  }
}

function findBlock(name: string, outer: Scope): BlockVersions | undefined {
  const versions = outer.page.templates.flatMap((template) => template.blocks.get(name) ?? []);
  return versions.length === 0 ? undefined : new BlockVersions(name, versions, outer);
}

/** What `self` is. */
export class OwnBlocks extends PyObject {
  readonly typeName = "template's `self`, which holds only its blocks,";

  constructor(private readonly page: Page) {
    super();
  }

  override attribute(name: string): PyValue | undefined {
    return findBlock(name, this.page.top);
  }
}

export function compileBlock(node: Block & Extent, outside: CompileContext): Run {
  const at = { ...outside, namesRead: new Set<string>(), isTopLevel: false, isLayout: false };
  const run = at.compileBody(node.body, at);
  if (at.blocks.has(node.name)) throw syntaxError(at.source, node, `two blocks are named \`${node.name}\``);
  at.blocks.set(node.name, run);
  return (scope) => {
    const block = findBlock(node.name, node.isScoped ? scope : scope.page.top)!;
    if (node.isRequired && block.versions.length === 1) fail(`no template fills the required block \`${node.name}\``);
    return block.run();
  };
}
