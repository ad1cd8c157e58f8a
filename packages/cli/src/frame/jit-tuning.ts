/** Work that is over sooner gains nothing, and new flags make V8 reject the cached code of what is loaded later. */
const LONG_WORK_MS = 30;

const FLAGS = [
  // Node 20 has no middle tier of compiler, and on few cores its optimizer, when it inlines more than the smallest
  // functions or copies loops, takes more time from a short process than it gives back.
  "--max-inlined-bytecode-size=40",
  "--max-inlined-bytecode-size-small=40",
  "--max-inlined-bytecode-size-cumulative=120",
  "--no-turbo-loop-peeling",
  // The young generation goes to its full size in one step.
  "--semi-space-growth-factor=16",
];

/** Gives a function to call as work goes on, which tunes the V8 of Node 20 once the work has proved long. */
export function jitTuner(): () => void {
  let isDue = process.versions.v8.startsWith("11.");
  let startedAt: number | undefined;
  return () => {
    if (!isDue || Date.now() - (startedAt ??= Date.now()) < LONG_WORK_MS) return;
    isDue = false;
    process.getBuiltinModule("node:v8").setFlagsFromString(FLAGS.join(" "));
  };
}
