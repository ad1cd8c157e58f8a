import { checkKustomization } from "@cfg/check";
import { memoryFileSystem } from "@cfg/plugin-sdk/host";
import { expect, it } from "vitest";
import { buildOptionsOf } from "./build-options.js";
import { casesAnsweredBy } from "./case-file.js";
import { expectReported, reportedOf, textOf } from "./expect-reported.js";

for (const [name, testCase] of casesAnsweredBy("check.json")) {
  it(name, async () => {
    const { refused, warned } = JSON.parse(testCase.expected.text) as { refused: string[]; warned: string[] };
    const options = { ...buildOptionsOf(testCase.setting("args"), "/"), fileSystem: memoryFileSystem(testCase.files) };
    const { diagnostics } = await checkKustomization(options);
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    const reported = diagnostics.map((each) => reportedOf(each));
    const report = textOf(reported);

    expect(new Set(errors.map(({ resource }) => resource)), report).toEqual(new Set(refused));
    expect(
      diagnostics.map(({ resource }) => resource),
      report,
    ).toEqual(expect.arrayContaining(warned));
    expectReported(testCase, reported);
  });
}
