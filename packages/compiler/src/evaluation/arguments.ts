import { type Dict, isDict, type Span, type Value } from "@cfg/core-types";
import type { BoundArgument } from "../binding/code.js";
import { described, ModelError } from "../report.js";

/** A call's arguments, with its spreads undone. */
export interface Arguments {
  readonly positional: readonly Value[];
  readonly keywords: Dict;
  /** Undefined in a call that a plugin or a template makes. */
  readonly written?: readonly BoundArgument[];
}

export const NO_KEYWORDS: Dict = new Map();

export function collectArguments(args: readonly BoundArgument[], values: readonly Value[]): Arguments {
  return args.every(isPositional)
    ? { positional: values, keywords: NO_KEYWORDS, written: args }
    : sortArguments(args, values);
}

function isPositional({ name, spread }: BoundArgument): boolean {
  return name === undefined && !spread;
}

/** The argument at a position or of a name, as it is written. For a name that is not, the spread that must hold it. */
export function writtenArgument({ written = [] }: Arguments, key: number | string): BoundArgument | undefined {
  if (typeof key === "number") return written.filter(isPositional)[key];
  const spreads = written.filter(({ spread }) => spread);
  return written.find(({ name }) => name === key) ?? (spreads.length === 1 ? spreads[0] : undefined);
}

function sortArguments(args: readonly BoundArgument[], values: readonly Value[]): Arguments {
  const positional: Value[] = [];
  const keywords = new Map<string, Value>();
  args.forEach(({ name, spread, value: { span } }, at) => {
    const value = values[at] as Value;
    if (name !== undefined) addKeyword(keywords, name, value, span);
    else if (!spread) positional.push(value);
    else for (const [key, item] of spreadEntries(value, span)) addKeyword(keywords, key, item, span);
  });
  return { positional, keywords, written: args };
}

export function spreadEntries(value: Value, span: Span): Dict {
  if (isDict(value)) return value;
  throw new ModelError("wrong-type", `\`**\` needs a dict, not ${described(value)}`, [span]);
}

export function repeatedArgument(name: string, span: Span): ModelError {
  return new ModelError("duplicate-name", `the argument \`${name}\` is given twice`, [span]);
}

function addKeyword(keywords: Map<string, Value>, name: string, value: Value, span: Span): void {
  if (keywords.has(name)) throw repeatedArgument(name, span);
  keywords.set(name, value);
}
