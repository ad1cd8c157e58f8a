import { commandTable, kustomizeCommandTable } from "./command-table.js";
import { programName } from "./frame/program-name.js";
import { runProcess } from "./frame/run-process.js";
import { ROOT_WORKER_ARGUMENT } from "./root-worker-argument.js";

if (process.argv[2] === ROOT_WORKER_ARGUMENT) {
  void import("./commands/root-worker.js").then(({ runRootWorker }) => runRootWorker(process.argv[3]!));
} else {
  runProcess(programName() === "kustomize" ? kustomizeCommandTable : commandTable);
}
