import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createWorkspace, memoryFileSystem } from "@cfg/plugin-sdk/host";
import { expect, it, onTestFinished, vi } from "vitest";
import { folderWith } from "../../../tools/config/test-folders.js";
import { compile } from "./compile.js";

it("compiles a workspace's unsaved text, and lists what it read", async () => {
  const workspace = createWorkspace({ fileSystem: memoryFileSystem({ "p/main.cf": 'std::print("saved")' }) });
  workspace.setText("/p/main.cf", 'std::print("unsaved")');
  const { output, inputs } = await compile({ directory: "/p", workspace });
  expect(output).toEqual(["unsaved"]);
  expect(inputs.files).toEqual(["/p/main.cf"]);
  expect(inputs.missing).toContain("/p/project.yml");
});

it("leaves nothing on the disk after a compile in memory", async () => {
  const directory = folderWith();
  onTestFinished(() => {
    vi.unstubAllEnvs();
  });
  vi.stubEnv("CFG_CACHE_DIR", join(directory, "cache"));
  const fileSystem = memoryFileSystem({
    [`${directory}/main.cf`]: `import m
std::print(m::folder())
std::print(std::generate_password("a") == std::generate_password("a"))`,
    [`${directory}/libs/m/model/_init.cf`]: "",
    [`${directory}/libs/m/plugins/index.ts`]: `import { plugin } from "@cfg/plugin-sdk";
export const folder = plugin({ params: {}, returns: "string" }, (_, context) => context.dataDirectory());`,
  });

  const { output, diagnostics } = await compile({ directory, fileSystem });
  expect(diagnostics).toEqual([]);
  expect(output).toContain("True");
  expect(output.filter((line) => existsSync(line))).toEqual([]);
  expect(readdirSync(directory)).toEqual([]);
});
