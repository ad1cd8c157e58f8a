import { isAbsolute, join, resolve } from "node:path";
import { didYouMean } from "@cfg/core-types";
import { withPaths } from "@cfg/core-types/internal";
import { errorAt } from "@cfg/plugin-sdk/advanced";
import {
  isWithin,
  checkSdkRange,
  findOwnPackage,
  findPackages,
  pluginHome,
  type CfgPackage,
} from "@cfg/plugin-sdk/internal";
import { spanOf, type Resource } from "@cfg/resources";
import type { Runner } from "../accumulation/run-steps.js";
import { execPlugin } from "./exec-plugin.js";
import { exchangeRunner, type PluginUse } from "./exchange.js";
import { readFunctionSpec } from "./function-spec.js";
import { obeyGeneratorAnnotations } from "./generator-annotations.js";
import { krmFunction } from "./krm-function.js";
import { loadPluginModule, moduleRunner } from "./module-plugin.js";

const MODULE_EXTENSIONS = [".ts", ".js", ".mjs"];

/** Finds and configures a plugin that is not builtin. */
export async function externalRunner(use: PluginUse): Promise<Runner> {
  const { configuration, origin, layer } = use;
  const runner = await findRunner(use).catch((thrown: unknown) => {
    // The SDK names a package.json by its absolute path.
    throw withPaths(thrown, (path) => (isAbsolute(path) ? layer.run.displayPath(path) : path));
  });
  return {
    ...runner,
    async generate(): Promise<Resource[]> {
      const made = await runner.generate();
      for (const resource of made) resource.edit(obeyGeneratorAnnotations);
      return made;
    },
    async transform(resources): Promise<void> {
      const before = resources.size;
      await runner.transform(resources);
      if (before === 0 || resources.size > 0) return;
      layer.run.session.warn({
        code: "transformer-drops-everything",
        message: `the transformer ${configuration.kind} removed every resource`,
        span: spanOf(origin),
        help: "a program must print all the resources that it keeps; one that only checks belongs under `validators`",
      });
    },
  };
}

async function findRunner(use: PluginUse): Promise<Runner> {
  const { configuration, layer } = use;
  const { session, options, displayPath } = layer.run;
  const { apiVersion, kind } = configuration;
  const spec = readFunctionSpec(configuration, session);
  if (spec !== undefined) return exchangeRunner(use, krmFunction(spec, use));

  const executable = pathInPluginFolder(use);
  const status = session.fileSystem.stat(executable);
  if (status?.kind === "file") {
    if (status.executable) return exchangeRunner(use, await execPlugin(executable, use));
    const shown = displayPath(executable);
    throw errorAt(undefined, "plugin-unusable", `the plugin ${shown} is not executable`, {
      help: `run \`chmod +x ${shown}\``,
    });
  }
  const module = MODULE_EXTENSIONS.map((extension) => executable + extension).find(
    (path) => session.fileSystem.stat(path)?.kind === "file",
  );
  if (module !== undefined) return moduleRunner(await loadPluginModule(module, layer.run), use);

  const { root, clone } = layer.top.folder;
  const packages = clone === undefined ? findPackages(session.fileSystem, root) : [];
  const key = `${apiVersion}/${kind}`;
  const provides = ({ cfg }: CfgPackage): boolean => Object.hasOwn(cfg.kustomize ?? {}, key);
  const provider = packages.find(provides);
  if (provider !== undefined) return packageRunner(provider, key, use);

  const handedIn = options.plugins?.find((each) => each.apiVersion === apiVersion && each.kind === kind);
  if (handedIn !== undefined) {
    const plugin = "load" in handedIn ? await handedIn.load({ options, repository: layer.folder.clone }) : handedIn;
    return moduleRunner(plugin, use);
  }

  // It comes last, so that a package's tests can hand in the source of a plugin that it has yet to build.
  const own = clone === undefined ? findOwnPackage(session.fileSystem, root) : undefined;
  if (own !== undefined && provides(own)) return packageRunner(own, key, use);
  throw notFound(use, executable, own === undefined ? packages : [...packages, own]);
}

async function packageRunner(provider: CfgPackage, key: string, use: PluginUse): Promise<Runner> {
  await checkSdkRange(provider);
  const path = resolve(provider.directory, provider.cfg.kustomize![key]!);
  return moduleRunner(await loadPluginModule(path, use.layer.run), use);
}

/** Where the executable would be, in the first of kustomize's plugin folders that exists. */
function pathInPluginFolder({ configuration: { id }, layer }: PluginUse): string {
  const { environment, fileSystem } = layer.run.session;
  const home = pluginHome(fileSystem, environment);
  const path = join(home, id.group, id.version, id.kind.toLowerCase(), id.kind);
  if (isWithin(path, home)) return path;
  throw errorAt(undefined, "plugin-not-found", "this `apiVersion` and `kind` lead out of the plugin folder");
}

function notFound(
  { configuration: { apiVersion, kind }, layer }: PluginUse,
  executable: string,
  packages: readonly CfgPackage[],
): Error {
  const { session, options, displayPath } = layer.run;
  if (session.fileSystem.stat(`${executable}.so`) !== undefined) {
    return errorAt(
      undefined,
      "plugin-unusable",
      `${displayPath(executable)}.so is a Go plugin, which cfg cannot load`,
      {
        help: `put a ${kind}.ts beside it, or build it as an executable named ${kind}`,
      },
    );
  }
  const key = `${apiVersion}/${kind}`;
  const handedIn = (options.plugins ?? []).map((each) => `${each.apiVersion}/${each.kind}`);
  const known = [...packages.flatMap(({ cfg }) => Object.keys(cfg.kustomize ?? {})), ...handedIn];
  return errorAt(undefined, "plugin-not-found", `there is no plugin ${key}`, {
    notes: [
      `looked for the executable ${executable}`,
      `looked for ${MODULE_EXTENSIONS.map((extension) => kind + extension).join(", ")} beside it`,
      `looked in the package.json at or above ${displayPath(layer.top.folder.root)}, and among its installed dependencies`,
    ],
    help: didYouMean(key, known) ?? "install the package that has it, or put it in the plugin folder",
  });
}
