import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { suiteFolderWith } from "../../../../tools/config/test-folders.js";
import { memoryFileSystem, nodeFileSystem, rememberingFileSystem } from "./file-system.js";

const root = suiteFolderWith();
const files = { [join(root, "b/é.txt")]: "é", [join(root, "a")]: "" };
mkdirSync(join(root, "b"));
for (const [path, text] of Object.entries(files)) writeFileSync(path, text);

it.each([
  ["disk", nodeFileSystem],
  ["disk, for one run", rememberingFileSystem()],
  ["memory", memoryFileSystem(files)],
])("reads from %s", (_name, fileSystem) => {
  expect(fileSystem.readDirectory(root)).toEqual(["a", "b"]);
  expect([...fileSystem.readFile(`${root}/b/é.txt`)]).toEqual([0xc3, 0xa9]);
  expect(fileSystem.stat(`${root}/b/é.txt`)).toEqual({ kind: "file", size: 2, executable: false });
  expect(fileSystem.stat(`${root}/b/`)?.kind).toBe("directory");
  expect(fileSystem.stat(`${root}/a/below`)).toBeUndefined();
  expect(fileSystem.realPath(`${root}/b/../a`)).toBe(`${root}/a`);
  expect(() => fileSystem.readFile(`${root}/c`)).toThrow(/^ENOENT/);
  expect(() => fileSystem.readFile(`${root}/b`)).toThrow(/^EISDIR/);
  expect(() => fileSystem.readDirectory(`${root}/a`)).toThrow(/^ENOTDIR/);
  expect(() => fileSystem.realPath(`${root}/c`)).toThrow(/^ENOENT/);
});

it("follows links for one run as the disk does", () => {
  const fileSystem = rememberingFileSystem();
  const paths = ["b/folder", "b/folder/a", "b/folder/b/file", "b/file"].map((path) => join(root, path));
  symlinkSync("..", join(root, "b/folder"));
  symlinkSync("../a", join(root, "b/file"));
  symlinkSync("nowhere", join(root, "b/broken"));
  expect(paths.map((path) => fileSystem.stat(path)?.kind)).toEqual(["directory", "file", "file", "file"]);
  expect(paths.map((path) => fileSystem.realPath(path))).toEqual([root, `${root}/a`, `${root}/a`, `${root}/a`]);
  expect(fileSystem.stat(join(root, "b/broken"))).toBeUndefined();
});
