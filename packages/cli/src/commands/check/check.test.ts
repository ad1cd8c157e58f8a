import { join, relative } from "node:path";
import type { DiagnosticJson } from "@cfg/core-types";
import { expect, it } from "vitest";
import { suiteFolderWith } from "../../../../../tools/config/test-folders.js";
import { runCfg } from "../../frame/fixtures/run-cfg.js";

const account = (name: string) => `apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: ${name}}\n---\n`;
const root = suiteFolderWith({
  "base/kustomization.yaml": "resources: [r.yaml]\n",
  "base/r.yaml": account("a") + account("b"),
  "bad/kustomization.yaml": "resources: [../base]\nlabels: [pairs: {branch: a/b}]\n",
  "model/main.cf": 'import k8s\n\nk8s::Manifest(apiVersion="v1", kind="Secert", name=k8s::value("name"))\n',
  "chart/Chart.yaml": "name: chart\n",
  "empty.yaml": "# nothing\n",
});

async function check(line: string) {
  const args = line.split(" ").map((word) => word.replace(/^\.\//, `${root}/`));
  const { exitCode, stdout, diagnostics } = await runCfg(["check", ...args]);
  return { exitCode, printed: stdout, reported: diagnostics };
}

it("says what it checked", async () => {
  const printed = "Checked 2 resources for Kubernetes 1.33: no errors.\n";
  expect(await check("./base --kubernetes v1.33.4-eks-1")).toEqual({ exitCode: 0, printed, reported: [] });
});

it("shows a line that breaks many resources once, and each resource in JSON", async () => {
  const { exitCode, reported } = await check("./bad");
  expect([exitCode, reported.map(({ notes }) => notes)]).toEqual([
    1,
    [["the same line causes this in ServiceAccount/b"]],
  ]);

  const { diagnostics } = JSON.parse((await check("./bad --format json")).printed) as { diagnostics: DiagnosticJson[] };
  expect(diagnostics.map(({ resource }) => resource)).toEqual(["ServiceAccount/a", "ServiceAccount/b"]);
});

it("checks models beside kustomizations, with paths from the current folder", async () => {
  const { reported } = await check("./base ./model --set name=a");
  expect(reported.map(({ code, spans }) => [code, spans[0]!.source.path])).toEqual([
    ["k8s-kind-not-served", relative(".", join(root, "model/main.cf"))],
  ]);
});

it.each([
  ["./base/r.yaml", "with `-f`"],
  ["./chart", "`helm template`"],
])("says how to check %s, which is no kustomization", async (path, way) => {
  const { exitCode, reported } = await check(path);
  expect(exitCode).toBe(1);
  expect(reported[0]!.notes!.join()).toContain(way);
});

it.each([
  ["-f ./empty.yaml", 1, "nothing-to-check"],
  ["-f ./absent.yaml", 1, "file-not-found"],
  ["./base -f ./empty.yaml", 2, "usage"],
  ["./base --set a=b", 2, "usage"],
  ["./base --kubernetes 1.20", 2, "usage"],
])("refuses `%s`", async (line, exitCode, code) => {
  expect(await check(line)).toMatchObject({ exitCode, printed: "", reported: [{ code }] });
});
