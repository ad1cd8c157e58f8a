import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, it } from "vitest";
import { createCodeLoader } from "../code-loader.js";
import { memoryFileSystem, nodeFileSystem, type FileSystem } from "../file-system.js";

// Each project's first file exports `answer`. The loader must give what Node gives with tsx, or fail where that fails.

type Files = Record<string, string>;

const ESM = { "package.json": '{ "type": "module" }' };
const lib = (manifest: object, files: Files): Files => ({
  "node_modules/lib/package.json": JSON.stringify({ name: "lib", ...manifest }),
  ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`node_modules/lib/${name}`, text])),
});
const COMPILED =
  'Object.defineProperty(exports, "__esModule", { value: true }); exports.default = 1; exports.size = 2;';

const SUCCEEDING: Record<string, Files> = {
  "several names in one export": {
    "a.mts": 'import * as b from "./b.mjs"; export const answer = { ...b };',
    "b.mjs": 'export const x = 1, y = 2; export const { p, q: [r] } = { p: 3, q: [4] }; export { x as "a b" };',
  },
  "a cycle through an index": {
    "a.ts": 'export { big as answer } from "./all";',
    "all/index.ts": 'export * from "./unit"; export * from "./big";',
    "all/unit.ts": "export const unit = 4;",
    "all/big.ts": 'import { unit } from "."; export const big = unit * 2;',
    ...ESM,
  },
  "a function that a cycle calls early": {
    "a.mjs":
      'import * as path from "node:path"; import { sep } from "node:path"; import { b } from "./b.mjs"; export function early() { return [path.sep, sep]; } export const answer = b;',
    "b.mjs": 'import { early } from "./a.mjs"; export const b = early();',
  },
  "one file imported with and without attributes": {
    "a.ts": 'import d from "./d.json"; import e from "./d.json" with { type: "json" }; export const answer = [d, e];',
    "d.json": '{ "port": 80 }',
  },
  "live bindings": {
    "a.mjs":
      'import { n, up } from "./b.mjs"; import * as l from "lib"; import { m } from "lib"; up(); l.up(); export const answer = [n, m];',
    "b.mjs": "export let n = 0; export function up() { n++; }",
    ...lib({ type: "module", exports: "./i.js" }, { "i.js": "export let m = 0; export function up() { m++; }" }),
  },
  "the order of side effects": {
    "a.mjs":
      'import "./b.mjs"; import "lib"; import "./c.cjs"; import "./d.mjs"; export const answer = globalThis.order;',
    "b.mjs": 'globalThis.order = ["b"];',
    "c.cjs": 'order.push("c");',
    "d.mjs": 'order.push("d");',
    ...lib({ sideEffects: false }, { "index.js": 'order.push("lib");' }),
  },
  "names that collide": {
    "a.mjs": `import { Same as B, default as d } from "./b.mjs"; class Same {} const URL = 1, __toESM = 2;
      export const answer = [Same.name, B.name, d.name, B.url, URL, __toESM];`,
    "b.mjs": "export class Same { static url = typeof URL; } export default function () {}",
  },
  "names of functions and classes": {
    "a.mts": `import arrow, { f as other, Late } from "./b.mjs"; import c from "./c.cts";
      function f() { function f() {} const g = () => {}; { const g = class {}; return [f.name, g.name]; } }
      class Self { static make = () => new Self(); } class Named { static name = "own"; }
      export const answer = [f.name, f(), other.name, arrow.name, Late.name, Self.make().constructor.name, Named.name, c];`,
    "b.mts": "export function f() {} export default () => {}; export const Late = class {}; class Self {}",
    "c.cts": "function f() { const f = () => {}; return f.name; } export = [f.name, f()];",
  },
  "names behind export *": {
    "a.ts": 'import { sep, own, Shape } from "./b"; export { Shape }; export const answer = [sep, own];',
    "b.ts": 'export * from "./c"; export interface Shape {}',
    "c.ts": 'export * from "node:path"; export const own = 1;',
  },
  "what an ES module lacks": {
    "a.mjs": "export const answer = [typeof require, typeof module, typeof exports, typeof __dirname, typeof this];",
  },
  "import.meta in each file": {
    "a.mjs": `import { meta } from "./in é/b.mjs";
      export const answer = [meta.url, meta.filename, meta.dirname, import.meta.resolve("./x.txt"), import.meta.resolve("lib"), import.meta.resolve("fs")];`,
    "in é/b.mjs": "export const meta = import.meta;",
    ...lib({ exports: { require: "./r.js", import: "./i.mjs" } }, { "r.js": "", "i.mjs": "" }),
  },
  createRequire: {
    "a.mjs": `import { createRequire } from "node:module"; const require = createRequire(import.meta.url);
      export const answer = [require("./" + "d.json"), require("lib"), require("./b.ts").b, require.resolve("lib")];`,
    "b.ts": "export const b: number = 2;",
    "d.json": '{ "port": 80 }',
    ...lib({ exports: { require: "./r.js", import: "./i.mjs" } }, { "r.js": 'module.exports = "r";', "i.mjs": "" }),
  },
  "dynamic import": {
    "a.ts": `import { state } from "./b"; const [c, d] = await Promise.all(["c", "d"].map((name) => import(\`./\${name}.js\`)));
      const missing = await import("absent" as string).catch((error) => error.code);
      export const answer = [c.state === state, c.once === d.once, missing, (await import("lib")).default];`,
    "b.ts": "export const state = {};",
    "c.ts": 'export * from "./b"; export * from "./e";',
    "d.ts": 'export * from "./e";',
    "e.ts": "export const once = await Promise.resolve({});",
    ...lib({}, { "index.js": "module.exports = 5;" }),
    ...ESM,
  },
  "compiled CommonJS in an ES module": {
    "a.ts": 'import l, { size } from "lib"; import own from "./own.cjs"; export const answer = [l, size, own];',
    "own.cjs": COMPILED,
    ...lib({}, { "index.js": COMPILED }),
    ...ESM,
  },
  "compiled CommonJS where no package.json says module": {
    "a.ts":
      'import l, { size } from "lib"; export const answer = [l, size, typeof __dirname, require("lib").size, require.main === module];',
    ...lib({}, { "index.js": COMPILED }),
  },
  "CommonJS of the author's": {
    "a.cjs": `undeclared = 1; with ({ w: 2 }) exports.early = w;
      exports.answer = [require("./b").seen, require("./c.cts"), this === exports, __filename]; delete globalThis.undeclared; return;`,
    "b.js": '#!/usr/bin/env node\nexports.seen = require("./a.cjs").early;',
    "c.cts": 'import path = require("node:path"); export = path.sep as string;',
  },
  "conditions of exports": {
    "a.mjs":
      'import a from "lib"; import b from "lib/x/y"; import c from "#c"; import d from "self/d"; export const answer = [a, b, c, d];',
    "package.json":
      '{ "name": "self", "exports": { "./d": "./d.mjs" }, "imports": { "#c": { "browser": "./d.mjs", "node": "lib" } } }',
    "d.mjs": 'export default "d";',
    ...lib(
      {
        module: "./r.cjs",
        exports: { ".": { node: { require: "./r.cjs" }, default: "./d.mjs" }, "./x/*": ["./*.mjs"] },
      },
      { "r.cjs": "", "d.mjs": 'export default "default";', "y.mjs": 'export default "y";' },
    ),
  },
  "which of two files wins": {
    "a.ts":
      'import b from "./b.js"; import c from "./b"; import l from "lib"; import s from "lib/sub"; export const answer = [b, c, l, s];',
    "b.ts": 'export default "ts";',
    "b.js": 'export default "js";',
    ...lib(
      {},
      { "index.js": 'module.exports = "built";', "index.ts": "export default 0;", "sub.js": "module.exports = 1;" },
    ),
    ...ESM,
  },
  "a package of TypeScript": {
    "a.mts": 'export { answer } from "lib";',
    ...lib({ type: "module", exports: "./i.ts" }, { "i.ts": "export const answer: number = 1;" }),
  },
  "tsconfig paths": {
    "a.mts": 'export { answer } from "@shared/word";',
    "../shared/word.ts": 'export const answer = "found";',
    "../shared/package.json": ESM["package.json"],
  },
  JSON: {
    "a.mts":
      'import d from "./d.json" with { type: "json" }; import l from "lib/package.json" with { type: "json" }; export const answer = [d, Object.keys(d), l.name];',
    "d.json": '\uFEFF{ "__proto__": 1, "default": 2 }',
    ...lib({}, {}),
  },
  "TypeScript that is more than types": {
    "a.ts": `import { Color, type Shape } from "./b"; import { Unused } from "./never";
      namespace N { export const n = 1; } namespace N { export const m = n + 1; }
      const tag = (target: any) => { target.tagged = true; };
      @tag class C { constructor(readonly x: number) {} declare y: Shape; }
      const log: string[] = []; { using r = { [Symbol.dispose ?? Symbol.for("Symbol.dispose")]: () => log.push("closed") }; }
      export const answer = [Color.Red, N, new C(1), (C as any).tagged, log satisfies unknown];`,
    "b.ts": "export const enum Color { Red = 3 } export interface Shape {}",
    "never.ts": "throw 1; export type Unused = 1;",
    ...ESM,
  },
  "a type that is exported again": {
    "a.ts": 'export { Shape, answer } from "./b";',
    "b.ts": "export interface Shape {} export const answer = 1;",
  },
  "text that looks like code": {
    "a.mjs": 'export const answer = `\nvar a = import("x") + import.meta.url;\nexport {};\nrequire("é")`;',
  },
  "lines in a stack": {
    "a.mts":
      'import { where } from "./b.mjs";\n\ninterface I {}\nexport const answer = where().match(/\\w\\.mts:\\d+/g).slice(0, 2);',
    "b.mts": "type T =\n  | 1;\n// a comment\nexport const where = () =>\n  new Error().stack;",
  },
};

const FAILING: Record<string, Files> = {
  "a constant that a cycle reads early": {
    "a.ts": 'import { big } from "./b"; export const unit = 4; export const answer = big;',
    "b.ts": 'import { unit } from "./a"; export const big = unit * 2;',
    ...ESM,
  },
  "a class that is used early": { "a.mjs": "export const answer = typeof Late; class Late {}" },
  "a name that a file lacks": {
    "a.mjs": 'import { x } from "./b.mjs"; export const answer = x;',
    "b.mjs": "export {};",
  },
  "a name that is not behind export *": {
    "a.mjs": 'import { jion } from "./b.mjs"; export const answer = typeof jion;',
    "b.mjs": 'export * from "./c.mjs";',
    "c.mjs": 'export * from "node:path";',
  },
  "a default that a package lacks": {
    "a.mjs": 'import x from "lib"; export const answer = x;',
    ...lib({ type: "module", exports: "./i.js" }, { "i.js": "export const y = 1;" }),
  },
  "a path that a package hides": {
    "a.mjs": 'export * as answer from "lib/i.js";',
    ...lib({ exports: "./i.js" }, { "i.js": "" }),
  },
  "an assignment to an import": {
    "a.mjs": 'import { x } from "./b.mjs"; x = 2; export const answer = x;',
    "b.mjs": "export let x;",
  },
  "an undeclared variable": { "a.mjs": "undeclared = 1; export const answer = 1;" },
};

// The path has no accent, since tsx itself fails the case about stacks when it has one.
const root = realpathSync(mkdtempSync(join(tmpdir(), "cfg like tsx ")));
const projects = Object.entries({ ...SUCCEEDING, ...FAILING }).map(([name, files], index) => {
  const inFolder = Object.entries(files).map(([path, text]) => [join(root, `p${index}`, path), text] as const);
  return { name, entry: inFolder[0]![0], inFolder };
});
const allFiles: Files = {
  [join(root, "tsconfig.json")]: '{ "extends": "./config/base", /* a comment */ }',
  [join(root, "config/base.json")]: JSON.stringify({
    compilerOptions: {
      target: "es2022",
      experimentalDecorators: true,
      paths: { "@shared/*": ["../gone/*", "../shared/*"] },
    },
  }),
  ...Object.fromEntries(projects.flatMap(({ inFolder }) => inFolder)),
};
// The same files under a folder that is not on the disk.
const inMemory = (text: string) =>
  text.replaceAll("cfg like tsx ", "cfg in memory ").replaceAll("cfg%20like%20tsx%20", "cfg%20in%20memory%20");
const memory = memoryFileSystem(
  Object.fromEntries(Object.entries(allFiles).map(([path, text]) => [inMemory(path), text])),
);

const RUNNER = `import { pathToFileURL } from "node:url";
const answers = [];
for (const entry of process.argv.slice(2)) {
  const text = (exports) => JSON.stringify(exports.answer ?? exports.default.answer);
  answers.push(await import(pathToFileURL(entry)).then(text, () => "fails"));
}
console.log(JSON.stringify(answers));`;

let expected: string[];

beforeAll(() => {
  for (const [path, text] of Object.entries({ ...allFiles, [join(root, "runner.mjs")]: RUNNER })) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  const tsx = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
  const args = ["--import", tsx, "runner.mjs", ...projects.map(({ entry }) => entry)];
  const env = { ...process.env, TSX_DISABLE_CACHE: "1" };
  expected = JSON.parse(execFileSync(process.execPath, args, { cwd: root, env, encoding: "utf8" })) as string[];
}, 60_000);

afterAll(() => {
  rmSync(root, { recursive: true });
});

function answerOf(fileSystem: FileSystem, entry: string) {
  return createCodeLoader({ fileSystem, cacheDirectory: false })
    .load(entry)
    .then(
      ({ answer }) => JSON.stringify(answer),
      (error: unknown) => `fails: ${String(error)}`,
    );
}

it.each(projects.map((project, index) => ({ ...project, index })))("$name", async ({ name, entry, index }) => {
  const answers = [await answerOf(nodeFileSystem, entry), await answerOf(memory, inMemory(entry))];
  const wanted = expected[index]!;
  expect(wanted === "fails").toBe(name in FAILING);
  if (wanted === "fails") expect(answers.map((answer) => answer.slice(0, wanted.length))).toEqual([wanted, wanted]);
  else expect(answers).toEqual([wanted, inMemory(wanted)]);
});
