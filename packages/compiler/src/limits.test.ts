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
  return diagnostics.map(({ code, message }) => `${code}: ${message}`);
}

it.each<[limit: keyof Limits, needed: number, model: string]>([
  ["file-size", 5, "a = 1"],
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
  ["nesting", 21, `a0 = {}\n${Array.from({ length: 20 }, (_, n) => `a${n + 1} = {"k": a${n}, "l": {}}`).join("\n")}`],
])("compiles with `%s` at %d, and not below: %#", async (limit, needed, model) => {
  expect(await errorsOf(model, { [limit]: needed })).toEqual([]);
  expect(await errorsOf(model, { [limit]: needed - 1 })).toEqual([
    expect.stringMatching(`^limit: .*the limit \`${limit}\` is ${needed - 1}$`),
  ]);
});
