import * as fs from "node:fs";
import { dirname, resolve } from "node:path";
import { DiagnosticError } from "@cfg/core-types";
import { describeErrorCode, errorCodeOf } from "@cfg/core-types/internal";
import { newDraftPath, removeStaleDrafts } from "./drafts.js";

/** A file that is ready to be written. Without a draft it has to be written in place. */
interface Replacement {
  readonly target: string;
  readonly text: string;
  readonly draft: string | undefined;
}

/** The system's ways to say that a file cannot be swapped for another, although its content may still be changed. */
const CANNOT_REPLACE = ["EACCES", "EPERM", "EROFS", "EBUSY", "EINVAL", "ENOTSUP"];

/**
 * Writes every file beside its place first, and only then moves them all in. A file keeps its links, owner and
 * permissions, and one that the user may not write is refused before any is changed.
 */
export function replaceFiles(files: readonly (readonly [path: string, text: string])[]): void {
  const targets = files.map(([path, text]) => ({ target: followLinks(path), text }));
  for (const folder of new Set(targets.map(({ target }) => dirname(target)))) removeStaleDrafts(folder);
  replaceTargets(targets);
}

/** Writes a file, and makes its folder if need be. In a new folder no link or earlier draft has to be looked for. */
export function writeWithFolder(path: string, text: string): void {
  if (fs.mkdirSync(dirname(path), { recursive: true }) === undefined) replaceFiles([[path, text]]);
  else replaceTargets([{ target: path, text }]);
}

function replaceTargets(targets: readonly Omit<Replacement, "draft">[]): void {
  const replacements: Replacement[] = [];
  try {
    for (const { target, text } of targets) replacements.push({ target, text, draft: writeDraft(target, text) });
    for (const { target, text, draft } of replacements) if (draft === undefined) overwrite(target, text);
    for (const { target, text, draft } of replacements) if (draft !== undefined) moveIn(draft, target, text);
  } catch (thrown) {
    for (const { draft } of replacements) if (draft !== undefined) fs.rmSync(draft, { force: true });
    throw thrown;
  }
}

/** Where a path leads, also through a link to a file that is not there yet. */
function followLinks(path: string): string {
  if (fs.statSync(path, { throwIfNoEntry: false }) !== undefined) return fs.realpathSync.native(path);
  if (fs.lstatSync(path, { throwIfNoEntry: false }) === undefined) return path;
  return followLinks(resolve(fs.realpathSync.native(dirname(path)), fs.readlinkSync(path)));
}

/**
 * Gives the draft's path, or `undefined` if a new file could not replace the old one without a loss, such as of its
 * owner.
 */
function writeDraft(target: string, text: string): string | undefined {
  const old = fs.statSync(target, { throwIfNoEntry: false });
  if (old !== undefined) {
    if (old.isDirectory()) throw Object.assign(new Error(`${target} is a folder`), { code: `${target} is a folder` });
    if (!old.isFile()) return undefined;
    // A rename would succeed on a read-only file, so the permission is checked here.
    fs.closeSync(fs.openSync(target, fs.constants.O_WRONLY));
    if (old.nlink > 1) return undefined;
  }

  const draft = newDraftPath(dirname(target));
  try {
    fs.writeFileSync(draft, text, { mode: old === undefined ? 0o666 : 0o600, flag: "wx" });
    if (old !== undefined) copyOwnerAndMode(old, draft);
    return draft;
  } catch (thrown) {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    if (old !== undefined && cannotReplace(thrown)) return undefined;
    throw thrown;
  }
}

function copyOwnerAndMode({ uid, gid, mode }: fs.Stats, draft: string): void {
  const made = fs.statSync(draft);
  if (made.uid !== uid || made.gid !== gid) fs.chownSync(draft, uid, gid);
  fs.chmodSync(draft, mode);
}

/** A file that is mounted into a container, for one, cannot be renamed over. */
function moveIn(draft: string, target: string, text: string): void {
  try {
    fs.renameSync(draft, target);
  } catch (thrown) {
    if (!cannotReplace(thrown)) throw thrown;
    fs.rmSync(draft);
    overwrite(target, text);
  }
}

function cannotReplace(thrown: unknown): boolean {
  return CANNOT_REPLACE.includes(errorCodeOf(thrown) ?? "");
}

/** The file grows before any of its content is changed, so a full disk leaves it as it was. */
function overwrite(target: string, text: string): void {
  const bytes = Buffer.from(text);
  const old = fs.statSync(target);
  if (!old.isFile()) {
    fs.writeFileSync(target, bytes);
    return;
  }

  try {
    fs.appendFileSync(target, bytes.subarray(old.size));
  } catch (thrown) {
    fs.truncateSync(target, old.size);
    throw thrown;
  }
  fs.writeFileSync(target, bytes.subarray(0, old.size), { flag: "r+" });
  fs.truncateSync(target, bytes.length);
}

/** Runs what writes to `path`, and reports a refusal of the system as a diagnostic. */
export function writing(path: string, write: () => void): void {
  try {
    write();
  } catch (thrown) {
    const code = errorCodeOf(thrown);
    if (code === undefined) throw thrown;
    const help = code === "ENOENT" ? `make the folder ${dirname(path)} first` : undefined;
    throw new DiagnosticError({
      code: "write-failed",
      message: `cannot write ${path}: ${describeErrorCode(code)}`,
      spans: [],
      help,
    });
  }
}
