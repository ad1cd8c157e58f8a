import { kustomizePlugin, type Resources } from "@cfg/plugin-sdk";
import { expect, it } from "vitest";
import { manifest } from "../fixtures.js";
import type { ExplainedBuild } from "./explanation.js";
import { DEPLOYMENT, explainFiles, refusal, historyLines } from "./fixtures.js";

const APP = "spec.template.spec.containers.[name=app]";
const SECRET = manifest("Secret", "keys", "stringData:\n  token: hunter2\n");

function expectNoLeak({ resources }: ExplainedBuild, secret = "hunter2") {
  const all = JSON.stringify(resources.map((each) => [each.name, each.summary, each.fields(), each.blame()]));
  expect(all).toContain('"masked":true');
  expect(all).not.toContain(secret);
  expect(all).not.toContain(btoa(secret));
}

const withSecret = (fields: string, files = {}) =>
  explainFiles({ "kustomization.yaml": `resources: [web.yaml, s.yaml]\n${fields}`, "s.yaml": SECRET, ...files });
const replacement = (source: string, from: string, to: string, options = "create: true") =>
  `- {source: {name: ${source}, fieldPath: "${from}"}, targets: [{select: {kind: Deployment}, fieldPaths: ["${to}"], options: {${options}}}]}\n`;
const jsonPatch = (target: string, operation: string) =>
  `patches: [{target: {name: ${target}}, patch: "- {${operation}}"}]`;

it.each([
  ["its own values", ""],
  ["a generated one's", "secretGenerator: [{name: made, literals: [a=hunter2]}]"],
  ["an earlier value", jsonPatch("keys", "op: remove, path: /stringData")],
  ["a value that a patch moves", jsonPatch("keys", "op: move, from: /stringData/token, path: /token")],
  ["a former Secret's", jsonPatch("keys", "op: replace, path: /kind, value: ConfigMap")],
  ["a replacement", `replacements:\n${replacement("keys", "stringData.token", `${APP}.image`, "delimiter: ':'")}`],
  ["a copied map", `replacements:\n${replacement("keys", "stringData", "spec.copy")}`],
  [
    "a copy of a copy",
    `replacements:\n${replacement("keys", "stringData.token", "spec.a")}${replacement("web", "spec", "status")}`,
  ],
  ["an item's key", `replacements:\n${replacement("keys", "stringData.token", `${APP}.name`)}`],
  ["a name", `replacements:\n${replacement("keys", "stringData.token", "metadata.name")}`],
])("masks %s", async (_, fields) => {
  const build = await withSecret(fields);
  expectNoLeak(build);
  expect(refusal(() => build.find("Deployment/database"))).not.toContain("hunter2");
});

it("masks a copy through later edits, and nothing around it", async () => {
  const env = `${APP}.env.[name=TOKEN].value`;
  const later = replacement("web", "kind", env, "delimiter: '-', index: 1");
  const web = (await withSecret(`replacements:\n${replacement("keys", "stringData.token", env)}${later}`)).find(
    "Deployment/web",
  );
  expect(historyLines(web, `${APP}.env.[name=TOKEN]`)).toEqual([
    "TOKEN k:3 replacements",
    "(masked) s.yaml:6 replacements < Secret/keys stringData.token",
    "(masked) web.yaml:2 replacements < Deployment/web kind",
  ]);
});

it("masks a var", async () => {
  const declaration =
    "{name: T, objref: {apiVersion: v1, kind: Secret, name: keys}, fieldref: {fieldPath: stringData.token}}";
  const build = await withSecret(`vars: [${declaration}]`, { "web.yaml": DEPLOYMENT.replace("=80", "=$(T)") });
  expectNoLeak(build);
  expect(historyLines(build.find("Deployment/web"), `${APP}.args.0`)[0]).toBe("--port=$(T) web.yaml:13 resources");
});

it("shows a Secret's name where it is copied", async () => {
  const build = await withSecret(`replacements:\n${replacement("keys", "metadata.name", "spec.a")}`);
  expect(historyLines(build.find("Deployment/web"), "spec.a")).toEqual([
    "keys s.yaml:4 replacements < Secret/keys metadata.name",
  ]);
});

it("masks kubectl's copy of a Secret", async () => {
  const annotation = "  annotations:\n    kubectl.kubernetes.io/last-applied-configuration: hunter2\n";
  expectNoLeak(await withSecret("", { "s.yaml": manifest("Secret", "keys", annotation) }));
});

it("recognises a Secret's value in what a plugin writes", async () => {
  const transform = (all: Resources) => all.select({ name: "web" })[0]!.set("spec.url", "db://me:correct-horse@host");
  const files = {
    "kustomization.yaml":
      "resources: [web.yaml]\nsecretGenerator: [{name: s, literals: [a=correct-horse]}]\ntransformers: [t.yaml]",
    "t.yaml": "apiVersion: test/v1\nkind: Tool\nmetadata: {name: tool}",
  };
  const plugins = [kustomizePlugin({ apiVersion: "test/v1", kind: "Tool" }, { transform })];
  expectNoLeak(await explainFiles(files, { enableAlphaPlugins: true, plugins }), "correct-horse");
});
