import type { Context } from "@cfg/plugin-sdk";
import { nodeFileSystem } from "@cfg/plugin-sdk/host";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { list_files, source } from "./plugins/files.js";

let project: string;

beforeAll(() => {
  project = mkdtempSync(join(tmpdir(), "cfg é "));
  const files = join(project, "store/site/files");
  mkdirSync(join(files, "deep"), { recursive: true });
  writeFileSync(join(project, "outside.txt"), "outside");
  writeFileSync(join(files, "../shared.txt"), "shared");
  writeFileSync(join(files, "windows.txt"), "\ufeffa\r\nb\r\n");
  writeFileSync(join(files, "latin.txt"), Buffer.from([0xe9]));
  writeFileSync(join(files, "large.txt"), "x".repeat(101));
  writeFileSync(join(files, "full.txt"), "x".repeat(100));
  mkdirSync(`${files}-private`);
  writeFileSync(`${files}-private/key.txt`, "private");
  mkdirSync(join(project, "store/site-private"));
  writeFileSync(join(project, "store/site-private/key.txt"), "private");
  symlinkSync("../../site-private/key.txt", join(files, "sideways.txt"));
  symlinkSync("../shared.txt", join(files, "inward.txt"));
  symlinkSync("../../../outside.txt", join(files, "outward.txt"));
  symlinkSync("store/site", join(project, "linked"));
  return () => rmSync(project, { recursive: true });
});

function contextIn(namespace: string) {
  return {
    namespace,
    projectDirectory: project,
    fileSystem: nodeFileSystem,
    limits: { "file-size": 100 },
    moduleDirectory: (module: string) => (module === "site" ? join(project, "linked") : undefined),
  } as Context;
}

it.each([
  ["site/windows.txt", "a\nb\n"],
  ["./deep/../windows.txt", "a\nb\n"],
  ["site/inward.txt", "shared"],
  ["site/full.txt", "x".repeat(100)],
])("reads %s in a module that is itself a link", (path, text) => {
  expect(source.handler({ path }, contextIn("site::sub"))).toBe(text);
});

it.each([
  ["site/../shared.txt", "leaves its `files` folder"],
  ["/../outside.txt", "leaves its `files` folder"],
  ["site/../files-private/key.txt", "leaves its `files` folder"],
  ["site/sideways.txt", "outside the module `site`"],
  ["site/outward.txt", "outside the module `site`"],
  ["./windows.txt", "needs a module"],
  ["other/a.txt", "imported module"],
  ["site/absent.txt", "there is no linked/files/absent.txt"],
  ["site/deep", "is no file"],
  ["site/latin.txt", "utf-8"],
  ["site/large.txt", "more than 100 bytes"],
])("refuses %s", (path, message) => {
  expect(() => source.handler({ path }, contextIn("__config__"))).toThrow(message);
});

it("lists files and no folders", () => {
  const names = list_files.handler({ path: "site" }, contextIn("__config__"));
  expect(names).toContain("windows.txt");
  expect(names).not.toContain("deep");
});
