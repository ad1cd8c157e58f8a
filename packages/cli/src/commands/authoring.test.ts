import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { folderWith } from "../../../../tools/config/test-folders.js";
import { runCfg } from "../frame/fixtures/run-cfg.js";

let root = "";
beforeEach(() => {
  root = folderWith();
  vi.stubEnv("KUSTOMIZE_PLUGIN_HOME", join(root, "home"));
  mkdirSync(join(root, "home"));
});
afterEach(() => {
  vi.unstubAllEnvs();
});

function write(files: Record<string, string>, mode = 0o644) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode });
  }
}

async function cfg(...args: string[]) {
  const { stdout, codes, exitCode } = await runCfg(args);
  return { stdout, codes, exitCode };
}

const kustomizePlugin = (kind: string) => `import { kustomizePlugin, optional } from "@cfg/plugin-sdk";
export const KustomizePlugin = kustomizePlugin(
  { apiVersion: "acme.example/v1", kind: "${kind}", doc: "Does it.", config: { n: "int", tag: optional("string") } },
  { transform() {} },
);`;

it("cfg types writes what --check asks for, and --check writes nothing", async () => {
  write({ "libs/web/model/_init.cf": "import k8s\nentity Site:\nend\nSite.manifests [0:] -- k8s::Manifest" });
  expect(await cfg("types", root, "--check")).toMatchObject({ exitCode: 1, codes: ["stale-types", "stale-types"] });
  expect(readdirSync(join(root, "libs/web"))).toEqual(["model"]);

  expect((await cfg("types", root)).exitCode).toBe(0);
  const generated = join(root, "libs/web/plugins/generated");
  expect(readdirSync(generated)).toEqual(["model.types.ts"]);
  expect(readFileSync(join(generated, "model.types.ts"), "utf8")).toContain("manifests: readonly k8s$Manifest[]");
  expect(await cfg("types", root, "--check")).toEqual({ exitCode: 0, codes: [], stdout: "" });
});

it("cfg types leaves no file when it cannot write one", async () => {
  write({ "libs/web/model/_init.cf": "", "libs/web/plugins/generated": "mine" });
  expect(await cfg("types", root)).toMatchObject({ exitCode: 1, codes: ["write-failed"] });
  expect(readdirSync(join(root, "libs/web/plugins"))).toEqual(["generated"]);
});

it("cfg plugins lists each kustomize plugin from where a build would take it", async () => {
  const kustomize = { "acme.example/v1/Scale": "./hidden.ts", "acme.example/v1/Tag": "./tag.ts" };
  write({ "home/acme.example/v1/shell/Shell": "#!/bin/sh\n" }, 0o755);
  write({
    "home/acme.example/v1/scale/Scale.ts": kustomizePlugin("Scale"),
    "home/acme.example/v1/broken/Broken.ts": "export const other = 1;",
    "package.json": '{ "dependencies": { "tags": "1" } }',
    "node_modules/tags/package.json": JSON.stringify({ name: "tags", version: "1.0.0", cfg: { kustomize } }),
    "node_modules/tags/tag.ts": kustomizePlugin("Tag"),
  });
  const { stdout, exitCode } = await cfg("plugins", root, "--format", "json");
  const listed = JSON.parse(stdout) as Record<"model" | "kustomize" | "diagnostics", { name: string }[]>;
  expect(listed.kustomize.filter(({ name }) => !name.startsWith("builtin/"))).toMatchObject([
    {
      signature: "acme.example/v1/Scale(n: int, tag?: string): transformer",
      doc: "Does it.",
      roles: ["transform"],
      origin: { file: join(root, "home/acme.example/v1/scale/Scale.ts") },
    },
    { signature: "acme.example/v1/Shell: executable" },
    { name: "acme.example/v1/Tag", origin: { package: "tags", version: "1.0.0", file: "node_modules/tags/tag.ts" } },
    { name: "cfg/v1/Model", origin: { builtin: true } },
  ]);
  expect(listed.model.map(({ name }) => name)).toContain("k8s::generate");
  expect([exitCode, listed.diagnostics]).toMatchObject([1, [{ code: "plugin-unusable" }]]);
});

it("cfg plugins and cfg types say when the folder is not there", async () => {
  for (const command of ["plugins", "types"]) {
    expect(await cfg(command, join(root, "none"))).toEqual({ exitCode: 1, codes: ["unreadable-file"], stdout: "" });
  }
});

it("cfg new takes a wrong kind or name as wrong usage", async () => {
  expect(await cfg("new", "library", "net")).toMatchObject({ exitCode: 2, codes: ["usage"] });
  expect(await cfg("new", "module", "My Net")).toMatchObject({ exitCode: 2, codes: ["usage"] });
});
