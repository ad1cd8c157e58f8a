import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isDiagnosticError, type Span } from "@cfg/core-types";
import { asBackgroundWork } from "../background-work.js";
import type { FileSystem } from "../file-system.js";
import { hostSdkEntries } from "../host-sdk.js";
import { framesOf } from "../plugin-frames.js";
import {
  EXTERNALS,
  IMPORT_EXTERNAL,
  scopeName,
  type Bundle,
  type BundledFile,
  type ExternalImport,
  type Target,
} from "./bundle.js";
import { CodeCache } from "./cache.js";
import { bundleOf } from "./cached-bundle.js";
import { CommonJsFiles } from "./commonjs.js";
import { compileFunction } from "./compile-function.js";
import { codeOnLine, failedLoad, isPath, missingExport, missingImport } from "./errors.js";
import { importPackage, requirePackage } from "./installed-packages.js";
import { namespaceOfCommonJs, namespaceOfModule, type Namespace } from "./namespaces.js";
import { nodeModule } from "./node-module.js";
import { SourceReader } from "./source-reader.js";
import type { Resolver } from "./toolchain.js";

/** What it takes to resolve a name while plugin code runs. */
interface Runtime {
  readonly resolver: Resolver;
  readonly commonJs: CommonJsFiles;
}

/** Runs bundles, each file once, and gives them what they import. */
export class Importer {
  /** The ES modules that have run to their end, by path. */
  readonly #modules = new Map<string, Namespace>();
  /** The load of each file that a bundle was made for. */
  readonly #loads = new Map<string, Promise<void>>();
  readonly #started = new Set<string>();
  readonly #sdk = new Map<string, Namespace>();
  #runtime: Runtime | undefined;
  /** Bundles are made in turn, since each must know which files those before it ran. */
  #lastTurn: Promise<void> = Promise.resolve();
  #endTurn: (() => void) | undefined;

  private readonly reader: SourceReader;
  private readonly cache: CodeCache;

  constructor(fileSystem: FileSystem, displayPath: (path: string) => string, cacheDirectory: string | false) {
    this.reader = new SourceReader(fileSystem, displayPath);
    this.cache = new CodeCache(cacheDirectory);
  }

  /** The exports of the file at a real path. */
  async importFile(path: string, isDeclaredModule = false): Promise<Namespace> {
    // The bundle that is running may wait for this very import.
    this.#endTurn?.();
    if (!this.#loads.has(path)) this.#loads.set(path, this.#load(path));
    await this.#loads.get(path);
    return this.#exportsOf(path, isDeclaredModule);
  }

  /** The innermost line of this importer's code on an error's stack. */
  spanOf(error: unknown): Span | undefined {
    const frame = framesOf(error).find(({ path }) => this.#started.has(path));
    try {
      return frame && codeOnLine(this.reader.read(frame.path), frame.line);
    } catch {
      // The file has gone since it ran.
      return undefined;
    }
  }

  async #load(path: string): Promise<void> {
    const before = this.#lastTurn;
    let endTurn!: () => void;
    this.#lastTurn = new Promise((resolve) => (endTurn = resolve));
    await before;
    try {
      const loaded = new Set([...this.#modules.keys(), ...(this.#runtime?.commonJs.modules.keys() ?? [])]);
      if (loaded.has(path)) return;
      const bundle = await bundleOf(path, loaded, this.reader, this.cache);
      if (bundle.resolvesSynchronously) await this.#prepareForRequire();
      this.#endTurn = endTurn;
      if (bundle.files.length > 0) await this.#run(bundle);
    } finally {
      endTurn();
    }
  }

  async #run(bundle: Bundle): Promise<void> {
    const { files, imports } = bundle;
    const paths = files.map(({ path }) => path);
    const importExternal = (index: number): Promise<Namespace> => this.#importExternal(imports[index]!, files);
    const scopes = files.map((file, position) =>
      Object.assign(this.#scopeOf(file.path, file.isDeclaredModule), {
        evaluated: (exports: object): void => {
          this.#checkImportsFrom(position, exports, bundle);
          this.#modules.set(file.path, namespaceOfModule(exports, file.exportNames));
        },
      }),
    );

    const parameters = [IMPORT_EXTERNAL, EXTERNALS, ...files.map((_, position) => scopeName(position))];
    const run = compileFunction(`async function (${parameters.join()}) {"use strict";`, bundle, paths, this.reader);
    await run(importExternal, [], ...scopes);
  }

  #checkImportsFrom(position: number, exports: object, { files, uncheckedImports }: Bundle): void {
    const missing = uncheckedImports.find(
      ({ exporter, name }) => exporter === position && !Object.hasOwn(exports, name),
    );
    if (missing === undefined) return;
    const place = codeOnLine(this.reader.read(files[missing.file]!.path), missing.line);
    throw missingExport(missing.specifier, missing.name, Object.keys(exports), place);
  }

  async #importExternal(
    { specifier, file, line, names, target }: ExternalImport,
    files: readonly BundledFile[],
  ): Promise<Namespace> {
    const { path, isDeclaredModule } = files[file]!;
    const place = (): Span => codeOnLine(this.reader.read(path), line);
    const namespace = await this.#importTarget(target, path, isDeclaredModule).catch((thrown: unknown) => {
      if (isDiagnosticError(thrown) || this.spanOf(thrown) !== undefined) throw thrown;
      throw failedLoad(`\`${specifier}\``, thrown, place(), []);
    });
    const missing = names.find((name) => !(name in namespace));
    if (missing !== undefined) throw missingExport(specifier, missing, Object.keys(namespace), place());
    return namespace;
  }

  async #importTarget(target: Target, importer: string, isDeclaredModule: boolean): Promise<Namespace> {
    if (target.provider === "node") return importPackage(target, importer, isDeclaredModule);
    if (target.provider === "loader") return this.#exportsOf(target.id, isDeclaredModule);
    return target.provider === "sdk" ? this.#importSdk(target.id) : namespaceOfCommonJs(this.#builtin(target.id), true);
  }

  /** The exports of an ES module that has run, or of a CommonJS or JSON file. */
  async #exportsOf(path: string, isDeclaredModule: boolean): Promise<Namespace> {
    const module = this.#modules.get(path);
    if (module !== undefined) return module;
    await this.#prepareForRequire();
    const exports = this.#requireFile(path);
    // A file that is an ES module has been through CommonJS only because something required it first.
    return namespaceOfCommonJs(exports, isDeclaredModule && !this.#runtime!.resolver.isDeclaredModule(path));
  }

  async #importSdk(id: string): Promise<Namespace> {
    if (!this.#sdk.has(id)) this.#sdk.set(id, namespaceOfModule(await hostSdkEntries[id]!()));
    return this.#sdk.get(id)!;
  }

  /** `require` cannot wait, so what it may need has to be there beforehand. */
  async #prepareForRequire(): Promise<void> {
    await this.#prepareForImport();
    for (const id of Object.keys(hostSdkEntries)) await this.#importSdk(id);
  }

  async #prepareForImport(): Promise<void> {
    const toolchain = await import("./toolchain.js");
    const resolver = new toolchain.Resolver(this.reader);
    this.#runtime ??= { resolver, commonJs: new CommonJsFiles(this.reader, this.cache, toolchain, resolver) };
  }

  #resolve(specifier: string, importer: string, by: "import" | "require"): Target {
    const target = this.#runtime!.resolver.resolve(specifier, importer, by);
    if (target === undefined) throw missingImport(specifier, this.spanOf(new Error()), by);
    return target;
  }

  /** What a file calls for `import(…)`, with its `import.meta`, `require` and `module`. */
  #scopeOf(path: string, isDeclaredModule: boolean): { readonly require: NodeJS.Require } {
    this.#started.add(path);
    const url = pathToFileURL(path).href;
    const resolve = (specifier: string): string => {
      if (isPath(specifier) || URL.canParse(specifier)) return new URL(specifier, url).href;
      const target = this.#resolve(specifier, path, "import");
      return target.provider === "builtin" ? `node:${specifier}` : pathToFileURL(fileOf(target)).href;
    };
    const importFor = async (caller: Error, specifier: unknown): Promise<Namespace> => {
      await this.#prepareForImport();
      const target = this.#runtime!.resolver.resolve(String(specifier), path, "import");
      if (target === undefined) throw missingImport(String(specifier), this.spanOf(caller));
      if (target.provider === "loader") return this.importFile(target.id, isDeclaredModule);
      return this.#importTarget(target, path, isDeclaredModule);
    };
    const dynamicImport = (specifier: unknown): Promise<Namespace> => {
      const caller = new Error();
      return asBackgroundWork(() => importFor(caller, specifier));
    };
    const meta = { url, filename: path, dirname: dirname(path), resolve };
    let require: NodeJS.Require | undefined;
    const scope = Object.assign(dynamicImport, { meta, module: { exports: {} } });
    const get = (): NodeJS.Require => (require ??= this.#requireFrom(path));
    return Object.defineProperty(scope, "require", { get }) as typeof scope & { readonly require: NodeJS.Require };
  }

  #requireFrom(importer: string): NodeJS.Require {
    const nodeRequire = nodeModule().createRequire(importer);
    const require = (specifier: string): unknown => {
      const target = this.#resolve(specifier, importer, "require");
      if (target.provider === "node") return requirePackage(target, importer);
      if (target.provider === "loader") return this.#requireFile(target.id);
      return target.provider === "sdk" ? this.#sdk.get(target.id) : this.#builtin(target.id);
    };
    const resolve = (specifier: string, options?: { paths?: string[] }): string =>
      options ? nodeRequire.resolve(specifier, options) : fileOf(this.#resolve(specifier, importer, "require"));
    return Object.assign(require, nodeRequire, { resolve: Object.assign(resolve, nodeRequire.resolve) });
  }

  #requireFile(path: string): unknown {
    return this.#modules.get(path) ?? this.#runtime!.commonJs.exportsOf(path, this.#scopeOf(path, false));
  }

  /** A `require` that plugin code creates also goes through the file system, and finds TypeScript and the host's SDK. */
  #builtin(id: string): unknown {
    const builtin = process.getBuiltinModule(id);
    if (id !== "module" && id !== "node:module") return builtin;
    const ownCreateRequire = (place: string | URL): NodeJS.Require => {
      const path = String(place).startsWith("file:") ? fileURLToPath(place) : String(place);
      return this.#requireFrom(/[\\/]$/.test(path) ? join(path, "index.js") : path);
    };
    return new Proxy(builtin!, {
      get: (target, key): unknown => (key === "createRequire" ? ownCreateRequire : Reflect.get(target, key)),
    });
  }
}

function fileOf(target: Target): string {
  return target.provider === "node" ? target.path : target.id;
}
