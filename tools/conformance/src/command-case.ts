import { spawnSync } from "node:child_process";
import { delimiter, dirname, join } from "node:path";
import type { Case } from "./case-file.js";
import { inCaseFolder } from "./case-folder.js";
import type { Reported } from "./expect-reported.js";

/** The bundled command. */
export const CFG = join(import.meta.dirname, "../../../packages/cli/bin/cfg.js");

const SCRIPT = 'cfg() { node "$CFG" "$@"; }; . ./steps.sh';
const TIMEOUT_MS = 50_000;

const HEADLINE = /^(error|warning|note)\[([\w-]+)\]/;
const PLACE = /^ *(?:-->|:::) (.+:\d+):\d+$/gm;

interface Ran {
  readonly status: number | null;
  readonly stderr: string;
  readonly reported: readonly Reported[];
}

/** Runs the `steps.sh` of a case, up to the first command that fails. */
export function runSteps(testCase: Case): Promise<Ran> {
  return inCaseFolder(testCase, (root) => {
    const options = { cwd: root, env: environmentIn(root), encoding: "utf8", timeout: TIMEOUT_MS } as const;
    const { status, stderr } = spawnSync("sh", ["-ec", SCRIPT], options);
    return Promise.resolve({ status, stderr, reported: reportedIn(stderr.replaceAll(root, "$ROOT")) });
  });
}

/** Nothing of the user's own settings, for cfg or for git, reaches a case. */
function environmentIn(root: string): NodeJS.ProcessEnv {
  return {
    CFG,
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: root,
    GIT_CEILING_DIRECTORIES: dirname(root),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "cfg",
    GIT_COMMITTER_NAME: "cfg",
    EMAIL: "cfg@example.com",
  };
}

/** The diagnostics in what was printed for people. */
function reportedIn(stderr: string): Reported[] {
  return stderr.split(/^(?=\w+\[)/m).flatMap((text) => {
    const [, level, code] = HEADLINE.exec(text) ?? [];
    if (code === undefined) return [];

    const places = Array.from(text.matchAll(PLACE), ([, place]) => place!);
    return [{ code, isError: level === "error", places, text }];
  });
}
