import { dirname, join, posix, resolve, sep } from "node:path";
import { defaultLimits, isNamespaceName } from "@cfg/compiler";
import { type ModuleMetadata, moduleOfPackage, readModuleMetadata, readSource } from "@cfg/compiler/internal";
import { DiagnosticError, isDiagnosticError } from "@cfg/core-types";
import { errorCodeOf } from "@cfg/core-types/internal";
import { nodeFileSystem as fileSystem } from "@cfg/plugin-sdk/host";
import { parsePython, type PythonFile } from "./python/parse-file.js";
import { Tasks } from "./tasks.js";

/** An Inmanta module's checkout. */
export interface SourceModule {
  readonly metadata: ModuleMetadata;
  /** The absolute path of each file that is kept as it is, by its path in the package. */
  readonly kept: ReadonlyMap<string, string>;
  readonly python: readonly PythonFile[];
  /** The modules that it requires, as written, by their names. */
  readonly modules: ReadonlyMap<string, string>;
}

const KEPT_FOLDERS = ["model", "templates", "files"];
const KEPT_FILES = /^(?:README|LICEN[CS]E|NOTICE|CHANGELOG)(?:\.\w+)?$/i;
const NEVER_LISTED = /^(?:\.git|__pycache__|.*\.pyc|.*\.egg-info)$/;

function workspaceAt(directory: string): Parameters<typeof readSource>[0] {
  return { directory, fileSystem, limits: defaultLimits };
}

/** Reads the module in a folder, in either layout. What it passes over is added to the tasks. */
export async function readSourceModule(path: string, tasks: Tasks): Promise<SourceModule> {
  const directory = resolve(path);
  const isFolder = fileSystem.stat(directory)?.kind === "directory";
  const metadata = isFolder ? await readModuleMetadata(workspaceAt(directory), directory) : undefined;
  if (metadata === undefined) {
    refuse(path, isFolder ? "neither a module.yml nor a setup.cfg in it names a module" : "it is not a folder");
  }
  if (!isNamespaceName(metadata.name)) refuse(path, `a model cannot import the name ${JSON.stringify(metadata.name)}`);

  const packageFolder = `inmanta_plugins/${metadata.name}`;
  const has = (each: string): boolean => fileSystem.stat(join(directory, each)) !== undefined;
  const pythonFolder = has(packageFolder) ? packageFolder : "plugins";
  // Some modules keep their model inside the Python package, where it is once they are installed.
  const home = ["", packageFolder].find((folder) => has(join(folder, "model/_init.cf")));
  if (home === undefined) refuse(path, "it has no model/_init.cf");

  const kept = new Map<string, string>();
  const python: PythonFile[] = [];
  const wanted = [pythonFolder, ...KEPT_FOLDERS.map((folder) => posix.join(home, folder))];
  for (const file of filesIn(directory, "", wanted, tasks)) {
    if (wanted.slice(1).some((folder) => isInside(file, folder))) {
      kept.set(posix.relative(home, file), join(directory, file));
    } else if (KEPT_FILES.test(file)) {
      kept.set(file, join(directory, file));
    } else if (isInside(file, pythonFolder) && file.endsWith(".py")) {
      const parts = posix
        .relative(pythonFolder, file)
        .replace(/\/?__init__\.py$|\.py$/, "")
        .split("/");
      const module = ["inmanta_plugins", metadata.name, ...parts.filter((part) => part !== "")];
      python.push(parsePython(file, module, readSource(workspaceAt(directory), join(directory, file)).text));
    } else if (file !== metadata.file && file !== "requirements.txt") {
      tasks.add("file", file);
    }
  }
  return { metadata, kept, python, modules: requirementsOf(directory, metadata, tasks) };
}

/** The Python of the required modules that lie beside this one, from which its classes may inherit. */
export async function pythonOfNeighbours(path: string, names: readonly string[]): Promise<PythonFile[]> {
  const parent = dirname(resolve(path));
  const files: PythonFile[] = [];
  for (const folder of names.length === 0 ? [] : fileSystem.readDirectory(parent).map((entry) => join(parent, entry))) {
    try {
      const metadata = await readModuleMetadata(workspaceAt(folder), folder);
      if (!names.includes(metadata?.name ?? "")) continue;
      const { python } = await readSourceModule(folder, new Tasks());
      files.push(...python);
    } catch (thrown) {
      // An unreadable module counts as absent, and each base class that is then missing is listed as a task.
      if (!isDiagnosticError(thrown) && errorCodeOf(thrown) === undefined) throw thrown;
    }
  }
  return files;
}

function refuse(path: string, reason: string): never {
  throw new DiagnosticError({
    code: "not-a-module",
    message: `${path} is no Inmanta module: ${reason}`,
    spans: [],
    help: "name the folder that holds model/ and a module.yml, or a setup.cfg for a package inmanta-module-NAME",
  });
}

function isInside(path: string, folder: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}

/** The files in a folder and in the wanted folders below it. Any other folder is listed, and so is a stray link. */
function filesIn(root: string, folder: string, wanted: readonly string[], tasks: Tasks): string[] {
  const realFolder = fileSystem.realPath(join(root, folder));
  const entries = fileSystem.readDirectory(realFolder).filter((entry) => !NEVER_LISTED.test(entry));

  return entries.flatMap((entry) => {
    const path = posix.join(folder, entry);
    const kind = fileSystem.stat(join(root, path))?.kind;
    const real = kind === undefined ? "" : fileSystem.realPath(join(root, path));
    const leadsBack = ["", ...folder.split("/")].some(
      (_, depth) => fileSystem.realPath(join(root, ...folder.split("/").slice(0, depth))) === real,
    );

    // What a link outside the module leads to must not end up in a published package.
    if (!real.startsWith(fileSystem.realPath(root) + sep) || leadsBack) {
      tasks.add("file", `${path}, a link that leads nowhere, in a circle or out of the module`);
    } else if (kind === "file") {
      return [path];
    } else if (kind === "directory" && wanted.some((each) => isInside(path, each) || isInside(each, path))) {
      return filesIn(root, path, wanted, tasks);
    } else {
      tasks.add("file", `${path}/`);
    }
    return [];
  });
}

/** The modules that it requires, as written, by their names. Python packages are listed. */
function requirementsOf(
  directory: string,
  { name, requires, file }: ModuleMetadata,
  tasks: Tasks,
): Map<string, string> {
  const path = join(directory, "requirements.txt");
  const pinned = fileSystem.stat(path) === undefined ? [] : readSource(workspaceAt(directory), path).text.split("\n");
  const modules = new Map<string, string>();

  for (const line of [...requires, ...pinned]) {
    const requirement = line.replace(/(?:^|\s)#.*/, "").trim();
    const written = /^[\w.-]*/.exec(requirement)![0];
    const module = moduleOfPackage(written) ?? (file === "module.yml" && requires.includes(line) ? written : undefined);
    if (module === undefined) {
      if (!/^(?:inmanta(?:-core)?)?$/.test(written)) tasks.add("helper", `the Python package ${requirement}`);
    } else if (module !== name && module !== "std" && !modules.has(module)) {
      modules.set(module, requirement);
    }
  }
  return modules;
}
