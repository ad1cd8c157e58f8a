import { isAbsolute, join, resolve } from "node:path";
import { secretsOf } from "@cfg/core-types/internal";
import { compile, defaultLimits } from "@cfg/compiler";
import { type Diagnostic, DiagnosticError, type Dict, didYouMean, type SourceFile } from "@cfg/core-types";
import { kustomizePlugin, type KustomizePluginDefinition, optional } from "@cfg/plugin-sdk";
import { blaming, errorAt, hostOf, nodeOf, type PluginHost, spansAt } from "@cfg/plugin-sdk/advanced";
import { isWithin } from "@cfg/plugin-sdk/internal";
import { type FileSystem, nodeFileSystem } from "@cfg/plugin-sdk/host";
import { fromPlain } from "@cfg/resources";
import { NO_MANIFESTS, resourcesOfModel } from "./manifest-resources.js";
import { k8sModule, type PluginFlags } from "./module.js";
import { valueOfNode } from "./nodes.js";
import { ModelValues } from "./values.js";

/** What the Model generator needs to know of the build that lists it. */
export interface ModelSite {
  readonly flags: PluginFlags;
  /** The top of the clone, if the kustomization is a remote one. */
  readonly repository: string | undefined;
  /** The help to show when a remote model is refused, if the fix is not `--enable-exec`. */
  readonly remoteHelp?: string;
}

/** The generator that compiles a model and gives its manifests. */
export function modelPlugin(site: ModelSite): KustomizePluginDefinition<unknown, "generate"> {
  return kustomizePlugin(
    {
      apiVersion: "cfg/v1",
      kind: "Model",
      doc: "Compiles a model, and gives its k8s::Manifest instances.",
      config: {
        path: optional("string", "."),
        environment: optional("string"),
        limits: optional("dict[int]"),
        values: optional("dict"),
      },
      keyDocs: {
        path: "The folder that holds main.cf, from the kustomization's.",
        environment: "The id of the environment that the model is compiled for.",
        limits: "Limits of the compile, by the names that `cfg compile --limit` takes.",
        values: "What the model reads with `k8s::value`.",
      },
    },
    {
      async generate(config, context) {
        const { path, environment, limits = {}, values } = config;
        const host = hostOf(context);
        const { session } = host;
        refuseRemoteModel(site, host);
        checkLimits(limits, host);
        const fileSystem = site.repository === undefined ? session.fileSystem : nodeFileSystem;
        const directory = blaming(host.at(config, "path"), () => modelFolder(path, fileSystem, site, host));
        const { model, output, diagnostics } = await compile({
          directory,
          fileSystem,
          modules: [k8sModule(site.flags, values && valuesOf(values))],
          env: session.environment,
          environmentId: environment,
          limits,
          signal: session.signal,
        });
        // The host takes what a plugin logs to stderr.
        for (const line of output) console.log("%s", line);
        const shown = namingFrom(directory, host);
        reportToBuild(diagnostics, shown, host);
        secretsOf(session).include(secretsOf(model!));
        const { resources, warnings } = resourcesOfModel(model!, shown);
        for (const warning of warnings) session.report(warning);
        if (resources.length === 0) session.report({ ...NO_MANIFESTS, spans: spansAt(host.origin) });
        return resources;
      },
    },
  );
}

/**
 * Even a model without plugin files can read the environment and name folders of code, so every remote model needs the
 * flag.
 */
function refuseRemoteModel({ repository, flags, remoteHelp }: ModelSite, { origin }: PluginHost): void {
  if (repository === undefined || flags.enableExec === true) return;
  throw errorAt(origin, "remote-model", "this Model is in a remote base, and would run that repository's code", {
    help: remoteHelp ?? "pass `--enable-exec` if you trust the repository",
  });
}

/** Read from the YAML itself, which tells `2.0` from `2`. */
function valuesOf(values: object): ModelValues {
  const node = nodeOf(values) ?? fromPlain(values);
  return new ModelValues([valueOfNode(node, undefined) as Dict]);
}

function checkLimits(limits: Readonly<Record<string, number>>, host: PluginHost): void {
  const names = Object.keys(defaultLimits);
  const stray = Object.keys(limits).find((name) => !names.includes(name));
  if (stray === undefined) return;
  throw errorAt(host.at(limits, stray), "config-unknown-key", `a model has no limit \`${stray}\``, {
    help: didYouMean(stray, names) ?? `the limits are ${names.join(", ")}`,
  });
}

/** A model's folder has the rules of a base: any relative path, within the repository, with `main.cf` inside it. */
function modelFolder(path: string, fileSystem: FileSystem, { flags, repository }: ModelSite, host: PluginHost): string {
  const restricted = repository !== undefined || flags.loadRestrictor !== "LoadRestrictionsNone";
  const named = resolve(host.loader.root, path);
  const main = join(named, "main.cf");
  if (restricted && isAbsolute(path)) {
    throw errorAt(undefined, "model-not-found", "a Model's `path` must be relative to the kustomization");
  }
  if (fileSystem.stat(main)?.kind !== "file") {
    throw errorAt(undefined, "model-not-found", `there is no ${host.nameOf(main)}`, {
      help: "set `path` to the folder that holds the model's main.cf",
    });
  }
  const root = fileSystem.realPath(named);
  if (repository !== undefined && !isWithin(root, repository)) {
    throw errorAt(undefined, "load-restriction", "a remote kustomization cannot use a model outside its repository");
  }
  if (restricted && !isWithin(fileSystem.realPath(main), root)) {
    throw errorAt(undefined, "load-restriction", `${host.nameOf(main)} is a link to a file outside its folder`, {
      help: "name the folder that it is really in, or pass `--load-restrictor LoadRestrictionsNone`",
    });
  }
  return root;
}

/** The compiler names files from the model's folder, and a build from the current one. `<std>/…` is no path. */
function namingFrom(directory: string, host: PluginHost): (source: SourceFile) => SourceFile {
  const renamed = new Map<SourceFile, SourceFile>();
  return (source) => {
    if (source.path.startsWith("<")) return source;
    if (!renamed.has(source)) renamed.set(source, { ...source, path: host.nameOf(resolve(directory, source.path)) });
    return renamed.get(source)!;
  };
}

/** Makes the model's diagnostics the build's. The last error is thrown, which ends it. */
function reportToBuild(
  diagnostics: readonly Diagnostic[],
  shown: (source: SourceFile) => SourceFile,
  host: PluginHost,
): void {
  const moved = diagnostics.map((each): Diagnostic => ({
    ...each,
    spans: each.spans.map((span) => ({ ...span, source: shown(span.source) })),
    help: each.help?.replace(/--limit ([\w-]+)=N/, "`limits: { $1: N }` in the Model"),
  }));
  const lastError = moved.findLast(({ severity }) => severity === "error");
  for (const each of moved) if (each !== lastError) host.session.report(each);
  if (lastError !== undefined) throw new DiagnosticError(lastError);
}
