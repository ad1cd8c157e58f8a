import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type DescribeOptions, generateTypes, isNamespaceName } from "@cfg/compiler";
import { inspectModule, type ModuleInspection } from "@cfg/compiler/internal";
import { type Diagnostic, hasErrors } from "@cfg/core-types";
import { addFiles, writeNewFolder } from "../write-folder.js";
import { packageNameOf, portedPackageFiles } from "./package-files.js";
import { Porting } from "./porting.js";
import { PythonProgram } from "./python/program.js";
import { pythonOfNeighbours, readSourceModule, type SourceModule } from "./source-module.js";
import { Tasks } from "./tasks.js";
import { translate } from "./translate.js";

export interface PortOptions extends Pick<DescribeOptions, "modules"> {
  /** The Inmanta module's folder. */
  readonly path: string;
  /** Where the package goes; by default a new folder of its name. */
  readonly outDir?: string | undefined;
}

export interface Ported {
  readonly folder: string;
  /** What was made and what is left, for the user to read. */
  readonly summary: string;
  /** With an error in the model the package is written, but not its generated types. */
  readonly diagnostics: readonly Diagnostic[];
}

const TASKS_FILE = "PORTING.txt";

/** Makes a package of an Inmanta module. It runs none of the module's Python, and overwrites nothing. */
export async function portModule({ path, outDir, modules }: PortOptions): Promise<Ported> {
  const tasks = new Tasks();
  const source = await readSourceModule(path, tasks);
  const { name } = source.metadata;
  const folder = outDir ?? packageNameOf(name);

  // The model is read where it will stay, since the modules that it imports may be in reach from there.
  const copies = Array.from(source.kept, ([target, copyOf]) => [target, { copyOf }] as const);
  writeNewFolder(folder, { ...portedPackageFiles(source, []), ...Object.fromEntries(copies) });
  const options = { directory: folder, modules };
  const model = await inspectModule(options);
  const requires = requiredModules(source, model, tasks);
  writeFileSync(join(folder, "package.json"), portedPackageFiles(source, requires)["package.json"]!);

  const python = new PythonProgram([...(await pythonOfNeighbours(path, requires)), ...source.python]);
  const porting = new Porting(name, model, python, tasks);
  porting.fileFor(name);
  translate(porting, source.python);
  addFiles(folder, { ...namespaceFiles(porting), ...(tasks.text === "" ? {} : { [TASKS_FILE]: tasks.text }) });

  const { changes, diagnostics } = await generateTypes(options);
  addFiles(resolve(folder), Object.fromEntries(changes.map(({ path: file, text = "" }) => [file, text])));

  const left =
    tasks.text === "" ? "Nothing is left to write.\n" : `What is left is also in ${TASKS_FILE}.\n\n${tasks.text}`;
  const blocked = hasErrors(diagnostics)
    ? "\nIts types are not generated yet: correct the errors, and run `cfg types`.\n"
    : "";
  return { folder, summary: `Ported the module ${name} to ${folder}. ${left}${blocked}`, diagnostics };
}

/** The modules that the metadata requires, and any others that the model imports. */
function requiredModules({ modules }: SourceModule, model: ModuleInspection, tasks: Tasks): string[] {
  const names = [...new Set([...modules.keys(), ...model.importedModules])].sort();
  for (const name of names) tasks.add("install", modules.get(name) ?? name);
  return names;
}

/** The plugin files, and a model file for each namespace that had only Python, without which it cannot be imported. */
function namespaceFiles({ files, model, module, tasks }: Porting): Record<string, string> {
  const texts = new Map<string, string>();
  for (const { path, text, namespace } of files.values()) {
    const parts = namespace.split("::").slice(1);
    if (parts.join() === "index" || !parts.every(isNamespaceName)) {
      tasks.add(
        "review",
        `${path}.txt: a model cannot import the plugins of ${namespace}; move them to another namespace`,
      );
      texts.set(`${path}.txt`, text);
      continue;
    }

    texts.set(path, text);
    for (const lineage of parts.map((_, at) => parts.slice(0, at + 1))) {
      const name = [module, ...lineage].join("::");
      if (!model.ownNamespaces.includes(name))
        texts.set(`model/${lineage.join("/")}/_init.cf`, "# This namespace has only plugins.\n");
    }
  }
  return Object.fromEntries(texts);
}
