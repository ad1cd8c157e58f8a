import { DiagnosticError, isDiagnosticError, labelled, type Span } from "@cfg/core-types";
import { secretsOf } from "@cfg/core-types/internal";
import { isKustomizePlugin, type KustomizePluginDefinition } from "@cfg/plugin-sdk";
import { errorAt, spansAt } from "@cfg/plugin-sdk/advanced";
import {
  AWAIT_HELP,
  configure,
  pluginFailure,
  runGenerator,
  runOnResources,
  declarationSiteOf,
  PluginSupervisor,
  unfinishedWork,
  WrongResult,
  createCodeLoader,
  pluginFrames,
  type CallOwner,
  type CodeLoader,
  type ConfiguredPlugin,
} from "@cfg/plugin-sdk/internal";
import type { Runner } from "../accumulation/run-steps.js";
import type { BuildRun } from "../build-run.js";
import { checkUnchanged } from "./check-unchanged.js";
import type { PluginUse } from "./exchange.js";

function createLoaderOf({ session, displayPath, options }: BuildRun): CodeLoader {
  return createCodeLoader({ fileSystem: session.fileSystem, displayPath, interceptProcess: options.interceptProcess });
}

function createSupervisor(run: BuildRun): PluginSupervisor {
  const supervisor = new PluginSupervisor(run.options);
  run.atEnd(supervisor.release);
  return supervisor;
}

/** Runs plugin code so that it can neither print, nor end the process, nor outlast an abort, nor fail unnoticed. */
async function guarded<Result>(
  run: BuildRun,
  kind: string,
  action: () => Promise<Result>,
  configured?: ConfiguredPlugin,
): Promise<Result> {
  const { log = (): void => undefined, signal, noteLateFailure } = run.options;
  const code = { name: `the plugin ${kind}`, spans: spansAt(configured?.origin) };
  const afterwards: CallOwner = {
    describe: () => code,
    leftUnfinished: () => run.session.report(unfinishedWork(code.name, code.spans)),
    failedLate(thrown): boolean {
      const error = { ...failureOf(thrown, run, kind, configured).diagnostic, help: AWAIT_HELP };
      noteLateFailure?.(secretsOf(run.session).mask([error])[0]!);
      return noteLateFailure !== undefined;
    },
  };

  try {
    return await run.shared(createSupervisor).runToEnd(log, action, afterwards);
  } catch (thrown) {
    signal?.throwIfAborted();
    throw failureOf(thrown, run, kind, configured);
  }
}

function failureOf(thrown: unknown, run: BuildRun, kind: string, configured?: ConfiguredPlugin): DiagnosticError {
  const loader = run.shared(createLoaderOf);
  if (thrown instanceof WrongResult && configured !== undefined) {
    return withPluginLine(thrown, loader.spanOf(declarationSiteOf(configured.plugin)), "returned by this plugin");
  }
  if (isDiagnosticError(thrown)) return withPluginLine(thrown, loader.spanOf(thrown), "called here");
  return pluginFailure(thrown, kind, { span: loader.spanOf(thrown), frames: pluginFrames(thrown, run.displayPath) });
}

/** An error of the SDK's, with the line of the plugin that led to it. That comes first, unless some YAML is at fault. */
function withPluginLine(error: DiagnosticError, line: Span | undefined, label: string): DiagnosticError {
  const { spans } = error.diagnostic;
  if (line === undefined || spans.some(({ source }) => source.path === line.source.path)) return error;
  const hasPlaceOfItsOwn = spans[0] !== undefined && spans[0].label === undefined;
  return new DiagnosticError({
    ...error.diagnostic,
    spans: hasPlaceOfItsOwn ? [...spans, labelled(line, label)] : [line, ...spans],
  });
}

/** The `KustomizePlugin` that a TypeScript or JavaScript file exports. */
export async function loadPluginModule(path: string, run: BuildRun): Promise<KustomizePluginDefinition> {
  const name = run.displayPath(path);
  const exported = await guarded(run, name, () => run.shared(createLoaderOf).load(path));
  if (isKustomizePlugin(exported.KustomizePlugin)) return exported.KustomizePlugin;
  const misnamed = Object.keys(exported).find((key) => isKustomizePlugin(exported[key]));
  const problem =
    "KustomizePlugin" in exported
      ? "exports a `KustomizePlugin` that is no plugin"
      : "does not export `KustomizePlugin`";
  throw errorAt(undefined, "plugin-unusable", `${name} ${problem}`, {
    help: misnamed
      ? `give its export \`${misnamed}\` that name`
      : "write `export const KustomizePlugin = kustomizePlugin(…)`",
  });
}

/** Runs a plugin that was declared with the SDK, in this process. */
export function moduleRunner(
  plugin: KustomizePluginDefinition,
  { configuration, layer: { loader, run } }: PluginUse,
): Runner {
  run.options.notePlugin?.(plugin);
  const configured = configure(plugin, configuration.node, loader, run.session);
  const { kind } = configuration;
  return {
    generate: () => guarded(run, kind, () => runGenerator(configured), configured),
    transform: (resources) => guarded(run, kind, () => runOnResources(configured, "transform", resources), configured),
    validate: (resources) =>
      checkUnchanged(resources, kind, () =>
        guarded(run, kind, () => runOnResources(configured, "validate", resources), configured),
      ),
  };
}
