import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { compilerCodes, defaultLimits } from "@cfg/compiler";
import { encodingError, formatModel } from "@cfg/compiler/internal";
import { type Diagnostic, DiagnosticError } from "@cfg/core-types";
import { compareText, describeErrorCode, errorCodeOf } from "@cfg/core-types/internal";
import type { Limits } from "@cfg/plugin-sdk";
import { defineCommand, UsageError } from "../command.js";
import { cliError } from "../frame/failures.js";
import { firstChangedLine } from "./first-changed-line.js";
import { replaceFiles } from "./replace-files.js";

export const command = defineCommand({
  operands: ["[PATH…]"],
  description:
    "Each PATH is a .cf file or a folder, by default the current one. A folder is searched without node_modules,\n" +
    "hidden folders and symbolic links. A file that does not parse is left as it is, and its error is shown.",
  flags: { check: { description: "Write nothing, and fail if a file is not formatted" } },
  codes: compilerCodes,
  limits: defaultLimits,
  run({ operands, flags, limits, report, print, deferInterrupts }): void {
    const paths = new Set((operands.length > 0 ? operands : ["."]).flatMap(modelFilesAt).map(shownPath));
    const results = [...paths].map((path) => formatFile(path, limits));
    const errors = results.flatMap((result) => result.errors);
    const changes = results.flatMap(({ change }) => change ?? []);

    if (flags.check) {
      report([...errors, ...changes.map(unformattedError)]);
      return;
    }
    deferInterrupts();
    write(changes);
    for (const { path } of changes) print(`formatted ${path}\n`);
    report(errors);
  },
});

function shownPath(path: string): string {
  return relative(".", path).replaceAll(sep, "/");
}

function modelFilesAt(path: string): string[] {
  if (path === "-") throw new UsageError("`cfg fmt` does not read standard input", "name a .cf file or a folder");
  try {
    if (statSync(path).isDirectory()) return modelFilesIn(path);
  } catch (thrown) {
    throw new DiagnosticError(unreadableError((thrown as NodeJS.ErrnoException).path ?? path, thrown));
  }
  if (!path.endsWith(".cf")) throw new UsageError(`${path} is neither a .cf file nor a folder`);
  return [path];
}

function modelFilesIn(folder: string): string[] {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name === "node_modules" || entry.name.startsWith(".")) return [];
    if (entry.isDirectory()) return modelFilesIn(path);
    return entry.isFile() && entry.name.endsWith(".cf") ? [path] : [];
  });
}

interface Change {
  readonly path: string;
  readonly saved: string;
  readonly formatted: string;
}

interface Result {
  readonly change?: Change;
  readonly errors: readonly Diagnostic[];
}

function formatFile(path: string, limits: Limits): Result {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (thrown) {
    return { errors: [unreadableError(path, thrown)] };
  }
  const saved = bytes.toString();
  if (!isUtf8(bytes)) return { errors: [encodingError({ path, text: saved }).diagnostic] };

  const { text: formatted = saved, errors = [] } = formatModel({ path, text: saved }, limits);
  return formatted === saved ? { errors } : { change: { path, saved, formatted }, errors };
}

function unreadableError(path: string, thrown: unknown): Diagnostic {
  const message = `cannot read ${path}: ${describeErrorCode(errorCodeOf(thrown) ?? String(thrown))}`;
  return { severity: "error", code: "unreadable-file", message, spans: [] };
}

function unformattedError(change: Change): Diagnostic {
  const error = cliError("unformatted", `${change.path} is not formatted`, { help: "run `cfg fmt`" });
  return { ...error, spans: [firstChangedLine(change.path, change.saved, change.formatted)] };
}

function write(changes: readonly Change[]): void {
  try {
    replaceFiles(changes.map(({ path, formatted }) => [path, formatted]));
  } catch (thrown) {
    throw new DiagnosticError(
      cliError("write-failed", `cannot write the formatted files: ${(thrown as Error).message}`),
    );
  }
}
