// Scripts read these fields, so none may go away or change its type. To promise a new one, add its line to the fixture.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { suiteFolderWith, writeFiles } from "../../../tools/config/test-folders.js";
import { kustomizeCommandTable } from "./command-table.js";
import { runCfg } from "./frame/fixtures/run-cfg.js";

const RELEASED = JSON.parse(readFileSync(new URL("fixtures/released-json.json", import.meta.url), "utf8")) as Record<
  string,
  string[]
>;

const POD = `apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop, labels: {old: a}}
spec:
  containers: [{name: app, image: web, imagePullPolicy: Sometimes}]
`;
const kustomization = (tag: string) => `resources: [pod.yaml]
images: [{name: web, newTag: v${tag}}, {name: unused}]
secretGenerator: [{name: login, literals: [a=password${tag}]}]
patches:
- target: {kind: Pod}
  patch: '[{"op": "remove", "path": "/metadata/labels/old"}]'
replacements:
- source: {kind: Pod}
  targets: [{select: {kind: Pod}, fieldPaths: [spec.hostname], options: {create: true}}]
`;
const MODULE = `entity Host:
    string name
    string site
    int port = 80
end
index Host(name)
implement Host using std::none
`;
const PLUGINS = `import { plugin, resource } from "@cfg/plugin-sdk";
export const twice = plugin({ params: { n: "int" }, returns: "int", doc: "Doubles." }, ({ n }) => n * 2);
export const host = resource({ entity: "Host", agent: "site", id: "name", fields: ["port"] });
`;

const folder = suiteFolderWith({
  "app/kustomization.yaml": kustomization("1"),
  "app/pod.yaml": POD,
  "broken/kustomization.yaml": "resources: [../app]\nconfigMapGenerator: [{name: a, literals: [a=b, a=c]}]\n",
  "deep/kustomization.yaml": "resources: [../broken]\n",
  "model/main.cf": 'import net\nweb = net::Host(name="a", site="b")\nstd::print(net::twice(1))\n',
  "model/libs/net/model/_init.cf": MODULE,
  "model/libs/net/plugins/index.ts": PLUGINS,
});

const home = process.cwd();
beforeAll(() => {
  process.chdir(folder);
  const identity = ["-c", "user.name=me", "-c", "user.email=me@example.com", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "app"], ["commit", "-m", "start"]])
    execFileSync("git", [...identity, ...args], { stdio: "ignore" });
  writeFiles(".", { "app/kustomization.yaml": kustomization("2") });
});
afterAll(() => process.chdir(home));

/** `PATH: TYPE` for each scalar, with `[]` for any item of a list. */
function shapeOf(value: unknown, path = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => shapeOf(item, `${path}[]`));
  if (typeof value !== "object" || value === null) return [`${path}: ${value === null ? "null" : typeof value}`];
  return Object.entries(value).flatMap(([key, item]) => shapeOf(item, `${path}.${key}`));
}

it.each(Object.entries(RELEASED))("cfg %s keeps its fields", { timeout: 30_000 }, async (line, fields) => {
  const { stdout, stderr } = await runCfg(line.split(" "), kustomizeCommandTable);
  const shape = shapeOf(JSON.parse(line.includes("--diagnostics") ? stderr : stdout));
  expect(fields).not.toEqual([]);
  expect(fields.filter((field) => !shape.includes(field))).toEqual([]);
});
