// Behind every script of the root package.json. It runs before anything is installed, so it uses only Node.
import { join } from "node:path";
import { bin, pnpmCommand, root, run } from "./processes.js";
import { bundleCli, bundleTool, installDependencies } from "./steps.js";

const EXAMPLE = ["build", "--enable-alpha-plugins", join(root, "examples/typed-app/production")];

/** npm runs scripts in the root; a user's relative paths count from where they typed the command. */
const userDirectory = process.env.INIT_CWD ?? process.cwd();

/** @type {Record<string, (args: string[]) => number>} */
const tasks = {
  start(args) {
    bundleCli();
    const cfg = join(root, "packages/cli/bin/cfg.js");
    return run([process.execPath, cfg, ...(args.length > 0 ? args : EXAMPLE)], { cwd: userDirectory });
  },
  prepare() {
    bundleCli();
    return 0;
  },
  test(args) {
    if (args.length === 0) return everyProject("test");
    bundleCli();
    bundleTool("pluginator");
    return run([...bin("vitest"), "run", ...args]);
  },
  bench(args) {
    bundleCli();
    return run([...bundleTool("bench"), ...args], { cwd: userDirectory });
  },
  api: (args) => run([...bundleTool("api"), ...args]),
  "link-builtins"() {
    const cwd = join(root, "packages/kustomize-builtins/src");
    const linked = run([...bundleTool("pluginator"), "builtin", "--output", "linked.ts"], { cwd });
    return linked || run([...bin("prettier"), "--write", "linked.ts"], { cwd, quiet: true });
  },
  vsix() {
    const cwd = join(root, "editors/vscode");
    return run(bin("tsup"), { cwd }) || run([process.execPath, "dist/pack.cjs"], { cwd });
  },
  build: (args) => everyProject("build", args),
  lint: (args) => everyProject("lint", args),
  typecheck: (args) => everyProject("typecheck", args),
  knip: (args) => run([...bin("knip", join(root, "tools/config")), "--no-progress", ...args]),
  format: (args) => run([...bin("prettier"), ...args, "--cache", "--log-level=warn", "."]),
};

/**
 * @param {string} target
 * @param {string[]} args
 * @returns {number}
 */
function everyProject(target, args = []) {
  return run([...bin("nx"), "run-many", `--target=${target}`, ...args]);
}

const [name = "", ...args] = process.argv.slice(2);
const task = tasks[name];
if (name === "pnpm") {
  // No install first: this is also how an outdated lock file is mended.
  process.exitCode = run([...pnpmCommand(), ...args], { cwd: userDirectory });
} else if (task === undefined) {
  console.error(`usage: main.js ${[...Object.keys(tasks), "pnpm"].join("|")} [ARGS]`);
  process.exitCode = 2;
} else if (name !== "prepare" || !process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  // pnpm calls `prepare` at the end of every install, also of the one that starts here.
  installDependencies();
  process.exitCode = task(args);
}
