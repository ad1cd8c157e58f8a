import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { beforeEach, expect, it } from "vitest";
import { folderWith } from "../../../tools/config/test-folders.js";
import { PasswordWriter } from "./password-file.js";

const addEntry = (file: string, id: string, value: string) => new PasswordWriter(file).add(id, value);

let path: string;

beforeEach(() => {
  const folder = folderWith();
  path = join(folder, "passwordfile.txt");
});

it("keeps what the file holds, and makes it the owner's alone", () => {
  writeFileSync(path, "\ufeff# by hand\r\ndb = a=b", { mode: 0o644 });
  expect([addEntry(path, "web", "new"), addEntry(path, "db", "other")]).toEqual(["new", "a=b"]);
  expect(readFileSync(path, "utf8")).toBe("\ufeff# by hand\r\ndb = a=b\nweb=new\n");
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(readdirSync(dirname(path))).toEqual(["passwordfile.txt"]);
});

it("waits for another process that is writing, and keeps its entry", async () => {
  writeFileSync(`${path}.lock`, "theirs=1\n");
  const publish = "const [, path] = process.argv; setTimeout(() => fs.renameSync(path + '.lock', path), 100)";
  const other = spawn(process.execPath, ["-e", publish, path]);
  addEntry(path, "ours", "2");
  await once(other, "exit");
  expect(readFileSync(path, "utf8")).toBe("theirs=1\nours=2\n");
});

it.each([
  ["is old", "", 0],
  ["names a process that has ended", `${spawnSync("true").pid}@${hostname()}`, Date.now() / 1000 + 9],
])("takes over a lock that %s", (_name, owner, time) => {
  writeFileSync(`${path}.lock`, owner);
  utimesSync(`${path}.lock`, time, time);
  expect(addEntry(path, "db", "x")).toBe("x");
  expect(readdirSync(dirname(path))).toEqual(["passwordfile.txt"]);
});

it("writes through a link, also to a file that is not there yet", () => {
  symlinkSync("vault.txt", path);
  addEntry(path, "a", "1");
  addEntry(path, "b", "2");
  expect(readFileSync(join(dirname(path), "vault.txt"), "utf8")).toBe("a=1\nb=2\n");
});

it("sees what another writer adds between its own entries", () => {
  const writer = new PasswordWriter(path);
  writer.add("a", "1");
  addEntry(path, "b", "theirs");
  expect([writer.add("b", "ours"), writer.add("c", "3")]).toEqual(["theirs", "3"]);
  expect(readFileSync(path, "utf8")).toBe("a=1\nb=theirs\nc=3\n");
});

it("releases the lock when the file cannot be read", () => {
  writeFileSync(path, Buffer.from([0xff]));
  expect(() => addEntry(path, "db", "x")).toThrow("utf-8");
  expect(readdirSync(dirname(path))).toEqual(["passwordfile.txt"]);
});
