import type { Command } from "../command.js";

/**
 * Work that is over sooner gains nothing. New flags also make V8 reject the cached code of what is loaded later, and
 * threads that started with the work have loaded theirs by then.
 */
const LONG_WORK_MS = 50;

/**
 * Only flags that V8 reads on the main thread belong here. The optimizer's own threads read its limits on sizes, and
 * abort the process if one changes under them.
 */
const FLAGS = [
  // Node 20 has no middle tier of compiler, and on few cores its optimizer, when it inlines or copies loops, takes more
  // time from a short process than it gives back.
  "--no-turbo-inlining",
  "--no-turbo-loop-peeling",
  // The young generation goes to its full size in one step.
  "--semi-space-growth-factor=16",
];

/** A build does one kind of work after another, and most passes are over before their code could be optimized. */
const FOR_PASSES = "--interrupt-budget=500000";

/** Gives a function to call as a command works, which tunes the V8 of Node 20 once the work has proved long. */
export function jitTuner(): (command: Command) => void {
  let isDue = process.versions.v8.startsWith("11.");
  let startedAt: number | undefined;
  return ({ worksInPasses = false }) => {
    if (!isDue || Date.now() - (startedAt ??= Date.now()) < LONG_WORK_MS) return;
    isDue = false;
    process
      .getBuiltinModule("node:v8")
      .setFlagsFromString([...FLAGS, ...(worksInPasses ? [FOR_PASSES] : [])].join(" "));
  };
}
