/** Work that is over sooner gains nothing, and new flags make V8 reject the cached code of what is loaded later. */
const LONG_WORK_MS = 50;

/**
 * Gives a function to call as work goes on, which tunes V8 once the work has proved long. Node 20 has no middle tier of
 * compiler, and on few cores its optimizer, when it inlines, takes more time from a short process than it gives back.
 */
export function jitTuner(): () => void {
  let isDue = process.versions.v8.startsWith("11.");
  let startedAt: number | undefined;
  return () => {
    if (!isDue || Date.now() - (startedAt ??= Date.now()) < LONG_WORK_MS) return;
    isDue = false;
    process.getBuiltinModule("node:v8").setFlagsFromString("--no-turbo-inlining --semi-space-growth-factor=16");
  };
}
