import { spawn, type StdioOptions } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { build } from "tsup";
import { beforeAll, expect, it } from "vitest";
import { suiteFolderWith } from "../../../../tools/config/test-folders.js";
import { bundleOptions } from "../../scripts/bundle.js";

const folder = suiteFolderWith();
// The one dependency that a bundle has.
mkdirSync(join(folder, "node_modules"));
symlinkSync(join(import.meta.dirname, "../../node_modules/esbuild"), join(folder, "node_modules/esbuild"), "junction");
beforeAll(() => build(bundleOptions(join(import.meta.dirname, "fixtures/main.ts"), join(folder, "dist"))));

function start(body: string, stdio: StdioOptions = "pipe", flags: string[] = [], env = process.env) {
  writeFileSync(join(folder, "command.ts"), `export default async (run: any) => { ${body} }`);
  const child = spawn(process.execPath, ["dist/cfg.cjs", "run", "command.ts", ...flags], { cwd: folder, stdio, env });
  const printed = { stdout: "", stderr: "" };
  child.stdout?.on("data", (data) => (printed.stdout += String(data)));
  child.stderr?.on("data", (data) => (printed.stderr += String(data)));
  const ended = once(child, "close").then(() => ({ status: child.exitCode ?? child.signalCode, ...printed }));
  return { child, ended };
}

it("keeps stdout for the result, all of it, and ends although a timer is left", async () => {
  const body = `setInterval(() => {}, 9); console.log("a"); process.stdout.write("b"); run.print("x".repeat(3e6));`;
  const { status, stdout, stderr } = await start(body).ended;
  expect([status, stdout.length, stderr]).toEqual([0, 3e6, "a\nb"]);
});

it("fails if plugin code sets the exit code", async () => {
  const { status, stderr } = await start("process.exitCode = 3").ended;
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error\[plugin-exit-code\]: .* to 3/)]);
});

it("loads an ES module that only Node's import can", async () => {
  mkdirSync(join(folder, "node_modules/slow"), { recursive: true });
  writeFileSync(join(folder, "node_modules/slow/index.mjs"), "export default await 'slow';");
  expect(await start(`run.print((await import("slow")).default)`).ended).toEqual({
    status: 0,
    stdout: "slow",
    stderr: "",
  });
});

it("goes on when a promise that is awaited later is rejected by a read of something unset", async () => {
  const body = `const { UnsetException } = await import("@cfg/plugin-sdk");
    const read = Promise.reject(new UnsetException());
    await new Promise((resolve) => setTimeout(resolve, 20));
    await read.catch(() => run.print("again"));`;
  expect(await start(body).ended).toEqual({ status: 0, stdout: "again", stderr: "" });
});

it("ends quietly when its reader has gone", async () => {
  const { child, ended } = start(`run.print("x".repeat(3e6))`);
  child.stdout!.destroy();
  expect(await ended).toMatchObject({ status: 141, stderr: "" });
});

it.runIf(existsSync("/dev/full"))("reports a full disk", async () => {
  const { status, stderr } = await start(`run.print("x")`, ["ignore", openSync("/dev/full", "w"), "pipe"]).ended;
  expect(status).toBe(1);
  expect(stderr).toMatch(/^error\[write-failed\].*no space left/);
});

it.each([
  ["await new Promise(() => {})", /^error\[never-settles\]/],
  ["process.exit(0)", /^error\[uncaught-plugin-error\].*process\.exit/],
  ["await new Promise(() => setTimeout(() => { throw new Error('late'); }))", /late\n.*command\.ts:1/],
  ["Promise.reject('loose'); await new Promise((done) => setTimeout(done, 5000))", /uncaught-plugin-error.*loose/],
])("fails for %s", async (body, message) => {
  const { status, stderr } = await start(body).ended;
  expect(stderr).toMatch(message);
  expect(status).toBe(1);
});

it.each([
  ["a computation at once", "run.print('ready'); for (;;);", ""],
  [
    "an endless loop, although a listener waits",
    "run.signal.addEventListener('abort', () => {}); run.print('ready'); for (;;);",
    "",
  ],
  [
    "a listener after its clean-up",
    `setInterval(() => {}, 9);
     await new Promise((done) => { run.signal.addEventListener("abort", done); run.print("ready"); });
     run.log("cleaned"); run.signal.throwIfAborted();`,
    "cleaned\n",
  ],
])(
  "interrupts %s",
  async (_name, body, stderr) => {
    const { child, ended } = start(body);
    await once(child.stdout!, "data");
    child.kill("SIGINT");
    expect(await ended).toMatchObject({ status: "SIGINT", stderr });
  },
  20_000,
);

it.each([
  ["an endless loop", "(function spin() { for (;;); })()", /at spin \(command\.ts:1\)/],
  ["endless microtasks", "run.progress('looping'); for (;;) await null", /its last step was: looping/],
  [
    "a wait, which may clean up",
    `setInterval(() => {}, 9); await new Promise((done) => run.signal.addEventListener("abort", done)); run.log("cleaned")`,
    /cleaned\n$/,
  ],
])(
  "stops %s at the time limit",
  async (_name, body, detail) => {
    const { status, stderr } = await start(body, "pipe", ["--limit", "seconds=2"]).ended;
    expect(stderr).toMatch(/^error\[limit\]: the run took longer than the limit `seconds` of 2/);
    expect(stderr).toMatch(detail);
    expect(stderr).not.toContain("debugger");
    expect(status).toBe(1);
  },
  20_000,
);

it("removes the temporary folders of a run that the time limit ends", { timeout: 20_000 }, async () => {
  const body = `const { Session, withTemporaryDirectory } = await import("@cfg/plugin-sdk/advanced");
    await withTemporaryDirectory(new Session(), (path) => { run.print(path); for (;;); });`;
  const { stdout } = await start(body, "pipe", ["--limit", "seconds=3"]).ended;
  expect(stdout).toContain("cfg-");
  expect(existsSync(stdout)).toBe(false);
});

it("refuses a full heap, but not one that is full of garbage", { timeout: 30_000 }, async () => {
  const body = `const { checkHeap } = await import("@cfg/plugin-sdk/advanced");
    function fill(count: number) {
      const kept = [];
      while (kept.length < count) { checkHeap(); kept.push(new Array(1000).fill(0)); }
    }
    for (let round = 0; round < 5; round++) fill(4000);
    run.print("collected");
    fill(Infinity);`;
  const { status, stdout, stderr } = await start(body, "pipe", [], { NODE_OPTIONS: "--max-old-space-size=100" }).ended;
  expect(stderr).toMatch(/^error\[limit\]: this run outgrows Node's heap of 100 MiB/);
  expect([status, stdout]).toEqual([1, "collected"]);
});

it("refuses a list that would outgrow the heap in one piece", { timeout: 30_000 }, async () => {
  const body = `const { checkHeap } = await import("@cfg/plugin-sdk/advanced");
    checkHeap(2e7);
    run.print("fits");
    checkHeap(2e8);`;
  const { status, stdout, stderr } = await start(body, "pipe", [], { NODE_OPTIONS: "--max-old-space-size=100" }).ended;
  expect([status, stdout, stderr]).toEqual([1, "fits", expect.stringMatching(/^error\[limit\]/)]);
});

it("ends as usual within its time limit", async () => {
  const { ended } = start(`run.print("ok")`, "pipe", ["--limit", "seconds=9999999999"]);
  expect(await ended).toEqual({ status: 0, stdout: "ok", stderr: "" });
});

it("makes a code cache again that has a zeroed block", async () => {
  const paths = readdirSync(join(folder, "dist/v8")).map((name) => join(folder, "dist/v8", name));
  for (const path of paths) {
    const bytes = readFileSync(path);
    writeFileSync(path, bytes.fill(0, 256, Math.min(4352, bytes.length)));
  }
  expect(await start(`run.print("ok")`).ended).toEqual({ status: 0, stdout: "ok", stderr: "" });
  const mended = paths.filter((path) => readFileSync(path).subarray(256, 4352).some(Boolean));
  expect(mended).toContainEqual(expect.stringContaining("/chunks-"));
});

it("runs with a code cache that V8 rejects, and makes one that is missing", async () => {
  const caches = join(folder, "dist/v8");
  for (const name of readdirSync(caches)) writeFileSync(join(caches, name), "not a cache");
  expect(await start(`run.print("ok")`).ended).toEqual({ status: 0, stdout: "ok", stderr: "" });
  rmSync(caches, { recursive: true });
  expect(await start(`run.print("ok")`).ended).toEqual({ status: 0, stdout: "ok", stderr: "" });
  expect(readdirSync(caches)).toContainEqual(expect.stringMatching(/^chunks-.*\.cache$/));
});
