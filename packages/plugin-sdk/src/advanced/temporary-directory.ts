import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DiagnosticError } from "@cfg/core-types";
import type { Session } from "../kustomize/session.js";

export interface TemporaryDirectory {
  readonly path: string;
  readonly remove: () => void;
}

/** The folders in use. A process that is ended at once, as at a time limit, runs no `finally` to remove them. */
const inUse = new Set<TemporaryDirectory["remove"]>();

function removeAll(): void {
  for (const remove of inUse) remove();
}

export function makeTemporaryDirectory({ signal }: Session): TemporaryDirectory {
  // A listener tells whoever owns the signal that there is something to clean up before the process may end.
  const holdOn = (): void => undefined;
  signal?.addEventListener("abort", holdOn);
  let path: string;
  try {
    path = realpathSync(mkdtempSync(join(tmpdir(), "cfg-")));
  } catch (thrown) {
    const message = `cannot make a temporary folder: ${(thrown as Error).message}`;
    throw new DiagnosticError({
      code: "program-failed",
      message,
      spans: [],
      help: "point TMPDIR at a writable folder",
    });
  }
  function remove(): void {
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
    signal?.removeEventListener("abort", holdOn);
    inUse.delete(remove);
    if (inUse.size === 0) process.off("exit", removeAll);
  }
  if (inUse.size === 0) process.prependListener("exit", removeAll);
  inUse.add(remove);
  return { path, remove };
}
