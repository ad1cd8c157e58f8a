import { lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "@cfg/kustomize";
import { memoryFileSystem } from "@cfg/plugin-sdk/host";
import { beforeEach, expect, it } from "vitest";
import { folderWith } from "../../../../tools/config/test-folders.js";
import { writeOutput } from "./build-output.js";

const fileSystem = memoryFileSystem({
  "kustomization.yaml": "resources: [r]",
  r: "{kind: A, metadata: {name: a}}\n---\n{kind: B, metadata: {name: b}}",
});
const { yaml = "", resources } = await build({ directory: ".", fileSystem });

let folder: string;
beforeEach(() => void (folder = folderWith()));

it("replaces a file through its link, and keeps its permissions", () => {
  writeFileSync(join(folder, "real"), "old", { mode: 0o600 });
  symlinkSync("real", join(folder, "link"));
  writeOutput(join(folder, "link"), yaml, resources);
  expect(readFileSync(join(folder, "real"), "utf8")).toContain("kind: B");
  expect(statSync(join(folder, "real")).mode & 0o777).toBe(0o600);
  expect(lstatSync(join(folder, "link")).isSymbolicLink()).toBe(true);
});

it("writes a file for each resource to a folder", () => {
  writeOutput(folder, yaml, resources);
  expect(readdirSync(folder)).toEqual(["a_a.yaml", "b_b.yaml"]);
  expect(readFileSync(join(folder, "b_b.yaml"), "utf8")).toBe("kind: B\nmetadata:\n  name: b\n");
});

it("changes nothing in a folder if one file cannot be written", () => {
  writeFileSync(join(folder, "a_a.yaml"), "old");
  mkdirSync(join(folder, "b_b.yaml"));
  expect(() => writeOutput(folder, yaml, resources)).toThrow("b_b.yaml is a folder");
  expect(readdirSync(folder)).toEqual(["a_a.yaml", "b_b.yaml"]);
  expect(readFileSync(join(folder, "a_a.yaml"), "utf8")).toBe("old");
});

it("does not make parent folders", () => {
  expect(() => writeOutput(join(folder, "absent/out.yaml"), yaml, resources)).toThrow("ENOENT");
});
