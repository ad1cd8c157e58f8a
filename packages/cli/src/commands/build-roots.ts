import { existsSync, readFileSync, statSync } from "node:fs";
import { isAbsolute, join, parse, relative, resolve, sep } from "node:path";
import { hasErrors, type Diagnostic } from "@cfg/core-types";
import { describeErrorCode, errorCodeOf, withNote } from "@cfg/core-types/internal";
import type { BuildLimits } from "@cfg/kustomize";
import { parseGitAddress } from "@cfg/kustomize/internal";
import { nodeFileSystem } from "@cfg/plugin-sdk/host";
import { isWithin, realPathOfAny } from "@cfg/plugin-sdk/internal";
import { mergeDiagnostics, type MergedDiagnostic, type RootResult } from "@cfg/repository/internal";
import { UsageError, type Invocation } from "../command.js";
import type { buildFlags } from "./build-flags.js";
import { buildJob } from "./build-job.js";
import { writeWithFolder } from "./replace-files.js";
import { chooseRoots, threadsFor } from "./root-choice.js";
import type { rootFlags } from "./root-flags.js";
import { runRoots } from "./run-roots.js";

type ManyRoots = Invocation<typeof buildFlags & typeof rootFlags, BuildLimits>;

/** Builds each chosen root into its own file below `outDirectory`. A faulty root stops no other. */
export async function buildRoots(invocation: ManyRoots, outDirectory: string): Promise<void> {
  const { flags, limits, signal, log, progress, review, report, deferInterrupts, watch } = invocation;
  const threads = threadsFor("build", flags);
  const roots = await chooseRoots(invocation, threads);
  const files = outputFilesOf(roots, outDirectory, invocation);
  const failures: Diagnostic[] = [];

  function write(root: string, yaml: string): void {
    const file = files.get(root)!;
    // An unchanged file is not written again: that is slow, and a program that watches the output would see a change.
    if (holds(file, yaml)) return;
    failures.push(...writeRoot(file, yaml));
    watch?.wrote(file);
  }

  /** A root with warnings has to wait: `--strict` may refuse it, and other roots may clear a warning. */
  function onResult({ root, value, diagnostics }: RootResult<string | undefined>, done: number): string | undefined {
    progress(`built ${String(done)} of ${String(roots.length)} roots: ${root}`);
    if (value === undefined || diagnostics.length > 0) return value;
    write(root, value);
    return undefined;
  }

  deferInterrupts();
  const options = { settings: { flags, limits }, threads, signal, log, onResult };
  const results = await runRoots(buildJob, roots, options, watch);
  const merged = mergeDiagnostics(results).map((each) => ({ ...each, diagnostic: withStaleNote(each, files) }));
  report(merged.map(({ diagnostic }) => diagnostic));

  const refused = new Set(merged.flatMap((each) => (hasErrors(review([each.diagnostic])) ? each.roots : [])));
  for (const { root, value } of results) if (value !== undefined && !refused.has(root)) write(root, value);
  report(failures);
}

/** Removing the old output would have Flux delete the root's resources, if the folder were pushed all the same. */
function withStaleNote({ diagnostic, roots }: MergedDiagnostic, files: ReadonlyMap<string, string>): Diagnostic {
  const stale = diagnostic.severity === "error" ? roots.map((root) => files.get(root)!).filter(existsSync) : [];
  if (stale.length === 0) return diagnostic;
  const others = stale.length > 1 ? ` and ${String(stale.length - 1)} more are` : " is";
  const note = `${stale[0]!}${others} left from an earlier build`;
  return withNote(diagnostic, note);
}

function holds(path: string, yaml: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() === true && readFileSync(path).equals(Buffer.from(yaml));
  } catch {
    return false;
  }
}

function writeRoot(path: string, yaml: string): Diagnostic[] {
  try {
    writeWithFolder(path, yaml);
    return [];
  } catch (thrown) {
    const code = errorCodeOf(thrown);
    if (code === undefined) throw thrown;
    return [
      {
        severity: "error",
        code: "write-failed",
        message: `cannot write ${path}: ${describeErrorCode(code)}`,
        spans: [],
      },
    ];
  }
}

/** The file of each root, which always lies below `outDirectory`. */
function outputFilesOf(
  roots: readonly string[],
  outDirectory: string,
  { operands, flags }: ManyRoots,
): Map<string, string> {
  const current = process.cwd();
  const searched = resolve(flags.all || flags.changed !== undefined ? (operands[0] ?? ".") : ".");
  const base = isWithin(searched, current) ? current : searched;
  if (realPathOfAny(nodeFileSystem, resolve(outDirectory)) === realPathOfAny(nodeFileSystem, base)) {
    const help = "name a folder of its own, since a root may list a manifests.yaml";
    throw new UsageError("this `--out-dir` would write into the roots' own folders", help);
  }

  const rootsByFile = new Map<string, string>();
  for (const root of roots) {
    const file = join(outDirectory, outputFolderOf(root, base), "manifests.yaml");
    const other = rootsByFile.get(file);
    if (other !== undefined) throw new UsageError(`${other} and ${root} would both be written to ${file}`);
    rootsByFile.set(file, root);
  }
  return new Map(Array.from(rootsByFile, ([file, root]) => [root, file]));
}

/** A root outside the base loses its leading `/` or `../`, as a file does in an archive. */
function outputFolderOf(root: string, base: string): string {
  if (parseGitAddress(root) !== undefined) {
    throw new UsageError("`--out-dir` takes folders, not git addresses", "write a remote root to a file with `-o`");
  }
  const path = resolve(root);
  if (isWithin(path, base)) return path.slice(base.length);
  if (isAbsolute(root)) return path.slice(parse(path).root.length);
  const steps = relative(base, path).split(sep);
  return join(...steps.filter((step) => step !== ".."));
}
