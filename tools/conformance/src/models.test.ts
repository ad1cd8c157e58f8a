import { compileModel } from "@cfg/testing";
import { expect, it } from "vitest";
import { canonicalModel, canonicalResources, parseExactly, type ModelJson } from "./canonical.js";
import { casesAnsweredBy, environmentOf } from "./case-file.js";
import { expectReported, reportedOf, textOf } from "./expect-reported.js";

type Resources = Parameters<typeof canonicalResources>[0];

interface Answer extends ModelJson {
  readonly error?: { readonly at?: readonly string[] };
  readonly resources?: Resources;
}

for (const [name, testCase] of casesAnsweredBy("json")) {
  it(name, async () => {
    const exportResources = testCase.setting("command").includes("export");
    const environment = environmentOf(testCase, "/project");
    const result = await compileModel({ files: testCase.files, environment, exportResources });
    const expected = parseExactly(testCase.expected.text) as Answer;
    const errors = result.diagnostics.filter(({ severity }) => severity === "error");
    const reported = result.diagnostics.map((each) => reportedOf(each));
    const report = textOf(reported);

    if (expected.error === undefined) expect(errors.length, report).toBe(0);
    else expect(errors.length, "the number of errors").toBeGreaterThan(0);

    if (expected.resources !== undefined) {
      const resources = parseExactly(result.resources!) as Resources;
      expect(canonicalResources(resources)).toEqual(canonicalResources(expected.resources));
    } else if (expected.error === undefined) {
      const actual = parseExactly(result.json()) as ModelJson;
      expect(actual.output?.toSorted()).toEqual(expected.output?.toSorted());
      expect(canonicalModel(actual)).toEqual(canonicalModel(expected));
    }

    expectReported(testCase, reported, [...(expected.error?.at ?? []), ...testCase.setting("at")]);

    const messages = exportResources
      ? report
      : result.diagnostics.map(({ message, help = "" }) => `${message} ${help}`).join("\n");
    for (const word of testCase.setting("names")) expect(messages).toContain(word);
  });
}
