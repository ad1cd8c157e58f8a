import { expect, it } from "vitest";
import { buildFiles, manifest } from "../fixtures.js";

function buildUsing(field: string, handlers: string) {
  const files = {
    "package.json": '{ "cfg": { "kustomize": { "test/v1/Tool": "./tool.ts" } } }',
    "tool.ts": `import { kustomizePlugin, parseYaml } from "@cfg/plugin-sdk"; import { stat } from "node:fs/promises"; import { exec } from "node:child_process"; import { pbkdf2, pbkdf2Sync } from "node:crypto"; import { gunzip, gzip, gzipSync, createGzip } from "node:zlib"; import { Worker } from "node:worker_threads";
      export const KustomizePlugin = kustomizePlugin({ apiVersion: "test/v1", kind: "Tool" }, {
        ${handlers} });`,
    "rules.ts": "export const most = 1;",
    "kustomization.yaml": `resources: [a.yaml, b.yaml]\n${field}: [tool.yaml]`,
    "a.yaml": manifest("Pod", "a", "spec: {a: {b: {c: {d: {e: {f: {g: {h: []}}}}}}}}\n"),
    "b.yaml": manifest("Pod", "b"),
    "tool.yaml": "apiVersion: test/v1\nkind: Tool\nmetadata:\n  name: tool\n",
  };
  return buildFiles(files, { enableAlphaPlugins: true });
}

it.each([
  [
    "validators",
    'validate(all) { [...all].forEach(async () => { throw new Error("lost"); }); }',
    /plugin Tool failed: lost.*tool.ts:3/s,
  ],
  [
    "validators",
    'validate(all) { [...all].forEach(async () => { await stat("."); throw new Error("lost"); }); }',
    /Tool failed: lost/,
  ],
  [
    "validators",
    'validate(all, _, { error }) { exec("exit", () => error("lost")); }',
    /plugin-late-report\]: Tool: lost.*tool.ts:3/s,
  ],
  [
    "validators",
    'validate(all, _, { warn }) { setTimeout(() => { try { warn("lost"); } catch {} }, 20); }',
    /late-report\]: Tool: lost/,
  ],
  ["validators", 'validate() { import("./rules.ts").then(() => { throw new Error("lost"); }); }', /Tool failed: lost/],
  [
    "validators",
    'validate() { pbkdf2("a", "b", 100_000, 32, "sha256", () => { throw new Error("lost"); }); }',
    /Tool failed: lost/,
  ],
  [
    "validators",
    'validate() { let ticks = 0; const beat = setInterval(() => { if (++ticks < 3) return; clearInterval(beat); throw new Error("lost"); }, 5); }',
    /Tool failed: lost/,
  ],
  ["validators", 'validate() { gzip(Buffer.alloc(2e7), () => { throw new Error("lost"); }); }', /Tool failed: lost/],
  ["validators", 'validate() { new Worker("throw new Error(`lost`)", { eval: true }); }', /Tool failed: .*lost/],
  ["validators", '*validate() { throw new Error("lost"); }', /`validate` is a generator function.*tool.ts:2/s],
  ["generators", '*generate(_, { error }) { error("lost"); }', /plugin-error\]: Tool: lost/],
  ["generators", "generate: () => 3", /must return an array.*tool.ts:2/s],
  ["transformers", 'transform(all) { all.select({ knid: "Pod" }); }', /no key `knid`\n --> tool.ts:3/],
  [
    "transformers",
    'transform(all) { for (const each of all) each.set("spec.a.b.c.d.e.f.g.h.i", 1); }',
    /does not fit.*\n --> tool.ts:3/,
  ],
  ["transformers", 'transform() { parseYaml("a: b: c", "values.yaml"); }', /--> values.yaml:1:5/],
])("fails under %s for %s", async (field, handlers, message) => {
  const { yaml, report } = await buildUsing(field, handlers);
  expect(report).toMatch(message);
  expect(yaml).toBeUndefined();
});

it("says nothing of work that has ended, or that has no end", async () => {
  const work = `clearTimeout(setTimeout(() => {}, 60_000)); setTimeout(() => {}, 60_000).unref(); globalThis.beat = setInterval(() => {}, 5).unref();
    gzipSync("a"); createGzip(); await new Promise((done) => gzip("a", done)); await new Promise((done) => gunzip("not gzip", done));
    await new Promise((done) => new Worker("", { eval: true }).on("exit", done));
    await stat("."); await new Promise((done) => exec("exit", done)); await import("./rules.ts");
    pbkdf2Sync("a", "b", 1, 8, "sha256"); await new Promise((done) => pbkdf2("a", "b", 1, 8, "sha256", done));`;
  const { codes, names } = await buildUsing("validators", `async validate() { ${work} }`);
  clearInterval(Reflect.get(globalThis, "beat") as NodeJS.Timeout);
  expect([codes, names]).toEqual([[], ["a", "b"]]);
});

it("warns of an interval that is left running", async () => {
  const { codes } = await buildUsing("validators", "validate() { globalThis.beat = setInterval(() => {}, 60_000); }");
  clearInterval(Reflect.get(globalThis, "beat") as NodeJS.Timeout);
  expect(codes).toEqual(["plugin-unfinished"]);
});
