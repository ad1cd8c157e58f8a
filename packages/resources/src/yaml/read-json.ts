import { parseFirst } from "./documents.js";
import { InputText, type YamlInput } from "./input.js";
import { Budget, type ReadOptions } from "./limits.js";
import type { YamlNode } from "./node.js";
import { errorAt } from "./report.js";
import { Scanner } from "./scanner.js";

/** The value of a text that must be strict JSON. */
export function parseJson(input: YamlInput, help?: string): unknown {
  const source = new InputText(input);
  const text = source.file.text;
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8's message may quote the text, which can be secret, so only the position is taken from it.
    const { message } = error as SyntaxError;
    const end = text.trimEnd().length;
    const position = message.includes("end of JSON") ? end : Number(/at position (\d+)/.exec(message)?.[1] ?? NaN);
    const cause = position >= end ? ": it ends too early" : "";
    const origin = source.originAt(Math.min(Number.isNaN(position) ? firstBareWord(text) : position, end));
    const name = "path" in input ? input.path : "this text";
    throw errorAt("json-syntax", `${name} is not valid JSON${cause}`, origin, { help });
  }
}

function firstBareWord(text: string): number {
  const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"|true|false|null|-?\d[\d.eE+-]*|(,(?=\s*[\]}])|[^\s[\]{}:,])/g;
  for (const match of text.matchAll(tokens)) if (match[1] !== undefined) return match.index;
  return 0;
}

/** Strict JSON as nodes, with their origins. Numbers keep their text. */
export function readJson(input: YamlInput, options: ReadOptions, help?: string): YamlNode | undefined {
  parseJson(input, help);
  const source = new InputText(input);
  const scanner = new Scanner(source, 0, source.file.text.length, true);
  const { root } = parseFirst(scanner, new Budget(options.limits), undefined);
  if (root !== undefined) source.relocate(root);
  return root;
}
