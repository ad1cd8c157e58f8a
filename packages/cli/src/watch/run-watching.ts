import { relative } from "node:path";
import { listFirst } from "@cfg/core-types/internal";
import { interceptProcess } from "@cfg/plugin-sdk/internal";
import { UsageError } from "../command.js";
import { exitCodes, reportFailure } from "../frame/failures.js";
import type { Reporter } from "../frame/reporter.js";
import { TIME_LIMIT, type SharedValues } from "../frame/shared-flags.js";
import { Watch } from "./watch.js";

/** Runs a command, and again after each change of what it read. Only an interrupt, wrong usage or a closed pipe ends it. */
export async function runWatching(
  run: (watch: Watch) => Promise<number>,
  values: SharedValues,
  reporter: Reporter,
  signal: AbortSignal,
): Promise<never> {
  refuseFlagsOfOneRun(values);
  const watch = new Watch();
  // Never released: an interval whose error a run has reported must not end the watch by throwing again.
  interceptProcess();

  for (let isFirst = true; ; isFirst = false) {
    watch.startRun();
    const exitCode = await run(watch).catch((thrown: unknown) => {
      signal.throwIfAborted();
      if (isFirst && thrown instanceof UsageError) throw thrown;
      const code = reportFailure(thrown, reporter);
      if (code === exitCodes.closedPipe) throw thrown;
      return code;
    });

    reporter.log(`[watch] ${outcomeText(exitCode, watch)}; waiting for changes`);
    reporter.log(`\n[watch] ${changeText(await watch.changes(signal))}`);
  }
}

function refuseFlagsOfOneRun(values: SharedValues): void {
  if (values["write-baseline"] !== undefined) {
    throw new UsageError("`--watch` and `--write-baseline` do not go together");
  }
  if (values.limit.some((setting) => setting.startsWith(`${TIME_LIMIT}=`))) {
    throw new UsageError(`\`--watch\` and \`--limit ${TIME_LIMIT}\` do not go together`, "that limit ends the process");
  }
  if (values.diagnostics !== undefined && values.diagnostics !== "text") {
    const help = "`cfg check` and `cfg compile` print a document for each run with `--format json`";
    throw new UsageError(`\`--watch\` and \`--diagnostics ${values.diagnostics}\` do not go together`, help);
  }
}

function outcomeText(exitCode: number, { rootCounts: { all, redone } }: Watch): string {
  const outcome = exitCode === exitCodes.success ? "succeeded" : "failed";
  return all > 1 ? `${outcome}, after work on ${redone} of ${all} roots` : outcome;
}

function changeText(paths: readonly string[]): string {
  if (paths.length === 0) return "the list of roots changed";
  const names = paths.map((path) => relative(".", path) || ".");
  return `${listFirst(names, 1)} changed`;
}
