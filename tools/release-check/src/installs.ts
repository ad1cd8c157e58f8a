import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { undeclaredImports } from "./declarations.js";
import type { Registry } from "./registry.js";
import { manifestIn, publicPackages } from "./release.js";
import type { Sandbox } from "./sandbox.js";

const SAMPLE = {
  "main.cf": "import demo\nstd::print(demo::twice(21))\n",
  "libs/demo/model/_init.cf": "",
  "libs/demo/plugins/index.ts": `import { plugin } from "@cfg/plugin-sdk";
export const twice = plugin({ params: { n: "int" }, returns: "int" }, ({ n }): number => 2 * n);`,
  "kustomization.yaml": "configMapGenerator:\n  - { name: settings, literals: [a=b] }\n",
};

/** Has an installed `cfg` run both hosts and a TypeScript plugin. */
async function runSample(sandbox: Sandbox, folder: string, cfg: string): Promise<void> {
  sandbox.folder(folder, SAMPLE);
  assert.equal(await sandbox.run(folder, [cfg, "compile"]), "42\n");
  assert.match(await sandbox.run(folder, [cfg, "build"]), /^ {2}name: settings-\w{10}$/m);
}

/** Installs into an empty folder, which it gives, and tries the `cfg` that comes of it. */
async function installsWorkingCfg(sandbox: Sandbox, name: string, specs: readonly string[]): Promise<string> {
  const folder = sandbox.folder(name);
  await sandbox.run(folder, ["npm", "install", "--prefix", ".", ...specs]);
  await runSample(sandbox, folder, join(folder, "node_modules/.bin/cfg"));
  return folder;
}

/** The README's command, with a prefix in the sandbox. */
export async function installFromGit(sandbox: Sandbox, repository: string): Promise<void> {
  const prefix = sandbox.folder("global");
  const install = ["npm", "install", "--global", "--install-links", `git+${pathToFileURL(repository).href}`];
  await sandbox.run(sandbox.root, install, { npm_config_prefix: prefix });
  await runSample(sandbox, sandbox.folder("from-git"), join(prefix, "bin/cfg"));
}

export async function installFromRootTarball(sandbox: Sandbox, repository: string): Promise<void> {
  const packed = sandbox.folder("packed");
  await sandbox.run(repository, ["npm", "pack", "--pack-destination", packed]);
  await installsWorkingCfg(
    sandbox,
    "from-tarball",
    readdirSync(packed).map((name) => join(packed, name)),
  );
}

/** Installs the tarballs of all packages together, and loads every entry of each in both ways. */
export async function installFromTarballs(sandbox: Sandbox, registry: Registry, repository: string): Promise<void> {
  const folder = await installsWorkingCfg(sandbox, "from-tarballs", registry.tarballs("@cfg"));
  const undeclared: string[] = [];
  const entries = publicPackages(repository).flatMap(({ name }) => {
    const installed = join(folder, "node_modules", name);
    const files = readdirSync(installed);
    for (const file of ["README.md", "LICENSE"]) assert.ok(files.includes(file), `${name} lacks its ${file}`);
    if (name === "@cfg/cli")
      assert.match(readFileSync(join(installed, "dist/THIRD-PARTY-NOTICES.txt"), "utf8"), /^io-ts /m);
    undeclared.push(...undeclaredImports(installed).map((each) => `${name}/dist/${each}`));
    const paths = Object.keys(manifestIn(installed).exports ?? {}).filter((path) => path !== "./package.json");
    return paths.map((path) => name + path.slice(1));
  });
  assert.deepEqual(undeclared, [], "a package's declarations import only its dependencies");
  const script = `
    const assert = require("node:assert/strict");
    const { compile } = require("@cfg/compiler");
    const namesOf = (exports) => Object.keys(exports).sort();
    (async () => {
      for (const entry of process.argv.slice(2)) assert.deepEqual(namesOf(require(entry)), namesOf(await import(entry)));
      console.log(...(await compile({ directory: "." })).output);
    })();`;
  sandbox.folder("from-tarballs", { "load.cjs": script });
  assert.equal(await sandbox.run(folder, ["node", "load.cjs", ...entries]), "42\n");
}
