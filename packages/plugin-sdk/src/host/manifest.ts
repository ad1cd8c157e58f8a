import { basename, dirname, join } from "node:path";
import { DiagnosticError, type SourceFile } from "@cfg/core-types";
import { isRecord } from "@cfg/core-types/internal";
import type { FileSystem } from "./file-system.js";
import { plugAndPlayDirectory } from "./plug-and-play.js";

/** A package.json, parsed but not checked. */
export interface Manifest {
  readonly directory: string;
  readonly source: SourceFile;
  readonly fields: Readonly<Record<string, unknown>>;
}

/** A file's text, without a byte order mark. */
function readText(fileSystem: FileSystem, path: string): string {
  return new TextDecoder().decode(fileSystem.readFile(path));
}

/** Parses JSON, or reports its fault under the given code. */
export function parseJson(source: SourceFile, code: string): unknown {
  try {
    return JSON.parse(source.text);
  } catch (error) {
    const { message } = error as SyntaxError;
    const start = Number(/position (\d+)/.exec(message)?.[1] ?? 0);
    throw new DiagnosticError({ code, message: `invalid JSON: ${message}`, spans: [{ source, start, end: start }] });
  }
}

/** The package.json in a folder, if there is one. */
export function readManifest(fileSystem: FileSystem, directory: string): Manifest | undefined {
  const path = join(directory, "package.json");
  if (fileSystem.stat(path)?.kind !== "file") return undefined;
  const source = { path, text: readText(fileSystem, path) };
  const fields = parseJson(source, "invalid-package");
  return { directory, source, fields: isRecord(fields) ? fields : {} };
}

/** A folder, then each folder above it. */
export function* upwardsFrom(directory: string): Generator<string> {
  for (let current = directory; ; current = dirname(current)) {
    yield current;
    if (dirname(current) === current) return;
  }
}

/** The package.json at or above a folder. */
export function nearestManifest(fileSystem: FileSystem, directory: string): Manifest | undefined {
  for (const candidate of upwardsFrom(directory)) {
    const manifest = readManifest(fileSystem, candidate);
    if (manifest !== undefined) return manifest;
  }
  return undefined;
}

/** The real folder of the package that code in `directory` gets by this name. */
export function installedDirectory(fileSystem: FileSystem, directory: string, name: string): string | undefined {
  const placed = plugAndPlayDirectory(fileSystem, directory, name);
  if (placed !== undefined) return placed;
  for (const parent of upwardsFrom(directory)) {
    if (basename(parent) === "node_modules") continue;
    const candidate = join(parent, "node_modules", name);
    if (fileSystem.stat(candidate)?.kind === "directory") return fileSystem.realPath(candidate);
  }
  return undefined;
}

/** The ranges, by package name, in one of a manifest's lists of dependencies. */
export function rangesIn({ fields }: Manifest, list: string): Readonly<Record<string, unknown>> {
  const ranges = fields[list];
  return isRecord(ranges) ? ranges : {};
}
