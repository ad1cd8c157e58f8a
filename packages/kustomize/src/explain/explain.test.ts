import { join } from "node:path";
import { kustomizePlugin, type Resources } from "@cfg/plugin-sdk";
import { describe, expect, it } from "vitest";
import { folderWith, manifest } from "../fixtures.js";
import { explain } from "./explain.js";
import { brief, DEPLOYMENT, explainFiles, historyLines } from "./fixtures.js";

const CONTAINERS = "spec.template.spec.containers";
const APP = `${CONTAINERS}.[name=app]`;
const PATCH = "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\n";
const CONTAINER_PATCH = `${PATCH}spec:\n  template:\n    spec:\n      containers:\n`;
const TOOL = "apiVersion: test/v1\nkind: Tool\nmetadata:\n  name: tool\n";

/** `fields` start on line 2 of the kustomization. */
async function web(fields: string, files = {}) {
  const build = await explainFiles({ "kustomization.yaml": `resources: [web.yaml]\n${fields}`, ...files });
  return build.find("Deployment/web");
}
const merged = (patch: string) => web("patches:\n- path: p.yaml", { "p.yaml": patch });
const patched = (...operations: string[]) =>
  web("patches:\n- {path: p.yaml, target: {name: web}}", { "p.yaml": operations.map((op) => `- {${op}}\n`).join("") });
const POINTER = "/spec/template/spec/containers";

describe("a transformer", () => {
  it.each([
    [
      "namePrefix: a-\nnameSuffix: -z",
      "metadata.name",
      ["web web.yaml:4 resources", "a-web k:2 namePrefix", "a-web-z k:3 nameSuffix"],
    ],
    ["namespace: shop", "metadata.namespace", ["shop k:2 namespace"]],
    ["labels:\n- pairs:\n    a: b", "metadata.labels.a", ["b k:4 labels"]],
    ["commonLabels:\n  a: b", "spec.selector.matchLabels.a", ["b k:3 commonLabels"]],
    ["namePrefix: a-\ncommonAnnotations:\n  a: b", "metadata.annotations", ["b k:4 commonAnnotations"]],
    ["replicas:\n- name: web\n  count: 5", "spec.replicas", ["1 web.yaml:6 resources", "5 k:4 replicas"]],
    ["images:\n- name: app\n  newTag: v2", `${APP}.image`, ["app:1 web.yaml:11 resources", "app:v2 k:4 images"]],
    ["buildMetadata:\n- managedByLabel", "metadata.labels", ["kustomize-v5.8.1 k:3 managedByLabel"]],
    ["namePrefix: a-\nnamespace: shop", "spec.replicas", ["1 web.yaml:6 resources"]],
  ])("%j sets %s", async (fields, path, expected) => {
    expect(historyLines(await web(fields), path)).toEqual(expected);
  });

  it("in a file of its own goes by its kind", async () => {
    const config =
      "apiVersion: builtin\nkind: PrefixTransformer\nmetadata: {name: p}\nprefix: a-\nfieldSpecs: [{path: metadata/name}]";
    const resource = await web("transformers: [t.yaml]", { "t.yaml": config });
    expect(historyLines(resource, "metadata.name").at(-1)).toBe("a-web t.yaml:4 PrefixTransformer");
  });

  it("that sets the same value again adds none, and is named apart", async () => {
    const [field] = (await web("replicas:\n- name: web\n  count: 1")).fields("spec.replicas");
    expect(field!.history).toHaveLength(1);
    expect(brief(field!.restated!)).toBe("k:4 replicas");
  });

  it("leaves no trace of the build's own notes", async () => {
    const resource = await web("namePrefix: a-\nbuildMetadata: [originAnnotations]");
    expect(resource.fields("metadata").map(({ path }) => path)).toEqual([
      "metadata.annotations.[config.kubernetes.io/origin]",
      "metadata.name",
    ]);
  });
});

describe("a merge patch", () => {
  it("is followed into the kustomization's own lines", async () => {
    const resource = await web(`patches:\n- patch: |\n${`${PATCH}spec:\n  replicas: 2`.replace(/^/gm, "    ")}`);
    expect(historyLines(resource, "spec.replicas").at(-1)).toBe("2 k:9 patches");
  });

  it("has its own entry where one step applies several", async () => {
    const files = { "a.yaml": `${PATCH}spec: {replicas: 2}`, "b.yaml": `${PATCH}spec: {replicas: 3}` };
    expect(historyLines(await web("patchesStrategicMerge: [a.yaml, b.yaml]", files), "spec.replicas").slice(1)).toEqual(
      ["2 a.yaml:5 patchesStrategicMerge", "3 b.yaml:5 patchesStrategicMerge"],
    );
  });

  it("reorders and inserts without mixing up items", async () => {
    const resource = await merged(
      `${CONTAINER_PATCH}      - {name: new, image: n}\n      - {name: proxy, image: "proxy:2"}`,
    );
    expect(historyLines(resource, `${CONTAINERS}.0.image`)).toEqual(['"n" p.yaml:9 patches']);
    expect(historyLines(resource, `${CONTAINERS}.1.image`)).toEqual([
      "proxy:1 web.yaml:19 resources",
      "proxy:2 p.yaml:10 patches",
    ]);
    expect(historyLines(resource, `${CONTAINERS}.2.image`)).toEqual(["app:1 web.yaml:11 resources"]);
    expect(resource.fields().filter(({ restated }) => restated)).toEqual([]);
  });

  it("that replaces a list keeps the history of what stays", async () => {
    const resource = await merged(`${CONTAINER_PATCH}      - name: app\n        args: [-v, --port=80, --level=debug]`);
    expect(historyLines(resource, `${APP}.args`)).toEqual([
      "-v p.yaml:10 patches",
      "--port=80 web.yaml:13 resources",
      "--level=info web.yaml:14 resources",
      "--level=debug p.yaml:10 patches",
    ]);
    expect(brief(resource.fields(`${APP}.args.1`)[0]!.restated!)).toBe("p.yaml:10 patches");
  });

  it.each([
    [`${PATCH}spec:\n  paused: true\n  replicas: null`, "spec.replicas", 7],
    [`${CONTAINER_PATCH}      - name: proxy\n        $patch: delete`, `${CONTAINERS}.[name=proxy].image`, 10],
    [`${PATCH}spec:\n  paused: true\n  $patch: replace`, `${APP}.image`, 7],
  ])("removes a field at the line that asks for it: %#", async (patch, path, line) => {
    expect(historyLines(await merged(patch), path).slice(1)).toEqual([`(removed) p.yaml:${line} patches`]);
  });

  it("removes a resource, which can still be explained", async () => {
    const resource = await merged(`${PATCH}$patch: delete`);
    expect(brief(resource.summary.removed!)).toBe("p.yaml:5 patches");
    expect(historyLines(resource, "spec.replicas")).toEqual(["1 web.yaml:6 resources"]);
  });
});

describe("a JSON patch", () => {
  it("has an entry for each operation", async () => {
    const at = "path: /spec/replicas";
    const resource = await patched(`op: replace, ${at}, value: 2`, `op: remove, ${at}`, `op: add, ${at}, value: 4`);
    expect(historyLines(resource, "spec.replicas").slice(1)).toEqual([
      "2 p.yaml:1 patches",
      "(removed) p.yaml:2 patches",
      "4 p.yaml:3 patches",
    ]);
  });

  it("shifts items without changing them", async () => {
    const resource = await patched(
      `op: remove, path: ${POINTER}/0/args/0`,
      `op: add, path: ${POINTER}/0, value: {name: x}`,
    );
    expect(resource.fields(`${APP}.args`).map(({ path, history }) => [path, history.map(brief)])).toEqual([
      [`${APP}.args.0`, ["web.yaml:14 resources"]],
      [`${APP}.args.[was 0]`, ["web.yaml:13 resources", "p.yaml:1 patches"]],
    ]);
    expect(historyLines(resource, `${APP}.args.[was 0]`)).toEqual(historyLines(resource, `${APP}.args.[=--port=80]`));
  });

  it("renames an item, which is found by either name", async () => {
    const resource = await patched(`op: replace, path: ${POINTER}/0/name, value: main`);
    expect(historyLines(resource, `${CONTAINERS}.[name=main].name`)).toEqual([
      "app web.yaml:10 resources",
      "main p.yaml:1 patches",
    ]);
    expect(resource.fields(`${APP}.image`)[0]!.path).toBe(`${CONTAINERS}.[name=main].image`);
  });

  it("brings an item back", async () => {
    const resource = await patched(
      `op: remove, path: ${POINTER}/1`,
      `op: add, path: ${POINTER}/0, value: {name: proxy, image: p}`,
    );
    expect(historyLines(resource, `${CONTAINERS}.0.image`)).toEqual([
      "proxy:1 web.yaml:19 resources",
      "(removed) p.yaml:1 patches",
      "p p.yaml:2 patches",
    ]);
  });

  it("names what it copies", async () => {
    const resource = await patched("op: copy, from: /spec/replicas, path: /spec/least");
    expect(historyLines(resource, "spec.least")).toEqual(["1 web.yaml:6 patches < Deployment/web /spec/replicas"]);
  });

  it("fills an empty map, which is no removal", async () => {
    const resource = await patched("op: add, path: /status, value: {}", "op: add, path: /status/a, value: 1");
    expect(historyLines(resource, "status")).toEqual(["1 p.yaml:2 patches"]);
  });
});

describe("a generator", () => {
  const overlay = (behavior: string) =>
    explainFiles({
      "base/kustomization.yaml": "configMapGenerator:\n- name: settings\n  envs: [a.env]\n  files:\n  - motd",
      "base/a.env": "\uFEFF# Settings\r\nHOST=db\r\nLEVEL=info\r\n",
      "base/motd": "hello",
      "kustomization.yaml": `resources: [base, web.yaml]\nconfigMapGenerator:\n- name: settings\n  behavior: ${behavior}\n  literals:\n  - LEVEL=debug`,
    });

  it("merges, down to the env file's line", async () => {
    expect(historyLines((await overlay("merge")).find("ConfigMap/settings"), "data")).toEqual([
      "db base/a.env:2 configMapGenerator",
      "info base/a.env:3 configMapGenerator",
      "debug k:6 configMapGenerator",
      "hello base/k:5 configMapGenerator",
    ]);
  });

  it("replaces", async () => {
    expect(historyLines((await overlay("replace")).find("ConfigMap/settings"), "data.HOST")).toEqual([
      "db base/a.env:2 configMapGenerator",
      "(removed) k:3 configMapGenerator",
    ]);
  });

  it("is the cause of the hash, which references follow", async () => {
    const build = await overlay("merge");
    const { name } = build.find("ConfigMap/settings").summary;
    expect(historyLines(build.find(`ConfigMap/${name}`), "metadata.name")).toEqual([
      "settings base/k:2 configMapGenerator",
      `${name} k:3 name hash`,
    ]);
    expect(historyLines(build.find("Deployment/web"), `${APP}.envFrom`)).toEqual([
      "settings web.yaml:17 resources",
      `${name} k:3 name references < ConfigMap/${name} metadata.name`,
    ]);
  });
});

describe("a copy", () => {
  const local = "  annotations:\n    config.kubernetes.io/local-config: 'true'\n";
  const values = manifest("ConfigMap", "values", `${local}data:\n  repo: mine\n  tag: v9\n`);
  const copying = (fields: string) =>
    explainFiles({ "kustomization.yaml": `resources: [web.yaml, v.yaml]\n${fields}`, "v.yaml": values });

  it("by a replacement names its source, and the replacement's line", async () => {
    const entry = (key: string, index: number) =>
      `- {source: {name: values, fieldPath: data.${key}}, targets: [{select: {name: web}, fieldPaths: ["${APP}.image"], options: {delimiter: ":", index: ${index}}}]}\n`;
    const build = await copying(`replacements:\n${entry("repo", 0)}${entry("tag", 1)}`);
    const resource = build.find("Deployment/web");
    expect(historyLines(resource, `${APP}.image`).slice(1)).toEqual([
      "mine:1 v.yaml:8 replacements < ConfigMap/values data.repo",
      "mine:v9 v.yaml:9 replacements < ConfigMap/values data.tag",
    ]);
    expect(resource.fields(`${APP}.image`)[0]!.history.map(({ step }) => step.line)).toEqual([1, 3, 4]);
    expect(brief(build.find("ConfigMap/values").summary.removed!)).toBe("v.yaml:6 local-config");
  });

  it("of a map gives each field its own line", async () => {
    const target = "{select: {name: web}, fieldPaths: [spec.copy], options: {create: true}}";
    const build = await copying(`replacements: [{source: {name: values, fieldPath: data}, targets: [${target}]}]`);
    expect(historyLines(build.find("Deployment/web"), "spec.copy")).toEqual([
      "mine v.yaml:8 replacements < ConfigMap/values data",
      "v9 v.yaml:9 replacements < ConfigMap/values data",
    ]);
  });

  it("by vars names every source", async () => {
    const entry = (key: string) =>
      `- {name: ${key}, objref: {apiVersion: v1, kind: ConfigMap, name: values}, fieldref: {fieldPath: data.${key}}}\n`;
    const build = await explainFiles({
      "kustomization.yaml": `resources: [web.yaml, v.yaml]\nvars:\n${entry("repo")}${entry("tag")}`,
      "v.yaml": values,
      "web.yaml": DEPLOYMENT.replace("--port=80", "$(repo)/$(tag)"),
    });
    expect(historyLines(build.find("Deployment/web"), `${APP}.args.0`)).toEqual([
      "$(repo)/$(tag) web.yaml:13 resources",
      "mine/v9 v.yaml:9 vars < ConfigMap/values data.repo < ConfigMap/values data.tag",
    ]);
  });
});

describe("an outside plugin", () => {
  const files = { "kustomization.yaml": "resources: [web.yaml]\ntransformers: [tool.yaml]", "tool.yaml": TOOL };

  async function withModule(transform: (resources: Resources) => void) {
    const plugins = [kustomizePlugin({ apiVersion: "test/v1", kind: "Tool" }, { transform })];
    return (await explainFiles(files, { enableAlphaPlugins: true, plugins })).find("Deployment/web");
  }

  async function withProgram(script: string) {
    const root = folderWith({
      ...files,
      "web.yaml": DEPLOYMENT,
      "plugins/test/v1/tool/Tool": `#!/bin/sh\n${script}\n`,
    });
    const environment = { PATH: process.env.PATH, KUSTOMIZE_PLUGIN_HOME: join(root, "plugins") };
    const resource = (await explain({ directory: root, enableAlphaPlugins: true, environment })).find("Deployment/web");
    return (path: string) => historyLines(resource, path).map((line) => line.replace(/ \S*\/cfg é \w+\//, " "));
  }

  it("that edits in place is blamed at its configuration", async () => {
    const resource = await withModule((all) => all.select({})[0]!.set("spec.replicas", 2));
    expect(historyLines(resource, "spec.replicas").at(-1)).toBe("2 tool.yaml:2 Tool");
  });

  it("that rebuilds a resource leaves the rest of its history alone", async () => {
    const resource = await withModule((all) => {
      const [old] = all.select({});
      all.remove(old!);
      all.add(old!.toJSON()).delete("spec.replicas");
    });
    expect(historyLines(resource, "spec.replicas")).toEqual(["1 web.yaml:6 resources", "(removed) tool.yaml:2 Tool"]);
    expect(resource.fields().filter(({ history, restated }) => history.length > 1 || restated)).toHaveLength(1);
  });

  it("that drops a resource is named", async () => {
    const resource = await withModule((all) => all.remove(all.select({})[0]!));
    expect(brief(resource.summary.removed!)).toBe("tool.yaml:2 Tool");
  });

  it("that is a program is followed through a rename", async () => {
    const storyOf = await withProgram("sed 's/name: web/name: shop/; s/app:1/app:2/; /--port/d'");
    expect(storyOf("metadata.name")).toEqual(["web web.yaml:4 resources", "shop tool.yaml:2 Tool"]);
    expect(storyOf(`${APP}.image`)).toEqual(["app:1 web.yaml:11 resources", "app:2 tool.yaml:2 Tool"]);
    expect(storyOf(`${APP}.args.0`)).toEqual(["--level=info web.yaml:14 resources"]);
  });
});

it("blames each line of the output, and a long value's on its first", async () => {
  const build = await explainFiles({
    "kustomization.yaml": "resources: [c.yaml]\nnamePrefix: a-",
    "c.yaml": manifest("ConfigMap", "c", "data:\n  __proto__: |\n    one\n    two\n"),
  });
  const lines = build.find("ConfigMap/c").blame();
  expect(lines.map(({ action, text, continues }) => `${brief(action)} ${continues ? "+" : "|"}${text}`)).toEqual([
    "c.yaml:1 resources |apiVersion: v1",
    "c.yaml:5 resources |data:",
    "c.yaml:6 resources |  __proto__: |",
    "c.yaml:6 resources +    one",
    "c.yaml:6 resources +    two",
    "c.yaml:2 resources |kind: ConfigMap",
    "c.yaml:3 resources |metadata:",
    "k:2 namePrefix |  name: a-c",
  ]);
});
