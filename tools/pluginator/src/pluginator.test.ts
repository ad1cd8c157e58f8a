import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Configurable, Generator } from "@cfg/plugin-sdk";
import { nodeFileSystem } from "@cfg/plugin-sdk/host";
import { createCodeLoader } from "@cfg/plugin-sdk/internal";
import { expect, it } from "vitest";
import { folderWith } from "../../config/test-folders.js";
import { pluginator } from "./pluginator.js";

const plugin = (kind: string) => `
  import { kustomizePlugin } from "@cfg/plugin-sdk";
  export const KustomizePlugin = kustomizePlugin(
    { apiVersion: "a.example/v1", kind: "${kind}", doc: "Ends */ early.", config: { name: "string" } },
    { generate: ({ name }) => [{ apiVersion: "v1", kind: "${kind}", metadata: { name } }] },
  );`;

function project(files: Record<string, string>, outputName = "linked.ts") {
  const folder = folderWith();
  const write = (name: string, text: string) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  const output = join(folder, outputName);
  return { folder, output, write, run: (check = false) => pluginator({ folder, output, check }) };
}

it.each(["linked.ts", "out/linked.mjs"])("writes a registry and factories that work, as %s", async (name) => {
  const files = { "a/v1/motd/Motd.ts": plugin("Motd"), "a/v1/motd/Motd.test.ts": "(", "bell/Bell.js": plugin("Bell") };
  const { folder, output, run } = project(files, name);
  symlinkSync(folder, join(folder, "a/loop"));
  expect(await run()).toEqual(["Bell", "Motd"]);

  const linked = await createCodeLoader({ fileSystem: nodeFileSystem, cacheDirectory: false }).load(output);
  expect(linked.registry).toMatchObject([{ kind: "Bell" }, { kind: "Motd" }]);
  const motd = (linked.newMotd as () => Configurable & Generator)();
  motd.config({ name: "today" });
  expect([...(await motd.generate())].map((each) => [each.kind, each.name])).toEqual([["Motd", "today"]]);
});

it("finds the output stale after a new plugin, but not after formatting", async () => {
  const { output, write, run } = project({ "motd/Motd.ts": plugin("Motd") });
  await expect(run(true)).rejects.toThrow("is missing");
  await run();
  write("linked.ts", readFileSync(output, "utf8").replaceAll("\n", "\r\n").replaceAll('"', "'"));
  await expect(run(true)).resolves.toEqual(["Motd"]);
  write("bell/Bell.ts", plugin("Bell"));
  await expect(run(true)).rejects.toThrow("is stale");
  expect(readFileSync(output, "utf8")).not.toContain("Bell");
});

it.each([
  ["has no <lowercase kind>", { "motd.ts": plugin("Motd") }],
  ["needs `export const KustomizePlugin", { "motd/Motd.ts": "export {};" }],
  ["not named after its plugin's kind, Bell", { "motd/Motd.ts": plugin("Bell") }],
  ["would both be newMotd()", { "v1/motd/Motd.ts": plugin("Motd"), "v2/motd/Motd.ts": plugin("Motd") }],
  ["is not pluginator's", { "motd/Motd.ts": plugin("Motd"), "linked.ts": "// mine" }],
])("refuses with: %s", async (words, files) => {
  await expect(project(files).run()).rejects.toThrow(words);
});

it("has linked cfg's builtins as they are now", async () => {
  const source = join(import.meta.dirname, "../../../packages/kustomize-builtins/src");
  const linking = pluginator({ folder: join(source, "builtin"), output: join(source, "linked.ts"), check: true });
  await expect(linking, "run `npm run link-builtins`").resolves.toContain("SecretGenerator");
});
