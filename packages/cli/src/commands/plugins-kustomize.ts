import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { type Diagnostic, DiagnosticError, isDiagnosticError, typeText } from "@cfg/core-types";
import { withPaths } from "@cfg/core-types/internal";
import { modelGenerator } from "@cfg/k8s";
import { registry } from "@cfg/kustomize-builtins";
import { isKustomizePlugin, type KustomizePluginDefinition, type Role } from "@cfg/plugin-sdk";
import { nodeFileSystem as files } from "@cfg/plugin-sdk/host";
import {
  checkSdkRange,
  createCodeLoader,
  findOwnPackage,
  findPackages,
  pluginFailure,
  pluginHome,
  PluginSupervisor,
  type CfgPackage,
  type CodeLoader,
} from "@cfg/plugin-sdk/internal";

/** Where a plugin comes from. */
interface Origin {
  readonly builtin?: true;
  readonly package?: string | undefined;
  readonly version?: string | undefined;
  readonly file?: string | undefined;
  readonly line?: number | undefined;
}

/** A plugin that a kustomization can use. */
export interface KustomizePluginDescription {
  /** `<apiVersion>/<Kind>`. */
  readonly name: string;
  readonly signature: string;
  readonly doc: string | undefined;
  /** Undefined for an executable, which does not say. */
  readonly roles: readonly Role[] | undefined;
  readonly origin: Origin;
}

const ROLES = { generate: "generator", transform: "transformer", validate: "validator" } as const;
const MODULE_EXTENSIONS = [".ts", ".js", ".mjs"];

/** The builtins, then the others in the order in which a build looks for them. One that another hides is left out. */
export async function describeKustomizePlugins(
  directory: string,
): Promise<{ plugins: KustomizePluginDescription[]; diagnostics: Diagnostic[] }> {
  const displayPath = (path: string): string => relative(directory, path).replaceAll(sep, "/");
  const loader = createCodeLoader({ fileSystem: files, displayPath });
  const found = new Map<string, KustomizePluginDescription>();
  const diagnostics: Diagnostic[] = [];

  async function addModule(name: string, path: string, origin: Origin): Promise<void> {
    if (found.has(name)) return;
    const { KustomizePlugin: plugin } = await loadGuarded(loader, path, displayPath(path));
    if (isKustomizePlugin(plugin)) found.set(name, describe(name, plugin, origin));
    else {
      const message = `${displayPath(path)} does not export a \`KustomizePlugin\``;
      throw new DiagnosticError({ code: "plugin-unusable", message, spans: [] });
    }
  }
  async function addPackage(each: CfgPackage, isOwn: boolean): Promise<void> {
    for (const [name, file] of Object.entries(each.cfg.kustomize ?? {})) {
      const path = resolve(each.directory, file);
      // The package at hand may not be built yet.
      if (isOwn && files.stat(path) === undefined) continue;
      const origin = { package: each.name, version: each.version, file: displayPath(path) };
      await checkSdkRange(each)
        .then(() => addModule(name, path, origin))
        .catch(keep);
    }
  }
  function keep(thrown: unknown): void {
    const shown = withPaths(thrown, (path) => (isAbsolute(path) ? displayPath(path) : path));
    if (!isDiagnosticError(shown)) throw shown;
    diagnostics.push(shown.diagnostic);
  }

  for (const plugin of registry) found.set(nameOf(plugin), describe(nameOf(plugin), plugin, { builtin: true }));
  for (const { name, path, isModule } of inPluginFolder(pluginHome(files, process.env), [])) {
    const origin = { file: path };
    if (isModule) await addModule(name, path, origin).catch(keep);
    else found.set(name, { name, signature: `${name}: executable`, doc: undefined, roles: undefined, origin });
  }
  try {
    for (const each of findPackages(files, resolve(directory))) await addPackage(each, false);
    const own = findOwnPackage(files, resolve(directory));
    if (own !== undefined) await addPackage(own, true);
  } catch (thrown) {
    keep(thrown);
  }
  const model = await modelGenerator.load({ options: { directory }, repository: undefined });
  if (!found.has(nameOf(model))) found.set(nameOf(model), describe(nameOf(model), model, { builtin: true }));
  return { plugins: [...found.values()], diagnostics };
}

/** A load that never ends, or ends the process, is an error that names the file. */
async function loadGuarded(loader: CodeLoader, path: string, name: string): Promise<Record<string, unknown>> {
  const supervisor = new PluginSupervisor();
  try {
    return await supervisor.runToEnd(
      (line) => process.stderr.write(`${line}\n`),
      () => loader.load(path),
    );
  } catch (thrown) {
    throw pluginFailure(thrown, name, { span: loader.spanOf(thrown), frames: [] });
  } finally {
    supervisor.release();
  }
}

function nameOf({ apiVersion, kind }: KustomizePluginDefinition): string {
  return `${apiVersion}/${kind}`;
}

function describe(name: string, plugin: KustomizePluginDefinition, origin: Origin): KustomizePluginDescription {
  const roles = (Object.keys(ROLES) as Role[]).filter((role) => plugin.handlers[role] !== undefined);
  const keys = plugin.keys.map(({ name: key, type, fallback }) => `${key}${fallback ? "?" : ""}: ${typeText(type)}`);
  const signature = `${name}(${keys.join(", ")}): ${roles.map((role) => ROLES[role]).join(", ")}`;
  return { name, signature, doc: plugin.doc, roles, origin };
}

/** The files `[<group>/]<version>/<lowercase kind>/<Kind>`, each executable before the modules that it hides. */
function inPluginFolder(folder: string, route: readonly string[]): { name: string; path: string; isModule: boolean }[] {
  if (files.stat(folder)?.kind !== "directory") return [];
  const entries = files.readDirectory(folder);
  const own = ["", ...MODULE_EXTENSIONS].flatMap((extension) =>
    entries.flatMap((entry) => {
      const [path, kind] = [join(folder, entry), entry.slice(0, entry.length - extension.length)];
      const isNamed = route.length > 1 && entry.endsWith(extension) && kind.toLowerCase() === route.at(-1);
      if (!isNamed || (extension === "" && files.stat(path)?.executable !== true)) return [];
      return [{ name: [...route.slice(0, -1), kind].join("/"), path, isModule: extension !== "" }];
    }),
  );
  const below = route.length < 3 ? entries.filter((entry) => entry !== "node_modules") : [];
  return [...own, ...below.flatMap((entry) => inPluginFolder(join(folder, entry), [...route, entry]))];
}
