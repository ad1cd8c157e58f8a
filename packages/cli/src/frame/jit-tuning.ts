import type { Command } from "../command.js";

/**
 * Work that is over sooner gains nothing. New flags also make V8 reject the cached code of what is loaded later, and
 * threads that started with the work have loaded theirs by then.
 */
const LONG_WORK_MS = 50;

/**
 * Node 20 has no middle tier of compiler, and on few cores its optimizer, when it inlines freely or copies loops, takes
 * more time from a short process than it gives back. The last flag takes the young generation to its full size in one step.
 */
const FLAGS = "--no-turbo-loop-peeling --semi-space-growth-factor=16";

/** A build does one kind of work after another, and most passes are over before their code could be optimized. */
const FOR_PASSES = "--no-turbo-inlining --interrupt-budget=500000";

/**
 * A model runs the same small functions throughout. `--max-inlined-bytecode-size` must not be among these: the
 * optimizer's threads read it twice, and abort the process if it has changed in between.
 */
const FOR_LOOPS = "--max-inlined-bytecode-size-small=50 --max-inlined-bytecode-size-cumulative=100";

/** Gives a function to call as a command works, which tunes the V8 of Node 20 once the work has proved long. */
export function jitTuner(): (command: Command) => void {
  let isDue = process.versions.v8.startsWith("11.");
  let startedAt: number | undefined;
  return ({ worksInPasses = false }) => {
    if (!isDue || Date.now() - (startedAt ??= Date.now()) < LONG_WORK_MS) return;
    isDue = false;
    process.getBuiltinModule("node:v8").setFlagsFromString(`${FLAGS} ${worksInPasses ? FOR_PASSES : FOR_LOOPS}`);
  };
}
