import { afterEach, beforeEach, expect, it, vi } from "vitest";
import type { RootJob } from "./job.js";
import { runOnRoots } from "./run-on-roots.js";
import { Threads } from "./threads.js";

const ROOTS = Array.from({ length: 40 }, (_, index) => `root-${index}`);

beforeEach(() => void vi.useFakeTimers({ toFake: ["performance"] }));
afterEach(() => void vi.useRealTimers());

/** Runs a job that takes `ms` for each root, and that outgrows the heap if more than `room` are in progress. */
async function run({ interleaves = true, ms = 1, room = Infinity }) {
  let [inProgress, most] = [0, 0];
  const job: RootJob<undefined, string> = () => async (root) => {
    most = Math.max(most, ++inProgress);
    await Promise.resolve();
    vi.advanceTimersByTime(ms);
    const fits = inProgress-- <= room;
    return { value: root, diagnostics: fits ? [] : [{ severity: "error", code: "limit", message: "", spans: [] }] };
  };
  const threads = new Threads({ start: () => expect.unreachable(), count: 1, interleaves });
  const results = await runOnRoots(job, ROOTS, { settings: undefined, threads });
  expect(results.map(({ value }) => value)).toEqual(ROOTS);
  return { most, errors: results.flatMap(({ diagnostics }) => diagnostics) };
}

it("interleaves small roots, and gives their results in order", async () => {
  expect(await run({})).toEqual({ most: 8, errors: [] });
});

it.each([{ ms: 100 }, { interleaves: false }])("runs one root at a time with %j", async (options) => {
  expect(await run(options)).toEqual({ most: 1, errors: [] });
});

it("runs a root again, alone, that outgrew the heap beside others", async () => {
  expect(await run({ room: 1 })).toEqual({ most: 8, errors: [] });
});
