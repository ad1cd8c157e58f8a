import { dirname, resolve } from "node:path";
import type { Node } from "@babel/types";
import type { Binding, CodeFile } from "./code-file.js";

/** An expression, and the file in which its names have their meaning. */
export interface Code {
  readonly file: CodeFile;
  readonly node: Node;
}

/** The declaration behind an export. */
export interface Declared {
  readonly file: CodeFile;
  readonly binding: Binding & { readonly kind: "declared" };
}

/** Names may refer to each other in a cycle. */
const MOST_STEPS = 50;

/** Follows names through the files of a module. It does not enter packages. */
export class CodeGraph {
  /** @param fileAt Gives the file at a path, if there is one. */
  constructor(private readonly fileAt: (path: string) => CodeFile | undefined) {}

  /** The names that a file exports, and whether those are all. */
  exportsOf(entry: CodeFile): { readonly names: ReadonlySet<string>; readonly isComplete: boolean } {
    const files = this.withReexports(entry);
    const isComplete = files.every(
      (file) => !file.isOpaque && file.reexports.every((from) => this.imported(file, from) !== undefined),
    );
    return { names: new Set(files.flatMap((file) => [...file.exports.keys()])), isComplete };
  }

  exported(entry: CodeFile, name: string, steps = 0): Declared | undefined {
    const file = this.withReexports(entry).find(({ exports }) => exports.has(name));
    const binding = file?.exports.get(name);
    return file && this.follow(file, typeof binding === "string" ? file.bindings.get(binding) : binding, steps);
  }

  /** An expression without its type assertions. A name is replaced by its value, if that is in the module's text. */
  valueOf({ file, node }: Code, steps = 0): Code {
    if (
      node.type === "TSAsExpression" ||
      node.type === "TSSatisfiesExpression" ||
      node.type === "TSNonNullExpression"
    ) {
      return this.valueOf({ file, node: node.expression }, steps);
    }
    const declared = node.type === "Identifier" ? this.follow(file, file.bindings.get(node.name), steps) : undefined;
    const value = declared?.binding.value;
    return value === undefined ? { file, node } : this.valueOf({ file: declared!.file, node: value }, steps + 1);
  }

  private follow(file: CodeFile, binding: Binding | undefined, steps: number): Declared | undefined {
    if (binding === undefined || steps > MOST_STEPS) return undefined;
    if (binding.kind === "declared") return { file, binding };
    const target = this.imported(file, binding.from);
    return target && this.exported(target, binding.name, steps + 1);
  }

  private withReexports(entry: CodeFile): CodeFile[] {
    const files = new Set([entry]);
    for (const file of files) {
      for (const target of file.reexports.flatMap((from) => this.imported(file, from) ?? [])) files.add(target);
    }
    return [...files];
  }

  private imported({ source }: CodeFile, specifier: string): CodeFile | undefined {
    if (!specifier.startsWith(".")) return undefined;
    const path = resolve(dirname(source.path), specifier);
    const endings = [".ts", ".js", ".mjs", "/index.ts", "/index.js"];
    for (const candidate of [path, path.replace(/\.(m?)js$/, ".$1ts"), ...endings.map((ending) => path + ending)]) {
      const file = this.fileAt(candidate);
      if (file !== undefined) return file;
    }
    return undefined;
  }
}
