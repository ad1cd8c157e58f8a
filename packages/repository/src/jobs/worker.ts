import { parentPort, workerData } from "node:worker_threads";
import { JobRunner, type LateFailure, type RootJob, type RootResult, type Work } from "./job.js";
import { RootQueue } from "./queue.js";

/** What a worker thread is started with. */
export interface Assignment<Settings> extends Work<Settings> {
  /** Tells the thread which job to load. */
  readonly job: string;
  readonly counter: Int32Array;
}

/** What a worker thread sends. */
export type WorkerMessage<Value> =
  | { readonly kind: "result"; readonly index: number; readonly result: RootResult<Value> }
  | { readonly kind: "log"; readonly line: string }
  | { readonly kind: "finished"; readonly lateFailures: readonly LateFailure[] };

/** The body of a worker thread that `runOnRoots` started. Any message from there means that it is to stop. */
export async function serveRoots(loadJob: (name: string) => Promise<RootJob<never, unknown>>): Promise<void> {
  const port = parentPort!;
  const send = (message: WorkerMessage<unknown>): void => port.postMessage(message);
  const { job, counter, ...work } = workerData as Assignment<never>;
  const stop = new AbortController();
  port.on("message", () => stop.abort()).unref();

  const log = (line: string): void => send({ kind: "log", line });
  const runner = new JobRunner(await loadJob(job), work, { signal: stop.signal, log });
  const queue = new RootQueue(work.roots.length, counter);
  try {
    while (queue.remaining > 0) await runner.runSome(queue, (index, result) => send({ kind: "result", index, result }));
  } finally {
    runner.close();
    send({ kind: "finished", lateFailures: runner.lateFailures });
  }
}
