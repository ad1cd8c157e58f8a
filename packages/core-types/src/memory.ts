import { DiagnosticError } from "./diagnostics/diagnostic.js";
import type { Span } from "./diagnostics/source.js";
import { errorCodeOf } from "./helpers.js";

const MIB = 2 ** 20;
/**
 * Beyond this share of the heap, V8 spends its time collecting, and then ends the process before cfg can report
 * anything.
 */
const MOST_OF_HEAP = 0.75;
/** A heap that is nearly full is collected again only when it has grown by this share. */
const GROWTH_BETWEEN_COLLECTIONS = 0.08;
/** Below this no heap is in danger, and `node:v8`, which is slow to load, is not needed. */
const SMALL_HEAP = 24 * MIB;
const CALLS_BETWEEN_CLOCK_READINGS = 4;
const MIN_MS_BETWEEN_MEASUREMENTS = 5;
/** No work fills the heap faster, so the next measurement can wait for as long as the free room would last. */
const MAX_BYTES_PER_MS = 16 * MIB;
/** A run that is measured this often has time to load `node:v8`. */
const MEASUREMENTS_OF_SHORT_RUN = 40;
/** The longest string that V8 can make. */
const LONGEST_TEXT = 2 ** 29 - 24;

// There is one heap for each thread, however many runs share it.
let calls = 0;
let measuredAt = 0;
let measurements = 0;
let pauseMs = 0;
let liveBytes = 0;
let knownSize: number | undefined;

/**
 * Refuses to go on when the heap is nearly full. It is cheap enough to call for each piece of work that keeps memory.
 * What such a piece costs depends on the input, so no count can stand in for this.
 */
export function checkHeap(span?: Span): void {
  if (++calls % CALLS_BETWEEN_CLOCK_READINGS !== 0) return;
  if (Math.abs(Date.now() - measuredAt) < pauseMs) return;
  requireRoom(0, span);
  measuredAt = Date.now();
}

/** Joins the parts of a result, unless the whole is too large for a string or for the heap. */
export function joinOutput(parts: readonly string[], separator: string): string {
  const length = parts.reduce((sum, part) => sum + part.length + separator.length, 0);
  if (length > LONGEST_TEXT) throw textTooLong();
  if (length > MIB) requireRoom(length);
  return parts.join(separator);
}

/** Turns V8's error for a string that is too long into a diagnostic. Anything else is returned as it is. */
export function withSizeRefusal(thrown: unknown): unknown {
  if (!(thrown instanceof Error)) return thrown;
  const isTooLong =
    (thrown instanceof RangeError && thrown.message === "Invalid string length") ||
    errorCodeOf(thrown) === "ERR_STRING_TOO_LONG";
  return isTooLong ? textTooLong() : thrown;
}

function textTooLong(): DiagnosticError {
  return new DiagnosticError({
    code: "limit",
    message: "the result is longer than the 512 Mi characters that Node can hold in one text",
    spans: [],
    help: "split the input into parts that run on their own",
  });
}

/** Refuses to go on unless the heap has room for so many more bytes. */
export function requireRoom(bytes: number, span?: Span): void {
  const used = process.memoryUsage().heapUsed + bytes;
  pauseMs = MIN_MS_BETWEEN_MEASUREMENTS;
  if (used < SMALL_HEAP && ++measurements <= MEASUREMENTS_OF_SHORT_RUN) return;

  const size = (knownSize ??= heapSize());
  pauseMs = Math.max(pauseMs, (size * MOST_OF_HEAP - used) / MAX_BYTES_PER_MS);
  if (used < SMALL_HEAP) return;
  if (used < size * MOST_OF_HEAP || used < liveBytes + size * GROWTH_BETWEEN_COLLECTIONS) return;

  // Much of it may be garbage, such as all that an earlier run made.
  collectGarbage();
  liveBytes = process.memoryUsage().heapUsed;
  if (liveBytes + bytes < size * MOST_OF_HEAP) return;

  liveBytes = 0;
  throw new DiagnosticError({
    code: "limit",
    message: `this run outgrows Node's heap of ${(size / MIB).toFixed(0)} MiB`,
    spans: span === undefined ? [] : [span],
    help: "if its size is intended, raise that with NODE_OPTIONS=--max-old-space-size=MIB",
  });
}

/** The room for objects that last. V8's own figure includes the young generation, which is much of a small heap. */
function heapSize(): number {
  const total = process.getBuiltinModule("node:v8").getHeapStatistics().heap_size_limit;
  const flags = [process.env.NODE_OPTIONS, ...process.execArgv].join(" ");
  const chosen = Number(/.*--max[-_]old[-_]space[-_]size=(\d+)/s.exec(flags)?.[1]);
  return chosen > 0 ? Math.min(chosen * MIB, total) : total;
}

let collect: (() => unknown) | undefined;

function collectGarbage(): void {
  collect ??= globalThis.gc ?? exposedCollector();
  collect();
}

function exposedCollector(): () => void {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--expose-gc");
  const collector = process.getBuiltinModule("node:vm").runInNewContext("gc") as () => void;
  setFlagsFromString("--no-expose-gc");
  return collector;
}
