import { dirname, join, resolve } from "node:path";
import { DiagnosticError, type SourceFile } from "@cfg/core-types";
import { isRecord } from "@cfg/core-types/internal";
import { parse, printParseErrorCode, type ParseError } from "jsonc-parser";
import type { SourceReader } from "./source-reader.js";

/** The `compilerOptions` of a tsconfig.json and of those that it extends. `baseUrl` is absolute. */
export interface CompilerOptions {
  readonly baseUrl?: string;
  readonly paths?: unknown;
  /** The folder of the file that sets `paths`. */
  readonly pathsBase?: string;
}

/** Finds the file that `extends` names. */
type FindBase = (specifier: string, directory: string) => string | undefined;

/** Reads the tsconfig.json files that apply to plugin code. */
export class Tsconfigs {
  readonly #byDirectory = new Map<string, CompilerOptions>();

  constructor(
    private readonly reader: SourceReader,
    private readonly findBase: FindBase,
  ) {}

  /** The options of the nearest tsconfig.json at or above a folder. */
  optionsIn(directory: string): CompilerOptions {
    let options = this.#byDirectory.get(directory);
    if (options === undefined) {
      const path = join(directory, "tsconfig.json");
      if (this.reader.fileSystem.stat(path)?.kind === "file") options = this.#read(path, []);
      else options = dirname(directory) === directory ? {} : this.optionsIn(dirname(directory));
      this.#byDirectory.set(directory, options);
    }
    return options;
  }

  /** The paths that `paths` and `baseUrl` offer for a name that is imported in a folder, best first. */
  candidatesFor(specifier: string, directory: string): string[] {
    const { baseUrl, paths, pathsBase = directory } = this.optionsIn(directory);
    const mapped = isRecord(paths) ? applyPaths(paths, specifier) : undefined;
    if (mapped === undefined) return baseUrl === undefined ? [] : [join(baseUrl, specifier)];
    return mapped.map((path) => resolve(baseUrl ?? pathsBase, path));
  }

  #read(path: string, extendedBy: readonly string[]): CompilerOptions {
    const config = parseJsonWithComments(this.reader.read(path));
    if (!isRecord(config)) return {};

    const directory = dirname(path);
    const options: Record<string, unknown> = {};
    for (const specifier of [config.extends].flat()) {
      // A base that is not installed is passed over, since plugins run before `npm install` too.
      const base = typeof specifier === "string" ? this.findBase(specifier, directory) : undefined;
      if (base !== undefined && !extendedBy.includes(base))
        Object.assign(options, this.#read(base, [...extendedBy, path]));
    }

    const own = isRecord(config.compilerOptions) ? config.compilerOptions : {};
    const top = dirname(extendedBy[0] ?? path);
    Object.assign(
      options,
      JSON.parse(JSON.stringify(own), (_, value: unknown) => withConfigDir(value, top)),
    );
    if (typeof own.baseUrl === "string") options.baseUrl = resolve(directory, options.baseUrl as string);
    if (own.paths !== undefined) options.pathsBase = directory;
    return options;
  }
}

function parseJsonWithComments(source: SourceFile): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(source.text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0] === undefined) return value;
  const { error, offset, length } = errors[0];
  const message = `invalid JSON: ${printParseErrorCode(error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase()}`;
  throw new DiagnosticError({
    code: "plugin-syntax",
    message,
    spans: [{ source, start: offset, end: offset + length }],
  });
}

function withConfigDir(value: unknown, directory: string): unknown {
  return typeof value === "string" ? value.replace("${configDir}", () => directory) : value;
}

/** As in TypeScript, an exact pattern wins, and then the one with the longest text before its `*`. */
function applyPaths(paths: Readonly<Record<string, unknown>>, specifier: string): string[] | undefined {
  const matches = Object.entries(paths).flatMap(([pattern, targets]) => {
    const [prefix = "", suffix] = pattern.split("*");
    if (suffix === undefined) return pattern === specifier ? { rank: Infinity, star: "", targets } : [];
    const rest = specifier.slice(prefix.length);
    if (!specifier.startsWith(prefix) || !rest.endsWith(suffix)) return [];
    return { rank: prefix.length, star: rest.slice(0, rest.length - suffix.length), targets };
  });
  const [best] = matches.sort((left, right) => right.rank - left.rank);
  return best && [best.targets].flat().map((target) => String(target).replace("*", () => best.star));
}
