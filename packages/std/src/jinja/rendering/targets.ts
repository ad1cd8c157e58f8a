import { Namespace } from "../builtins/index.js";
import { fail } from "../errors.js";
import { unpack } from "../python/iteration.js";
import { describe, type PyValue } from "../python/values.js";
import type { Target } from "../syntax/tree.js";
import { compileExpression } from "./expressions.js";
import type { Scope } from "./scope.js";
import type { CompileContext } from "./compile-context.js";

export type Assign = (scope: Scope, value: PyValue) => void;

export function compileTarget(target: Target, at: CompileContext): Assign {
  switch (target.kind) {
    case "name":
      return (scope, value) => {
        scope.variables.set(target.name, value);
      };
    case "tuple": {
      const items = target.items.map((item) => compileTarget(item, at));
      return (scope, value) => {
        unpack(value, items.length).forEach((item, position) => items[position]!(scope, item));
      };
    }
    case "namespace": {
      const evaluate = compileExpression(target.namespace, at);
      return (scope, value) => {
        const namespace = evaluate(scope);
        if (!(namespace instanceof Namespace))
          fail(`cannot set an attribute of ${describe(namespace)}`, "make a `namespace()` for that");
        namespace.entries.set(target.name, value);
      };
    }
  }
}
