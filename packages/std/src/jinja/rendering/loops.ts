import { fail } from "../errors.js";
import type { Journal } from "../journal.js";
import { checkTextLength } from "../limits.js";
import { equals } from "../python/comparison.js";
import { toList } from "../python/iteration.js";
import { PyFunction, PyObject, type PyValue, Undefined } from "../python/values.js";
import type { Loop } from "../syntax/tree.js";
import { compileCondition, compileExpression } from "./expressions.js";
import type { Run, Scope } from "./scope.js";
import type { CompileContext } from "./compile-context.js";
import { compileTarget } from "./targets.js";

/** The `loop` variable. */
class LoopState extends PyObject {
  readonly typeName = "loop";
  index = 0;
  /** That of the finished rounds. */
  output = "";
  private readonly accepted: PyValue[];
  private tried: number;
  private lastChange: PyValue[] | undefined;

  /** @param accepts The loop's condition. It is asked as late as possible, since it may read what the body sets. */
  constructor(
    private readonly journal: Journal,
    private readonly candidates: PyValue[],
    private readonly accepts: ((item: PyValue) => boolean) | undefined,
    private readonly depth: number,
    private readonly recurse: ((items: PyValue) => PyValue) | undefined,
  ) {
    super();
    this.accepted = accepts ? [] : candidates;
    this.tried = this.accepted.length;
  }

  itemAt(index: number): PyValue | undefined {
    const { position } = this.journal;
    while (index >= this.accepted.length && this.tried < this.candidates.length) {
      const candidate = this.candidates[this.tried] ?? null;
      if (this.accepts?.(candidate)) this.accepted.push(candidate);
      this.tried++;
      this.journal.forgetFrom(position);
    }
    return this.accepted[index];
  }

  override length(): number {
    this.itemAt(this.candidates.length);
    return this.accepted.length;
  }

  override call([items]: readonly PyValue[]): PyValue {
    if (!this.recurse) fail("only a loop that is marked `recursive` can be called");
    return this.recurse(items === undefined ? fail("`loop` needs the items to walk") : items);
  }

  override attribute(name: string): PyValue | undefined {
    switch (name) {
      case "index":
        return this.index + 1;
      case "index0":
        return this.index;
      case "revindex":
        return this.length() - this.index;
      case "revindex0":
        return this.length() - this.index - 1;
      case "first":
        return this.index === 0;
      case "last":
        return this.itemAt(this.index + 1) === undefined;
      case "length":
        return this.length();
      case "depth":
        return this.depth + 1;
      case "depth0":
        return this.depth;
      case "previtem":
      case "nextitem": {
        const item = this.itemAt(this.index + (name === "previtem" ? -1 : 1));
        return item === undefined ? new Undefined(() => `in this round the loop has no \`${name}\``) : item;
      }
      case "cycle":
        return new PyFunction((args) =>
          args.length === 0 ? fail("nothing to cycle through") : (args[this.index % args.length] ?? null),
        );
      case "changed":
        return new PyFunction((args) => {
          const previous = this.lastChange;
          this.lastChange = [...args];
          return previous === undefined || !equals(previous, this.lastChange);
        });
      default:
        return undefined;
    }
  }
}

export function compileLoop(node: Loop, outside: CompileContext): Run {
  const at = { ...outside, isTopLevel: false };
  const assign = compileTarget(node.target, at);
  const items = compileExpression(node.items, at);
  const condition = node.condition && compileCondition(node.condition, at);
  const body = at.compileBody(node.body, at);
  const otherwise = at.compileBody(node.otherwise, at);

  function start(outer: Scope, iterable: PyValue, depth: number): LoopState {
    const { rendering, journal } = outer;
    const accepts = (item: PyValue): boolean => {
      rendering.step();
      return condition!(journal.once(() => withItem(outer.inner(), item)));
    };
    const recurse = (below: PyValue): PyValue =>
      outer.captured(journal.once(() => rendering.nested("loop", () => run(outer, below, depth + 1))));
    return new LoopState(
      journal,
      toList(iterable),
      condition && accepts,
      depth,
      node.isRecursive ? recurse : undefined,
    );
  }

  function withItem(scope: Scope, item: PyValue): Scope {
    assign(scope, item);
    return scope;
  }

  function run(outer: Scope, iterable: PyValue, depth: number): string {
    const { rendering, journal } = outer;
    const loop = journal.once(() => start(outer, iterable, depth));
    const { position } = journal;

    let scope = outer.inner();
    let namesAtStart = 0;
    function startRound(item: PyValue): Scope {
      // A round that has set no name of its own leaves a scope that serves the next one.
      if (scope.variables.size > namesAtStart) scope = outer.inner();
      scope.variables.set("loop", loop);
      namesAtStart = withItem(scope, item).variables.size;
      return scope;
    }

    for (let item; (item = loop.itemAt(loop.index)) !== undefined; loop.index++) {
      rendering.step();
      loop.output += body(journal.once(startRound, item));
      journal.forgetFrom(position);
      checkTextLength(rendering.limits, loop.output.length);
    }
    if (loop.index === 0) return otherwise(outer.enter());
    // A `loop` that was kept in a namespace goes on showing the last round.
    loop.index--;
    return loop.output;
  }

  return (scope) => run(scope, items(scope), 0);
}
