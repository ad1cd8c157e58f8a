import { writeSync } from "node:fs";
import { styleText } from "node:util";
import { formatDiagnostic, type Diagnostic, type Paint } from "@cfg/core-types";
import { errorCodeOf } from "@cfg/core-types/internal";

/** Where a run's text goes. */
export interface Terminal {
  /** Writes to stdout, or throws an `OutputError`. */
  readonly print: (result: string | Uint8Array) => void;
  /** Writes to stderr. */
  readonly log: (text: string) => void;
  readonly report: (diagnostic: Diagnostic) => void;
  /** Shows what is being done; `undefined` says that the work is over. */
  readonly progress: (activity: string | undefined) => void;
}

/** stdout took no more. */
export class OutputError extends Error {
  readonly code: string | undefined;

  constructor({ code, message }: NodeJS.ErrnoException) {
    super(message);
    this.code = code;
  }
}

const [STDOUT, STDERR] = [1, 2];
const QUIET_MS = 1000;
const REDRAW_MS = 200;
const ERASE_LINE = "\r\x1b[K";

const STYLES = { error: "red", warning: "yellow", emphasis: "bold", margin: "blue" } as const;
const paint: Paint = (role, text) => styleText(STYLES[role], text, { validateStream: false });

/**
 * The process's stdout and stderr. Writes are synchronous, so nothing is lost at exit, and `process.stderr`, which
 * takes milliseconds to set up, is touched only when there is something to show.
 */
export function processTerminal(): Terminal {
  let activity: string | undefined;
  let nextRedraw = Date.now() + QUIET_MS;
  let shown = false;

  function erase(): void {
    if (shown) writeToStderr(ERASE_LINE);
    shown = false;
  }

  function redraw(): void {
    if (activity === undefined || Date.now() < nextRedraw) return;
    nextRedraw = Date.now() + REDRAW_MS;
    if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
    const line = `${process.uptime().toFixed(0)} s  ${activity.replace(/\p{Cc}/gu, " ")}`;
    writeToStderr(ERASE_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
    shown = true;
  }

  function log(text: string): void {
    erase();
    writeToStderr(text);
  }

  // The timer serves while the work waits, and `progress` while it computes.
  setInterval(redraw, REDRAW_MS).unref();
  return {
    print(result): void {
      erase();
      activity = undefined;
      try {
        writeAll(STDOUT, result);
      } catch (error) {
        throw new OutputError(error as NodeJS.ErrnoException);
      }
    },
    log,
    report(diagnostic): void {
      const coloured = process.stderr.isTTY && process.stderr.hasColors();
      log(formatDiagnostic(diagnostic, coloured ? paint : undefined));
    },
    progress(next): void {
      activity = next;
      if (next === undefined) erase();
      else redraw();
    },
  };
}

function writeToStderr(text: string): void {
  try {
    writeAll(STDERR, text);
  } catch {
    // stderr itself has failed, so only the exit code can report the run's outcome.
  }
}

function writeAll(descriptor: number, content: string | Uint8Array): void {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      if (errorCodeOf(error) !== "EAGAIN") throw error;
      // A full pipe in non-blocking mode: give its reader a millisecond.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
