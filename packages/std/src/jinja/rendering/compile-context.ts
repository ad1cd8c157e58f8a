import type { SourceFile } from "@cfg/plugin-sdk";
import { placed } from "../errors.js";
import type { Body, Extent } from "../syntax/tree.js";
import type { Run, Scope } from "./scope.js";

/** What the compiler knows of the place in a template that it is at. */
export interface CompileContext {
  readonly source: SourceFile;
  readonly compileBody: (body: Body, context: CompileContext) => Run;
  /** Collects the template's blocks. */
  readonly blocks: Map<string, Run>;
  /** Collects the names that the enclosing macro reads. */
  readonly namesRead: Set<string>;
  /** Collects checks to run before the template does. Inside an `if`, a filter need only exist once it is reached. */
  readonly checks: ((scope: Scope) => void)[] | undefined;
  /** In no statement but `if`. */
  readonly isTopLevel: boolean;
  /** Output here goes to the page, and so is dropped after an `extends`. */
  readonly isLayout: boolean;
  readonly isInAutoescape: boolean;
}

/** Gives faults in `run` this place. With `step`, a fault in a macro or another template gets it as a further place. */
export function located<First, Result, Second = void>(
  { source }: CompileContext,
  { start, end }: Extent,
  run: (first: First, second: Second) => Result,
  step?: string,
): (first: First, second: Second) => Result {
  return (first, second) => {
    try {
      return run(first, second);
    } catch (error) {
      throw placed(error, { source, start, end }, step);
    }
  };
}
