import { parentPort } from "node:worker_threads";
import { JobRunner, type LateFailure, type RootJob, type RootResult, type Work } from "./job.js";
import { RootQueue } from "./queue.js";

/** The first message to a worker thread. */
export interface Assignment<Settings> extends Work<Settings> {
  readonly counter: Int32Array;
}

/** What a worker thread sends. */
export type WorkerMessage<Value> =
  | { readonly kind: "result"; readonly index: number; readonly result: RootResult<Value> }
  | { readonly kind: "log"; readonly line: string }
  | { readonly kind: "finished"; readonly lateFailures: readonly LateFailure[] };

/** The body of a worker thread of `runOnRoots`. Any message after its assignment means that it is to stop. */
export async function serveRoots(job: RootJob<never, unknown>): Promise<void> {
  const port = parentPort!;
  const send = (message: WorkerMessage<unknown>): void => port.postMessage(message);
  const stop = new AbortController();
  const { counter, ...work } = await new Promise<Assignment<never>>((resolve) => {
    port.once("message", (assignment: Assignment<never>) => {
      port.on("message", () => stop.abort()).unref();
      resolve(assignment);
    });
  });

  const log = (line: string): void => send({ kind: "log", line });
  const runner = new JobRunner(job, work, { signal: stop.signal, log });
  const queue = new RootQueue(work.roots.length, counter);
  try {
    while (queue.remaining > 0) await runner.runSome(queue, (index, result) => send({ kind: "result", index, result }));
  } finally {
    runner.close();
    send({ kind: "finished", lateFailures: runner.lateFailures });
  }
}
