import type { Limits } from "@cfg/plugin-sdk";
import { memoryFileSystem } from "@cfg/plugin-sdk/host";
import { expect, it } from "vitest";
import { compile } from "./compile.js";

const CHAIN = `entity Link:
    int left
end
implementation next for Link:
    Link(left=self.left - 1)
end
implement Link using next when left > 1
implement Link using std::none
Link(left=4)`;

async function errorsOf(main: string, limits: Partial<Limits>) {
  const { diagnostics } = await compile({ directory: "/", fileSystem: memoryFileSystem({ "main.cf": main }), limits });
  return diagnostics.map(
    ({ code, message, spans }) => `${code}${spans.length > 0 ? "" : " without a place"}: ${message}`,
  );
}

it.each<[limit: keyof Limits, needed: number, model: string]>([
  // std makes seven instances of its own.
  ["instances", 7 + 4, CHAIN],
  ["instance-depth", 4, CHAIN],
  ["loop-rounds", 3, "for a in [1, 2, 3]:\n    b = a\nend"],
  ["loop-rounds", 3, "a = [b for b in [1, 2, 3]]"],
  ["int-bits", 65, "a = 2 ** 64"],
  ["int-bits", 81, "a = 2 ** 40 * 2 ** 40"],
  ["text-length", 200, `a = "${"x".repeat(100)}"\nb = a + a`],
  ["text-length", 200, `a = "${"x".repeat(100)}"\nb = "{{a}}{{a}}"`],
  ["text-length", 200, `a = ["${"x".repeat(100)}", 1]\nb = {"one": a, "other": a}`],
  ["list-length", 22, `a = {"key": [1, 2, 3, 4, 5, 6, 7, 8, 9]}\nb = {"one": a, "other": a}`],
  ["list-length", 18, "a = [1, 2, 3, 4, 5, 6, 7, 8, 9]\nb = [a, a]"],
  ["nesting", 21, `a0 = {}\n${Array.from({ length: 20 }, (_, n) => `a${n + 1} = {"k": a${n}, "l": {}}`).join("\n")}`],
])("compiles with `%s` at %d, and not below: %#", async (limit, needed, model) => {
  expect(await errorsOf(model, { [limit]: needed })).toEqual([]);
  expect(await errorsOf(model, { [limit]: needed - 1 })).toEqual([
    expect.stringMatching(`^limit: .*the limit \`${limit}\` is ${needed - 1}$`),
  ]);
});

it("reads a file as large as `file-size`, and no larger one", async () => {
  expect(await errorsOf("a = 1", { "file-size": 5 })).toEqual([]);
  expect(await errorsOf("a = 1", { "file-size": 4 })).toEqual([expect.stringContaining("the limit `file-size` is 4")]);
});

it("refuses a list that is too long before it has made the rest", async () => {
  const model = `a = [1, 2, 3, 4, 5, 6, 7, 8, 9]\nb = [a for n in a]`;
  expect(await errorsOf(model, { "list-length": 20, "loop-rounds": 5 })).toEqual([
    expect.stringMatching(/^limit: this list is too long/),
  ]);
});
