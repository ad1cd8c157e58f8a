import { expect, it } from "vitest";
import { casesAnsweredBy } from "./case-file.js";
import { runSteps } from "./command-case.js";
import { expectReported } from "./expect-reported.js";

for (const [name, testCase] of casesAnsweredBy("status")) {
  it(name, async () => {
    const { status, stderr, reported } = await runSteps(testCase);
    expect(status, stderr).toBe(Number(testCase.expected.text));
    expectReported(testCase, reported);
    for (const word of testCase.setting("names")) expect(stderr).toContain(word);
  });
}
