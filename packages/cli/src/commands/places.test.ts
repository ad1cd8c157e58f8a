// Each command points at the text that is at fault, by a path that its reader can follow.
import { existsSync, readFileSync } from "node:fs";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { folderWith, writeFiles } from "../../../../tools/config/test-folders.js";
import { runCfg } from "../frame/fixtures/run-cfg.js";

const K = "kustomization.yaml";
const POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\n";
const crd = (version: string) =>
  `kind: CustomResourceDefinition\nspec:\n  group: a.test\n  names: {kind: A}\n  versions:\n  - {name: ${version}, served: true}\n`;
const patched = (operation: string) => ({
  [K]: "resources: [pod.yaml]\npatches: [{path: p.yaml, target: {kind: Pod}}]\n",
  "pod.yaml": POD,
  "p.yaml": operation,
});
const withPlugin = (manifest: string) => ({
  [`app/${K}`]: "transformers: [t.yaml]\n",
  "app/t.yaml": "apiVersion: a/v1\nkind: A\nmetadata: {name: a}\n",
  "package.json": manifest,
});

const home = process.cwd();
beforeEach(() => {
  process.chdir(folderWith());
  vi.stubEnv("GITHUB_WORKSPACE", "");
});
afterEach(() => {
  process.chdir(home);
  vi.unstubAllEnvs();
});

const cfg = (line: string) => runCfg(line.split(" "));

/** `CODE FILE:LINE` for each annotation, whose paths count from the current folder as those of SARIF do. */
async function placesOf(line: string) {
  const { stderr } = await cfg(`${line} --diagnostics github`);
  const annotations = stderr.matchAll(/^::\w+ (?:file=(.*?),line=(\d+).*?)?title=([\w-]+)/gm);
  return Array.from(annotations, ([, file, number, code]) => `${code!} ${file!}:${number!}`);
}

it.each<[string, Record<string, string | Uint8Array>, string]>([
  ["types app --crds c.yaml", { "app/main.cf": "", "c.yaml": "a: b\nc: [" }, "yaml-syntax c.yaml:2"],
  ["types app --crds c.yaml", { "app/main.cf": "", "c.yaml": crd("v 1") }, "unusable-definition c.yaml:6"],
  [
    "types app --crds c.yaml",
    { "app/main.cf": "", "c.yaml": crd("v1"), "app/crds.generated.ts": "mine" },
    "not-generated app/crds.generated.ts:1",
  ],
  ["fmt", { "a.cf": Buffer.from('x = 1\ny = "é"\n', "latin1") }, "unreadable-file a.cf:2"],
  ["roots app", { [`app/a/${K}`]: "namespace: a\nb: c: d\n" }, `unreadable-kustomization app/a/${K}:2`],
  ["roots", { [K]: "\n- a\n" }, `unreadable-kustomization ${K}:2`],
  ["localize app", { [`app/${K}`]: "resources:\n- ../base\n", [`base/${K}`]: "" }, `localize-failed app/${K}:2`],
  ["localize", { [K]: "resources: [a]\n", [`a/${K}`]: "\n\nresources: [..]" }, `localize-failed a/${K}:3`],
  ["localize", { [K]: "resources: [a]\n", [`a/${K}`]: "\nb: c: d" }, `yaml-syntax a/${K}:2`],
  ["localize", { [K]: "secretGenerator:\n- name: a\n  files: [k=a]\n" }, `file-not-found ${K}:3`],
  ["build", patched("- path: /a\n  op: ad\n"), "invalid-json-patch p.yaml:2"],
  ["build", patched("- op: move\n  path: /a\n  from: b\n"), "invalid-json-patch p.yaml:3"],
  ["build", patched("- op: add\n  path: a\n"), "invalid-json-patch p.yaml:2"],
])("cfg %s names the file and the line: %#", async (line, files, place) => {
  writeFiles(".", files);
  expect(await placesOf(line)).toEqual([place]);
});

it("points at the first line of a generated file that is out of date", async () => {
  writeFiles(".", { "app/main.cf": "", "c.yaml": crd("v1") });
  await cfg("types app --crds c.yaml");
  const path = "app/crds.generated.ts";
  writeFiles(".", { [path]: readFileSync(path, "utf8").replace("\n\n", "\n\n// mine\n") });
  expect(await placesOf("types app --crds c.yaml --check")).toEqual([`stale-types ${path}:3`]);
});

it.each(["{", '{"cfg": {"kustomize": 1}}'])("names the package.json %s as it names other files", async (manifest) => {
  writeFiles(".", withPlugin(manifest));
  const pathsOf = async (line: string) => (await cfg(line)).diagnostics.map(({ spans }) => spans[0]?.source.path);
  expect(await pathsOf("build app --enable-alpha-plugins")).toEqual(["package.json"]);
});

it("quotes no secret from a kustomization that cannot be read", async () => {
  writeFiles(".", { [K]: 'secretGenerator:\n- literals: ["a=hunter2hunter2]\n' });
  const { stderr } = await cfg("roots");
  expect(stderr).toContain(`${K}:2`);
  expect(stderr).not.toContain("hunter2");
});

it("accepts a baseline that has no file for an unreadable kustomization", async () => {
  writeFiles(".", { [K]: "a: b: c" });
  const { code, message } = (await cfg("roots")).diagnostics[0]!;
  const baseline = { format: "cfg-warning-baseline", version: 1, warnings: [{ code, message }] };
  writeFiles(".", { "known.json": JSON.stringify(baseline) });
  expect(await cfg("roots --strict --baseline known.json")).toMatchObject({ exitCode: 0, codes: [] });
});

it.each([
  ["main.cf", "h", "cfg explain . h"],
  ["main.cf", "Host[name=a]", "cfg explain . 'Host[name=a]'"],
  [K, "deploy/web spec.replicas", "cfg explain . deploy/web spec.replicas"],
])("beside a %s, `cfg explain %s` says that the folder comes first", async (file, words, advice) => {
  writeFiles(".", { [file]: "" });
  expect((await cfg(`explain ${words}`)).stderr).toContain(`\`${advice}\``);
});

it.each([
  ["-", "does not read standard input"],
  ["a.cf", "cannot read a.cf: no such file or directory (ENOENT)\n"],
])("cfg fmt %s is refused in plain words", async (path, words) => {
  expect((await cfg(`fmt ${path}`)).stderr).toContain(words);
});

it("cfg localize refuses a kustomization that is faulty, at the line of the fault", async () => {
  writeFiles(".", { [K]: "replicas: [{name: web, count: 1}]\n" });
  const { stderr } = await cfg("localize . copy");
  expect(stderr).toMatch(/^error.*kustomization\.yaml:1:.*--no-verify/s);
  expect(existsSync("copy")).toBe(false);
  await cfg("localize . copy --no-verify");
  expect(existsSync("copy")).toBe(true);
});
