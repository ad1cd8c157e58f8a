import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith } from "../../config/test-folders.js";
import { undeclaredImports } from "./declarations.js";

it("finds the imports of packages that are no dependencies", () => {
  const folder = folderWith();
  mkdirSync(join(folder, "dist"));
  const manifest = { peerDependencies: { "@cfg/plugin-sdk": "*" }, devDependencies: { "@cfg/testing": "*" } };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  writeFileSync(
    join(folder, "dist/index.d.ts"),
    `import "./sdk.js"; import "node:fs"; import "@cfg/plugin-sdk/serve"; import "@cfg/testing";
export declare const a: import("@cfg/core-types").Unknown;`,
  );
  expect(undeclaredImports(folder)).toEqual(["index.d.ts: @cfg/testing", "index.d.ts: @cfg/core-types"]);
});
