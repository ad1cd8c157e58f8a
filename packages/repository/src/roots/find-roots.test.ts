import { utimesSync } from "node:fs";
import { join } from "node:path";
import { createWorkspace, memoryFileSystem } from "@cfg/plugin-sdk/host";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { configMap, TestFolder, type Files } from "../fixtures.js";
import { findRoots } from "./find-roots.js";

const COMPONENT = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n";

async function rootsOf(folder: TestFolder, changedSince?: string, below = ".") {
  const { roots, diagnostics } = await findRoots({ directory: join(folder.path, below), changedSince });
  return [...folder.shorten(roots), ...diagnostics.map(({ code }) => `(${code})`)];
}

describe("roots", () => {
  it("are what is no Component, and what nothing uses in any way", async () => {
    const folder = new TestFolder({
      "kustomization.yaml": "Resources: [a.yaml, link, https://example.invalid/x.git]",
      link: "-> base",
      "base/kustomization.yml": "\uFEFFbases:\r\n- ../old\r\ntransformers: [../plugins]\r\ncomponents: [../part]\r\n",
      "old/Kustomization": "resources: []",
      "plugins/kustomization.yaml": "resources: []",
      "part/kustomization.yaml": COMPONENT,
      "unused/kustomization.yaml": COMPONENT,
      "base/né sted/kustomization.yaml": "resources: []",
      "node_modules/x/kustomization.yaml": "resources: []",
    });
    expect(await rootsOf(folder)).toEqual([".", "base/né sted"]);
    expect(await rootsOf(folder, undefined, "base")).toEqual(["base", "base/né sted"]);
  });

  it("include what is broken or in a cycle, so that a build reports it", async () => {
    const folder = new TestFolder({
      "a/kustomization.yaml": "resources: []",
      "b/kustomization.yaml": "resources: [../c]",
      "c/kustomization.yaml": "resources: [../b, ../a]",
      "d/kustomization.yaml": "resources: [base, .., # ../b",
      "d/base/kustomization.yaml": "resources: []",
    });
    expect(await rootsOf(folder)).toEqual(["b", "d", "(unreadable-kustomization)"]);
    expect(await rootsOf(folder, undefined, "e")).toEqual(["(kustomization-not-found)"]);
  });

  it("leave out what git ignores, unless the folder itself is ignored", async () => {
    const folder = new TestFolder({ ".gitignore": "made/", "made/a/kustomization.yaml": "resources: []" }).commit();
    folder.write({ "new/kustomization.yaml": "resources: []" });
    expect(await rootsOf(folder)).toEqual(["new"]);
    expect(await rootsOf(folder, undefined, "made")).toEqual(["made/a"]);
    expect(await rootsOf(folder, "HEAD", "made/a")).toEqual(["made/a"]);
  });

  it("can be asked which of them use a file, with a workspace's unsaved text", async () => {
    const fileSystem = memoryFileSystem({
      "r/base/kustomization.yaml": "patches: [{path: p.yaml}]",
      "r/one/kustomization.yaml": "resources: [../base]",
      "r/two/kustomization.yaml": "resources: []",
    });
    const workspace = createWorkspace({ fileSystem });
    expect((await findRoots({ directory: "/r", workspace })).rootsUsing("/r/base/p.yaml")).toEqual(["/r/one"]);

    workspace.setText("/r/two/kustomization.yaml", "resources: [../base]");
    const found = await findRoots({ directory: "/r", workspace });
    expect(found.rootsUsing("/r/base/p.yaml")).toEqual(["/r/one", "/r/two"]);
    expect(found.rootsUsing("/r/base/notes.txt")).toEqual([]);
  });
});

describe("a changed root", () => {
  const builtin = (kind: string, rest: string) => `apiVersion: builtin\nkind: ${kind}\nmetadata: {name: n}\n${rest}`;
  /** Each root reads its own `f`, in another way. */
  const WAYS: Record<string, Files> = {
    resources: { "kustomization.yaml": "resources: [f]" },
    patches: { "kustomization.yaml": "patches: [{Path: f}]" },
    merge: { "kustomization.yaml": "patchesStrategicMerge: [f]" },
    json: { "kustomization.yaml": "patchesJson6902: [{path: f}]" },
    replacements: { "kustomization.yaml": "replacements: [{path: f}]" },
    files: { "kustomization.yaml": "configMapGenerator: [{files: [key=f]}]" },
    envs: { "kustomization.yaml": "secretGenerator: [{envs: [f]}]" },
    env: { "kustomization.yaml": "configMapGenerator: [{env: f}]" },
    configurations: { "kustomization.yaml": "configurations: [f]" },
    crds: { "kustomization.yaml": "crds: [f]" },
    openapi: { "kustomization.yaml": "openapi: {path: f}" },
    values: { "kustomization.yaml": "helmCharts: [{name: c, additionalValuesFiles: [f]}]" },
    chart: { "kustomization.yaml": "helmCharts: [{name: c}]", "charts/c/templates/t": "-> ../../../f" },
    links: { "kustomization.yaml": "resources: [one]", one: "-> two/f", two: "-> ." },
    plugin: { "kustomization.yaml": "transformers: [t]", t: builtin("PatchTransformer", "path: f") },
    inline: { "kustomization.yaml": `generators: [${JSON.stringify(builtin("SecretGenerator", "files: [k=f]"))}]` },
    listed: {
      "kustomization.yaml": "transformers: [all]",
      "all/kustomization.yaml": "resources: [t]",
      "all/t": builtin("PatchTransformer", "path: f"),
    },
  };

  it("is one that reads a changed file, in any way", async () => {
    const each = (name: string, text: string | null) => Object.keys(WAYS).map((way) => [`${way}/${name}`, text]);
    const files = Object.entries(WAYS).flatMap(([way, own]) => Object.entries(own).map(([k, v]) => [`${way}/${k}`, v]));
    const folder = new TestFolder(Object.fromEntries([...files, ...each("f", "old")]) as Files).commit();

    expect(await rootsOf(folder.write(Object.fromEntries(each("notes.txt", "new")) as Files), "HEAD")).toEqual([]);
    for (const text of ["new", null]) {
      folder.write(Object.fromEntries(each("f", text)) as Files);
      expect(await rootsOf(folder, "HEAD")).toEqual(Object.keys(WAYS).sort());
    }
  });

  const SHOP = {
    ".gitignore": "*.local",
    "base/kustomization.yaml": "resources: [a.yaml]",
    "base/a.yaml": configMap("a"),
    "other/kustomization.yaml": "resources: []",
    "envs/current": "-> stable",
    "envs/stable": "-> ../base",
    "envs/prod/kustomization.yaml": "resources: [../current]\nconfigMapGenerator: [{envs: [maybe.local]}]",
  };

  it.each<[string, Files, string[]]>([
    ["a link in the middle of a chain", { "envs/stable": "-> ../other" }, ["base", "envs/prod"]],
    ["a deleted base", { base: null }, ["envs/prod"]],
    ["a second kustomization file", { "base/kustomization.yml": "" }, ["envs/prod"]],
    ["a new root", { "new/kustomization.yaml": "resources: []" }, ["new"]],
    ["a base that has become a root", { "envs/prod": null }, ["base"]],
    ["an ignored file", { "envs/prod/maybe.local": "A=b" }, ["envs/prod"]],
    ["the same text, written again", { "base/a.yaml": configMap("a") }, []],
  ])("is found after %s", async (_, change, expected) => {
    expect(await rootsOf(new TestFolder(SHOP).commit().write(change), "HEAD")).toEqual(expected);
  });

  it("is found after a commit, a rename, or an edit that git was told to overlook, also from below the top", async () => {
    const folder = new TestFolder(SHOP).commit();
    folder.git("update-index", "--assume-unchanged", "base/a.yaml");
    expect(await rootsOf(folder, "HEAD")).toEqual([]);
    expect(await rootsOf(folder.write({ "base/a.yaml": "" }), "HEAD", "envs")).toEqual(["envs/prod"]);

    folder.git("update-index", "--no-assume-unchanged", "base/a.yaml");
    folder.git("mv", "other", "renamed");
    expect(await rootsOf(folder.commit(), "HEAD~")).toEqual(["envs/prod", "renamed"]);
  });

  it("is not one whose line ends git has converted", async () => {
    const folder = new TestFolder({ ...SHOP, ".gitattributes": "*.yaml text eol=crlf" }).commit();
    folder.write({ "base/a.yaml": null }).git("checkout", ".");
    utimesSync(join(folder.path, "base/a.yaml"), 1, 1);
    expect(await rootsOf(folder, "HEAD")).toEqual([]);
  });

  it("is any that runs a plugin, or whose plugins only a build could tell", async () => {
    const folder = new TestFolder({
      "exec/kustomization.yaml": "generators: [g.yaml]",
      "exec/g.yaml": "apiVersion: a/v1\nkind: G\nmetadata: {name: g}",
      "patched/kustomization.yaml": "transformers: [all]",
      "patched/all/kustomization.yaml": "patches: [{path: p.yaml}]",
    }).commit();
    expect(await rootsOf(folder, "HEAD")).toEqual(["exec", "patched"]);
  });

  it("is one whose file in a submodule changed", async () => {
    const library = new TestFolder({ "a.yaml": configMap("a"), "b.yaml": configMap("b") }).commit();
    const folder = new TestFolder({
      "a/kustomization.yaml": "resources: [../lib/a.yaml]",
      "b/kustomization.yaml": "resources: [../lib/b.yaml]",
    }).commit();
    folder.git("submodule", "add", library.path, "lib");
    expect(await rootsOf(folder, "HEAD")).toEqual(["a", "b"]);
    expect(await rootsOf(folder.commit(), "HEAD")).toEqual([]);
    expect(await rootsOf(folder.write({ "lib/a.yaml": "" }), "HEAD")).toEqual(["a"]);
    folder.git("-C", "lib", "commit", "-am", "emptied");
    expect(await rootsOf(folder.commit(), "HEAD~")).toEqual(["a"]);
  });

  it("cannot be found without git, a repository or the revision", async () => {
    const folder = new TestFolder({ ...SHOP, "bin/git": "#!/bin/sh\necho broken >&2; exit 1" });
    expect(await rootsOf(folder, "HEAD")).toEqual(["(not-a-repository)"]);

    folder.commit().commit();
    for (const revision of ["nope", "--all", "-h", "HEAD:base", "HEAD~..HEAD", "^HEAD", ""]) {
      expect(await rootsOf(folder, revision)).toEqual(["(unknown-revision)"]);
    }

    folder.git("clone", "--depth=1", `file://${folder.path}`, "shallow");
    const { diagnostics } = await findRoots({ directory: join(folder.path, "shallow"), changedSince: "HEAD~" });
    expect(diagnostics[0]?.message).toBe("this shallow clone does not have `HEAD~`");

    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("PATH", join(folder.path, "bin"));
    expect(await rootsOf(folder, "HEAD")).toEqual(["(git-failed)"]);
    const unfiltered = await findRoots({ directory: folder.path });
    expect(unfiltered.roots).not.toEqual([]);
    expect(unfiltered.diagnostics).toMatchObject([{ severity: "warning", code: "git-failed", notes: ["broken"] }]);
  });
});
