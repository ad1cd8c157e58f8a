import { dirname } from "node:path";
import { parseJson } from "../manifest.js";
import { scopeName, type GeneratedCode } from "./bundle.js";
import type { CodeCache } from "./cache.js";
import { compileFunction } from "./compile-function.js";
import { nodeModule } from "./node-module.js";
import type { SourceReader } from "./source-reader.js";
import type * as Toolchain from "./toolchain.js";

/** What a CommonJS file gets of the loader. */
export interface CommonJsScope {
  readonly require: NodeJS.Require;
}

/** Runs the author's CommonJS and JSON files, and the TypeScript that they require. */
export class CommonJsFiles {
  /** By path. As in Node, a file is here from its start, so that a cycle gets it unfinished. */
  readonly modules = new Map<string, { exports: unknown }>();

  constructor(
    private readonly reader: SourceReader,
    private readonly cache: CodeCache,
    private readonly toolchain: typeof Toolchain,
    private readonly resolver: Toolchain.Resolver,
  ) {}

  /** The exports of a file, which is run the first time that they are needed. */
  exportsOf(path: string, scope: CommonJsScope): unknown {
    const known = this.modules.get(path);
    if (known !== undefined) return known.exports;

    const directory = dirname(path);
    const { require } = scope;
    const module = {
      exports: {} as unknown,
      id: path,
      filename: path,
      path: directory,
      require,
      paths: nodeModule().createRequire(path).resolve.paths("a"),
    };
    this.modules.set(path, module);
    try {
      if (path.endsWith(".json")) return (module.exports = parseJson(this.reader.read(path), "plugin-syntax"));
      const bindings = {
        exports: module.exports,
        require,
        module,
        __filename: path,
        __dirname: directory,
        [scopeName(0)]: scope,
      };
      // Two functions, so that the file may declare a `require` or a `__dirname` of its own.
      const head = `(${Object.keys(bindings).join()}) => function () {`;
      const bind = compileFunction(head, this.#codeOf(path), [path], this.reader);
      (bind(...Object.values(bindings)) as () => void).call(module.exports);
      return module.exports;
    } catch (thrown) {
      this.modules.delete(path);
      throw thrown;
    }
  }

  #codeOf(path: string): GeneratedCode | string {
    const source = this.reader.read(path);
    if (/\.c?js$/.test(path) && !/\b(?:import|export)\b/.test(source.text)) return source.text.replace(/^#!.*/, "");

    const compilerOptions = this.resolver.compilerOptionsOf(path);
    const name = JSON.stringify([path, compilerOptions, source.text]);
    let generated = this.cache.read(name) as GeneratedCode | undefined;
    if (generated === undefined) {
      generated = this.toolchain.toCommonJs({ path, source, compilerOptions });
      this.cache.write(name, generated);
    }
    return generated;
  }
}
