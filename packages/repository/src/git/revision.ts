import { realpathSync } from "node:fs";
import { DiagnosticError } from "@cfg/core-types";
import { git, gitFailure, tryGit } from "./git.js";
import { OUTSIDE_WORKING_TREE } from "./ignored.js";

/** A commit, and the working tree that it is compared with. */
export interface Revision {
  /** The real path of the working tree's top. */
  readonly top: string;
  readonly commit: string;
}

/** Finds the commit that the user means. `shown` is how they wrote the folder. */
export async function resolveRevision(folder: string, shown: string, revision: string): Promise<Revision> {
  const [top, commit] = await Promise.all([topOf(folder, shown), commitOf(folder, revision)]);
  if (commit !== undefined) return { top, commit };

  const left = /^([^:]+?)\.\./.exec(revision)?.[1];
  if (left !== undefined) {
    throw new DiagnosticError({
      code: "unknown-revision",
      message: `\`${revision}\` is a range, and cfg compares one commit with the working tree`,
      spans: [],
      help: `for what a branch changes, check it out and pass \`"$(git merge-base ${left} HEAD)"\``,
    });
  }

  const isShallow = (await git(top, ["rev-parse", "--is-shallow-repository"])).startsWith("true");
  throw new DiagnosticError({
    code: "unknown-revision",
    message: isShallow ? `this shallow clone does not have \`${revision}\`` : `git knows no commit \`${revision}\``,
    spans: [],
    help: isShallow
      ? "fetch it first, for example with `git fetch --unshallow`; in GitHub Actions, raise the checkout's `fetch-depth`"
      : "name one branch, tag or commit, such as `origin/main`, and fetch it if it is new",
  });
}

/** The id of the commit that a name stands for, if the repository has it. */
export async function commitOf(folder: string, revision: string): Promise<string | undefined> {
  const verify = async (name: string): Promise<string | undefined> => {
    const { succeeded, stdout } = await tryGit(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", name]);
    return succeeded && /^[0-9a-f]+\n$/.test(stdout) ? stdout.trim() : undefined;
  };
  // In two steps, since a suffix would become part of a search such as `:/fix`.
  const object = await verify(revision);
  return object === undefined ? undefined : verify(`${object}^{commit}`);
}

async function topOf(folder: string, shown: string): Promise<string> {
  const environment = { LC_ALL: "C" };
  const { succeeded, stdout, stderr } = await tryGit(folder, ["rev-parse", "--show-toplevel"], { environment });
  if (succeeded) return realpathSync.native(stdout.slice(0, -1));
  if (!OUTSIDE_WORKING_TREE.test(stderr)) throw gitFailure("git cannot be used", stderr);
  throw new DiagnosticError({
    code: "not-a-repository",
    message: `${shown === "." ? "the current folder" : shown} is not in a git working tree`,
    spans: [],
    help: "there is no revision to compare with: run this in a clone of the repository",
  });
}
