import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { expect, it, onTestFinished } from "vitest";
import { Threads } from "./threads.js";

function threadsRunning(code: string, count?: number) {
  const started: Worker[] = [];
  onTestFinished(async () => {
    await Promise.all(started.map((worker) => worker.terminate()));
  });
  const start = () => started[started.push(new Worker(code, { eval: true })) - 1]!;
  return { started, threads: new Threads({ start, count, interleaves: false }) };
}

it("starts no thread for a few small roots, and none that would get no root", () => {
  expect(threadsRunning("").threads.wantedFor(100)).toBeLessThan(1);
  expect(threadsRunning("", 8).threads.wantedFor(3)).toBe(2);
});

it("hands out the threads that it started ahead, and then new ones", () => {
  const { started, threads } = threadsRunning("setInterval(() => {}, 1000)", 2);
  threads.prepareFor(1000);
  expect(started).toHaveLength(1);
  expect([threads.take(), threads.take()].map((worker) => started.indexOf(worker))).toEqual([0, 1]);
});

it("does not hand out a thread that died while it waited", async () => {
  const { started, threads } = threadsRunning("throw new Error()", 2);
  threads.prepareFor(1000);
  await once(started[0]!, "error");
  expect(started.indexOf(threads.take())).toBe(1);
});
