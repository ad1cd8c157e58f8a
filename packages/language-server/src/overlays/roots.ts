import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { Diagnostic } from "@cfg/core-types";
import { KUSTOMIZATION_FILES } from "@cfg/kustomize/internal";
import { nodeFileSystem } from "@cfg/plugin-sdk/host";
import { isWithin, realPathOfAny } from "@cfg/plugin-sdk/internal";
import { RootIndex } from "@cfg/repository/internal";
import type { FileEvent, Session } from "../language.js";
import type { JobInput, JobResult } from "../worker/jobs.js";
import { NOT_BUILT, type RootAnswer, type RootInput, rootJobs } from "./root-jobs.js";

/** A root's real folder, and the folder in which it was looked for. */
export type Root = Pick<RootInput, "root" | "top">;

type RootJob = keyof typeof rootJobs;
type Question<Name extends RootJob> = Omit<JobInput<Name>, "allows">;

const NEEDS_CODE: readonly string[] = ["plugins-not-enabled", "helm-not-enabled"];

export function isKustomization(path: string): boolean {
  return KUSTOMIZATION_FILES.includes(basename(path));
}

/** Whether a build of builtins alone stopped at a plugin or a chart. */
export function needsCode({ diagnostics }: RootAnswer<unknown>): boolean {
  return diagnostics.some(({ code }) => NEEDS_CODE.includes(code));
}

export function needsNetwork({ diagnostics }: RootAnswer<unknown>): boolean {
  return diagnostics.some(({ code }) => code === NOT_BUILT);
}

export function nameOfRoot({ root, top }: Root): string {
  return relative(top, root).replaceAll(sep, "/") || ".";
}

/** Knows which roots use a file, and builds them where it is safe to. */
export class Roots {
  private readonly indexes = new Map<string, RootIndex>();

  constructor(private readonly session: Session) {}

  fileChanged({ kind, path }: FileEvent): void {
    if (kind === "edit") for (const index of this.indexes.values()) index.edited(path);
    else this.indexes.clear();
    // An editor that watches no files never says what else has changed.
    if (kind === "open" || kind === "save") this.session.documents.workspace.forget();
  }

  using(path: string): Root[] {
    const top = this.topOf(path);
    return top === undefined
      ? []
      : this.indexAt(top)
          .rootsUsing(path)
          .map((root) => ({ root, top }));
  }

  /** The root in a folder. */
  at(folder: string): Root {
    const root = realPathOfAny(nodeFileSystem, folder);
    return { root, top: this.topOf(join(root, KUSTOMIZATION_FILES[0]!)) ?? root };
  }

  /** All files of the roots that use a file. */
  filesBuiltWith(path: string): string[] {
    const top = this.topOf(path);
    const index = top === undefined ? undefined : this.indexAt(top);
    return index?.filesOf(index.rootsUsing(path)) ?? [];
  }

  /** The file that a build of a root calls by some name. What is remote, or a program's output, has none. */
  fileNamed({ top }: Root, name: string): string | undefined {
    // A model's files are named from the current folder.
    return [resolve(top, name), resolve(name)].find((path) => this.kindAt(path) === "file");
  }

  kustomizationIn(folder: string): string | undefined {
    return KUSTOMIZATION_FILES.map((name) => join(folder, name)).find((path) => this.kindAt(path) === "file");
  }

  kindAt(path: string): string | undefined {
    try {
      return this.session.documents.fileSystem.stat(path)?.kind;
    } catch {
      // Half-typed text is often no path that the system accepts.
      return undefined;
    }
  }

  /** Builds with builtins alone, in this process. */
  async askInProcess<Name extends RootJob>(name: Name, question: Question<Name>): Promise<JobResult<Name>> {
    const input = { ...question, allows: "builtins" };
    return (await rootJobs[name](this.session.documents.workspace, input as never)) as JobResult<Name>;
  }

  /** Gives nothing if the folder is not trusted, or if a text changed meanwhile. */
  async askWorker<Name extends RootJob>(
    name: Name,
    question: Question<Name>,
    allows: RootInput["allows"],
  ): Promise<JobResult<Name> | undefined> {
    const outcome = await this.session.worker?.run(name, { ...question, allows });
    if (outcome?.kind !== "failed") return outcome?.kind === "done" ? outcome.result : undefined;

    const help = "run `cfg check` in a terminal to see its result";
    const message = `the build ${outcome.reason}`;
    const ended: Diagnostic = { severity: "warning", code: "worker-ended", message, spans: [], help };
    return { diagnostics: [ended], value: undefined } as unknown as JobResult<Name>;
  }

  /** Builds in this process, or in the worker if the root needs that. It fetches nothing. */
  async ask<Name extends RootJob>(name: Name, question: Question<Name>): Promise<JobResult<Name>> {
    const answer = await this.askInProcess(name, question);
    return (needsCode(answer) ? await this.askWorker(name, question, "code") : undefined) ?? answer;
  }

  private indexAt(top: string): RootIndex {
    let index = this.indexes.get(top);
    if (index === undefined) {
      const { documents } = this.session;
      index = new RootIndex(top, documents.fileSystem);
      for (const { path } of documents.all()) index.edited(path);
      this.indexes.set(top, index);
    }
    return index;
  }

  /** The outermost open folder that holds a file. For a file outside them, its repository or its kustomization's folder. */
  private topOf(path: string): string | undefined {
    const above = foldersAbove(realPathOfAny(nodeFileSystem, path));
    const open = this.session.folders.map((folder) => realPathOfAny(nodeFileSystem, folder));
    const opened = above.findLast((folder) => open.includes(folder));
    if (opened !== undefined) return opened;

    const nearest = above.find((folder) => this.kustomizationIn(folder) !== undefined);
    if (nearest === undefined) return undefined;
    return above.find((folder) => isWithin(nearest, folder) && this.kindAt(join(folder, ".git"))) ?? nearest;
  }
}

/** The nearest comes first. */
function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}
