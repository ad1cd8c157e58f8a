// A plugin may evaluate a function's text elsewhere: in a Worker, a vm context or `new Function`. So the text must not
// depend on variables that esbuild or the loader has declared around it.
//
// esbuild can only put a name in the place of another. Each such name is made as long as the expression that it stands
// for, so that exchanging the two afterwards leaves the source map right.
import { scopeName } from "./bundle.js";

const NAME_HELPER = /^var __name = \(target, value\) => __defProp\(.*$/m;
const SET_NAME = '((f, value) => Object.defineProperty(f, "name", { value, configurable: true }))';

/** Makes the functions of generated code work without their surroundings, in a second pass through esbuild. */
export class InlineHelpers {
  /** What that pass takes as its `define`. */
  readonly define: Record<string, string> = {};
  readonly #expressions = new Map<string, string>();

  constructor(fileCount: number) {
    this.#add("__name", SET_NAME);

    for (let file = 0; file < fileCount; file++) {
      const scope = scopeName(file);
      const orElse = (inside: string, outside: string): string =>
        `(typeof ${scope} === "undefined" ? ${outside} : ${inside})`;
      this.#add(scope, orElse(scope, "(id, options) => import(id, options)"));
      this.#add(`${scope}.require`, orElse(`${scope}.require`, "require"));
      this.#add(`${scope}.module`, orElse(`${scope}.module`, "module"));
    }
  }

  /** Puts the expressions into what that pass gave. */
  expand(code: string): string {
    return code.replace(/\$cfgInline\d+_+/g, (placeholder) => this.#expressions.get(placeholder) ?? placeholder);
  }

  #add(name: string, expression: string): void {
    const placeholder = `$cfgInline${String(this.#expressions.size)}`.padEnd(expression.length, "_");
    this.define[name] = placeholder;
    this.#expressions.set(placeholder, expression);
  }
}

/** Code without the declaration of the helper that `keepNames` adds. `define` replaces only undeclared names. */
export function withoutNameHelper(code: string): string {
  return code.replace(NAME_HELPER, "");
}
