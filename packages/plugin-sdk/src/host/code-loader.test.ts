import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { diagnosticToJson, type DiagnosticError } from "@cfg/core-types";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../../../tools/config/test-folders.js";
import { sdkVersion } from "./host-sdk.js";
import { createCodeLoader, pluginFrames } from "../internal/index.js";
import { memoryFileSystem, nodeFileSystem } from "./index.js";

type Files = Record<string, string | Uint8Array>;

const loaderOf = (files: Files) => createCodeLoader({ fileSystem: memoryFileSystem(files), cacheDirectory: false });
const load = (files: Files) => loaderOf(files).load(`/${Object.keys(files)[0]!}`);

async function refusal(files: Files) {
  const error = await load(files).then(
    () => expect.unreachable("it loaded"),
    (thrown: unknown) => thrown as DiagnosticError,
  );
  const { spans, ...rest } = diagnosticToJson(error.diagnostic);
  return { ...rest, at: spans.map(({ file, line }) => `${file}:${String(line)}`).join() };
}

describe("a plugin file", () => {
  it("may be TypeScript, as Windows saves it", async () => {
    const text =
      "\uFEFFenum E { A = 3 }\r\nexport interface I {}\r\nexport const a: number = E.A;\r\nexport default 1;";
    expect(await load({ "a.ts": text })).toStrictEqual({ a: 3, default: 1 });
  });

  it("imports its own files however they are named", async () => {
    const exports = await load({
      "p/a.ts": `import { b, type B } from "./b.js"; import { c } from "./c"; import d from "./d"; import * as e from "../e.ts";
        import data from "./data.json" with { type: "json" }; import old, { f } from "./f.cjs"; import { g } from "#g";
        export * from "./h.mjs"; export const all = [b, c, d, e.e, data.n, old.f, f, g];`,
      "p/b.ts": "export const b = 1; export type B = 1;",
      "p/c.js": "export const c = 2;",
      "p/d/index.ts": "export default 3;",
      "e.ts": "export const e = 4;",
      "p/data.json": '{ "n": 5 }',
      "p/f.cjs": 'module.exports = { f: require("./six") };',
      "p/six.js": "#!/usr/bin/env node\nmodule.exports = 6;",
      "package.json": '{ "imports": { "#g": "./g.js" } }',
      "g.ts": "export const g = 7;",
      "p/h.mjs": "export const h = 8;",
    });
    expect(exports).toStrictEqual({ all: [1, 2, 3, 4, 5, 6, 6, 7], h: 8 });
  });

  it("has builtins, import.meta, top-level await and dynamic import", async () => {
    const exports = await load({
      "my files/a.ts": `#!/usr/bin/env node
        import path, { dirname } from "node:path"; import { fileURLToPath } from "url"; import { late } from "./late.js";
        const __dirname = dirname(fileURLToPath(import.meta.url));
        const name = "b";
        export const all = [__dirname, path.sep, late, (await import(\`./\${name}.js\`)).b, "import(x) import.meta"];`,
      "my files/late.ts": "export const late = await new Promise((resolve) => setTimeout(resolve, 1, 'late'));",
      "my files/b.ts": "export const b = import.meta.dirname;",
    });
    expect(exports.all).toEqual(["/my files", "/", "late", "/my files", "import(x) import.meta"]);
  });

  it("runs once, also in a cycle that is entered from both ends", async () => {
    const loader = loaderOf({
      "a.ts": 'import { b } from "./b"; import { runs } from "./log"; runs.push("a"); export const a = () => b;',
      "b.ts": 'import { a } from "./a"; import { runs } from "./log"; runs.push("b"); export const b = () => a;',
      "log.ts": "export const runs = [];",
    });
    const [{ a }, { b }] = await Promise.all([loader.load("/a.ts"), loader.load("/b.ts")]);
    expect((a as () => unknown)()).toBe(b);
    expect(((await loader.load("/log.ts")).runs as string[]).sort()).toEqual(["a", "b"]);
  });

  it("shares a file with the next plugin file, and keeps its bindings live", async () => {
    const user =
      'import { count, up } from "./shared"; export * from "./shared"; up(); export const read = () => count;';
    const loader = loaderOf({
      "a.ts": user,
      "b.ts": user,
      "shared.ts": "export let count = 0; export const up = () => count++;",
    });
    const [a, b] = [await loader.load("/a.ts"), await loader.load("/b.ts")];
    (b.up as () => void)();
    expect([a, b].map(({ read }) => (read as () => number)())).toEqual([3, 3]);
  });

  it("gives its exports in written order", async () => {
    expect(Object.keys(await load({ "a.ts": "export const z = 1, a = 2;" }))).toEqual(["z", "a"]);
  });

  it("keeps its line numbers, and only its own frames are shown", async () => {
    const loader = loaderOf({
      "x (1)/a.ts": `import {\n  fail,\n} from "./b.js";\ninterface I {\n  a: 1;\n}\nexport function run(): void {\n  [1].forEach(() => fail());\n}`,
      "x (1)/b.ts": "type T =\n  | 1;\nexport function fail() {\n  JSON.parse('{');\n}",
    });
    const { run } = await loader.load("/x (1)/a.ts");
    const error = await Promise.resolve()
      .then(run as () => void)
      .catch((thrown: unknown) => thrown);
    expect(pluginFrames(error, (path) => path.slice(1))).toEqual([
      "at fail (x (1)/b.ts:4)",
      "at x (1)/a.ts:8",
      "at run (x (1)/a.ts:8)",
    ]);
    const { source, start, end } = loader.spanOf(error)!;
    expect(source.text.slice(start, end)).toBe("JSON.parse('{');");
  });
});

describe("the SDK", () => {
  const user = 'export { memoryFileSystem as found } from "@cfg/plugin-sdk/host";';
  const installed = (version: string) => ({
    "node_modules/@cfg/plugin-sdk/package.json": JSON.stringify({ version, exports: { "./host": "./host.js" } }),
    "node_modules/@cfg/plugin-sdk/host.js": 'export const memoryFileSystem = "installed";',
  });

  it("is the host's when none is installed, or the same version", async () => {
    expect((await load({ "a.ts": user })).found).toBe(memoryFileSystem);
    expect((await load({ "a.ts": user, ...installed(sdkVersion) })).found).toBe(memoryFileSystem);
  });

  it("is the project's when another version is installed", async () => {
    expect((await load({ "a.ts": user, ...installed("99.0.0") })).found).toBe("installed");
  });

  it("is the host's for the built files of an installed package", async () => {
    const root = folderWith({
      "a.ts": 'export { found } from "acme";',
      "node_modules/acme/package.json": '{ "main": "dist/index.cjs", "peerDependencies": { "@cfg/plugin-sdk": "*" } }',
      "node_modules/acme/dist/index.cjs": 'exports.found = require("./chunk.cjs");',
      "node_modules/acme/dist/chunk.cjs": 'module.exports = require("@cfg/plugin-sdk/host").memoryFileSystem;',
    });
    const loader = createCodeLoader({ fileSystem: nodeFileSystem, cacheDirectory: false });
    expect((await loader.load(join(root, "a.ts"))).found).toBe(memoryFileSystem);
  });
});

describe("npm packages", () => {
  const files = {
    "a.ts": `import old, { named } from "old"; import modern, { sub } from "@x/modern/sub"; import { slow } from "slow";
      export const all = [old(), named, modern, sub, slow];`,
    "node_modules/old/package.json": '{ "main": "lib" }',
    "node_modules/old/lib/index.js": "module.exports = Object.assign(() => 1, { named: 2 });",
    "node_modules/@x/modern/package.json": '{ "type": "module", "exports": { "./*": { "import": "./esm/*.js" } } }',
    "node_modules/@x/modern/esm/sub.js": "export default 3; export const sub = 4;",
    "node_modules/slow/package.json": '{ "type": "module", "exports": "./index.js" }',
    "node_modules/slow/index.js": "export const slow = await 5;",
  };

  it("load from memory", async () => {
    expect((await load(files)).all).toEqual([1, 2, 3, 4, 5]);
  });

  it("load from disk", async () => {
    const loader = createCodeLoader({ fileSystem: nodeFileSystem, cacheDirectory: false });
    expect((await loader.load(join(folderWith(files), "a.ts"))).all).toEqual([1, 2, 3, 4, 5]);
  });

  it("find their dependencies beside their real folder", async () => {
    const root = folderWith({
      "a.ts": 'export { inner } from "outer";',
      "store/node_modules/outer/package.json": '{ "cfg": { "module": "outer" } }',
      "store/node_modules/outer/index.js": 'export { inner } from "inner";',
      "store/node_modules/inner/index.js": "exports.inner = 1;",
      "node_modules/.keep": "",
    });
    symlinkSync(join(root, "store/node_modules/outer"), join(root, "node_modules/outer"));
    const loader = createCodeLoader({ fileSystem: nodeFileSystem, cacheDirectory: false });
    expect(await loader.load(join(root, "a.ts"))).toEqual({ inner: 1 });
  });
});

describe("a fault", () => {
  it.each([
    ["plugin-syntax", "/b.ts:2", "Expected identifier", { "a.ts": 'import "./b";', "b.ts": "\nconst = 1;" }],
    ["plugin-syntax", "/a.ts:3", "already been declared", { "a.ts": "let a;\n\nlet a;" }],
    ["plugin-syntax", "/b.json:2", "invalid JSON", { "a.ts": 'import "./b.json";', "b.json": '{\n"a" 1}' }],
    ["plugin-import", "/a.ts:2", "`left-pad`", { "a.ts": '\nimport pad from "left-pad"; pad();' }],
    ["plugin-import", "/a.ts:2", "`./gone.js`", { "a.ts": '\nawait import("./gone.js");' }],
    ["plugin-import", "/a.cjs:2", "`./gone`", { "a.cjs": '\nrequire("./gone");' }],
    ["plugin-import", "/a.ts:1", "no export `jion`", { "a.ts": 'import { jion as j } from "node:path"; j();' }],
    [
      "plugin-import",
      "/a.ts:2",
      "`./b` has no export `x`",
      { "a.ts": '\nimport { x } from "./b"; x();', "b.ts": "export {};" },
    ],
    [
      "plugin-syntax",
      "/b.ts:3",
      "regular expression",
      { "a.ts": 'import "./b";', "b.ts": "\n\nexport const b = /(?<a>)(?<a>)/;" },
    ],
    ["plugin-syntax", "/tsconfig.json:2", "invalid JSON", { "a.ts": "", "tsconfig.json": "{\n a }" }],
    ["invalid-package", "/package.json:1", "invalid JSON", { "a.ts": "", "package.json": "{" }],
    ["plugin-syntax", "/a.ts:2", "not valid UTF-8", { "a.ts": Buffer.from('\nexport const a = "Zürich";', "latin1") }],
    [
      "plugin-load",
      "/b.cts:3",
      "boom",
      { "a.ts": 'import "./b.cjs";', "b.cts": 'type T =\n 1;\nthrow new Error("boom");' },
    ],
    ["plugin-load", "/b.ts:2", "boom", { "a.ts": 'import "./b";', "b.ts": '\nthrow new Error("boom");' }],
    ["plugin-load", "", "text", { "a.ts": 'throw "text";' }],
  ])("is %s at %s: %s", async (code, at, words, files) => {
    const diagnostic = await refusal(files);
    expect(diagnostic).toMatchObject({ code, at });
    expect(diagnostic.message).toContain(words);
  });

  it("is reported for a file that is not there", async () => {
    await expect(loaderOf({}).load("/a.ts")).rejects.toMatchObject({ diagnostic: { code: "plugin-load" } });
  });
});

describe("the cache", () => {
  const loadWith = (cacheDirectory: string, text: string) =>
    createCodeLoader({ fileSystem: memoryFileSystem({ "a.ts": text }), cacheDirectory }).load("/a.ts");

  it("is reused for the same text, and replaced when it is corrupt", async () => {
    const cache = folderWith({});
    await loadWith(cache, "export const a = 1;");
    const entry = join(cache, "plugins", readdirSync(join(cache, "plugins"))[0]!);
    const [written, whole] = [statSync(entry).ino, readFileSync(entry, "utf8")];
    expect(await loadWith(cache, "export const a = 1;")).toEqual({ a: 1 });
    expect(statSync(entry).ino).toBe(written);
    expect(await loadWith(cache, "export const a = 2;")).toEqual({ a: 2 });

    writeFileSync(entry, whole.replace("a = 1", "a = 7"));
    expect(await loadWith(cache, "export const a = 1;")).toEqual({ a: 1 });
    expect(readFileSync(entry, "utf8")).toBe(whole);
  });

  it.each<[string, Files]>([
    ["an imported file", { "b.js": "export default 2;" }],
    ["a new file that shadows another", { "b.ts": "export default 2;" }],
    ["a new tsconfig.json", { "tsconfig.json": '{ "compilerOptions": { "paths": { "#b": ["./two.js"] } } }' }],
    ["package.json", { "package.json": '{ "imports": { "#b": "./two.js" } }' }],
  ])("notices %s", async (_, change) => {
    const cacheDirectory = folderWith({});
    const files = {
      "a.ts": 'export { default as a } from "#b";',
      "package.json": '{ "imports": { "#b": "./index.ts" } }',
      "index.ts": 'export { default } from "./b";',
      "b.js": "export default 1;",
      "two.js": "export default 2;",
    };
    const loadFrom = (all: Files) =>
      createCodeLoader({ fileSystem: memoryFileSystem(all), cacheDirectory }).load("/a.ts");
    expect([await loadFrom(files), await loadFrom({ ...files, ...change })]).toEqual([{ a: 1 }, { a: 2 }]);
  });

  it("reads the same files through the file system on a hit as on a miss", async () => {
    const cacheDirectory = folderWith({});
    const memory = memoryFileSystem({
      "a.ts": 'import "./b"; import "./c.cjs";',
      "b.ts": "",
      "c.cjs": 'require("./d")',
      "d.json": "1",
    });
    async function filesRead() {
      const read = new Set<string>();
      const fileSystem = { ...memory, readFile: (path: string) => (read.add(path), memory.readFile(path)) };
      await createCodeLoader({ fileSystem, cacheDirectory }).load("/a.ts");
      return [...read].sort();
    }
    const all = ["/a.ts", "/b.ts", "/c.cjs", "/d.json"];
    expect([await filesRead(), await filesRead()]).toEqual([all, all]);
  });

  it("need not be writable", async () => {
    expect(await loadWith(join(folderWith({ file: "" }), "file"), "export const a = 1;")).toEqual({ a: 1 });
  });
});
