import { resolve } from "node:path";
import type { Worker } from "node:worker_threads";
import { DiagnosticError } from "@cfg/core-types";
import { findRoots } from "@cfg/repository";
import { Threads, type InternalFindRootsOptions } from "@cfg/repository/internal";
import { UsageError, type Invocation } from "../command.js";
import { ROOT_WORKER_ARGUMENT } from "../root-worker-argument.js";
import type { buildFlags } from "./build-flags.js";
import type { rootFlags } from "./root-flags.js";
import type { JobName } from "./root-worker.js";

type RootChoice = Pick<Invocation<typeof rootFlags>, "operands" | "flags" | "signal" | "progress" | "watch">;

/**
 * The roots that the operands, `--all`, `--changed` and `--shard` choose.
 * @throws A `DiagnosticError` if they cannot be found.
 */
export function chooseRoots(choice: RootChoice, threads: Threads): Promise<string[]> {
  return choice.watch?.findRoots(() => searchRoots(choice)) ?? searchRoots(choice, threads);
}

async function searchRoots(
  { operands, flags: { all, changed, shard }, signal, progress }: RootChoice,
  threads?: Threads,
): Promise<string[]> {
  const isInShard = shardTest(shard);
  if (!all && changed === undefined) return withoutRepeats(operands.length > 0 ? operands : ["."]).filter(isInShard);
  if (operands.length > 1) throw new UsageError(`\`${all ? "--all" : "--changed"}\` takes one folder to look in`);

  const directory = operands[0] ?? ".";
  progress(`looking for roots in ${directory}`);
  // Most kustomizations of a large repository are roots, and threads can load their code while those are read.
  const onListed = shard === undefined ? (count: number): void => threads?.prepareFor(count) : undefined;
  const options: InternalFindRootsOptions = { directory, changedSince: changed, signal, onListed };
  const { roots, diagnostics } = await findRoots(options);
  // Warnings are left to `cfg roots`. Building a root reports an unreadable kustomization in full.
  const error = diagnostics.find(({ severity }) => severity === "error");
  if (error !== undefined) throw new DiagnosticError(error);
  if (roots.length === 0 && changed === undefined) throw noRoots(directory);
  return roots.filter(isInShard);
}

/** How `runOnRoots` is to run a job on threads, by `--jobs`. The job has to be listed in `root-worker.ts`. */
export function threadsFor(
  job: JobName,
  flags: Pick<
    Invocation<typeof rootFlags & typeof buildFlags>["flags"],
    "jobs" | "enable-helm" | "enable-alpha-plugins"
  >,
): Threads {
  const { jobs } = flags;
  if (jobs !== undefined && !/^[1-9]\d*$/.test(jobs)) {
    throw new UsageError(`\`--jobs\` needs a whole number above zero, not \`${jobs}\``);
  }
  // Programs may get in each other's way, as two helms do that pull one chart into one folder.
  const runsPrograms = flags["enable-helm"] || flags["enable-alpha-plugins"];
  const byDefault = runsPrograms ? 1 : undefined;
  const count = jobs === undefined ? byDefault : Number(jobs);
  return new Threads({ start: () => startWorker(job), count, interleaves: !runsPrograms });
}

/** Runs the bundle's launcher again, which lies beside this chunk. */
function startWorker(job: JobName): Worker {
  const threads = process.getBuiltinModule("node:worker_threads");
  return new threads.Worker(new URL("cfg.cjs", import.meta.url), { argv: [ROOT_WORKER_ARGUMENT, job] });
}

/** Roots are assigned round-robin, which spreads a family of large ones over the shards. */
function shardTest(shard = "1/1"): (root: string, index: number) => boolean {
  const [, part = 0, parts = 0] = /^(\d+)\/(\d+)$/.exec(shard)?.map(Number) ?? [];
  if (part < 1 || part > parts) {
    throw new UsageError(
      `\`--shard\` needs I/N with I from 1 to N, not \`${shard}\``,
      "write, for example, `--shard 1/4`",
    );
  }
  return (_, index) => index % parts === part - 1;
}

function withoutRepeats(roots: readonly string[]): string[] {
  return Array.from(new Map(roots.map((root) => [resolve(root), root])).values());
}

function noRoots(directory: string): DiagnosticError {
  return new DiagnosticError({
    code: "no-roots",
    message: `there is no kustomization to build in or below ${directory === "." ? "the current folder" : directory}`,
    spans: [],
    help: "Components, `node_modules` and what git ignores do not count",
  });
}
