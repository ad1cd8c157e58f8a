import { readFileSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { build, type BuildOptions } from "@cfg/kustomize";
import { memoryFileSystem } from "@cfg/plugin-sdk/host";
import { describe, expect, it } from "vitest";
import { configMap, TestFolder, type Files } from "../fixtures.js";
import { runOnRoots } from "../jobs/run-on-roots.js";
import { compareBuilds } from "./compare-builds.js";
import { createDiffJob, diffAsMarkdown, diffAsText, withDiffPlan, type RootDifference } from "./index.js";

type Texts = Record<string, string>;

async function compare(before: Texts, after: Texts) {
  const side = (files: Texts) =>
    build({ directory: ".", fileSystem: memoryFileSystem({ "kustomization.yaml": "resources: [a.yaml]", ...files }) });
  return compareBuilds(await side(before), await side({ ...before, ...after }));
}

async function linesOf(before: Texts, after: Texts) {
  return diffAsText([{ root: ".", resources: await compare(before, after) }])
    .split("\n")
    .slice(1, -1);
}

const pod = (spec: string) => ({ "a.yaml": `apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n  ${spec}\n` });

describe("two builds", () => {
  it.each([
    [
      "containers: [{name: a, image: x}]",
      "containers: [{name: b}, {name: a, image: z}]",
      ["+   spec.containers.[name=b].name: b", "~   spec.containers.[name=a].image: x → z"],
    ],
    [
      "containers: [{name: a}, {name: b}]",
      "containers: [{name: b}, {name: a}]",
      ["~   spec.containers: [a, b] → [b, a]"],
    ],
    [
      "args: [a, b, c, d]",
      "args: [new, a, c, e]",
      ["+   spec.args.0: new", "-   spec.args.1: b", "~   spec.args.3: d → e"],
    ],
    ["port: 80", 'port: "80"', ['~   spec.port: 80 → "80"']],
    ["id: 9007199254740993", "id: 9007199254740995", ["~   spec.id: 9007199254740993 → 9007199254740995"]],
    ["a: {}", "a: {__proto__: 1, b.c: null}", ["+   spec.a.__proto__: 1", "+   spec.a.[b.c]: null"]],
    ["a: 1", "a: [1]", ["-   spec.a: 1", "+   spec.a.0: 1"]],
    ['a: "1\\n2\\n3\\n"', 'a: "1\\n\\e\\n3\\n"', ["~   spec.a:", "      1", "-     2", "+     \\x1b", "      3"]],
  ])("differ by field: %s", async (before, after, expected) => {
    const lines = await linesOf(pod(before), pod(after));
    expect(lines.map((line) => line.replace(/ {2}\((was )?a.yaml:5\)$/, ""))).toEqual(["~ Pod/p", ...expected]);
  });

  it("name the API group of resources that only it tells apart", async () => {
    const gateways = (port: string) => ({
      "a.yaml": ["a.test", "b.test"]
        .map((group) => `apiVersion: ${group}/v1\nkind: Gateway\nmetadata: {name: web}\nport: ${port}\n`)
        .join("---\n"),
    });
    const lines = await linesOf(gateways("80"), gateways("81"));
    expect(lines.filter((line) => line.includes("/"))).toEqual(["~ Gateway.a.test/web", "~ Gateway.b.test/web"]);
  });

  it("have one resource where a hash or a version changed, and two where a name did", async () => {
    const files = (version: string, name: string) => ({
      "kustomization.yaml": `resources: [a.yaml]\nconfigMapGenerator: [{name: made, literals: [a=${name}]}]`,
      "a.yaml": `apiVersion: a/${version}\nkind: A\nmetadata: {name: a}\n---\n${configMap(name)}`,
    });
    const differences = await compare(files("v1", "old"), files("v2", "new"));
    expect(differences.map(({ resource, change }) => `${change} ${resource.split("-")[0]!}`)).toEqual([
      "changed ConfigMap/made",
      "added ConfigMap/new",
      "changed A/a",
      "removed ConfigMap/old",
    ]);
  });

  it("show no secret of either side, nor a copy of one", async () => {
    const files = (password: string, note: string) => ({
      "kustomization.yaml": `resources: [a.yaml]\nsecretGenerator: [{name: login, literals: [key=${password}]}]`,
      "a.yaml": configMap("a", `note: ${note}`),
    });
    const lines = await linesOf(files("first-Xy7-pass", "none"), files("other-Zq9-pass", "was first-Xy7-pass"));
    expect(lines.filter((line) => line.includes(" data."))).toEqual([
      "~   data.note: (masked)  (a.yaml:6)",
      "~   data.key: (masked)  (kustomization.yaml:2)",
    ]);
  });
});

describe("a report", () => {
  const changed = (root: string, ...values: string[]): RootDifference => {
    const fields = values.map((after, index) => ({ path: `f${index}`, change: "added" as const, after }));
    return { root, resources: [{ resource: "Pod/p", namespace: root, change: "changed", fields }] };
  };

  it("shows what many roots have in common once", () => {
    expect(diffAsText([changed("a", "x", "own"), changed("b", "x")])).toBe(
      "a, b\n~ Pod/p in a, b\n+   f0: x\n\na\n~ Pod/p in a\n+   f1: own\n",
    );
  });

  it("keeps Markdown in names and values as text", () => {
    const text = diffAsMarkdown([changed("<b>\n# a", "x\n```\n</details>\n")], ["<i>"]);
    expect(text).toContain("<code>&#60;b&#62;\\x0a# a</code>");
    expect(text).toContain("<b>Does not build:</b> <code>&#60;i&#62;</code>");
    expect(text.match(/^ {0,3}(```|<\/details>|#)/gm)).toEqual(["```", "```", "</details>"]);
  });

  it("fits a comment, and keeps the small differences whole", () => {
    const huge = changed("huge", ...Array.from({ length: 5000 }, (_, index) => `é long value ${index}`));
    const many = Array.from({ length: 2000 }, (_, index) => changed(`root${index}`, `value ${index}`));
    for (const text of [diffAsMarkdown([huge, changed("small", "kept")], []), diffAsMarkdown(many, [])]) {
      expect(Buffer.byteLength(text)).toBeLessThan(62_000);
      expect(text).toContain("shortened to fit");
    }
    expect(diffAsMarkdown([huge, changed("small", "kept")], [])).toContain("f0: kept");
  });
});

describe("a revision and the working tree", () => {
  const job = createDiffJob<Partial<BuildOptions>>((directory, options, shared) => ({
    ...options,
    ...shared,
    directory,
  }));

  async function diff(folder: TestFolder, options: Partial<BuildOptions> = {}, revision = "HEAD") {
    const allowsPrograms = options.enableAlphaPlugins === true;
    const results = await withDiffPlan(
      { directory: folder.path, revision, allowsPrograms, signal: undefined },
      (plan) => runOnRoots(job, [...plan.roots.keys()], { settings: { plan, build: options } }),
    );
    return results.flatMap(({ root, value = [], diagnostics }) => {
      const resources = value.map(({ resource, change, fields }) => {
        const values = change === "changed" ? fields.map(({ before, after }) => JSON.stringify([before, after])) : [];
        return [change, resource, ...values].join(" ");
      });
      return [...resources, ...diagnostics.map(({ code }) => code)].map(
        (line) => `${folder.shorten([root])[0]!}: ${line}`,
      );
    });
  }

  const SHOP = {
    "base/kustomization.yaml": "resources: [a.yaml]",
    "base/a.yaml": configMap("a"),
    "prod/kustomization.yaml": "resources: [../base]",
  };

  it.each<[string, Files, string[]]>([
    ["a comment", { "base/a.yaml": `# hello\n${configMap("a")}` }, []],
    ["a deleted root and base", { base: null, prod: null }, ["prod: removed ConfigMap/a"]],
    ["a new root", { "dev/kustomization.yaml": "resources: [../base]" }, ["dev: added ConfigMap/a"]],
    ["a fault", { "base/a.yaml": "[" }, ["prod: yaml-syntax"]],
    [
      "a folder that became a link",
      { base: "-> v2", "v2/Kustomization": "resources: [b.yaml]", "v2/b.yaml": configMap("a", "a: c") },
      ['prod: changed ConfigMap/a ["b","c"]'],
    ],
    [
      "a file that became a folder",
      { "base/a.yaml": null, "base/a.yaml/Kustomization": "resources: [b]", "base/a.yaml/b": configMap("a", "a: c") },
      ['prod: changed ConfigMap/a ["b","c"]'],
    ],
  ])("are compared after %s", async (_, change, expected) => {
    expect(await diff(new TestFolder(SHOP).commit().write(change))).toEqual(expected);
  });

  it("leave the index as it is, and count a root that did not build as empty", async () => {
    const folder = new TestFolder({ ...SHOP, "base/a.yaml": "[" }).commit().write(SHOP);
    utimesSync(join(folder.path, "prod/kustomization.yaml"), 1, 1);
    const index = () => [
      readFileSync(join(folder.path, ".git/index")),
      statSync(join(folder.path, ".git/index")).mtimeMs,
    ];
    const before = index();
    expect(await diff(folder)).toEqual(["prod: added ConfigMap/a", "prod: revision-does-not-build"]);
    expect(index()).toEqual(before);
  });

  it("have the same line ends, and the same ignored files", async () => {
    const folder = new TestFolder({
      ".gitattributes": "*.ini text eol=crlf",
      ".gitignore": "*.env",
      "kustomization.yaml":
        "configMapGenerator: [{name: a, files: [a.ini], envs: [a.env], options: {disableNameSuffixHash: true}}]",
      "a.ini": "one\r\n",
      "a.env": "A=b",
    }).commit();
    expect(await diff(folder.write({ "a.ini": "two\r\n" }))).toEqual([
      '.: changed ConfigMap/a ["one\\r\\n","two\\r\\n"]',
    ]);
  });

  it("each run their own plugin, which writes nothing into the working tree", async () => {
    const plugin = (word: string) => `#!/bin/sh\ntouch ran\necho '${configMap("a", `a: ${word}-`).trim()}'$(cat word)`;
    const folder = new TestFolder({
      "plugins/a/v1/g/G": plugin("old"),
      "app/kustomization.yaml": "generators: [g.yaml]",
      "app/g.yaml": "apiVersion: a/v1\nkind: G\nmetadata: {name: g}",
      "app/word": "one",
    }).commit();
    folder.write({ "plugins/a/v1/g/G": plugin("new"), "app/word": "two" });

    const environment = { PATH: process.env.PATH, KUSTOMIZE_PLUGIN_HOME: join(folder.path, "plugins") };
    expect(await diff(folder, { enableAlphaPlugins: true, environment })).toEqual([
      'app: changed ConfigMap/a ["old-one","new-two"]',
    ]);
    expect(folder.git("ls-files", "--others")).toBe("");
  });

  it("are compared within a submodule, if its old commit is there", async () => {
    const library = new TestFolder({ "kustomization.yaml": "resources: [a.yaml]", "a.yaml": configMap("a") }).commit();
    const folder = new TestFolder({ "app/kustomization.yaml": "resources: [../lib]" }).commit();
    folder.git("submodule", "add", library.path, "lib");
    folder.commit().write({ "lib/a.yaml": configMap("a", "a: c") });
    folder.git("-C", "lib", "commit", "-am", "changed");
    expect(await diff(folder)).toEqual(['app: changed ConfigMap/a ["b","c"]']);

    folder.git("update-index", "--cacheinfo", `160000,${"1".repeat(40)},lib`);
    folder.git("commit", "-m", "unknown");
    await expect(diff(folder)).rejects.toMatchObject({ diagnostic: { code: "submodule-missing" } });
  });

  describe("are compared where a folder has become something else:", () => {
    const LIBRARY = { "k/kustomization.yaml": "resources: [a.yaml]", "k/a.yaml": configMap("a") };
    const CHANGED = ['app: changed ConfigMap/a ["b","c"]'];
    const inLib = Object.fromEntries(Object.entries(LIBRARY).map(([name, text]) => [`lib/${name}`, text]));
    const app = (): TestFolder => new TestFolder({ "app/kustomization.yaml": "resources: [../lib/k]" }).commit();
    const change = (folder: TestFolder, at = "lib") => folder.write({ [`${at}/k/a.yaml`]: configMap("a", "a: c") });
    function withSubmodule(folder: TestFolder) {
      folder.git("submodule", "add", new TestFolder(LIBRARY).commit().path, "lib");
      return folder;
    }

    it("a link", async () => {
      const folder = app().write(inLib).commit();
      folder.git("mv", "lib", "real");
      symlinkSync("real", join(folder.path, "lib"));
      expect(await diff(change(folder))).toEqual(CHANGED);
    });

    it("a submodule", async () => {
      const folder = app().write(inLib).commit();
      folder.git("rm", "-r", "lib");
      expect(await diff(change(withSubmodule(folder)))).toEqual(CHANGED);
    });

    it("a plain folder", async () => {
      const folder = withSubmodule(app()).commit();
      folder.git("rm", "lib");
      expect(await diff(change(folder.write(inLib)))).toEqual(CHANGED);
    });

    it("a submodule elsewhere", async () => {
      const folder = withSubmodule(app()).commit();
      folder.git("mv", "lib", "moved");
      folder.write({ "app/kustomization.yaml": "resources: [../moved/k]" });
      expect(await diff(change(folder, "moved"))).toEqual(CHANGED);
    });

    it("nothing, though it held a root", async () => {
      const folder = withSubmodule(new TestFolder({ a: "" }).commit()).commit();
      folder.git("rm", "lib");
      expect(await diff(folder)).toEqual([expect.stringMatching(/^lib\/k: removed ConfigMap\/a/)]);
    });
  });
});
