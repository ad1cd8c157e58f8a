import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, expect, it } from "vitest";
import { folderWith } from "../../../../tools/config/test-folders.js";
import { runCfg } from "../frame/fixtures/run-cfg.js";

let root = "";
beforeEach(() => {
  root = folderWith();
});

const read = (path: string) => readFileSync(join(root, path), "utf8");

function write(files: Record<string, string | Uint8Array>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

async function cfg(...args: string[]) {
  const { exitCode, codes } = await runCfg(args);
  return { exitCode, codes };
}

it("formats a folder, without what is installed, hidden or linked", async () => {
  const untouched = ["in/node_modules/m/a.cf", "in/.git/a.cf", "in/a.txt", "out/a.cf"];
  write(Object.fromEntries(["in/main.cf", "in/libs/m/a.cf", ...untouched].map((path) => [path, "x=1"])));
  symlinkSync(join(root, "out"), join(root, "in/link"));

  expect(await cfg("fmt", join(root, "in"))).toEqual({ exitCode: 0, codes: [] });
  expect([read("in/main.cf"), read("in/libs/m/a.cf")]).toEqual(["x = 1\n", "x = 1\n"]);
  expect(untouched.map(read)).toEqual(untouched.map(() => "x=1"));
});

it("only reports with --check, once for a file that is named twice", async () => {
  write({ "a.cf": "x=1", "b.cf": "\uFEFFx = 1\r\n" });
  expect(await cfg("fmt", "--check", root, join(root, "a.cf"))).toEqual({ exitCode: 1, codes: ["unformatted"] });
  expect(read("a.cf")).toBe("x=1");
});

it("leaves a file that does not parse or is not UTF-8, and formats the others", async () => {
  write({ "a.cf": "x=(", "b.cf": Buffer.from('x="é"', "latin1"), "c.cf": "x=1" });
  expect(await cfg("fmt", root)).toEqual({ exitCode: 1, codes: ["syntax", "unreadable-file"] });
  expect([read("a.cf"), read("b.cf"), read("c.cf")]).toEqual(["x=(", 'x="\uFFFD"', "x = 1\n"]);
});

it("refuses a path that is missing or no model", async () => {
  write({ "a.yaml": "a" });
  expect(await cfg("fmt", join(root, "b.cf"))).toEqual({ exitCode: 1, codes: ["unreadable-file"] });
  expect(await cfg("fmt", join(root, "a.yaml"))).toEqual({ exitCode: 2, codes: ["usage"] });
});

it("finds cfg's own models formatted", async () => {
  const folders = ["packages/std/model", "packages/k8s/model", "examples"];
  const paths = folders.map((folder) => join(import.meta.dirname, "../../../..", folder));
  expect(await cfg("fmt", "--check", ...paths)).toEqual({ exitCode: 0, codes: [] });
});

it.each(["module", "project"])("finds a new %s formatted", async (kind) => {
  const before = process.cwd();
  process.chdir(root);
  try {
    expect((await cfg("new", kind, "shop")).exitCode).toBe(0);
    expect(await cfg("fmt", "--check")).toEqual({ exitCode: 0, codes: [] });
    expect(read("shop/package.json")).toContain('"test": "cfg fmt --check && ');
  } finally {
    process.chdir(before);
  }
});
