import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { suiteFolderWith, writeFiles } from "../../../../tools/config/test-folders.js";
import { readSourceModule } from "./source-module.js";
import { Tasks } from "./tasks.js";

const top = suiteFolderWith();

it("keeps only the module's own files, and lists what it passes over", async () => {
  writeFiles(top, {
    "shop/module.yml": "name: shop\nversion: 1.0.0\n",
    "shop/model/_init.cf": "",
    "shop/files/deep/own": "",
    "shop/files-old/stale": "",
    "shop-secrets/key": "",
  });
  const links = { inward: "deep/own", sideways: "../../shop-secrets/key", circle: ".", broken: "absent" };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(top, "shop/files", name));

  const tasks = new Tasks();
  const add = vi.spyOn(tasks, "add");
  const { kept } = await readSourceModule(join(top, "shop"), tasks);

  expect([...kept.keys()].sort()).toEqual(["files/deep/own", "files/inward", "model/_init.cf"]);
  expect(add.mock.calls.map(([, text]) => text.replace(/, a link .*/, " (link)")).sort()).toEqual([
    "files-old/",
    "files/broken (link)",
    "files/circle (link)",
    "files/sideways (link)",
  ]);
});
