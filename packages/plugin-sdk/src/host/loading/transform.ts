import { dirname, extname } from "node:path";
import { lineSpan, type DiagnosticError, type SourceFile } from "@cfg/core-types";
import { initSync, parse, type ImportSpecifier } from "es-module-lexer";
import type { Loader, TransformOptions } from "esbuild";
import { scopeName, type GeneratedCode } from "./bundle.js";
import { syntaxError } from "./errors.js";
import { esbuild, firstFault, TARGET } from "./esbuild.js";
import { InlineHelpers, withoutNameHelper } from "./self-contained.js";
import { sourceMapComment } from "./source-map.js";
import type { CompilerOptions } from "./tsconfig.js";

/** A file to transform. */
export interface Input {
  readonly path: string;
  readonly source: SourceFile;
  readonly compilerOptions: CompilerOptions;
}

/** A file as plain JavaScript, with its imports and exports left in. */
export interface Transformed extends GeneratedCode {
  readonly imports: readonly ImportSpecifier[];
  readonly exportNames: readonly string[];
  readonly hasModuleSyntax: boolean;
}

const LOADERS: Readonly<Record<string, Loader>> = {
  ".ts": "ts",
  ".mts": "ts",
  ".cts": "ts",
  ".tsx": "tsx",
  ".jsx": "jsx",
};

/** The lexer's `d` for an import that is a statement. */
const STATIC = -1;

/** Prepares a file for linking. `position` is its place among the bundle's files. */
export async function toModule(input: Input, position: number, isDeclaredModule: boolean): Promise<Transformed> {
  const scope = scopeName(position);
  const define: Record<string, string> = { "import.meta": `${scope}.meta`, require: "globalThis.require" };
  if (!/\.m[jt]s$/.test(input.path)) {
    define.require = `${scope}.require`;
    define.__filename = JSON.stringify(input.path);
    define.__dirname = JSON.stringify(dirname(input.path));
  }
  if (!isDeclaredModule) define.module = `${scope}.module`;

  const options = { ...optionsFor(input, position), define };
  const result = await esbuild()
    .transform(input.source.text, options)
    .catch((thrown: unknown) => Promise.reject(transformError(thrown, input.source)));
  return withScope(result, scope);
}

/** A file as the body of a CommonJS module, for `require`, which cannot wait. */
export function toCommonJs(input: Input): GeneratedCode {
  const scope = scopeName(0);
  const options = { ...optionsFor(input, 0), format: "cjs" as const, define: { "import.meta": `${scope}.meta` } };
  try {
    return withInlineHelpers(withScope(esbuild().transformSync(input.source.text, options), scope));
  } catch (thrown) {
    throw transformError(thrown, input.source);
  }
}

function withInlineHelpers({ code, map }: GeneratedCode): GeneratedCode {
  const helpers = new InlineHelpers(1);
  const options = { define: helpers.define, target: TARGET, sourcemap: true, sourcesContent: false };
  const result = esbuild().transformSync(`${code}\n${sourceMapComment(map)}`, { ...options, logLevel: "silent" });
  return { code: helpers.expand(result.code), map: result.map };
}

function optionsFor({ path, compilerOptions }: Input, position: number): TransformOptions {
  return {
    loader: LOADERS[extname(path)] ?? "js",
    target: TARGET,
    tsconfigRaw: JSON.stringify({ compilerOptions }),
    keepNames: true,
    sourcemap: true,
    sourcesContent: false,
    sourcefile: `file${String(position)}`,
    logLevel: "silent",
  };
}

/** Sends `import(…)` to the loader, which knows TypeScript and the host's SDK. */
function withScope({ code, map }: GeneratedCode, scope: string): Transformed {
  initSync();
  let rewritten = withoutNameHelper(code.replace(/^#!.*/, ""));
  const [imports, exports, , hasModuleSyntax] = parse(rewritten);
  for (const { d, ss } of imports) {
    if (d > STATIC) rewritten = rewritten.slice(0, ss) + scope + rewritten.slice(ss + scope.length);
  }
  const exportNames = exports.map(({ n }) => n);
  return { code: rewritten, map, imports: imports.filter(({ d }) => d === STATIC), exportNames, hasModuleSyntax };
}

function transformError(thrown: unknown, source: SourceFile): DiagnosticError {
  const { text, location } = firstFault(thrown);
  const { line = 1, column = 0, length = 0, lineText = "" } = location ?? {};
  // esbuild counts bytes.
  const offsetOf = (bytes: number): number =>
    lineSpan(source, line).start + Buffer.from(lineText).toString("utf8", 0, bytes).length;
  return syntaxError(text, { source, start: offsetOf(column), end: offsetOf(column + length) });
}
