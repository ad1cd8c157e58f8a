import type { ModuleInspection } from "@cfg/compiler/internal";
import { PluginFile } from "./plugin-file.js";
import type { Definition, PythonFile } from "./python/parse-file.js";
import type { PythonProgram } from "./python/program.js";
import type { Tasks } from "./tasks.js";

/** The namespace that a Python file's plugins belong to. */
export function namespaceOf({ module }: PythonFile): string {
  return module.slice(1).join("::");
}

export function placeOf({ file, line }: Definition): string {
  return `${file.path}:${String(line)}`;
}

/** What the translation of each declaration works with. */
export class Porting {
  /** By namespace. */
  readonly files = new Map<string, PluginFile>();
  /** The definitions that were written as TypeScript, or are part of one that was. */
  readonly carriedOver = new Set<Definition>();

  constructor(
    readonly module: string,
    readonly model: ModuleInspection,
    readonly python: PythonProgram,
    readonly tasks: Tasks,
  ) {}

  fileFor(namespace: string): PluginFile {
    if (!this.files.has(namespace)) {
      this.files.set(namespace, new PluginFile(namespace, !this.model.namespaces.has(`${this.module}::sdk`)));
    }
    return this.files.get(namespace)!;
  }

  /** Lists something about a definition that its author has to look at. */
  review(definition: Definition, problem: string): void {
    this.tasks.add("review", `${placeOf(definition)}: ${definition.name}: ${problem}`);
  }

  /**
   * Whether a name that the model does not define is sure to be missing. That is unsure if its namespace is not loaded.
   */
  isKnownToLack(name: string): boolean {
    return !name.includes("::") || this.model.namespaces.has(name.slice(0, name.lastIndexOf("::")));
  }
}
