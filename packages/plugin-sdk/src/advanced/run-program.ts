import { DiagnosticError } from "@cfg/core-types";
import { foreignCode, type RunningCode } from "@cfg/core-types/internal";
import type { Session } from "../kustomize/session.js";
import type { Outcome } from "./supervise-process.js";
import type { TemporaryDirectory } from "./temporary-directory.js";

/** A program to run. No shell parses its command or its arguments. */
export interface Program {
  /** What messages call it, such as `helm` or `the plugin Motd`. */
  readonly title: string;
  readonly command: string;
  readonly args: readonly string[];
  readonly directory?: string | undefined;
  /** Added to the session's environment. */
  readonly environment?: Readonly<Record<string, string | undefined>> | undefined;
  readonly input?: string | undefined;
  readonly timeoutMs?: number | undefined;
  /** The help to show if the command is not installed. */
  readonly helpIfMissing?: string | undefined;
  /** Takes what it printed before it exited with a code other than 0, which is otherwise dropped. */
  readonly onFailure?: ((stdout: Uint8Array) => void) | undefined;
  /** Takes out of its stderr what a message must not show. */
  readonly redact?: ((stderr: string) => string) | undefined;
}

/** What a program printed. */
export interface ProgramOutput {
  readonly stdout: Uint8Array;
  readonly stderr: string;
}

/**
 * Runs a program to its end, and rejects with a `DiagnosticError` that shows its stderr if it fails. When the session is
 * aborted or the program prints more than the limit, it is ended, with the processes that it started.
 */
export async function runProgram(program: Program, session: Session): Promise<ProgramOutput> {
  const { superviseProcess } = await import("./supervise-process.js");
  const { title, command, timeoutMs, helpIfMissing, redact = (text: string): string => text } = program;
  const running = (): RunningCode[] => [{ name: title, spans: [] }];
  foreignCode.sources.add(running);
  let outcome: Outcome;
  try {
    outcome = await superviseProcess(program, session);
  } finally {
    foreignCode.sources.delete(running);
  }
  const { stdout, stderr, ending } = outcome;
  session.signal?.throwIfAborted();

  function fail(code: string, message: string, help?: string): never {
    const shown = redact(stderr).trimEnd();
    throw new DiagnosticError({ code, message, spans: [], notes: shown ? [`its stderr:\n${shown}`] : [], help });
  }

  switch (ending.kind) {
    case "exit":
      if (ending.code === 0) return { stdout, stderr };
      program.onFailure?.(stdout);
      return fail("program-failed", `${title} failed with exit code ${String(ending.code)}`);
    case "signal":
      return fail("program-failed", `${title} was ended by ${ending.signal}`);
    case "timeout":
      return fail("program-failed", `${title} did not finish within ${String(timeoutMs! / 1000)} s`);
    case "flood":
      return fail(
        "output-too-large",
        `${title} printed more than the limit \`plugin-output\` of ${String(session.limits["plugin-output"])} bytes`,
        "raise the limit with `--limit plugin-output=BYTES`, if it is meant to",
      );
    case "no-start": {
      const reason = {
        ENOENT: "it, or the interpreter on its first line, was not found",
        EACCES: "it is not executable",
      }[ending.code];
      const help = ending.code === "EACCES" ? `run \`chmod +x ${command}\`` : helpIfMissing;
      return fail("program-failed", `${title} could not start (${command}): ${reason ?? ending.code}`, help);
    }
  }
}

/** A new folder that only this user can read, for the caller to remove. */
export async function createTemporaryDirectory(session: Session): Promise<TemporaryDirectory> {
  return (await import("./temporary-directory.js")).makeTemporaryDirectory(session);
}

/** Calls `use` with a new temporary folder, and removes the folder afterwards. */
export async function withTemporaryDirectory<Result>(
  session: Session,
  use: (directory: string) => Promise<Result>,
): Promise<Result> {
  const directory = await createTemporaryDirectory(session);
  try {
    return await use(directory.path);
  } finally {
    directory.remove();
  }
}
