import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Case } from "./case-file.js";

/** Hands `use` a temporary folder with the files of a case. */
export async function inCaseFolder<Result>(testCase: Case, use: (root: string) => Promise<Result>): Promise<Result> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "cfg-case-")));
  try {
    for (const [name, bytes] of Object.entries(testCase.files)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), bytes, { mode: testCase.executables.has(name) ? 0o755 : 0o644 });
    }
    return await use(root);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
