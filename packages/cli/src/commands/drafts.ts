import { lstatSync, readdirSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { errorCodeOf } from "@cfg/core-types/internal";

/** The process id, and the machine on which it means something. Earlier releases wrote no machine. */
const DRAFT_NAME = /^\.cfg-(\d+)-[a-z\d]+(?:@(.*))?\.tmp$/;
const ABANDONED_AFTER_MS = 60 * 60_000;

const thisMachine = (): string => hostname().replace(/[^\w.-]/g, "_");

/** A name in `folder` for a file that is being written, which no other run will choose. */
export function newDraftPath(folder: string): string {
  return join(folder, `.cfg-${String(process.pid)}-${Math.random().toString(36).slice(2)}@${thisMachine()}.tmp`);
}

/** Removes the drafts that killed runs have left. Call it while this process has none. */
export function removeStaleDrafts(folder: string): void {
  try {
    for (const name of readdirSync(folder)) if (isStaleDraft(folder, name)) rmSync(join(folder, name));
  } catch {
    // Stale drafts do no harm, and a problem with the folder is reported when it is written to.
  }
}

function isStaleDraft(folder: string, name: string): boolean {
  const [, pid, machine] = DRAFT_NAME.exec(name) ?? [];
  if (pid === undefined) return false;
  if ((machine ?? thisMachine()) === thisMachine() && !isAnotherProcess(Number(pid))) return true;
  return Date.now() - lstatSync(join(folder, name)).mtimeMs > ABANDONED_AFTER_MS;
}

function isAnotherProcess(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (thrown) {
    return errorCodeOf(thrown) === "EPERM";
  }
}
