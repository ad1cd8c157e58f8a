import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { suiteFolderWith } from "../../../../tools/config/test-folders.js";
import { runCfg } from "../frame/fixtures/run-cfg.js";

const root = suiteFolderWith();
writeFileSync(join(root, "kustomization.yaml"), "resources: [a.yaml]\nnamespace: shop\nimages: [{name: none}]\n");
writeFileSync(
  join(root, "a.yaml"),
  `kind: Thing
metadata: {name: a, namespace: shop}
id: 9007199254740993
text: "one\\ntwo"
---
kind: Thing
metadata: {name: local, annotations: {config.kubernetes.io/local-config: "true"}}
`,
);

async function explain(...args: string[]) {
  const { stdout, codes, exitCode } = await runCfg(["explain", root, ...args]);
  return { stdout: stdout.replace(/[^\s"]*cfg é \w+\//g, ""), codes, exitCode };
}

it("gives a value of several lines its own, and passes on the build's warnings", async () => {
  expect(await explain("thing/a", "text")).toEqual({
    stdout: "Thing/shop/a\n\ntext\n  |-\n    one\n    two\n      a.yaml:4  resources\n",
    codes: ["image-matches-nothing"],
    exitCode: 0,
  });
});

it("shows a value that is set again, in both views", async () => {
  expect((await explain("thing/a", "metadata.namespace")).stdout).toContain(
    "(the same)  kustomization.yaml:2  namespace",
  );
  expect((await explain("thing/a")).stdout).toContain("│   namespace: shop  # set again at kustomization.yaml:2\n");
});

it("says that a resource is not in the output", async () => {
  const { stdout } = await explain("thing/local");
  expect(stdout).toMatch(/^Thing\/shop\/local is not in the output: removed at a.yaml:7 by local-config\n/);
  expect(stdout).not.toContain("internal.config");
});

it("keeps every digit of an integer in JSON", async () => {
  expect((await explain("thing/a", "id", "--format=json")).stdout).toContain('"value": 9007199254740993,');
});

it.each([
  [["thing/b"], ["image-matches-nothing", "unknown-resource"]],
  [
    ["thing/a", "nothing"],
    ["image-matches-nothing", "unknown-field"],
  ],
  [["thing/a", "--strict"], ["image-matches-nothing"]],
])("answers %j with diagnostics alone", async (args, codes) => {
  expect(await explain(...args)).toEqual({ stdout: "", codes, exitCode: 1 });
  const json = await explain(...args, "--format=json");
  expect(json).toMatchObject({ codes: [], exitCode: 1 });
  expect(JSON.parse(json.stdout)).toEqual({
    diagnostics: codes.map((code) => expect.objectContaining({ code }) as object),
  });
});
