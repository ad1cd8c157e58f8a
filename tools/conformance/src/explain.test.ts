import { spawnSync } from "node:child_process";
import { modelGenerator } from "@cfg/k8s";
import { explain } from "@cfg/kustomize/explain";
import { memoryFileSystem } from "@cfg/plugin-sdk/host";
import { expect, it } from "vitest";
import { withCaseOnDisk } from "./build-case.js";
import { casesAnsweredBy, needsHelm } from "./case-file.js";
import { checkExplain } from "./check-explain.js";

const hasHelm = spawnSync("helm", ["version"]).error === undefined;

for (const [name, testCase] of casesAnsweredBy("yaml")) {
  it.skipIf(!hasHelm && needsHelm(testCase))(`explains ${name}`, async () => {
    const { faults, fields } = await withCaseOnDisk(testCase, checkExplain);
    expect(faults).toEqual([]);
    if (testCase.expected.text !== "") expect(fields).toBeGreaterThan(0);
  });
}

it("traces a model's field to its constructor", async () => {
  const fileSystem = memoryFileSystem({
    "kustomization.yaml": "generators: [model.yaml]\nnamePrefix: p-",
    "model.yaml": "apiVersion: cfg/v1\nkind: Model\nmetadata: {name: app}",
    "main.cf": 'import k8s\n\nk8s::Manifest(apiVersion="v1", kind="ConfigMap", name="a")\n',
  });
  const build = await explain({ directory: ".", fileSystem, enableAlphaPlugins: true, plugins: [modelGenerator] });
  expect(build.find("ConfigMap/a").fields("metadata.name")[0]!.history).toMatchObject([
    { value: "a", file: "main.cf", line: 3, step: { name: "Model", file: "model.yaml", line: 2 } },
    { value: "p-a", file: "kustomization.yaml", line: 2, step: { name: "namePrefix" } },
  ]);
});
