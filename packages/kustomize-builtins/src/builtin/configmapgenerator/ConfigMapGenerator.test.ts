import { expect, it } from "vitest";
import { newConfigMapGenerator } from "../../linked.js";
import { generated } from "../../shared/fixtures.js";

it("gathers env files, literals and files", async () => {
  const config = { name: "app", envs: ["a.env"], literals: ["B='x=y'"], files: ["conf/c.txt", "d=logo"] };
  const files = { "a.env": "\uFEFF# note\r\n  A=1 \r\n", "conf/c.txt": "é\n", logo: new Uint8Array([0xff]) };
  const { at, warnings } = await generated(newConfigMapGenerator(), config, files);
  expect(at("data")).toEqual([{ A: "1 ", B: "x=y", "c.txt": "é\n" }]);
  expect(at("binaryData")).toEqual([{ d: "/w==" }]);
  expect(warnings).toEqual([]);
});

it("takes its name from the configuration, and applies its options", async () => {
  const config = { metadata: { name: "app", namespace: "shop" }, options: { labels: { a: "1" }, immutable: true } };
  expect((await generated(newConfigMapGenerator(), config)).resources.toJSON()).toEqual([
    {
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: "app", namespace: "shop", labels: { a: "1" } },
      immutable: true,
    },
  ]);
});

it("warns once for each kind of shell syntax in an env file", async () => {
  const files = { e: 'A="1"\nB="2"\nexport C=3\n' };
  expect((await generated(newConfigMapGenerator(), { name: "app", envs: ["e"] }, files)).warnings).toEqual([
    "env-line-taken-literally: the quotes stay part of the value (2 lines of this file are like that)",
    "env-line-taken-literally: `export` stays part of the key",
  ]);
});

it.each([
  ["A=1 # one\nB=#fff\r\n", { A: "1 # one", B: "#fff" }, "the comment stays part of the value"],
  ["# one\rA=1\r", undefined, "a carriage return alone does not end a line"],
])("takes %j literally, and warns", async (e, data, message) => {
  const { at, warnings } = await generated(newConfigMapGenerator(), { name: "app", envs: ["e"] }, { e });
  expect(at("data")).toEqual([data]);
  expect(warnings).toEqual([expect.stringContaining(message)]);
});

it("stops at a line of 64 KiB, as kustomize does, and warns", async () => {
  const files = { e: `A=1\nB=${"x".repeat(65_534)}\nC=3\n` };
  const { at, warnings } = await generated(newConfigMapGenerator(), { name: "app", envs: ["e"] }, files);
  expect(at("data")).toEqual([{ A: "1" }]);
  expect(warnings).toEqual([expect.stringMatching(/^env-file-cut-off/)]);
});

it.each([
  [{ literals: ["A=1", "A=2"] }, "the key `A` is given twice"],
  [{ files: ["a=b=c"] }, "`PATH` or `KEY=PATH`"],
  [{ envs: ["utf16"] }, "utf16 is not UTF-8"],
  [{ files: ["../outside"] }, "outside the kustomization's folder"],
])("refuses %j", async (config, message) => {
  const files = { utf16: new Uint8Array([0xff, 0xfe, 0x41, 0]), "../outside": "" };
  await expect(generated(newConfigMapGenerator(), { name: "app", ...config }, files)).rejects.toThrow(message);
});
