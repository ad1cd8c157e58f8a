/** Who provides an import. */
export type Target =
  /** The host's SDK, or a module of Node itself. */
  | { readonly provider: "sdk" | "builtin"; readonly id: string }
  /** An installed package. Node resolves `id`; `path` serves where only TypeScript's rules find the file. */
  | { readonly provider: "node"; readonly id: string; readonly path: string }
  /** A file that the loader runs, by its real path. */
  | { readonly provider: "loader"; readonly id: string };

/** A static import of something that is not in the bundle. */
export interface ExternalImport {
  readonly specifier: string;
  /** The position of the importing file in the bundle's `files`. */
  readonly file: number;
  readonly line: number;
  /** The exports that it asks for by name. */
  readonly names: readonly string[];
  readonly target: Target;
}

/** An import from a file of the bundle that has `export *`, whose names are known only once it has run. */
export interface UncheckedImport extends Pick<ExternalImport, "specifier" | "file" | "line"> {
  readonly name: string;
  /** The position of the imported file. */
  readonly exporter: number;
}

/** An ES module in a bundle. */
export interface BundledFile {
  readonly path: string;
  /** In written order, and without those of `export *`. */
  readonly exportNames: readonly string[];
  /** Whether its extension or its package.json says that it is an ES module. If not, tsx would run it as CommonJS. */
  readonly isDeclaredModule: boolean;
}

/** JavaScript with the way back to its source. */
export interface GeneratedCode {
  readonly code: string;
  /** A source map as JSON. Each of its sources ends in the position of a file. */
  readonly map: string;
}

/** A plugin file and the ES modules that it imports, as the body of one async function. */
export interface Bundle extends GeneratedCode {
  /** The plugin file comes first. There are none if it is CommonJS. */
  readonly files: readonly BundledFile[];
  readonly imports: readonly ExternalImport[];
  readonly uncheckedImports: readonly UncheckedImport[];
  /** The imported files that were left out because the loader had run them already. */
  readonly reused: readonly string[];
  /** Whether the code may resolve a name at a point where it cannot wait, as `require` does. */
  readonly resolvesSynchronously: boolean;
}

/** The function by which a bundle loads one of its `imports`. */
export const IMPORT_EXTERNAL = "$cfgImport";

/** The array in which it keeps what that gives. */
export const EXTERNALS = "$cfgExternals";

/**
 * The variable through which a file reaches `import(…)`, `import.meta` and `require`. It is as long as the word
 * `import`, so that putting it in that word's place leaves the source map right.
 */
export function scopeName(file: number): string {
  return `$c${file.toString(36).padStart(4, "0")}`;
}
