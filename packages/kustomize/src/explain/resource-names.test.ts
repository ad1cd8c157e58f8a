import { expect, it } from "vitest";
import { manifest } from "../fixtures.js";
import { DEPLOYMENT, explainFiles, refusal, historyLines } from "./fixtures.js";

const twice = (one: string, other: string) =>
  explainFiles({
    "base/kustomization.yaml": "resources: [web.yaml]",
    "base/web.yaml": DEPLOYMENT,
    "a/kustomization.yaml": `resources: [../base]\n${one}`,
    "b/kustomization.yaml": `resources: [../base]\n${other}`,
    "kustomization.yaml": "resources: [a, b]\nnameSuffix: -z",
  });

it("keeps apart the two uses of a base, by any of their names", async () => {
  const build = await twice("namePrefix: a-", "namePrefix: b-");
  expect(historyLines(build.find("DEPLOYMENT/b-web"), "metadata.name")).toEqual([
    "web base/web.yaml:4 resources",
    "b-web b/k:2 namePrefix",
    "b-web-z k:2 nameSuffix",
  ]);
  expect(build.find("deployment.apps/a-web-z").name).toBe("Deployment/a-web-z");
  expect(refusal(() => build.find("Deployment/web"))).toMatch(
    /ambiguous-resource[^]*Deployment\/a-web-z \(at first web\)\s+Deployment\/b-web-z \(at first web\)/,
  );
});

it("tells resources of one name apart by their namespace", async () => {
  const build = await twice("namespace: shop", "");
  expect(build.resources.map(({ name }) => name).sort()).toEqual(["Deployment/default/web-z", "Deployment/shop/web-z"]);
  expect(build.find("Deployment/shop/web").summary.namespace).toBe("shop");
  expect(build.find("Deployment/default/web-z").summary.namespace).toBeUndefined();
});

it("prefers a final name to an earlier one", async () => {
  const build = await explainFiles({
    "base/kustomization.yaml": "resources: [c.yaml]\nnamePrefix: old-",
    "base/c.yaml": manifest("ConfigMap", "c"),
    "c.yaml": manifest("ConfigMap", "c"),
    "kustomization.yaml": "resources: [base, c.yaml]",
  });
  expect(build.find("ConfigMap/c").summary.name).toBe("c");
});

it.each([
  ["Deployment/webb", "did you mean `Deployment/web`?"],
  ["Deploymnet/web", "did you mean `Deployment/web`?"],
  ["Service/web", "did you mean `Deployment/web`?"],
  ["Deployment/shop/web", "did you mean `Deployment/web`?"],
  ["web", "not of the form KIND/NAME"],
  ["Deployment/database", "ask for one of these:\n          Deployment/web\n"],
  ["PrefixTransformer/p", "unknown-resource"],
])("answers %s with the candidates", async (name, expected) => {
  const build = await explainFiles({
    "kustomization.yaml": "resources: [web.yaml]\ntransformers: [t.yaml]",
    "t.yaml": "apiVersion: builtin\nkind: PrefixTransformer\nmetadata: {name: p}\nfieldSpecs: []",
  });
  expect(refusal(() => build.find(name))).toContain(expected);
});
