import { isDiagnosticError, type Diagnostic } from "@cfg/core-types";
import { secretsOf, withSecrets, joinOutput, withSizeRefusal } from "@cfg/core-types/internal";
import { accumulateTop, type Accumulated } from "./accumulation/accumulate.js";
import { BuildRun } from "./build-run.js";
import { finish } from "./finishing/finish.js";
import type { BuildOptions, BuildResult } from "./options.js";
import { withInvisibleCause } from "./warnings/invisible-characters.js";

/**
 * Builds a kustomization, to the same bytes as `kustomize build`. A fault in the input is among the result's
 * diagnostics; the promise is rejected only when `signal` is aborted. No process or temporary file outlives it.
 */
export async function build(options: BuildOptions): Promise<BuildResult> {
  const logMasked = (message: string): void => options.log?.(secretsOf(run.session).maskText(message));
  const run: BuildRun = new BuildRun({ ...options, log: logMasked });
  return completeRun(run, accumulateTop);
}

/** Gathers a run's resources, finishes them and cleans up. */
export async function completeRun(
  run: BuildRun,
  gather: (run: BuildRun) => Promise<Accumulated>,
): Promise<BuildResult> {
  try {
    const accumulated = await gather(run);
    const resources = await finish(accumulated);
    const yaml = joinOutput(
      resources.map((each) => each.yaml),
      "---\n",
    );
    // A Component is written for resources that it does not have when it is built alone.
    const diagnostics =
      accumulated.top.fields.kind === "Component" ? run.diagnosticsWithoutMisses : run.session.diagnostics;
    return masked({ yaml, resources, diagnostics, inputs: run.files.inputs }, run);
  } catch (thrown) {
    run.options.signal?.throwIfAborted();
    const diagnostics = run.diagnosticsEndingIn(withInvisibleCause(diagnosticOf(withSizeRefusal(thrown))));
    return masked({ yaml: undefined, resources: [], diagnostics, inputs: run.files.inputs }, run);
  } finally {
    run.options.noteMatches?.(run.session.matches);
    run.cleanUp();
  }
}

/** The result with diagnostics that are safe to show, and with its secrets for whoever shows more: `secretsOf(result)`. */
function masked(result: BuildResult, { session }: BuildRun): BuildResult {
  const secrets = secretsOf(session);
  secrets.invalidate();
  return withSecrets({ ...result, diagnostics: secrets.mask(result.diagnostics) }, secrets);
}

/** The diagnostic for bad input or a system error. Anything else is a bug in cfg, and is thrown again. */
function diagnosticOf(thrown: unknown): Diagnostic {
  if (isDiagnosticError(thrown)) return thrown.diagnostic;
  if (!(thrown instanceof Error && "syscall" in thrown)) throw thrown;
  return { severity: "error", code: "system-error", message: thrown.message, spans: [] };
}
