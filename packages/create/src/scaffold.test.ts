import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compile, generateTypes } from "@cfg/compiler";
import { beforeEach, expect, it } from "vitest";
import { folderWith } from "../../../tools/config/test-folders.js";
import { scaffold } from "./scaffold.js";

let parent = "";
beforeEach(() => void (parent = folderWith()));

it.each([
  ["net", "net", "net"],
  ["@acme/my-net.v2", "my-net.v2", "my_net_v2"],
  ["3tier", "3tier", "_3tier"],
  ["index", "index", "index_module"],
  ["@acme/std", "std", "std_module"],
])("makes %s a module that runs as it is", async (name, folderName, module) => {
  const { folder } = await scaffold({ kind: "module", name }, parent);
  expect(folder).toBe(join(parent, folderName));
  const main = `import ${module}\nweb = ${module}::Service(name="web", address="a:80")\nstd::print(web.summary)`;
  expect(await compile({ directory: folder, main })).toMatchObject({
    diagnostics: [],
    output: ["web listens on a:80/tcp"],
  });
  expect(await generateTypes({ directory: folder })).toEqual({ changes: [], diagnostics: [] });
});

it("declares a plugin package's kinds and executables, with the SDK as a peer", async () => {
  const { folder } = await scaffold({ kind: "plugin", name: "@acme/my_team" }, parent);
  expect(JSON.parse(readFileSync(join(folder, "package.json"), "utf8"))).toMatchObject({
    cfg: { kustomize: { "my-team.example.com/v1/Quota": "./dist/plugins/quota/Quota.js" } },
    bin: { "my_team-quota": "dist/bin/quota.js" },
    peerDependencies: { "@cfg/plugin-sdk": expect.stringMatching(/^>=\d/) as unknown },
  });
});

it("fills an empty folder, and touches none that holds anything", async () => {
  for (const name of ["empty", "full"]) mkdirSync(join(parent, name));
  writeFileSync(join(parent, "full/notes"), "");
  writeFileSync(join(parent, "file"), "");
  await scaffold({ kind: "project", name: "empty" }, parent);
  expect(readdirSync(join(parent, "empty"))).toContain("main.cf");
  for (const name of ["full", "file"]) {
    await expect(scaffold({ kind: "project", name }, parent)).rejects.toMatchObject({
      diagnostic: { code: "folder-not-empty" },
    });
  }
  expect(readdirSync(join(parent, "full"))).toEqual(["notes"]);
});

it("writes nothing for a name that is a path", async () => {
  await expect(scaffold({ kind: "project", name: "../shop" }, join(parent, "inner"))).rejects.toThrow(
    "no package name",
  );
  expect(readdirSync(parent)).toEqual([]);
});
