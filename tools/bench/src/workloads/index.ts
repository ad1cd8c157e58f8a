import { deepOverlays, largeFile, namesakes, patches, references, replacements, sharedBase } from "./build-squares.js";
import { fabric } from "./fabric.js";
import type { Files } from "./files.js";
import { fleet } from "./fleet.js";
import {
  asyncCalls,
  asyncFilter,
  chain,
  chainedReads,
  lateReads,
  membership,
  newPasswords,
  noPlugin,
  onePlugin,
  wideRelation,
} from "./model-squares.js";
import { changeOneOverlay, monorepo, monorepoRoots } from "./monorepo.js";
import { rollup, rollupWithoutPolicy } from "./rollup.js";

export type Peer = "kustomize" | "inmanta";

export interface Workload {
  readonly command: "build" | "export" | "diff";
  /** What follows the command, if not `.`. */
  readonly operands?: readonly string[];
  /** The program that can do the same work. None runs TypeScript plugins. */
  readonly peer: Peer | undefined;
  /** The size when none is asked for. */
  readonly size: number;
  readonly files: (size: number) => Files;
  /** The roots that are built, if there are many. */
  readonly roots?: (size: number) => string[];
  /** What else is to be done once the files are written. */
  readonly prepare?: (directory: string) => void;
}

const build = { command: "build", peer: "kustomize" } as const;
const model = { command: "export", peer: "inmanta" } as const;
const modelWithPlugins = { command: "export", peer: undefined } as const;

export const workloads: Readonly<Record<string, Workload>> = {
  fleet: { ...build, size: 200, files: fleet },
  monorepo: { ...build, operands: ["--all"], size: 100, files: monorepo, roots: monorepoRoots },
  "monorepo-diff": {
    command: "diff",
    operands: ["HEAD"],
    peer: undefined,
    size: 100,
    files: monorepo,
    prepare: changeOneOverlay,
  },
  fabric: { ...model, size: 1000, files: fabric },
  rollup: { ...model, size: 2000, files: rollup },
  "rollup-no-policy": { ...model, size: 2000, files: rollupWithoutPolicy },
  "one-plugin": { ...modelWithPlugins, size: 1, files: onePlugin },
  "no-plugin": { ...modelWithPlugins, size: 1, files: noPlugin },
  patches: { ...build, size: 2000, files: patches },
  replacements: { ...build, size: 1000, files: replacements },
  references: { ...build, size: 5000, files: references },
  "deep-overlays": { ...build, size: 50, files: deepOverlays },
  "shared-base": { ...build, size: 200, files: sharedBase },
  namesakes: { ...build, size: 2000, files: namesakes },
  "large-file": { ...build, size: 10, files: largeFile },
  "wide-relation": { ...model, size: 100_000, files: wideRelation },
  membership: { ...model, size: 100_000, files: membership },
  chain: { ...model, size: 100_000, files: chain },
  "late-reads": { ...modelWithPlugins, size: 10_000, files: lateReads },
  "async-calls": { ...modelWithPlugins, size: 1000, files: asyncCalls },
  "async-filter": { ...modelWithPlugins, size: 3000, files: asyncFilter },
  "chained-reads": { ...modelWithPlugins, size: 5000, files: chainedReads },
  "new-passwords": { ...modelWithPlugins, size: 5000, files: newPasswords },
};

/** Lists of workloads, each written as on the command line. */
export const groups: Readonly<Record<string, string>> = {
  standard: "fleet:1 fleet:20 fleet fabric:1 fabric rollup rollup-no-policy no-plugin one-plugin",
  growth: "fleet fleet:2000 fabric fabric:10000 rollup rollup:20000",
  repository: "monorepo monorepo:1000 monorepo-diff:1000",
  squares:
    "patches replacements references deep-overlays shared-base namesakes large-file " +
    "wide-relation membership chain late-reads chained-reads async-calls async-filter new-passwords",
};
