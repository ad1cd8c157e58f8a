import { serveRoots, type RootJob } from "@cfg/repository/internal";

/** The jobs that can run on worker threads. */
const JOBS = {
  build: async (): Promise<RootJob<never, unknown>> => (await import("./build-job.js")).buildJob,
  check: async (): Promise<RootJob<never, unknown>> => (await import("./check/check-roots.js")).checkJob,
  diff: async (): Promise<RootJob<never, unknown>> => (await import("./diff-job.js")).diffJob,
};

export type JobName = keyof typeof JOBS;

/** All that a worker thread does. */
export async function runRootWorker(name: string): Promise<void> {
  const job = await JOBS[name as JobName]();
  // Most builds hash a name, and the thread has nothing else to do until the roots are found.
  process.getBuiltinModule("node:crypto");
  return serveRoots(job);
}
