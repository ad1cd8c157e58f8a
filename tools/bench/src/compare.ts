import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ManyRoots } from "./many-roots.js";
import { median, peakMemory, RunError, timeRun, type Program } from "./measure.js";
import type { Peer, Workload } from "./workloads/index.js";

/** A folder to run cfg on, and a peer if there is one. */
export interface Job {
  readonly name: string;
  readonly directory: string;
  readonly command: Workload["command"] | "check";
  /** What follows the command, if not `.`. */
  readonly operands?: readonly string[] | undefined;
  /** If there are many, cfg builds them in one process, and kustomize in a process for each, on every core. */
  readonly roots?: readonly string[] | undefined;
  readonly flags: readonly string[];
  /** A check is timed beside the build of the same input. */
  readonly peer: Peer | "cfg build" | undefined;
}

export interface Settings {
  /** The path of cfg's script. */
  readonly cfg: string;
  readonly runs: number;
  readonly timeoutMs: number;
  readonly scratch: string;
}

/** The median wall time and the peak memory of a program, or why there are none. */
export type Figures = { readonly milliseconds: number; readonly bytes: number | undefined } | RunError;

export interface Comparison {
  readonly job: Job;
  readonly cfg: Figures;
  readonly peer: Figures | undefined;
  /** `node -e 0`, timed in turn with the others. */
  readonly node: Figures;
  readonly outputsAgree: boolean | undefined;
}

/** Times cfg, the job's peer and a bare Node in turn, so that all feel the same load. */
export async function compare(job: Job, settings: Settings): Promise<Comparison> {
  const program = (name: string, ...command: string[]): Program => ({
    command,
    directory: job.directory,
    stdout: join(settings.scratch, `${name}.out`),
  });
  const exported = join(settings.scratch, "inmanta.json");
  const many = job.roots && new ManyRoots(job.roots, settings.scratch);
  const args = [...(job.operands ?? ["."]), ...(many?.cfgFlags ?? []), ...job.flags];
  const own = program("cfg", process.execPath, settings.cfg, job.command, ...args);
  const peers = {
    kustomize: program(
      "kustomize",
      ...(many?.prepareKustomize(job.flags) ?? ["kustomize", "build", ".", ...job.flags]),
    ),
    inmanta: program("inmanta", "inmanta", "export", "-j", exported),
    "cfg build": program("build", process.execPath, settings.cfg, "build", ...args),
  };
  const programs = [own, program("node", process.execPath, "-e", "0"), ...(job.peer ? [peers[job.peer]] : [])];
  const figures = await measureInTurn(programs, settings, () => many?.clear());
  const [cfg, node, peer] = figures as [Figures, Figures, Figures?];

  if (job.command === "check" || peer === undefined || peer instanceof RunError || cfg instanceof RunError) {
    return { job, cfg, node, peer, outputsAgree: undefined };
  }
  // The memory that was watched is that of the shell which starts the processes.
  if (many) return { job, cfg, node, peer: { ...peer, bytes: undefined }, outputsAgree: many.outputsAgree() };
  const outputsAgree =
    job.peer === "kustomize"
      ? readFileSync(own.stdout).equals(readFileSync(peers.kustomize.stdout))
      : resourceIds(own.stdout) === resourceIds(exported);
  return { job, cfg, node, peer, outputsAgree };
}

/** The first round is not timed: it warms the caches, and watching its memory takes a core. */
async function measureInTurn(
  programs: readonly Program[],
  { runs, timeoutMs }: Settings,
  beforeRound: () => void,
): Promise<Figures[]> {
  const records = programs.map((program) => ({
    program,
    times: [] as number[],
    bytes: undefined as number | undefined,
    failure: undefined as RunError | undefined,
  }));
  for (let round = 0; round <= runs; round++) {
    beforeRound();
    for (const record of records.filter(({ failure }) => failure === undefined)) {
      try {
        if (round === 0) record.bytes = await peakMemory(record.program, timeoutMs);
        else record.times.push(await timeRun(record.program, timeoutMs));
      } catch (error) {
        if (!(error instanceof RunError)) throw error;
        record.failure = error;
      }
    }
  }
  return records.map(({ times, bytes, failure }) => failure ?? { milliseconds: median(times), bytes });
}

/** Inmanta writes other fields than cfg, and a version in each id. */
function resourceIds(path: string): string {
  const resources = JSON.parse(readFileSync(path, "utf8")) as { id: string }[];
  return JSON.stringify(resources.map(({ id }) => id.replace(/,v=\d+$/, "")).sort());
}
