import { init } from "es-module-lexer";
import { expect, it } from "vitest";
import { groupChunks } from "../../scripts/group-chunks.js";

it("groups the chunks that the same commands need, and leaves alone what is loaded later", async () => {
  await init;
  const chunks = {
    main: `import "table"; import "node:fs";`,
    table: `import("build"); import("check");`,
    build: `import "engine"; import "table"; import("helm");`,
    check: `import "engine"; import "rules";`,
    engine: `import "yaml";`,
    yaml: "",
    rules: "",
    helm: `import "yaml"; import "programs";`,
    programs: "",
  };
  expect(groupChunks(new Map(Object.entries(chunks)), "main")).toEqual([
    ["build"],
    ["check", "rules"],
    ["engine", "yaml"],
    ["helm"],
    ["main", "table"],
    ["programs"],
  ]);
});
