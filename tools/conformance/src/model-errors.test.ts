import { formatDiagnostic } from "@cfg/core-types";
import { compileModel, expectDiagnostics, type ModelFixture } from "@cfg/testing";
import { describe, expect, it, vi } from "vitest";

async function reportOf(fixture: string | ModelFixture) {
  const { diagnostics } = await compileModel(fixture);
  return `\n${diagnostics.map((each) => formatDiagnostic(each)).join("\n")}`;
}

const BAGS = "entity Bag:\nend\nBag.items [0:] -- Bag\nimplement Bag using std::none\n";
const INIT = "libs/net/model/_init.cf";

describe("a report", () => {
  it("walks a cycle step by step", async () => {
    expect(await reportOf("first = second + 1\nsecond = [third]\nthird = first\nbystander = third"))
      .toMatchInlineSnapshot(`
      "
      error[dependency-cycle]: these values wait for each other: \`first\` → \`second\` → \`third\` → \`first\`
       --> main.cf:1:1
        |
      1 | first = second + 1
        | ^^^^^^^^^^^^^^^^^^ \`first\` waits for \`second\`
       ::: main.cf:2:1
        |
      2 | second = [third]
        | ---------------- \`second\` waits for \`third\`
       ::: main.cf:3:1
        |
      3 | third = first
        | ------------- \`third\` waits for \`first\`
      "
    `);
  });

  it("shows the read that closed a relation beside the addition that came late", async () => {
    expect(await reportOf(`${BAGS}b = Bag()\nif std::count(b.items) == 0:\n    b.items += Bag()\nend`))
      .toMatchInlineSnapshot(`
      "
      error[late-addition]: \`Bag.items\` gains a member after it had to be complete
       --> main.cf:7:5
        |
      7 |     b.items += Bag()
        |     ^^^^^^^^^^^^^^^^ this adds to it
       ::: main.cf:6:15
        |
      6 | if std::count(b.items) == 0:
        |               ------- this needs it complete
       ::: main.cf:5:5
        |
      5 | b = Bag()
        |     ----- the instance
        = help: what depends on all of a relation, or on its being empty, cannot add to it; add to another relation
      "
    `);
  });

  it("names the cause, once, and not what waits for it", async () => {
    const model =
      "entity Vm:\n    int ram\nend\nimplement Vm using std::none\nfor i in [1, 2, 3]:\n    a = Vm()\n    Vm(ram=a.ram)\nend";
    expect(await reportOf(model)).toMatchInlineSnapshot(`
      "
      error[unset-attribute]: \`ram\` of this \`Vm\` is never set
       --> main.cf:6:9
        |
      6 |     a = Vm()
        |         ^^^^ constructed here
       ::: main.cf:2:5
        |
      2 |     int ram
        |     ------- declared here
       ::: main.cf:7:12
        |
      7 |     Vm(ram=a.ram)
        |            ----- this waits for it
        = note: the same holds 2 more times here
        = help: pass \`ram=…\` to the constructor, or assign it
      "
    `);
  });

  it("shows a plugin's own frames when it crashes", async () => {
    const plugins = [
      'import { plugin } from "@cfg/plugin-sdk";',
      "function first(items: string[]): string { return items[0]!.trim(); }",
      "export const head = plugin({}, () => first([]));",
    ];
    const files = { "main.cf": "import net\nnet::head()", [INIT]: "", "libs/net/plugins/index.ts": plugins.join("\n") };
    expect(await reportOf({ files })).toMatchInlineSnapshot(`
      "
      error[plugin-crash]: \`net::head\` failed: TypeError: Cannot read properties of undefined (reading 'trim')
       --> main.cf:2:1
        |
      2 | net::head()
        | ^^^^^^^^^^^
       ::: libs/net/plugins/index.ts:2:1
        |
      2 | function first(items: string[]): string { return items[0]!.trim(); }
        | -------------------------------------------------------------------- thrown here
        = note: at first (libs/net/plugins/index.ts:2)
        = note: at libs/net/plugins/index.ts:3
      "
    `);
  });

  it("has syntax and binding errors together, without those that follow from them", async () => {
    const model = [
      "import nowhere",
      "entity Broken",
      "end",
      "Broken(a=1)",
      "nowhere::Thing()",
      "Missing()",
      "x = std::uper(1)",
    ];
    expectDiagnostics(await compileModel(model.join("\n")), [
      { code: "syntax", line: 3 },
      { code: "unknown-module", line: 1 },
      { code: "unknown-type", line: 6 },
      { code: "unknown-plugin", line: 7 },
    ]);
  });

  it("says so when a module's plugins are Python", async () => {
    const files = { "main.cf": "import net\nnet::pad()", [INIT]: "", "libs/net/plugins/__init__.py": "" };
    expect(await reportOf({ files })).toContain("written in Python");
  });

  it.each([
    ["Latin-1", Buffer.from('a = 1\nb = "Liège"', "latin1"), 2],
    ["UTF-16", Buffer.from("\uFEFFa = 1", "utf16le"), 1],
  ])("names the cause for a file in %s", async (_, bytes, line) => {
    expectDiagnostics(await compileModel({ files: { "main.cf": bytes } }), [
      { code: "unreadable-file", message: "not UTF-8", line },
    ]);
  });
});

describe("a limit", () => {
  const GROWING = "entity A:\nend\nimplementation more for A:\n A()\n A()\nend\nimplement A using more\nA()";
  const WRAPPED =
    'entity A:\n int n\n dict d\nend\nimplementation more for A:\n A(n=n + 1, d={"k": d})\nend\nimplement A using more\nA(n=0, d={})';

  it.each([
    ["file-size", 5, "a = 123456"],
    ["nesting", 50, `a = ${"[".repeat(40)}${"]".repeat(40)}`],
    ["nesting", 50, WRAPPED],
    ["int-bits", 100, "a = 2 ** 64\nb = a * a"],
    ["int-bits", 100, "a = 9 ** (9 ** 9)"],
    ["list-length", 5, "a = [1, 2, 3]\nb = [a, a]"],
    ["text-length", 5, 'a = "abc"\nb = a + a'],
    ["text-length", 5, 'a = "abc"\nb = "{{a}}{{a}}"'],
    ["list-length", 10, 'a = {"x": 1, "y": 2}\nb = {"x": a, "y": a}\nc = {"x": b, "y": b}'],
    ["list-length", 5, "a = [[1, 2, 3] for x in [1, 2]]"],
    ["loop-rounds", 5, "for x in [1, 2]:\n a = [y for y in [1, 2, 3]]\nend"],
    ["instance-depth", 5, GROWING],
    ["instances", 100, GROWING],
  ])("on %s is named when the model passes it", async (limit, value, text) => {
    const result = await compileModel({ files: { "main.cf": text }, limits: { [limit]: value } });
    expectDiagnostics(result, [{ code: "limit", message: `\`${limit}\` is ${value}` }]);
  });

  it("on Node's heap is named before V8 would end the process", async () => {
    const size = process.getBuiltinModule("node:v8").getHeapStatistics().heap_size_limit;
    vi.spyOn(process, "memoryUsage").mockReturnValue({ ...process.memoryUsage(), heapUsed: 0.9 * size });
    // The heap is measured only if that was last done at another time.
    vi.spyOn(Date, "now").mockReturnValue(0);
    const result = await compileModel("a = [x for x in std::sequence(40000)]").finally(() => vi.restoreAllMocks());
    expectDiagnostics(result, [{ code: "limit", message: "outgrows Node's heap of" }]);
  });
});

describe("a model of great depth", () => {
  const SIZE = 20_000;

  it("needs no stack for a chain of variables", async () => {
    const chain = Array.from({ length: SIZE }, (_, at) => `v${at} = v${at + 1} + 1`).join("\n");
    expect((await compileModel(`${chain}\nv${SIZE} = 0`)).model?.variables().v0).toBe(SIZE);
    expectDiagnostics(await compileModel(`${chain}\nv${SIZE} = v0`), [{ code: "dependency-cycle", line: 1 }]);
  });

  it("nor for a chain of copied relations", async () => {
    const model = `
      entity Link:
          int n
      end
      Link.seen [0:] -- Link
      index Link(n)
      implementation copy for Link:
          next = Link(n=n + 1)
          self.seen = next.seen
      end
      implement Link using copy when n < ${SIZE}
      implement Link using std::none
      first = Link(n=0)
      Link(n=${SIZE}, seen=first)
      size = std::count(first.seen)`;
    expect((await compileModel(model)).model?.variables().size).toBe(1);
  });
});

describe("an incomplete model", () => {
  const BOX = "entity Box:\n  int width\n  int depth\nend\n";
  const PLAIN_BOX = `${BOX}implement Box using std::none\n`;

  it("reports first what held code up, and marks what may follow from it", async () => {
    const { diagnostics } = await compileModel(`${PLAIN_BOX}box = Box()\nif box.depth > 1:\n  box.width = 1\nend`);
    expect(diagnostics.map(({ message, notes }) => [message, notes?.length])).toEqual([
      ["`depth` of this `Box` is never set", 0],
      ["`width` of this `Box` is never set", 1],
    ]);
  });

  it("notices a variable that was meant as an attribute", async () => {
    const main = `${BOX}implementation sized for Box:\n  width = 1\nend\nimplement Box using sized\nBox(depth=1)`;
    expect((await compileModel(main)).diagnostics[0]?.help).toContain("`self.width = …`");
  });

  it("speaks of a hidden variable only where one can be hidden", async () => {
    const helpFor = async (main: string) => (await compileModel(main)).diagnostics.map(({ help }) => help);
    expect(await helpFor(`${PLAIN_BOX}box = Box(width=box.width, depth=1)`)).toEqual([undefined]);
    expect(await helpFor("n = 1\nif true:\n  n = n + 1\nend")).toEqual([
      expect.stringContaining("keeps its value"),
      expect.stringContaining("outer"),
    ]);
  });

  it("holds a relation to a lower bound above its upper bound", async () => {
    const main = `${PLAIN_BOX}Box.lids [2:1] -- Box\nbox = Box(width=1, depth=1, lids=box)`;
    expectDiagnostics(await compileModel(main), [{ code: "relation-bounds" }]);
  });
});
