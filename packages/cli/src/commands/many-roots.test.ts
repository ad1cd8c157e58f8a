import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "tsup";
import { beforeAll, describe, expect, it } from "vitest";
import { suiteFolderWith, writeFiles } from "../../../../tools/config/test-folders.js";
import { bundleOptions } from "../../scripts/bundle.js";

// Worker threads load the bundle, so these tests run the command as users do.
const home = suiteFolderWith();
// The bundle needs esbuild installed beside it.
symlinkSync(join(import.meta.dirname, "../../node_modules"), join(home, "node_modules"));
beforeAll(() => build(bundleOptions(join(import.meta.dirname, "../main.ts"), join(home, "dist"))), 120_000);

const SHOP = {
  "web/base/kustomization.yaml": `resources: [web.yaml]
configMapGenerator: [{name: settings, envs: [app.env]}]
secretGenerator: [{name: login, literals: [password=first-secret]}]`,
  "web/base/web.yaml": `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec: {template: {spec: {containers: [{name: app, image: web, envFrom: [{configMapRef: {name: settings}}]}]}}}
`,
  "web/base/app.env": "LEVEL=info\n",
  "web/prod/kustomization.yaml": "resources: [../base]\nnamespace: prod\nreplicas: [{name: web, count: 5}]",
  "web/stage/kustomization.yaml": "resources: [../base]\nnamespace: stage",
  "tools/kustomization.yml": "configMapGenerator: [{name: tools, literals: [a=b]}]",
};

function repository(files: Record<string, string>) {
  const cwd = mkdtempSync(join(home, "repository"));
  const write = (more: Record<string, string>) => {
    writeFiles(cwd, more);
  };
  write(files);
  return {
    cwd,
    write,
    cfg: (line: string, below = ".") =>
      spawnSync(process.execPath, [join(home, "dist/cfg.cjs"), ...line.split(" ")], {
        cwd: join(cwd, below),
        encoding: "utf8",
      }),
    read: (name: string) => readFileSync(join(cwd, name), "utf8"),
    written: (folder: string) =>
      (readdirSync(join(cwd, folder), { recursive: true }) as string[])
        .flatMap((name) => (name.endsWith("manifests.yaml") ? dirname(name) : []))
        .sort(),
    commit: () =>
      execFileSync(
        "sh",
        ["-c", "git init -q && git add -A && git -c user.name=t -c user.email=t@example.com commit -qm a"],
        { cwd },
      ),
  };
}

describe("cfg build --out-dir", () => {
  it("gives each root the bytes of its own build", () => {
    const { cfg, read, written } = repository(SHOP);
    expect(cfg("roots").stdout).toBe("tools\nweb/prod\nweb/stage\n");
    expect(cfg("build --all --out-dir out")).toMatchObject({ status: 0, stdout: "", stderr: "" });
    expect(written("out")).toEqual(["tools", "web/prod", "web/stage"]);
    expect(read("out/web/stage/manifests.yaml")).toBe(cfg("build web/stage").stdout);
  });

  it("leaves a file alone that is up to date", () => {
    const { cwd, cfg, write, read } = repository(SHOP);
    const inodeOf = (root: string) => statSync(join(cwd, "out", root, "manifests.yaml")).ino;
    cfg("build --all --out-dir out");
    const before = inodeOf("tools");
    write({ "web/base/app.env": "LEVEL=debug\n" });
    cfg("build --all --out-dir out");
    expect(inodeOf("tools")).toBe(before);
    expect(read("out/web/prod/manifests.yaml")).toContain("LEVEL: debug");
  });

  it("writes only the chosen roots, and only below the folder", () => {
    const { cfg, written } = repository(SHOP);
    cfg("build --all --shard 1/2 --out-dir a");
    cfg("build --all --shard 2/2 --out-dir b");
    cfg("build . ../stage ../../tools/ --out-dir ../../c", "web/prod");
    cfg("build --all ../web --out-dir ../d", "tools");
    expect(["a", "b", "c", "d"].map(written)).toEqual([
      ["tools", "web/stage"],
      ["web/prod"],
      [".", "stage", "tools"],
      ["prod", "stage"],
    ]);
  });

  it("reports the fault of a base once, and keeps both the other roots and the old output", () => {
    const { cfg, write, read, written } = repository({ ...SHOP, "out/web/prod/manifests.yaml": "old" });
    write({ "web/base/web.yaml": "a: [" });
    const { status, stderr } = cfg("build --all --out-dir out");
    expect([status, written("out"), read("out/web/prod/manifests.yaml")]).toEqual([1, ["tools", "web/prod"], "old"]);
    expect(stderr.match(/^error/gm)).toHaveLength(1);
    expect(stderr).toContain("in 2 roots: web/prod, web/stage");
    expect(stderr).toContain("out/web/prod/manifests.yaml is left from an earlier build");
  });

  it("warns of a shared entry only if it matches in no root, and --strict then refuses those roots", () => {
    const { cfg, written } = repository({
      ...SHOP,
      "part/kustomization.yaml": "kind: Component\nimages:\n- {name: web, newTag: a}\n- {name: gone, newTag: a}",
      "web/stage/kustomization.yaml": "resources: [../base]\ncomponents: [../../part]",
      "empty/kustomization.yaml": "components: [../part]",
    });
    const { status, stderr } = cfg("build --all --strict --out-dir out");
    expect(stderr.match(/^error.*/gm)).toEqual([expect.stringContaining("`gone`")]);
    expect([status, written("out")]).toEqual([1, ["tools", "web/prod"]]);
  });

  it("gives the same on threads, and builds the roots of a thread that dies", () => {
    // The main thread waits in its first root until a worker has run the plugin.
    const plugin = `import { existsSync, writeFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";
import { kustomizePlugin } from "@cfg/plugin-sdk";
export const KustomizePlugin = kustomizePlugin({ apiVersion: "a/v1", kind: "G" }, { async generate(_, { root, warn }) {
  if (!isMainThread) writeFileSync("worked", "");
  if (!isMainThread && existsSync("die")) process.reallyExit(1);
  while (!existsSync("worked")) await new Promise((resolve) => setTimeout(resolve, 10));
  warn("careful");
  return [{ apiVersion: "v1", kind: "ConfigMap", metadata: { name: root.slice(-1) } }];
} });`;
    const roots = ["a", "b", "c", "d"];
    const files = {
      "package.json": '{ "cfg": { "kustomize": { "a/v1/G": "./g.ts" } } }',
      "g.ts": plugin,
      ...Object.fromEntries(roots.map((root) => [`${root}/Kustomization`, "generators: [g.yaml]"])),
      ...Object.fromEntries(roots.map((root) => [`${root}/g.yaml`, "apiVersion: a/v1\nkind: G\nmetadata: {name: g}"])),
    };
    const outcomes = [{ worked: "" }, {}, { die: "" }].map((more, index) => {
      const { cfg, read } = repository({ ...files, ...more });
      const { status, stderr } = cfg(`build --all --enable-alpha-plugins --out-dir out --jobs ${index === 0 ? 1 : 2}`);
      expect(status, stderr).toBe(0);
      return { status, stderr, output: roots.map((root) => read(`out/${root}/manifests.yaml`)) };
    });
    expect(outcomes[0]!.stderr).toContain("2 | kind: G");
    expect(outcomes.slice(1)).toEqual([outcomes[0], outcomes[0]]);
  });

  it.each([
    // This interval is not waited for, and throws while the next root is built.
    ['setInterval(() => { if (globalThis.isNext) throw new Error("late"); }, 1).unref()', "G failed: late", ["a", "b"]],
    ['setInterval(() => { throw new Error("again"); }, 1)', "G failed: again", ["b"]],
    ["process.exitCode = 3", "error[plugin-exit-code]", ["b"]],
  ])("blames one root for %s, and builds the others", (fault, message, built) => {
    const kustomization = 'generators: ["{apiVersion: a/v1, kind: G, metadata: {name: g}}"]';
    const { cfg, written } = repository({
      "package.json": '{ "cfg": { "kustomize": { "a/v1/G": "./g.ts" } } }',
      "g.ts": `import { kustomizePlugin } from "@cfg/plugin-sdk";
export const KustomizePlugin = kustomizePlugin({ apiVersion: "a/v1", kind: "G" }, { async generate(_, { root }) {
  if (root.endsWith("a")) ${fault};
  else await new Promise((resolve) => setTimeout(resolve, 30, globalThis.isNext = true));
  return [{ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "c" } }];
} });`,
      "a/Kustomization": kustomization,
      "b/Kustomization": kustomization,
    });
    const { status, stderr } = cfg("build --all --enable-alpha-plugins --out-dir out --jobs 1");
    expect(stderr.match(/^(?:error|warning).*/gm)).toEqual([expect.stringContaining(message)]);
    expect(stderr).toContain("in the root a");
    expect([status, written("out")]).toEqual([1, built]);
  });

  it.each([
    ["build tools web/prod", 2, "needs `--out-dir`"],
    ["build --all --out-dir .", 2, "the roots' own folders"],
    ["build --all --out-dir out --shard 3/2", 2, "I from 1 to N"],
    ["build --all --out-dir out --jobs 0", 2, "above zero"],
    ["build --all parts --out-dir out", 1, "error[no-roots]"],
    ["build tools --out-dir parts/notes", 1, "error[write-failed]"],
  ])("refuses `cfg %s`", (line, status, message) => {
    const result = repository({ ...SHOP, "parts/notes": "" }).cfg(line);
    expect([result.status, result.stderr]).toEqual([status, expect.stringContaining(message)]);
  });
});

it("cfg diff shows the changed roots by resource and field, without a secret", () => {
  const { cfg, write, commit } = repository(SHOP);
  commit();
  expect(cfg("diff HEAD --exit-code")).toMatchObject({ status: 0, stdout: "" });

  write({
    "web/base/kustomization.yaml": SHOP["web/base/kustomization.yaml"].replace("first", "other"),
    "web/prod/kustomization.yaml": SHOP["web/prod/kustomization.yaml"].replace("5", "6"),
  });
  expect(cfg("roots --changed HEAD").stdout).toBe("web/prod\nweb/stage\n");
  const json = cfg("diff HEAD prod --format json --exit-code", "web");
  expect([json.status, json.stderr]).toEqual([1, ""]);
  expect(JSON.parse(json.stdout)).toMatchObject({
    roots: [
      {
        root: "prod",
        resources: [
          { change: "changed", fields: [{ path: "data.password", masked: true }, { path: "metadata.name" }] },
          {
            resource: "Deployment/web",
            namespace: "prod",
            fields: [{ path: "spec.replicas", before: 5, after: 6, file: "prod/kustomization.yaml", line: 3 }],
          },
        ],
      },
    ],
  });

  const { status, stdout } = cfg("diff HEAD --format markdown --jobs 2");
  expect([status, stdout.match(/data\.password/g)?.length]).toEqual([0, 1]);
  expect(stdout + json.stdout).not.toMatch(/-secret|Zmlyc3Q|b3RoZXI/);
});

it.each(["types shop", "types shop/libs/web", "plugins shop/libs/web"])("cfg %s annotates the right file", (line) => {
  const { cfg } = repository({ "shop/libs/web/model/_init.cf": "entity Site:\n  nope name\nend\n" });
  expect(cfg(`${line} --diagnostics github`).stderr).toContain("::error file=shop/libs/web/model/_init.cf,line=2");
});
