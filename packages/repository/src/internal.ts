// What cfg's own packages share. This entry promises nothing: any release may change or remove any of it.
export * from "./diff/index.js";
export type { RootJob, RootOutcome, RootResult, SharedOptions } from "./jobs/job.js";
export { listOfRoots, mergeDiagnostics, type MergedDiagnostic } from "./jobs/merge-diagnostics.js";
export { runOnRoots, type RunOptions } from "./jobs/run-on-roots.js";
export { Threads } from "./jobs/threads.js";
export type { InternalFindRootsOptions } from "./roots/find-roots.js";
export { namesPath } from "./roots/references.js";
export { RootIndex } from "./roots/root-index.js";
export { serveRoots } from "./jobs/worker.js";
