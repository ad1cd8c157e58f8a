import { createTemporaryDirectory, errorAt, runProgram, withoutCredentials } from "@cfg/plugin-sdk/advanced";
import type { BuildRun } from "../build-run.js";
import type { GitAddress } from "./git-address.js";
import { SharedClones } from "./shared-clones.js";

/** Inside a git hook these point at the user's own repository, which the commands below would then change. */
const OWN_REPOSITORY = {
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_COMMON_DIR: undefined,
};

function createOwnClones(run: BuildRun): SharedClones {
  const clones = new SharedClones();
  run.atEnd(() => clones.remove());
  return clones;
}

/** The folder of a shallow clone, which lasts until the build ends, unless builds share it. A repository is fetched once for each ref. */
export async function cloneRepository(address: GitAddress, run: BuildRun): Promise<string> {
  const { url, ref, submodules } = address;
  if (ref.startsWith("-") || /^(?:\w+:\/\/)?(?:[^/]*@)?-/.test(url)) {
    throw errorAt(undefined, "invalid-remote", "the host and the ref of a git address cannot start with `-`");
  }
  const clones = run.options.clones ?? run.shared(createOwnClones);
  const key = JSON.stringify([url, ref, submodules]);
  if (!clones.folders.has(key)) clones.folders.set(key, fetchInto(clones, address, run));
  const directory = await clones.folders.get(key)!;
  run.folderNames.set(directory, withoutCredentials(url));
  return directory;
}

async function fetchInto(
  clones: SharedClones,
  { url, ref, submodules, timeoutMs }: GitAddress,
  run: BuildRun,
): Promise<string> {
  const name = withoutCredentials(url);
  run.options.progress?.(name);
  const { path: directory, remove } = await createTemporaryDirectory(run.session);
  clones.atEnd(remove);
  const commands = [
    ["init"],
    ["remote", "add", "--", "origin", url],
    ["fetch", "--depth=1", "--", url, ref || "HEAD"],
    ["checkout", "FETCH_HEAD"],
    ...(submodules ? [["submodule", "update", "--init", "--recursive"]] : []),
  ];
  const git = { command: "git", directory, timeoutMs, environment: OWN_REPOSITORY };
  for (const args of commands) {
    await runProgram({ ...git, args, title: `git ${args[0]!} for ${name}`, helpIfMissing: "install git" }, run.session);
  }
  return directory;
}
