// The code that esbuild is given to link, and corrections of what it gives back. like-tsx.test.ts holds them.
import { lineSpan, type SourceFile } from "@cfg/core-types";
import type { OnLoadResult } from "esbuild";
import { EXTERNALS, IMPORT_EXTERNAL, scopeName, type BundledFile } from "./bundle.js";
import { isTypeScript } from "./resolver.js";
import { sourceMapComment, type PositionMap } from "./source-map.js";
import type { Transformed } from "./transform.js";

/** An ES module on its way into a bundle. */
export interface Module extends BundledFile, Transformed {
  readonly source: SourceFile;
  readonly positions: PositionMap;
  /** The name under which esbuild knows each thing that it imports, in written order. */
  readonly dependencies: Map<string, string>;
}

// esbuild is given these names, not paths. It then reads nothing from the disk, and draws no conclusions from extensions.
export const FILE = "cfg_file_";
const EXTERNAL = "cfg_external_";
export const SELF = "cfg:self";
const LOAD = "cfg_load_";

/** It ends in a word, since esbuild adds a digit to a name that is imported both with and without attributes. */
export function externalName(index: number): string {
  return `${EXTERNAL}${String(index)}_exports`;
}

/** A module, with a line before it that runs its imports in order, and lines after it that hand over its exports. */
export function moduleContents({ path, code, map, dependencies }: Module, position: number): OnLoadResult {
  const imports = Array.from(dependencies.values(), (name) => `import "cfg:${name.replace(EXTERNAL, LOAD)}";`);
  const shiftedMap = map.replace(/"mappings":\s*"/, "$&;");
  const lines = [
    imports.join(""),
    code,
    `import * as $cfgSelf from "${SELF}";`,
    `${scopeName(position)}.evaluated($cfgSelf);`,
    "export {};",
    sourceMapComment(shiftedMap),
  ];
  // In TypeScript, a re-export may name a type, which is gone by now.
  return { contents: lines.join("\n"), loader: isTypeScript(path) ? "ts" : "js" };
}

/** The two modules that stand for an external import. One loads it, and the other has its exports. */
export function externalContents(name: string): OnLoadResult {
  const index = /\d+/.exec(name)![0];
  if (name.startsWith(LOAD))
    return { contents: `${EXTERNALS}[${index}] = await ${IMPORT_EXTERNAL}(${index}); export {};` };
  // Of a CommonJS module esbuild reads each export where it is used, which keeps the bindings live.
  return { contents: `module.exports = ${EXTERNALS}[${index}];` };
}

/**
 * esbuild turns top-level `const`, `let` and `class` into `var`. With `let` in its place, reading one too early in a
 * cycle of imports is an error, as it is in Node, and not a silent `undefined`.
 */
export function withLexicalDeclarations(code: string, positions: PositionMap, modules: readonly Module[]): string {
  const lines = code.split("\n").map((text, index) => {
    const origin = text.startsWith("var ") ? positions(index + 1, 1) : undefined;
    if (origin === undefined) return text;
    const { source } = modules[origin.file]!;
    LEXICAL_DECLARATION.lastIndex = lineSpan(source, origin.line).start + origin.column - 1;
    return LEXICAL_DECLARATION.test(source.text) ? text.replace("var", "let") : text;
  });
  return lines.join("\n");
}

const LEXICAL_DECLARATION = /(?:export\s+)?(?:const(?!\s+enum\b)|let|(?:abstract\s+)?class)\b/y;

const CLASS_EXPRESSION = /^(?:var|let) (\S+) = class(?: (_[^\s{]+))?(?= extends | \{)/;

/**
 * esbuild turns `class A {}` into `var A = class {}`, or into `var A = class _A {}` if it refers to itself. This makes it
 * a declaration again, so that the class's text declares `A` where a plugin evaluates it. All columns stay.
 */
export function withClassDeclarations(code: string, positions: PositionMap, modules: readonly Module[]): string {
  const innerNames = new Set<string>();
  const lines = code.split("\n").map((text, index) => {
    const [head, name = "", innerName] = CLASS_EXPRESSION.exec(text) ?? [];
    const origin = head === undefined ? undefined : positions(index + 1, 1);
    if (head === undefined || origin === undefined || !declaresClass(modules[origin.file]!, name)) return text;

    if (innerName !== undefined) {
      const isOnlyOfEsbuild = innerName === `_${name}` && !modules.some((each) => each.code.includes(innerName));
      if (!isOnlyOfEsbuild) return text;
      innerNames.add(innerName);
    }
    return `class ${name}`.padStart(head.length) + text.slice(head.length);
  });
  const withoutUnderscore = (word: string): string => (innerNames.has(word) ? `${word.slice(1)} ` : word);
  return lines.join("\n").replace(/(?<![\w$])_[\w$]+/g, withoutUnderscore);
}

function declaresClass({ code }: Module, name: string): boolean {
  return ["", "export ", "export default "].some((start) => `\n${code}`.includes(`\n${start}class ${name} `));
}

const EXTERNAL_BINDING = new RegExp(
  String.raw`^var \S+ = __toESM\d*\(require_${EXTERNAL}(\d+)_exports\d*\(\)\);$`,
  "gm",
);
const EXTERNAL_LOAD = new RegExp(String.raw`await ${IMPORT_EXTERNAL.replace("$", "[$]")}\((\d+)\);$`, "gm");

/**
 * esbuild binds a file's external imports just before its body. They are moved up to where each is loaded, since in a
 * cycle one of the file's functions may be called earlier.
 */
export function withEarlyBindings(code: string): string {
  const bindings = new Map<string, string>();
  const without = code.replace(EXTERNAL_BINDING, (binding, index: string) => {
    bindings.set(index, (bindings.get(index) ?? "") + binding);
    return "";
  });
  return without.replace(EXTERNAL_LOAD, (load, index: string) => load + (bindings.get(index) ?? ""));
}
