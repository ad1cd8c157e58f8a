// Temporary folders for tests. Their paths have a space and an accent, as users' paths do.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, onTestFinished } from "vitest";

type Files = Readonly<Record<string, string | Uint8Array>>;

/** A folder with these files, which is removed after the running test. Call it in the test or in `beforeEach`. */
export function folderWith(files: Files = {}): string {
  return temporaryFolder(files, onTestFinished);
}

/** A folder with these files, which is removed after the suite. Call it at the top of a file or of a `describe`. */
export function suiteFolderWith(files: Files = {}): string {
  return temporaryFolder(files, afterAll);
}

/** Writes files by their paths from `folder`. A text that starts with `#!` is made executable. */
export function writeFiles(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    const isScript = typeof content === "string" && content.startsWith("#!");
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode: isScript ? 0o755 : 0o644 });
  }
}

function temporaryFolder(files: Files, atEnd: (cleanUp: () => void) => void): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "cfg é ")));
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}
