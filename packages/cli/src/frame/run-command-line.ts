import { didYouMean, hasErrors, type Diagnostic } from "@cfg/core-types";
import manifest from "../../package.json" with { type: "json" };
import type { CommandTable } from "../command-table.js";
import { UsageError, type Command } from "../command.js";
import type { Watch } from "../watch/watch.js";
import { exitCodes, reportFailure } from "./failures.js";
import { findCommand, type FoundCommand } from "./find-command.js";
import { commandHelp, overallHelp } from "./help.js";
import type { Interrupts } from "./interrupts.js";
import { checkOperands, parseArguments } from "./parse-arguments.js";
import { Reporter } from "./reporter.js";
import { chosenLimits, sharedFlags, TIME_LIMIT, type SharedValues } from "./shared-flags.js";
import type { Terminal } from "./terminal.js";
import { WarningPolicy } from "./warning-policy.js";

/** What a run needs from its process, or from a test. */
export interface CommandLineOptions {
  readonly commands: CommandTable;
  readonly terminal: Terminal;
  readonly interrupts: Interrupts;
  /** Given by a caller that has failures of its own to report. */
  readonly reporter?: Reporter;
  /** Ends the process after so many seconds. */
  readonly limitTime?: (seconds: number) => Promise<void>;
  /** Told each time that a command reports progress. */
  readonly whileWorking?: (command: Command, activity: string) => void;
}

/** Runs `cfg ARGS`, and gives its exit code. */
export async function runCommandLine(args: readonly string[], options: CommandLineOptions): Promise<number> {
  const { commands, terminal, interrupts, reporter = new Reporter(terminal) } = options;
  const words = args[0] === "help" ? [...args.slice(1), "--help"] : args;
  if (words[0] === undefined) {
    terminal.log(overallHelp(commands));
    return exitCodes.usage;
  }
  let found: FoundCommand | undefined;
  try {
    await reporter.chooseForm(args);
    found = await findCommand(words, commands);
    if (found !== undefined) return await runCommand(found, options, reporter);
    terminal.print(answerWithoutCommand(words[0], commands));
    return exitCodes.success;
  } catch (thrown) {
    if (interrupts.signal.aborted) return exitCodes.interrupted;
    return reportFailure(thrown, reporter, found && `cfg ${found.name} --help`);
  } finally {
    terminal.progress(undefined);
    reporter.close();
  }
}

function answerWithoutCommand(word: string, commands: CommandTable): string {
  if (word === "--help" || word === "-h") return overallHelp(commands);
  if (word === "--version" || word === "-v" || word === "version") return `${manifest.version}\n`;
  if (word.startsWith("-")) {
    throw new UsageError(`expected a command, not \`${word}\``, didYouMean(word, ["--help", "--version"]));
  }
  throw new UsageError(`unknown command \`${word}\``, didYouMean(word, Object.keys(commands)));
}

async function runCommand(found: FoundCommand, options: CommandLineOptions, reporter: Reporter): Promise<number> {
  const { name, summary, command, args } = found;
  const { terminal, interrupts } = options;
  const { operands, values } = parseArguments(args, { ...command.flags, ...sharedFlags });
  if (values.help) {
    terminal.print(commandHelp(name, summary, command));
    return exitCodes.success;
  }
  checkOperands(operands, command.operands);

  const run = (watch?: Watch): Promise<number> =>
    runOnce(found, { operands, values, watch }, options, reporter).finally(() => terminal.progress(undefined));
  if (!("watch" in values && values.watch === true)) return run();
  const { runWatching } = await import("../watch/run-watching.js");
  return runWatching(run, values, reporter, interrupts.signal);
}

async function runOnce(
  { name, command }: FoundCommand,
  { operands, values, watch }: { operands: readonly string[]; values: SharedValues; watch: Watch | undefined },
  { terminal, interrupts: { signal, defer }, limitTime, whileWorking }: CommandLineOptions,
  reporter: Reporter,
): Promise<number> {
  const flags = values as Record<string, unknown> as Record<string, boolean>;
  const { [TIME_LIMIT]: seconds, ...limits } = chosenLimits(command, values);
  if (seconds !== undefined) await limitTime?.(seconds);
  reporter.folder = command.pathsCountFrom?.(operands) ?? ".";
  const policy = await WarningPolicy.open(command, values, reporter, flags["enable-alpha-plugins"] === true);

  let exitCode: number = exitCodes.success;
  function review(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    // What fails after an interrupt fails because of it, and is not worth reporting.
    signal.throwIfAborted();
    const reviewed = policy.review(diagnostics);
    if (hasErrors(reviewed)) exitCode = exitCodes.fault;
    return reviewed;
  }

  function report(diagnostics: readonly Diagnostic[], arrange?: (reviewed: Diagnostic[]) => Diagnostic[]): boolean {
    const reviewed = review(diagnostics);
    reporter.show(arrange?.(reviewed) ?? reviewed);
    return !hasErrors(reviewed);
  }

  terminal.progress(`cfg ${name}`);
  await command.run({
    operands,
    flags,
    limits,
    watch,
    signal,
    deferInterrupts: defer,
    review,
    report,
    fail: () => void (exitCode = exitCodes.fault),
    print: terminal.print,
    log: reporter.log,
    progress(activity): void {
      whileWorking?.(command, activity);
      terminal.progress(activity);
    },
  });
  await policy.finish(exitCode === exitCodes.success, defer);
  return exitCode;
}
