import { relative, sep } from "node:path";
import type { SourceFile, Span } from "@cfg/core-types";
import type { Limits } from "@cfg/plugin-sdk";
import type { FileSystem } from "@cfg/plugin-sdk/host";
import { limitError } from "../limits.js";
import { ModelError } from "../report.js";

/** Where a project's files are, and how much of them may be read. */
export interface Workspace {
  readonly directory: string;
  readonly fileSystem: FileSystem;
  readonly limits: Limits;
}

/** A path as diagnostics write it: from the project's folder, with forward slashes. */
export function displayPath({ directory }: Workspace, path: string): string {
  return relative(directory, path).replaceAll(sep, "/");
}

/** Text as the language reads it, with LF for every kind of line end. */
export function sourceOf(path: string, text: string): SourceFile {
  return { path, text: text.replace(/\r\n?/g, "\n") };
}

/** Reads a UTF-8 file. `wantedAt` are the places that ask for it. */
export function readSource(workspace: Workspace, path: string, wantedAt: readonly Span[] = []): SourceFile {
  const { fileSystem, limits } = workspace;
  const shownPath = displayPath(workspace, path);
  if ((fileSystem.stat(path)?.size ?? 0) > limits["file-size"]) {
    throw limitError(limits, "file-size", `${shownPath} is too large`, wantedAt);
  }
  try {
    return sourceOf(shownPath, new TextDecoder("utf-8", { fatal: true }).decode(fileSystem.readFile(path)));
  } catch (thrown) {
    const { code, message } = thrown as NodeJS.ErrnoException;
    if (code !== "ERR_ENCODING_INVALID_ENCODED_DATA") {
      throw new ModelError("unreadable-file", `cannot read ${shownPath}: ${message}`, wantedAt);
    }
    throw encodingError(sourceOf(shownPath, new TextDecoder().decode(fileSystem.readFile(path))));
  }
}

/** The error for a file that is not UTF-8, at the first character that could not be decoded. */
export function encodingError(source: SourceFile): ModelError {
  const start = source.text.indexOf("\uFFFD");
  return new ModelError("unreadable-file", `${source.path} is not UTF-8`, [{ source, start, end: start + 1 }], {
    help: "save the file as UTF-8",
  });
}
