import { closeSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import type { Diagnostic } from "@cfg/core-types";
import { LONGEST_TIMER_MS, runningCode } from "@cfg/core-types/internal";
import { pluginFrames } from "@cfg/plugin-sdk/internal";
import { CLEAN_UP_MS } from "./interrupts.js";
import { startWatchdog } from "./watchdog.js";

/** What the time limit does to a run. */
export interface LimitedRun {
  /** What the command last said that it was doing. */
  readonly activity: () => string | undefined;
  /** Reports the error, and asks the command to clean up and end. */
  readonly cancel: (error: Diagnostic) => void;
  /** Ends the process. */
  readonly exit: () => void;
}

/** How long the main thread gets to notice the limit by itself. */
const GRACE_MS = 500;
const STOP = "cfg.time-limit";
const STDERR = 2;

/**
 * The inspector, which opens no port for this, is the one way to run code on a thread that is busy. Not even that
 * reaches a thread which is blocked in a system call, so the last resort is to kill the process.
 */
const WATCHDOG = `
  const { delays, lastWords } = require("node:worker_threads").workerData;
  const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  function stopMainThread() {
    if (!process.features.inspector) return;
    const session = new (require("node:inspector").Session)();
    session.connectToMainThread();
    session.post("Runtime.evaluate", { expression: 'globalThis[Symbol.for("${STOP}")]?.()' });
  }
  for (const delay of delays) {
    sleep(delay);
    stopMainThread();
  }
  sleep(${String(CLEAN_UP_MS)});
  try {
    require("node:fs").writeSync(${String(STDERR)}, lastWords);
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
`;

/** Stops the run after so many seconds, whatever it is doing then. */
export function limitTime(seconds: number, run: LimitedRun): void {
  const milliseconds = Math.min(seconds * 1000, LONGEST_TIMER_MS);
  let cancelledAt: number | undefined;

  function cancel(): void {
    cancelledAt = Date.now();
    run.cancel(timeLimitError(seconds, run.activity()));
    setTimeout(run.exit, CLEAN_UP_MS);
  }

  function stopWhileBusy(): void {
    if (cancelledAt === undefined) cancel();
    else if (Date.now() - cancelledAt < CLEAN_UP_MS) return;
    run.exit();
  }

  setTimeout(cancel, milliseconds).unref();
  // Node would say that it waits for a debugger, which it does not.
  process.once("exit", () => cancelledAt === undefined || closeSync(STDERR));
  Reflect.set(globalThis, Symbol.for(STOP), stopWhileBusy);
  startWatchdog(WATCHDOG, {
    delays: [milliseconds + GRACE_MS, CLEAN_UP_MS + GRACE_MS],
    lastWords: `error[limit]: ${exceeded(seconds)}, and was killed in a call that blocks, such as a plugin's execSync\n`,
  });
}

function exceeded(seconds: number): string {
  return `the run took longer than the limit \`seconds\` of ${String(seconds)}`;
}

function timeLimitError(seconds: number, activity: string | undefined): Diagnostic {
  const [code] = runningCode();
  const frames = pluginFrames(new Error(), (path) => (isAbsolute(path) ? relative(".", path) : path));
  return {
    severity: "error",
    code: "limit",
    message: code === undefined ? exceeded(seconds) : `${exceeded(seconds)}: ${code.name} was still running`,
    spans: code?.spans ?? [],
    notes: [frames.join("\n"), activity === undefined ? "" : `its last step was: ${activity}`].filter(Boolean),
    help: "if that is intended, raise it with --limit seconds=N",
  };
}
