import { join } from "node:path";
import ts from "typescript";
import { beforeAll, expect, it } from "vitest";
import { suiteFolderWith, writeFiles } from "../../config/test-folders.js";
import { type ApiDescription, describeApi } from "./describe-api.js";
import { promisedEntries } from "./entries.js";
import { stalePaths, writeFolder } from "./record.js";

const source = (name: string) => ({ "@cfg/source": `./${name}.ts` });
const exports = {
  ".": source("index"),
  "./old": source("old"),
  "./internal": source("internal"),
  "./x.json": "./x.json",
};

const FILES = {
  "packages/a/package.json": JSON.stringify({ name: "@cfg/a", exports }),
  "packages/a/index.ts": `
interface Options { width: number }
/**
 * Pads a text.
 * @example
 * pad({ width: 2 });
 */
export function pad(options: Options): string { return " ".repeat(options.width); }
export const bare = 1;`,
  "packages/a/internal.ts": "export function load(path: string): void {}",
  "packages/a/old.ts": `
import * as internal from "./internal.js";
export { pad } from "./index.js";
/** @deprecated Only hosts need this. */
export const load: typeof internal.load = internal.load;`,
  "tools/b/package.json": JSON.stringify({ name: "@cfg/b", private: true, exports }),
};

const root = suiteFolderWith();
let api: ApiDescription;

beforeAll(() => {
  writeFiles(root, FILES);
  api = describeApi(promisedEntries(root), { module: ts.ModuleKind.NodeNext, lib: ["lib.es2023.d.ts"], types: [] });
});

it("reports the entries of published packages, but for /internal", () => {
  expect([...api.reports.keys()]).toEqual(["@cfg/a", "@cfg/a/old"]);
});

it("reports a deprecated name with its signature, and a type that is used but not exported", () => {
  expect(api.reports.get("@cfg/a/old")).toContain(`
/** @deprecated */ export function load(path: string): void;
export function pad(options: Options): string;

declare interface Options {
  width: number;
}`);
});

it("lists the names that lack a doc comment", () => {
  expect(api.undocumented).toMatchObject([{ name: "bare", file: join(root, "packages/a/index.ts") }]);
});

it("describes a name once, and refers to it from other entries", () => {
  expect(api.pages.get("@cfg/a")).toContain("## pad\n\nPads a text.\n\n```ts\npad({ width: 2 });\n```");
  expect(api.pages.get("@cfg/a/old")).toContain(
    "As in [`@cfg/a`](a.md): `pad`.\n\n## Deprecated\n\n- `load`: Only hosts need this.",
  );
});

it("finds generated files that are changed, missing or left over", () => {
  const folder = join(root, "generated");
  writeFolder(folder, new Map(Object.entries({ same: "1", changed: "1", left: "1" })));
  const stale = stalePaths(folder, new Map(Object.entries({ same: "1", changed: "2", missing: "1" })));
  expect(stale).toEqual(["changed", "missing", "left"].map((name) => join(folder, name)));
});
