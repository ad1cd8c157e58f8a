// What docs/trust.md promises of a build.

import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { outputFiles } from "./finishing/output-files.js";
import { buildFiles, buildWith, folderWith, manifest } from "./fixtures.js";
import type { BuildOptions } from "./options.js";

describe("the load restriction", () => {
  const buildApp = (kustomization: string, options: Partial<BuildOptions> = {}) => {
    const files = {
      "app/kustomization.yaml": kustomization,
      "app/pod.yaml": manifest("Pod", "web"),
      "app-secrets/kustomization.yaml": "resources: [pod.yaml]",
      "app-secrets/pod.yaml": manifest("Pod", "web"),
      "app-secrets/app.env": "A=b",
    };
    return buildFiles(files, { directory: "app", ...options });
  };

  it.each([
    "resources: [../app-secrets/pod.yaml]",
    "resources: [pod.yaml]\npatches: [{path: ../app-secrets/pod.yaml}]",
    "configMapGenerator: [{name: c, files: [../app-secrets/app.env]}]",
    "secretGenerator: [{name: s, envs: [../app-secrets/app.env]}]",
  ])("refuses %j in app/, unless it is lifted", async (kustomization) => {
    expect((await buildApp(kustomization)).codes).toEqual(["load-restriction"]);
    expect((await buildApp(kustomization, { loadRestrictor: "LoadRestrictionsNone" })).resources).toHaveLength(1);
  });

  it("lets a kustomization list another by a relative path only", async () => {
    expect((await buildApp("resources: [../app-secrets]")).names).toEqual(["web"]);
    expect((await buildApp("resources: [/app-secrets]")).report).toContain("must be relative");
    expect((await buildApp("components: ['']")).report).toContain("this entry is empty");
  });

  it("refuses a link to a file outside the folder", async () => {
    const top = folderWith({ "app/kustomization.yaml": "resources: [pod.yaml]", "pod.yaml": manifest("Pod", "web") });
    symlinkSync("../pod.yaml", join(top, "app/pod.yaml"));
    expect((await buildWith({ directory: join(top, "app") })).codes).toEqual(["load-restriction"]);
  });
});

describe("code", () => {
  const PROGRAM = "#!/bin/sh\n: > ran\n";
  const tool = (rest = "", apiVersion = "test/v1") =>
    `apiVersion: ${apiVersion}\nkind: Tool\nmetadata:\n  name: t\n${rest}`;
  const CONFIGURATIONS = {
    "an executable plugin": tool(),
    "a container": tool("  configFn: {container: {image: tool}}"),
    "an executable function": tool("  configFn: {exec: {path: ./program}}"),
    "a function that names nothing": tool("  configFn: {}"),
    "a plugin beside the plugin folder": tool("", "../plugins-old"),
  };

  async function run(configuration: string, flags: Partial<BuildOptions>) {
    const directory = folderWith({
      "kustomization.yaml": "generators: [tool.yaml]",
      "tool.yaml": configuration,
      "plugins/test/v1/tool/Tool": PROGRAM,
      "plugins-old/tool/Tool": PROGRAM,
      "bin/docker": PROGRAM,
      program: PROGRAM,
    });
    const environment = { PATH: join(directory, "bin"), KUSTOMIZE_PLUGIN_HOME: join(directory, "plugins") };
    const { codes } = await buildWith({ directory, environment, ...flags });
    return existsSync(join(directory, "ran")) ? "runs" : codes.join();
  }

  it.each<[keyof typeof CONFIGURATIONS, Partial<BuildOptions>, string]>([
    ["an executable plugin", {}, "plugins-not-enabled"],
    ["an executable plugin", { enableExec: true, enableHelm: true }, "plugins-not-enabled"],
    ["an executable plugin", { enableAlphaPlugins: true }, "runs"],
    ["a container", {}, "plugins-not-enabled"],
    ["a container", { enableAlphaPlugins: true }, "runs"],
    ["an executable function", { enableExec: true }, "plugins-not-enabled"],
    ["an executable function", { enableAlphaPlugins: true }, "function-skipped"],
    ["an executable function", { enableAlphaPlugins: true, enableExec: true }, "runs"],
    ["a function that names nothing", { enableAlphaPlugins: true, enableExec: true }, "function-skipped"],
    ["a plugin beside the plugin folder", { enableAlphaPlugins: true }, "plugin-not-found"],
  ])("of %s, with %j: %s", async (name, flags, outcome) => {
    expect(await run(CONFIGURATIONS[name], flags)).toBe(outcome);
  });

  it("of helm does not run without a flag", async () => {
    const directory = folderWith({ "kustomization.yaml": "helmCharts: [name: c]", helm: PROGRAM });
    expect((await buildWith({ directory, helmCommand: join(directory, "helm") })).codes).toEqual(["helm-not-enabled"]);
  });
});

it.each([
  ["ssh://-option/org/repo", true],
  ["ssh://git@-option/org/repo", true],
  ["git@-option:org/repo", true],
  ["file:///repo?ref=--option", true],
  ["file:///repo?ref=v1-", false],
  ["ssh://git@my-host.invalid/-org/a@-repo", false],
])("keeps an option in the host or the ref of %s from git: %s", async (address, isRefused) => {
  const directory = folderWith({ "kustomization.yaml": `resources: ["${address}"]`, git: "#!/bin/sh\nexit 7\n" });
  const { report } = await buildWith({ directory, environment: { PATH: directory } });
  expect(report).toContain(isRefused ? "cannot start with `-`" : "exit code 7");
});

it("enters as many kustomizations as the limit, and no more", async () => {
  const files = { "kustomization.yaml": "resources: [b]", "b/kustomization.yaml": "configMapGenerator: [name: c]" };
  expect((await buildFiles(files, { limits: { kustomizations: 2 } })).codes).toEqual([]);
  expect((await buildFiles(files, { limits: { kustomizations: 1 } })).codes).toEqual(["too-many-kustomizations"]);
});

it.each([
  [["../a"], "is not a file name"],
  [["..\\a"], "is not a file name"],
  [["web", "Web"], "another resource has too"],
])("writes no file to an output folder for the names %j", async (names, message) => {
  const pods = names.map((name) => manifest("Pod", name)).join("---\n");
  const { resources } = await buildFiles({ "kustomization.yaml": "resources: [pods]", pods });
  expect(() => outputFiles(resources)).toThrow(message);
});
