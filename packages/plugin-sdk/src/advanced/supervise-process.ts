import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import type { Readable } from "node:stream";
import { isatty } from "node:tty";
import { errorCodeOf, LONGEST_TIMER_MS } from "@cfg/core-types/internal";
import type { Session } from "../kustomize/session.js";
import { PipeReports, withRealPipes } from "./real-pipes.js";
import type { Program } from "./run-program.js";

export type Ending =
  | { readonly kind: "exit"; readonly code: number }
  | { readonly kind: "signal"; readonly signal: string }
  | { readonly kind: "no-start"; readonly code: string }
  | { readonly kind: "timeout" | "flood" };

export interface Outcome {
  readonly stdout: Uint8Array;
  /** Only its end, if it is long. */
  readonly stderr: string;
  readonly ending: Ending;
}

const STDERR_KEPT = 64 * 1024;
const GRACE_MS = 1000;
/** How long stderr may stay open after the program has ended, as it does when a helper is left running. */
const STDERR_WAIT_MS = 250;

/** Runs a process until it, and whatever holds its stdout open, has ended. */
export function superviseProcess(program: Program, { signal, limits, environment }: Session): Promise<Outcome> {
  signal?.throwIfAborted();
  // In a group of its own, all that it starts can be ended with it. But that cuts it off from the terminal, where git
  // or a plugin may ask for a password, and where Ctrl-C reaches all of them anyway.
  const ownGroup = process.platform !== "win32" && !isatty(0) && !isatty(2);
  const options = { cwd: program.directory, env: { ...environment, ...program.environment }, detached: ownGroup };
  const [command, args] = withRealPipes(program.command, program.args, options.env);
  const reports = new PipeReports();
  return new Promise((resolve) => {
    const stdout: Buffer[] = [];
    let stderr = "";
    let printed = 0;
    let ending: Ending | undefined;
    let killTimer: NodeJS.Timeout | undefined;
    let child: ChildProcessWithoutNullStreams;

    function send(name: NodeJS.Signals, toGroup = ownGroup): void {
      try {
        if (toGroup && child.pid !== undefined) process.kill(-child.pid, name);
        else if (reports.pid !== undefined && reports.ending("") === undefined) process.kill(reports.pid, name);
        else child.kill(name);
      } catch {
        // It has ended already.
      }
    }

    function stop(reason: Ending): void {
      if (ending !== undefined) return;
      ending = reason;
      send("SIGTERM");
      child.stdout.destroy();
      child.stderr.destroy();
      killTimer = setTimeout(kill, GRACE_MS);
    }

    /** The program goes first, since only its own parent can take it out of the table of processes. */
    function kill(): void {
      send("SIGKILL", false);
      killTimer = setTimeout(finish, GRACE_MS, null, "SIGKILL");
    }

    function count(size: number): void {
      printed += size;
      if (printed > limits["plugin-output"]) stop({ kind: "flood" });
    }

    const abort = stop.bind(undefined, { kind: "signal", signal: "an interrupt" });
    signal?.addEventListener("abort", abort);
    try {
      child = spawn(command, args, { ...options, stdio: ["pipe", "pipe", "pipe", "pipe"] });
    } catch (thrown) {
      signal?.removeEventListener("abort", abort);
      const code = errorCodeOf(thrown) ?? "unknown";
      resolve({ stdout: new Uint8Array(), stderr, ending: { kind: "no-start", code } });
      return;
    }
    const deadline = program.timeoutMs
      ? setTimeout(stop, Math.min(program.timeoutMs, LONGEST_TIMER_MS), { kind: "timeout" })
      : undefined;
    let stderrTimer: NodeJS.Timeout | undefined;
    child.stdout.on("data", (chunk: Buffer) => {
      stdout.push(chunk);
      count(chunk.length);
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-STDERR_KEPT);
      count(text.length);
    });
    // A program need not read its input.
    child.stdin.on("error", () => undefined).end(program.input);
    child.on("error", ({ code = "unknown" }: NodeJS.ErrnoException) => (ending ??= { kind: "no-start", code }));
    (child.stdio[3] as Readable).setEncoding("utf8").on("data", (text: string) => {
      reports.add(text);
      // The turn in between reads what is waiting, however late the timer fires.
      if (reports.isDone) stderrTimer ??= setTimeout(() => setImmediate(finish, null, null), STDERR_WAIT_MS);
    });
    child.on("close", finish);

    function finish(code: number | null, name: NodeJS.Signals | null): void {
      if (killTimer !== undefined) send("SIGKILL");
      for (const timer of [killTimer, deadline, stderrTimer]) clearTimeout(timer);
      for (const stream of child.stdio) stream?.destroy();
      child.off("close", finish).unref();
      signal?.removeEventListener("abort", abort);

      ending ??= reports.ending(stderr);
      ending ??= code === null ? { kind: "signal", signal: name ?? "a signal" } : { kind: "exit", code };
      const isShown = ending.kind !== "flood" && ending.kind !== "no-start";
      resolve({ stdout: Buffer.concat(stdout), stderr: isShown ? stderr : "", ending });
    }
  });
}
