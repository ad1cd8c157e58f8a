import type { CommandTable } from "../command-table.js";
import { cliError, exitCodes, reportUncaught } from "./failures.js";
import { processInterrupts } from "./interrupts.js";
import { jitTuner } from "./jit-tuning.js";
import { programName } from "./program-name.js";
import { Reporter } from "./reporter.js";
import { runCommandLine } from "./run-command-line.js";
import { processTerminal } from "./terminal.js";

/** Runs the process's command line, and ends the process, whatever plugins have left running. */
export function runProcess(commands: CommandTable): void {
  const terminal = processTerminal();
  const reporter = new Reporter(terminal);
  const interrupts = processInterrupts();
  const exit = process.exit.bind(process);
  const tuneJit = jitTuner();
  let [finished, idle, timedOut] = [false, false, false];
  let activity: string | undefined;

  function finish(exitCode: number): void {
    finished = true;
    reporter.close();
    exit(timedOut ? exitCodes.fault : exitCode);
  }

  async function limitTime(seconds: number): Promise<void> {
    (await import("./time-limit.js")).limitTime(seconds, {
      activity: () => activity,
      cancel(error): void {
        timedOut = true;
        process.exitCode = exitCodes.fault;
        reporter.report(error);
        reporter.close();
        interrupts.abort();
      },
      exit: () => finish(exitCodes.fault),
    });
  }

  /** A promise that a plugin has yet to await may be rejected by a read. The compiler has noted that already. */
  async function endUnlessSignal(thrown: unknown): Promise<void> {
    const { UnknownException, UnsetException } = await import("@cfg/plugin-sdk");
    if (thrown instanceof UnsetException || thrown instanceof UnknownException) return;
    finish(await reportUncaught(thrown, reporter));
  }

  // stdout carries the result alone: whatever else is written to it, by a plugin or its libraries, goes to stderr.
  Object.defineProperty(process, "stdout", { configurable: true, get: () => process.stderr });

  for (const event of ["uncaughtException", "unhandledRejection"]) {
    process.on(event, (thrown: unknown) => void endUnlessSignal(thrown));
  }
  // Without a listener, Node warns when such a promise is awaited after all.
  process.on("rejectionHandled", () => undefined);

  // Hosts catch both of these in a plugin's call, and can name the plugin. This is for what slips past them.
  process.on("beforeExit", () => (idle = true));
  process.on("exit", () => {
    if (finished || interrupts.signal.aborted) return;
    reporter.report(
      idle
        ? cliError("never-settles", "plugin code waits for a promise that never settles")
        : cliError("uncaught-plugin-error", "plugin code called process.exit outside its call"),
    );
    reporter.close();
    process.exitCode = exitCodes.fault;
  });

  void runCommandLine(process.argv.slice(2), {
    commands,
    terminal,
    reporter,
    interrupts,
    limitTime,
    whileWorking(command, latest): void {
      activity = latest;
      tuneJit(command);
    },
  }).then(async (exitCode) => {
    if (exitCode === exitCodes.success && !timedOut && process.exitCode) {
      const errors = (await import("@cfg/plugin-sdk/internal")).takeExitCode();
      for (const error of errors) reporter.report(error);
      if (errors.length > 0) finish(exitCodes.fault);
    }
    // kustomize has one code for every failure.
    finish(exitCode === exitCodes.usage && programName() === "kustomize" ? exitCodes.fault : exitCode);
  });
}
