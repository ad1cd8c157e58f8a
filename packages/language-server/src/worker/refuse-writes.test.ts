import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { beforeEach, expect, it } from "vitest";
import { refuseWritesOutside } from "./refuse-writes.js";

let inside: string;
let outside: string;

beforeEach(() => {
  const top = fs.mkdtempSync(join(tmpdir(), "writes é "));
  for (const name of ["own", "own-not"]) {
    fs.mkdirSync(join(top, name));
    fs.writeFileSync(join(top, name, "file"), name);
  }
  [inside, outside] = [join(top, "own/file"), join(top, "own-not/file")];

  const originals = [fs, fs.promises].map(
    (functions) => [functions, Object.getOwnPropertyDescriptors(functions)] as const,
  );
  refuseWritesOutside(join(top, "own"));
  return () => {
    for (const [functions, descriptors] of originals) Object.defineProperties(functions, descriptors);
    syncBuiltinESMExports();
    fs.rmSync(top, { recursive: true });
  };
});

it.each<[string, (path: string) => unknown]>([
  ["a write", (path) => fs.writeFileSync(path, "new")],
  ["a write with a promise", (path) => fs.promises.writeFile(path, "new")],
  ["a write with a callback", (path) => promisify(fs.writeFile)(path, "new")],
  ["a write to a URL", (path) => fs.writeFileSync(pathToFileURL(path), "new")],
  ["a write to a path in bytes", (path) => fs.writeFileSync(Buffer.from(path), "new")],
  ["a write through a descriptor", (path) => fs.writeFileSync(fs.openSync(path, "r+"), "new")],
  ["opening by a number", (path) => fs.closeSync(fs.openSync(path, fs.constants.O_WRONLY))],
  ["a copy", (path) => fs.copyFileSync(outside, path)],
  ["a move", (path) => fs.renameSync(path, `${inside}-moved`)],
  ["a removal", (path) => fs.rmSync(path)],
])("allows %s only inside the folder", async (_, change) => {
  await expect(Promise.resolve(outside).then(change)).rejects.toMatchObject({ code: "EROFS", path: outside });
  expect(fs.readFileSync(outside, "utf8")).toBe("own-not");
  await expect(Promise.resolve(inside).then(change)).resolves.toBeUndefined();
});

it.each([undefined, "r", fs.constants.O_RDONLY])("opens any file for reading, with the flags %j", async (flags) => {
  const file = await fs.promises.open(outside, flags);
  expect(await file.readFile("utf8")).toBe("own-not");
  await file.close();
});
