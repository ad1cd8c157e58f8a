import { join, resolve } from "node:path";
import { DiagnosticError, isDiagnosticError } from "@cfg/core-types";
import type { ModuleDefinition } from "@cfg/plugin-sdk";
import { type CfgPackage, checkSdkRange, findPackages, readPackage } from "@cfg/plugin-sdk/internal";
import { std } from "@cfg/std";
import { readModuleMetadata } from "./module-metadata.js";
import { displayPath, type Workspace } from "./read-source.js";

/** A module in a folder. */
export interface ModuleFolder {
  readonly name: string;
  readonly directory: string;
  readonly pluginDirectory: string;
}

export type Module = ModuleFolder | ModuleDefinition;

/** The name that the module in a folder gives itself, in its package.json, module.yml or setup.cfg. */
export async function declaredName(workspace: Workspace, folder: string): Promise<string | undefined> {
  if (workspace.fileSystem.stat(join(folder, "model", "_init.cf")) === undefined) return undefined;
  return readPackage(workspace.fileSystem, folder)?.cfg.module ?? (await readModuleMetadata(workspace, folder))?.name;
}

/** The SDK names a package.json by its absolute path, and a compile names every file from the project's folder. */
function withDisplayPaths({ diagnostic }: DiagnosticError, workspace: Workspace): DiagnosticError {
  const spans = diagnostic.spans.map((span) => {
    const path = displayPath(workspace, resolve(workspace.directory, span.source.path));
    return { ...span, source: { ...span.source, path } };
  });
  return new DiagnosticError({ ...diagnostic, spans });
}

/**
 * Finds modules by name: `std`, then in the module path, the project's own package, its dependencies, and those handed
 * in. Last come the modules that are not called after their folder, in the module path or in the project's own folder.
 */
export class ModuleFinder {
  private readonly found = new Map<string, Module | undefined>([["std", std]]);
  private dependencies: CfgPackage[] | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly modulePath: readonly string[],
    private readonly handedIn: readonly ModuleDefinition[],
  ) {}

  async find(name: string): Promise<Module | undefined> {
    if (!this.found.has(name)) {
      // A module that is refused is refused once.
      this.found.set(name, undefined);
      try {
        const module = (await this.findFolder(name)) ?? this.handedIn.find((each) => each.name === name);
        this.found.set(name, module ?? (await this.findByDeclaredName(name)));
      } catch (thrown) {
        throw isDiagnosticError(thrown) ? withDisplayPaths(thrown, this.workspace) : thrown;
      }
    }
    return this.found.get(name);
  }

  /** The names that could be imported, for suggestions. */
  names(): string[] {
    const { fileSystem } = this.workspace;
    const inFolders = this.folders().flatMap((folder) =>
      fileSystem.stat(folder)?.kind === "directory" ? fileSystem.readDirectory(folder) : [],
    );
    const inPackages = this.packages().flatMap(({ cfg }) => cfg.module ?? []);
    return ["std", ...inFolders, ...inPackages, ...this.handedIn.map(({ name }) => name)];
  }

  private folders(): string[] {
    return this.modulePath.map((folder) => resolve(this.workspace.directory, folder));
  }

  private async findByDeclaredName(name: string): Promise<ModuleFolder | undefined> {
    const { fileSystem, directory } = this.workspace;
    const inModulePath = this.folders()
      .filter((folder) => fileSystem.stat(folder)?.kind === "directory")
      .flatMap((folder) => fileSystem.readDirectory(folder).map((entry) => join(folder, entry)));
    for (const folder of [...inModulePath, directory]) {
      if ((await declaredName(this.workspace, folder)) === name) return this.findFolder(name, [folder]);
    }
    return undefined;
  }

  private async findFolder(
    name: string,
    candidates = this.folders().map((folder) => join(folder, name)),
  ): Promise<ModuleFolder | undefined> {
    const { fileSystem, directory: project } = this.workspace;
    const local = candidates.find((folder) => fileSystem.stat(join(folder, "model", "_init.cf")) !== undefined);
    const own = readPackage(fileSystem, local ?? project);
    const source = local ?? (own?.cfg.module === name ? project : undefined);
    const manifest = source === undefined ? this.packages().find(({ cfg }) => cfg.module === name) : own;
    const directory = source ?? manifest?.directory;
    if (directory === undefined) return undefined;
    if (manifest !== undefined) await checkSdkRange(manifest);
    // A module that is being worked on runs from its source, so that it needs no build.
    const hasSource = source !== undefined && fileSystem.stat(join(source, "plugins")) !== undefined;
    return {
      name,
      directory,
      pluginDirectory: resolve(directory, hasSource ? "plugins" : (manifest?.cfg.plugins ?? "plugins")),
    };
  }

  /** The project's dependencies, then theirs, as far as they are modules. */
  private packages(): readonly CfgPackage[] {
    if (this.dependencies !== undefined) return this.dependencies;
    const { fileSystem, directory } = this.workspace;
    const byFolder = new Map(findPackages(fileSystem, directory).map((each) => [each.directory, each]));
    for (const folder of byFolder.keys()) {
      for (const each of findPackages(fileSystem, folder))
        if (!byFolder.has(each.directory)) byFolder.set(each.directory, each);
    }
    return (this.dependencies = [...byFolder.values()]);
  }
}
