import { mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { suiteFolderWith } from "../../../tools/config/test-folders.js";
import { serverCommand } from "./server-command.js";

const project = suiteFolderWith();
const own = join(project, "node_modules/@cfg/cli/bin/cfg.js");
mkdirSync(dirname(own), { recursive: true });
writeFileSync(own, "");

it("runs a trusted project's own cfg", () => {
  const folders = [join(project, "other"), project];
  expect(serverCommand({ folders, isTrusted: true, configuredPath: "/opt/cfg" })).toMatchObject({
    command: "node",
    args: [own, "lsp", "--stdio"],
  });
});

it("runs nothing of a folder that is not trusted, and does not start in it", () => {
  expect(serverCommand({ folders: [project], isTrusted: false, configuredPath: "" })).toMatchObject({
    command: "cfg",
    args: ["lsp", "--stdio"],
    options: { cwd: homedir() },
  });
});

it("takes the setting where the project has no cfg", () => {
  expect(serverCommand({ folders: [], isTrusted: true, configuredPath: "/opt/cfg" }).command).toContain("/opt/cfg");
});
