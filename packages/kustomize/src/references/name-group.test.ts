import fc from "fast-check";
import { expect, it } from "vitest";
import { buildFiles, manifest } from "../fixtures.js";

const BASE = [manifest("ConfigMap", "app"), manifest("Pod", "app", "spec: {volumes: [{configMap: {name: app}}]}\n")];

it("each of many tenants of one base refers to its own ConfigMap", async () => {
  const field = fc.constantFrom("namePrefix", "nameSuffix", "namespace");
  const shared = fc.subarray(["namePrefix: all-", "nameSuffix: -all"]);
  const property = fc.asyncProperty(field, shared, shared, async (distinction, below, above) => {
    const tenants = Array.from({ length: 12 }, (_, index) => `t${String(index)}`);
    const { resources, report } = await buildFiles({
      "base/kustomization.yaml": ["resources: [r.yaml]", ...below].join("\n"),
      "base/r.yaml": BASE.join("---\n"),
      ...Object.fromEntries(
        tenants.map((name) => [`${name}/kustomization.yaml`, `resources: [../base]\n${distinction}: ${name}`]),
      ),
      "kustomization.yaml": [`resources: [${tenants.join()}]`, ...above].join("\n"),
    });
    const pods = resources.map(({ resource }) => resource).filter(({ kind }) => kind === "Pod");
    expect([report, pods.length]).toEqual(["", 12]);
    expect(pods.map((pod) => pod.get("spec.volumes.0.configMap.name"))).toEqual(pods.map(({ name }) => name));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
