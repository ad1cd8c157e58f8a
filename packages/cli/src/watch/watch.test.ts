import { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { folderWith } from "../../../../tools/config/test-folders.js";
import { commandTable } from "../command-table.js";
import { runCommandLine } from "../frame/run-command-line.js";

let root = "";
let stop = () => Promise.resolve(0);
beforeEach(() => void (root = folderWith()));
afterEach(async () => {
  await stop();
});

const at = (name: string) => join(root, name);
const configMap = (name: string) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;

/** Saves as editors do, by a rename. */
function save(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(`${name}~`), text);
    renameSync(at(`${name}~`), at(name));
  }
}

/** Starts a command. `next` gives all that its next run prints. */
function watch(...args: string[]) {
  const controller = new AbortController();
  const runs: string[] = [];
  let text = "";
  function print(more: string | Uint8Array) {
    text += String(more);
    if (!text.endsWith("waiting for changes\n")) return;
    runs.push(text);
    text = "";
  }

  const ended = runCommandLine([...args, "--watch"], {
    commands: commandTable,
    interrupts: { signal: controller.signal, defer: () => undefined },
    terminal: { print, log: print, report: ({ code }) => print(`${code}\n`), progress: () => undefined },
  });
  stop = () => {
    controller.abort();
    return ended;
  };
  return { runs, ended, next: () => vi.waitUntil(() => runs.shift(), { timeout: 40_000, interval: 10 }) };
}

it("survives errors, sees a missing file appear, and ends on an interrupt", async () => {
  const { next } = watch("build", at("app"));
  expect(await next()).toContain("[watch] failed");
  save({ "app/kustomization.yaml": "resources: [new/a.yaml]" });
  expect(await next()).toContain("[watch] failed");
  save({ "app/new/a.yaml": configMap("one") });
  expect(await next()).toMatch(/name: one\n\[watch] succeeded/);
  save({ "app/new/a.yaml": configMap("two") });
  expect(await next()).toContain("name: two");
  expect(await stop()).toBe(130);
});

it("builds only the roots that a change affects, and finds a new one", async () => {
  save({
    "base/kustomization.yaml": "resources: [a.yaml]",
    "base/a.yaml": configMap("one"),
    "dev/kustomization.yaml": "resources: [../base]",
    "prod/kustomization.yaml": "resources: [../base]",
  });
  const { next } = watch("build", "--all", root, "--out-dir", at("out"));
  expect(await next()).toContain("2 of 2 roots");

  const { ino } = statSync(at("out/dev/manifests.yaml"));
  save({ "prod/kustomization.yaml": "resources: [../base]\nnamePrefix: p-" });
  expect(await next()).toContain("1 of 2 roots");
  expect(statSync(at("out/dev/manifests.yaml")).ino).toBe(ino);

  save({ "base/a.yaml": configMap("two") });
  expect(await next()).toContain("2 of 2 roots");
  expect(readFileSync(at("out/prod/manifests.yaml"), "utf8")).toContain("p-two");

  save({ "test/kustomization.yaml": "resources: [../base]" });
  expect(await next()).toContain("1 of 3 roots");
});

it("keeps reporting the error of a root that it does not check again", async () => {
  save({ "a/kustomization.yaml": "resources: [r]", "a/r": configMap("Bad_Name") });
  save({ "b/kustomization.yaml": "resources: [r]", "b/r": configMap("b") });
  const { next } = watch("check", at("a"), at("b"));
  await next();
  save({ "b/r": configMap("c") });
  expect(await next()).toContain("failed, after work on 1 of 2 roots");
  save({ "a/r": configMap("a") });
  expect(await next()).toContain("Checked 2 resources");
});

it("sees a new file in a folder of manifests", async () => {
  save({ "a.yaml": configMap("a") });
  const { next } = watch("check", "-f", root);
  await next();
  save({ "b.yaml": configMap("b") });
  expect(await next()).toContain("Checked 2 resources");
});

it("is started neither by its own output nor by a file that it does not read", async () => {
  save({ "kustomization.yaml": "resources: [a.yaml]\nnamePrefix: p-", "a.yaml": configMap("a") });
  const { next, runs } = watch("build", root, "-o", at("a.yaml"));
  await next();
  save({ "notes.txt": "" });
  await sleep(500);
  expect(runs).toEqual([]);
});

it("loads plugin code again, with what it imports, and reads the values again", async () => {
  save({
    "main.cf": 'import net\nimport k8s\nstd::print(net::word())\nstd::print(k8s::value("tag"))',
    "values.yaml": "tag: old",
    "libs/net/module.yml": "name: net\nversion: 1.0.0",
    "libs/net/model/_init.cf": "",
    "libs/net/plugins/index.ts": `import { plugin } from "@cfg/plugin-sdk";
import { WORD } from "../word.js";
export const word = plugin({ returns: "string" }, () => WORD);`,
    "libs/net/word.ts": 'export const WORD = "one";',
  });
  const { next } = watch("compile", root, "--values", at("values.yaml"));
  expect(await next()).toContain("one\nold\n");
  save({ "libs/net/word.ts": 'export const WORD = "two";' });
  expect(await next()).toContain("two\nold\n");
  save({ "values.yaml": "tag: new" });
  expect(await next()).toContain("two\nnew\n");
});

it.each([
  ["check", "-f", "-"],
  ["render", "--diagnostics=sarif"],
  ["build", "--write-baseline=b"],
  ["compile", "--limit=seconds=5"],
  ["build", "a", "b"],
])("ends at once on wrong usage: %s %s", async (...args) => {
  expect(await watch(...args).ended).toBe(2);
});
