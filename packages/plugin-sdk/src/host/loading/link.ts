import { dirname, join } from "node:path";
import { locate, type DiagnosticError, type Span } from "@cfg/core-types";
import type { ImportSpecifier } from "es-module-lexer";
import type { Message, OnLoadResult, Plugin } from "esbuild";
import { upwardsFrom } from "../manifest.js";
import { plugAndPlayManifest } from "../plug-and-play.js";
import { type Bundle, type ExternalImport, type UncheckedImport } from "./bundle.js";
import { codeOnLine, isPath, missingExport, missingImport, missingOutsideYarn, syntaxError } from "./errors.js";
import { esbuild, firstFault, TARGET } from "./esbuild.js";
import {
  externalContents,
  externalName,
  FILE,
  moduleContents,
  SELF,
  withClassDeclarations,
  withEarlyBindings,
  withLexicalDeclarations,
  type Module,
} from "./link-code.js";
import { isTypeScript, Resolver } from "./resolver.js";
import { InlineHelpers } from "./self-contained.js";
import { positionMap } from "./source-map.js";
import type { SourceReader } from "./source-reader.js";
import { toModule } from "./transform.js";

const RESOLVES_SYNCHRONOUSLY = /\.require\b|createRequire|\.meta\b(?!\.(?:url|dirname|filename)\b)/;

/**
 * Links a plugin file with the ES modules that it imports, but for packages that Node loads.
 * @param loaded The files that have run already. They are imported, not bundled, so that each runs once.
 */
export function link(entry: string, loaded: ReadonlySet<string>, reader: SourceReader): Promise<Bundle> {
  // Reading it makes a cached bundle depend on it.
  const installation = plugAndPlayManifest(entry);
  if (installation !== undefined && reader.fileSystem.stat(installation)) reader.fileSystem.readFile(installation);
  return new Linker(loaded, reader).link(entry);
}

class Linker {
  readonly #modules: Module[] = [];
  /** The position of each file among the modules, and `undefined` for CommonJS and JSON. */
  readonly #positions = new Map<string, number | undefined>();
  readonly #imports: ExternalImport[] = [];
  readonly #uncheckedImports: UncheckedImport[] = [];
  readonly #reused = new Set<string>();
  readonly #resolver: Resolver;

  constructor(
    private readonly loaded: ReadonlySet<string>,
    private readonly reader: SourceReader,
  ) {
    this.#resolver = new Resolver(reader);
  }

  async link(entry: string): Promise<Bundle> {
    await this.#add(entry);
    // The loop also visits what it appends to the list.
    for (const [position, module] of this.#modules.entries()) {
      for (const statement of module.imports) await this.#follow(statement, module, position);
    }

    const { code, map } = this.#modules.length === 0 ? { code: "", map: "" } : await this.#bundle();
    const positions = positionMap(map);
    const withLet = withLexicalDeclarations(code, positions, this.#modules);
    return {
      code: withEarlyBindings(withClassDeclarations(withLet, positions, this.#modules)),
      map,
      files: this.#modules.map(({ path, exportNames, isDeclaredModule }) => ({ path, exportNames, isDeclaredModule })),
      uncheckedImports: this.#uncheckedImports,
      imports: this.#imports,
      reused: [...this.#reused],
      resolvesSynchronously: this.#modules.some((module) => RESOLVES_SYNCHRONOUSLY.test(module.code)),
    };
  }

  /** Adds a file if it is an ES module that has yet to run, and gives its position. */
  async #add(path: string): Promise<number | undefined> {
    if (this.loaded.has(path)) this.#reused.add(path);
    if (this.loaded.has(path) || /\.(?:c[jt]s|json)$/.test(path)) return undefined;
    if (this.#positions.has(path)) return this.#positions.get(path);

    const source = this.reader.read(path);
    const isDeclaredModule = this.#resolver.isDeclaredModule(path);
    const input = { path, source, compilerOptions: this.#resolver.compilerOptionsOf(path) };
    const transformed = await toModule(input, this.#modules.length, isDeclaredModule);
    const module = {
      ...transformed,
      path,
      source,
      isDeclaredModule,
      positions: positionMap(transformed.map),
      dependencies: new Map(),
    };
    const position = isCommonJs(module) ? undefined : this.#modules.push(module) - 1;
    this.#positions.set(path, position);
    return position;
  }

  async #follow(statement: ImportSpecifier, module: Module, file: number): Promise<void> {
    const { n: specifier = "", s: start } = statement;
    const generated = locate({ source: { path: "", text: module.code }, start });
    const line = module.positions(generated.line, generated.column)?.line ?? 1;
    const target = this.#resolver.resolve(specifier, module.path, "import");
    if (target === undefined) throw this.#missing(specifier, module, line);

    const position = target.provider === "loader" ? await this.#add(target.id) : undefined;
    const names = importedNames(statement, module);
    if (position !== undefined) {
      module.dependencies.set(specifier, FILE + String(position));
      const unchecked = names.filter((name) => needsCheck(name, module, this.#modules[position]!));
      this.#uncheckedImports.push(...unchecked.map((name) => ({ specifier, file, line, name, exporter: position })));
      return;
    }
    const earlier = this.#imports.findIndex((each) => each.file === file && each.specifier === specifier);
    const index = earlier < 0 ? this.#imports.length : earlier;
    this.#imports[index] = {
      specifier,
      file,
      line,
      target,
      ...this.#imports[index],
      names: [...(this.#imports[index]?.names ?? []), ...names],
    };
    module.dependencies.set(specifier, externalName(index));
  }

  #missing(specifier: string, { path, source }: Module, line: number): DiagnosticError {
    const isYarnProject = (folder: string): boolean =>
      this.reader.fileSystem.stat(join(folder, ".pnp.cjs")) !== undefined;
    const needsYarn =
      !isPath(specifier) && !process.versions.pnp && [...upwardsFrom(dirname(path))].some(isYarnProject);
    return (needsYarn ? missingOutsideYarn : missingImport)(specifier, codeOnLine(source, line));
  }

  async #bundle(): Promise<{ code: string; map: string }> {
    const helpers = new InlineHelpers(this.#modules.length);
    try {
      const { outputFiles } = await esbuild().build({
        stdin: { contents: `import "cfg:${FILE}0";` },
        plugins: [this.#plugin()],
        bundle: true,
        format: "esm",
        target: TARGET,
        tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true, useDefineForClassFields: true } },
        treeShaking: false,
        define: helpers.define,
        sourcemap: "external",
        sourcesContent: false,
        outfile: "bundle.js",
        write: false,
        logLevel: "silent",
      });
      const textOf = (extension: string): string => outputFiles.find(({ path }) => path.endsWith(extension))!.text;
      return { code: helpers.expand(textOf(".js")), map: textOf(".map") };
    } catch (thrown) {
      throw this.#linkError(firstFault(thrown));
    }
  }

  #plugin(): Plugin {
    return {
      name: "cfg",
      setup: (build): void => {
        build.onResolve({ filter: /(?:)/ }, ({ path, importer }) => ({
          path:
            path === SELF
              ? importer
              : (this.#moduleNamed(importer)?.dependencies.get(path) ?? path.replace(/^cfg:/, "")),
          namespace: "cfg",
        }));
        build.onLoad({ filter: /(?:)/ }, ({ path }) => this.#contentsOf(path));
      },
    };
  }

  #contentsOf(name: string): OnLoadResult {
    const module = this.#moduleNamed(name);
    if (module !== undefined) return moduleContents(module, this.#modules.indexOf(module));
    return externalContents(name);
  }

  #moduleNamed(name: string): Module | undefined {
    return this.#modules[Number(new RegExp(`${FILE}(\\d+)`).exec(name)?.[1])];
  }

  #linkError({ text, location }: Message): DiagnosticError {
    const importer = this.#moduleNamed(location?.file ?? "") ?? this.#modules[0]!;
    // `moduleContents` has put a line in front.
    const position = location ? importer.positions(location.line - 1, location.column + 1) : undefined;
    const span: Span = codeOnLine(importer.source, position?.line ?? 1);

    const [, exporter = "", name] = /^No matching export in "(?:cfg:)?(.*)" for import "(.*)"$/.exec(text) ?? [];
    if (name === undefined) return syntaxError(text, span);
    const module = this.#moduleNamed(exporter)!;
    const [specifier = module.source.path] = [...importer.dependencies].find(([, each]) => each === exporter) ?? [];
    return missingExport(specifier, name, module.exportNames, span);
  }
}

/** A file without `import` and `export` is CommonJS if it is JavaScript that nothing declares otherwise, or looks like it. */
function isCommonJs({ path, code, hasModuleSyntax, isDeclaredModule }: Module): boolean {
  if (hasModuleSyntax || /\.m[jt]s$/.test(path)) return false;
  return (path.endsWith(".js") && !isDeclaredModule) || /\bmodule\.exports\b|(?<!\.)\bexports\./.test(code);
}

/** esbuild takes any name to be there if an `export *` leads out of the bundle. */
function needsCheck(name: string, importer: Module, exporter: Module): boolean {
  const mayBeType = isTypeScript(importer.path) && isExportedAgain(name, importer);
  return !mayBeType && !exporter.exportNames.includes(name) && /^export \* from /m.test(exporter.code);
}

function isExportedAgain(name: string, { code }: Module): boolean {
  const lists = code.match(/^export \{[^}]*/gm) ?? [];
  return lists.some((list) => list.split(/[\s,{]+/).includes(name));
}

/** The names that a statement, as esbuild prints it, takes from another module. */
function importedNames({ ss, s }: ImportSpecifier, { code, path }: Module): string[] {
  const clause = code.slice(ss, s);
  if (clause.startsWith("export") && isTypeScript(path)) return [];
  const listed = /\{([^}]*)/.exec(clause)?.[1]?.split(",") ?? [];
  const names = listed.flatMap((item) => /^\s*([\p{ID_Continue}$]+)(?:\s|$)/u.exec(item)?.[1] ?? []);
  return /^import [^{*"]/.test(clause) ? ["default", ...names] : names;
}
