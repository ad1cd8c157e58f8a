import { build, type BuildOptions } from "@cfg/kustomize";
import { buildOptionsOf } from "./build-options.js";
import { environmentOf, type Case } from "./case-file.js";
import { inCaseFolder } from "./case-folder.js";
import { type Reported, reportedOf, textOf } from "./expect-reported.js";

interface Built {
  readonly yaml: string | undefined;
  readonly reported: readonly Reported[];
  /** All that goes to stderr. */
  readonly messages: string;
}

/** What `cfg build` would print for a case. */
export function buildCase(testCase: Case): Promise<Built> {
  return inCaseFolder(testCase, async (root) => {
    const logged: string[] = [];
    const { yaml, diagnostics } = await build({ ...optionsOf(testCase, root), log: (line) => logged.push(line) });
    const reported = diagnostics.map((each) => reportedOf(each, root));
    return { yaml, reported, messages: [...logged, textOf(reported)].join("\n") };
  });
}

/** Hands `use` the options that build a case. Its files go to disk, since it may run programs. */
export function withCaseOnDisk<Result>(
  testCase: Case,
  use: (options: BuildOptions) => Promise<Result>,
): Promise<Result> {
  return inCaseFolder(testCase, (root) => use(optionsOf(testCase, root)));
}

function optionsOf(testCase: Case, root: string): BuildOptions {
  return {
    ...buildOptionsOf(testCase.setting("args"), root),
    environment: { PATH: process.env.PATH, HOME: root, ...environmentOf(testCase, root) },
  };
}
