import { basename, dirname, join, resolve } from "node:path";
import { type FileSystem, nodeFileSystem } from "@cfg/plugin-sdk/host";
import { defaultLimits } from "../limits.js";
import { declaredName, type Module } from "../modules/find-module.js";
import { readProjectSettings } from "../modules/project-settings.js";
import type { Workspace } from "../modules/read-source.js";
import { ModelError } from "../report.js";
import { isKeyword } from "../syntax/lexer.js";
import type { DescribeOptions } from "./inspect.js";

/** A module whose source is being worked on. */
export interface SourceModule {
  readonly name: string;
  readonly directory: string;
}

/** The project that a folder belongs to. */
export interface EnclosingProject {
  readonly workspace: Workspace;
  readonly modulePath: readonly string[];
  /** The module whose folder it is, or else those in the project's module path. */
  readonly sources: readonly SourceModule[];
}

/** Whether a model can import a module or a submodule of this name. */
export function isNamespaceName(name: string): boolean {
  return /^[a-z_]\w*$/.test(name) && !isKeyword(name);
}

function isModuleFolder(fileSystem: FileSystem, folder: string): boolean {
  return fileSystem.stat(join(folder, "model", "_init.cf")) !== undefined;
}

/** A module's folder stands for the project that has it in its module path, or else is a project of its own. */
export async function findEnclosingProject(options: DescribeOptions): Promise<EnclosingProject> {
  const { fileSystem = nodeFileSystem } = options;
  const directory = resolve(options.directory);
  if (fileSystem.stat(directory)?.kind !== "directory") {
    throw new ModelError("unreadable-file", `${options.directory} is not a folder`, []);
  }
  async function projectAt(folder: string): Promise<Omit<EnclosingProject, "sources">> {
    const workspace = { directory: folder, fileSystem, limits: { ...defaultLimits, ...options.limits } };
    const { modulePath } = await readProjectSettings(workspace);
    return { workspace, modulePath: modulePath.map((each) => resolve(folder, each)) };
  }

  const here = await projectAt(directory);
  if (!isModuleFolder(fileSystem, directory)) {
    const sources = await Promise.all(here.modulePath.map((folder) => modulesIn(here.workspace, folder)));
    return { ...here, sources: sources.flat() };
  }
  const name = await declaredName(here.workspace, directory);
  const above = await projectAt(dirname(dirname(directory)));
  if (above.modulePath.includes(dirname(directory))) {
    return { ...above, sources: [{ name: name ?? basename(directory), directory }] };
  }
  if (name !== undefined && isNamespaceName(name)) return { ...here, sources: [{ name, directory }] };
  throw new ModelError("unknown-module", `the module in ${directory} has no name that a model can import`, [], {
    help: 'put it in a project\'s libs folder, or give its package.json a name such as "cfg": { "module": "net" }',
  });
}

async function modulesIn(workspace: Workspace, folder: string): Promise<SourceModule[]> {
  const { fileSystem } = workspace;
  if (fileSystem.stat(folder)?.kind !== "directory") return [];

  const modules: SourceModule[] = [];
  for (const entry of fileSystem.readDirectory(folder)) {
    const directory = join(folder, entry);
    const declared = await declaredName(workspace, directory);
    // A folder of the declared name is the one that a model would import.
    const name = declared === undefined || isModuleFolder(fileSystem, join(folder, declared)) ? entry : declared;
    if (isNamespaceName(name) && isModuleFolder(fileSystem, directory)) modules.push({ name, directory });
  }
  return modules;
}

/** The qualified name of each namespace that a module has, its own first. */
export function namespacesOf(fileSystem: FileSystem, module: SourceModule | Module): string[] {
  if (!("directory" in module)) return Object.keys(module.namespaces);
  const visited = new Set<string>();
  function under(folder: string, name: string): string[] {
    // A symbolic link may lead back up.
    if (fileSystem.stat(join(folder, "_init.cf")) === undefined || visited.has(fileSystem.realPath(folder))) return [];
    visited.add(fileSystem.realPath(folder));
    const inner = fileSystem.readDirectory(folder).flatMap((entry) => {
      const stem = basename(entry, ".cf");
      if (stem === "_init" || !isNamespaceName(stem)) return [];
      return stem === entry ? under(join(folder, entry), `${name}::${stem}`) : [`${name}::${stem}`];
    });
    return [name, ...new Set(inner)];
  }
  return under(join(module.directory, "model"), module.name);
}
