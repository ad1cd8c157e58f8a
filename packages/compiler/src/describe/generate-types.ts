import { join, resolve } from "node:path";
import { type Diagnostic, hasErrors } from "@cfg/core-types";
import type { FileSystem } from "@cfg/plugin-sdk/host";
import { loaderCodes, readPackage } from "@cfg/plugin-sdk/internal";
import type { Workspace } from "../modules/read-source.js";
import { ModelError, Report } from "../report.js";
import { changesIn, isAuthors, type TypesChange } from "./changes.js";
import { describeModule } from "./describe-module.js";
import { namespacesOf, type SourceModule, findEnclosingProject } from "./find-modules.js";
import { type DescribeOptions, inspect, withoutRepeats } from "./inspect.js";
import { errorsApartFromRequiredModules } from "./missing-modules.js";
import { draftFiles, finalFiles, type Target } from "./module-files.js";
import { overlay } from "./overlay.js";
import { SDK_FILE } from "./typescript/layout.js";

/** What `generateTypes` gives. With an error among the diagnostics there are no changes. */
export interface GeneratedTypes {
  readonly changes: readonly TypesChange[];
  readonly diagnostics: readonly Diagnostic[];
}

/**
 * Works out the generated files of the module in a folder, or of each module in a project's module path. It writes
 * nothing. Plugin files are loaded, to learn which dataclasses their author wrote.
 */
export async function generateTypes(options: DescribeOptions): Promise<GeneratedTypes> {
  const report = new Report();
  let changes: TypesChange[] = [];
  try {
    changes = await changesFor(options, report);
  } catch (thrown) {
    report.keep(thrown);
  }
  return { changes: hasErrors(report.diagnostics) ? [] : changes, diagnostics: withoutRepeats(report.diagnostics) };
}

async function changesFor(given: DescribeOptions, report: Report): Promise<TypesChange[]> {
  const { workspace, sources } = await findEnclosingProject(given);
  const options = { ...given, directory: workspace.directory };
  const targets: Target[] = [];
  for (const source of sources) {
    if (!isBuiltOnly(workspace.fileSystem, source)) targets.push(await readTarget(source, options, workspace, report));
  }
  if (targets.length === 0) {
    throw new ModelError("unknown-module", `there is no module's source in ${resolve(given.directory)}`, [], {
      help: "name a folder that has model/_init.cf, or a project that has modules in libs",
    });
  }
  if (hasErrors(report.diagnostics)) return [];

  // Plugin files may import what is about to be generated, so they are loaded over a draft that has every dataclass.
  const drafts = new Map(targets.flatMap(draftFiles));
  const changes: TypesChange[] = [];
  for (const target of targets) {
    const fileSystem = overlay(workspace.fileSystem, drafts);
    const inspection = await inspect({ ...options, fileSystem }, target.description.namespaces, "with code");
    const failures = inspection.diagnostics.filter(({ code }) => Object.hasOwn(loaderCodes, code));
    report.diagnostics.push(...failures);
    if (failures.length > 0) continue;
    const files = await finalFiles(target, inspection, new Set(fileSystem.pathsRead), report);
    changes.push(...changesIn(target.folder, files, workspace, report));
  }
  return changes;
}

/** A copy of a published module. A `plugins` folder would be loaded in the place of its built one. */
function isBuiltOnly(fileSystem: FileSystem, { directory }: SourceModule): boolean {
  const built = readPackage(fileSystem, directory)?.cfg.plugins;
  const has = (folder: string): boolean => fileSystem.stat(resolve(directory, folder)) !== undefined;
  return built !== undefined && has(built) && !has("plugins");
}

/** Each module is bound by itself, so that its files do not depend on the project that it is in. */
async function readTarget(
  source: SourceModule,
  options: DescribeOptions,
  workspace: Workspace,
  report: Report,
): Promise<Target> {
  const { fileSystem } = workspace;
  const inspection = await inspect(options, namespacesOf(fileSystem, source), "without code");
  report.diagnostics.push(
    ...errorsApartFromRequiredModules(fileSystem, inspection).filter(({ code }) => code !== "unknown-plugin"),
  );
  const description = describeModule(source.name, inspection);
  const plugins = join(fileSystem.realPath(source.directory), "plugins");
  const folder = fileSystem.stat(plugins) === undefined ? plugins : fileSystem.realPath(plugins);
  const isTaken =
    description.namespaces.includes(`${source.name}::sdk`) || isAuthors(join(folder, SDK_FILE), workspace);
  return { description, folder, writesSdkFile: !isTaken, workspace };
}
