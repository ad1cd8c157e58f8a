import { expect, it } from "vitest";
import { createCodeLoader } from "../code-loader.js";
import { memoryFileSystem } from "../file-system.js";

const CODE = `
class Plain { one = 1; }
class Box extends Plain { static of(n) { return new Box(n); } constructor(n) { super(); this.n = n + this.one; } }
function sum(n) { function add(a, b) { return a + b; } const twice = (x) => add(x, x); return [twice(n), twice.name]; }
async function work() {
  const { parentPort } = require("node:worker_threads");
  const { sep } = await import("node:path");
  parentPort.postMessage([sum(Box.of(1).n), sep]);
}
const { Worker } = process.getBuiltinModule("node:worker_threads");
const worker = new Worker([Plain, Box, sum, work, "work()"].join("\\n"), { eval: true });
export const answers = Promise.all([
  new Promise((resolve, reject) => worker.on("message", resolve).on("error", reject)),
  new Function(\`return (\${sum})(3)\`)(),
  process.getBuiltinModule("node:vm").runInNewContext(\`(\${sum})(4).join()\`),
]);
`;

it.each(["a.ts", "a.js", "a.mts", "a.cts"])("lets %s evaluate the text of its functions and classes", async (name) => {
  const loader = createCodeLoader({ fileSystem: memoryFileSystem({ [name]: CODE }) });
  const { answers } = await loader.load(`/${name}`);
  expect(await answers).toEqual([[[4, "twice"], "/"], [6, "twice"], "8,twice"]);
});

it.each(["a.ts", "a.cts"])("keeps the places of %s in a stack", async (name) => {
  const code =
    "export const stack = [1].map(function f() { const g = () => 1; return [g]\n.map(() => new Error().stack); });";
  const { stack } = await createCodeLoader({ fileSystem: memoryFileSystem({ [name]: code }) }).load(`/${name}`);
  expect(String(stack)).toContain(`${name}:2:12`);
});
