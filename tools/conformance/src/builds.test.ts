import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { buildCase } from "./build-case.js";
import { casesAnsweredBy, needsHelm } from "./case-file.js";
import { expectReported } from "./expect-reported.js";

const hasHelm = spawnSync("helm", ["version"]).error === undefined;
if (!hasHelm) console.warn("helm is not on PATH, so the cases that need it are skipped.");

for (const [name, testCase] of casesAnsweredBy("yaml", "error")) {
  it.skipIf(!hasHelm && needsHelm(testCase))(name, async () => {
    const { yaml, reported, messages } = await buildCase(testCase);
    const { format, text } = testCase.expected;
    expect(yaml, messages).toBe(format === "yaml" ? text : undefined);
    if (format === "error") expect(messages).toContain("error[");
    expectReported(testCase, reported);
    for (const word of testCase.setting("names")) expect(messages).toContain(word);
  });
}
