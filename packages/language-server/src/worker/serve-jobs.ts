import { once } from "node:events";
import { tmpdir } from "node:os";
import { Worker } from "node:worker_threads";
import { createWorkspace, nodeFileSystem } from "@cfg/plugin-sdk/host";
import { type JobRequest, jobs, type Outcome } from "./jobs.js";
import { refuseWritesOutside } from "./refuse-writes.js";

/** Runs in a thread, so that a plugin in an endless loop does not outlive a server that was killed. */
const END_WITH_PARENT = `
  const { workerData: server } = require("node:worker_threads");
  setInterval(() => {
    try {
      process.kill(server, 0);
    } catch {
      process.kill(process.platform === "win32" ? process.pid : -process.pid, "SIGKILL");
    }
  }, 500);
`;

/** Makes this process the server's worker, until the server disconnects. */
export async function serveJobs(): Promise<void> {
  new Worker(END_WITH_PARENT, { eval: true, workerData: process.ppid }).unref();
  refuseWritesOutside(tmpdir());
  // For files in memory, hosts give plugins temporary data folders. So no password is saved in the project.
  const workspace = createWorkspace({ fileSystem: { ...nodeFileSystem, inMemory: true } });
  let known: JobRequest["texts"] = new Map();

  async function run({ name, input, texts, changed }: JobRequest): Promise<Outcome> {
    for (const path of changed) workspace.forget(path);
    for (const path of new Set([...known.keys(), ...texts.keys()])) {
      if (known.get(path) !== texts.get(path)) workspace.setText(path, texts.get(path));
    }
    known = texts;

    try {
      return { kind: "done", result: await jobs[name](workspace, input as never) };
    } catch (thrown) {
      return { kind: "failed", reason: `crashed: ${String(thrown)}` };
    }
  }

  process.on("message", (request: JobRequest) => void run(request).then((outcome) => process.send!(outcome)));
  await once(process, "disconnect");
}
