import { compileModel, type ModelFixture } from "@cfg/testing";
import { describe, expect, it } from "vitest";

/** Each diagnostic with the text that it underlines. */
async function faultsOf(fixture: string | ModelFixture) {
  const { diagnostics } = await compileModel(fixture);
  return diagnostics.map(({ code, message, help, spans: [span] }) => ({
    code,
    message,
    help,
    text: span?.source.text.slice(span.start, span.end),
  }));
}

const entity = (...attributes: string[]) =>
  `entity A:\n${attributes.map((each) => `    ${each}\n`).join("")}end\nimplement A using std::none\n`;

const withPlugins = (code: string, main: string) => ({
  files: {
    "main.cf": `import m\n${main}`,
    "libs/m/model/_init.cf": "",
    "libs/m/plugins/index.ts": `import { plugin } from "@cfg/plugin-sdk";\n${code}`,
  },
});

it.each([
  ["x = True\ny = 1", "True", "true"],
  ["x = [1, None]", "None", "null"],
  ["x = nil", "nil", "null"],
  ["x = str(1)", "str", "string"],
  [entity("bool on = False"), "False", "false"],
  [entity("dict? d = None"), "None", "null"],
  [entity("str name"), "str", "string"],
  [entity("String name"), "String", "string"],
  [entity("integer[] ports"), "integer", "int"],
  ["typedef on as boolean matching self", "boolean", "bool"],
])("gives the language's own spelling for %j", async (main, text, spelling) => {
  expect(await faultsOf(main)).toMatchObject([{ text, help: `did you mean \`${spelling}\`?` }]);
});

it.each([
  [entity("Integer n"), "Integer", "there is no type `Integer`"],
  [entity("Port port"), "Port", "an attribute's type starts with a lower-case letter, and `Port` does not"],
  [entity('int n = "x"'), '"x"', "the default of `A.n` must be int, but it is the string 'x'"],
  [entity("int[] n = [1, true, 0.5]"), "[1, true, 0.5]", expect.stringContaining("`A.n[2]`") as string],
  [entity("dict d = null"), "null", expect.stringContaining("`A.d`") as string],
])("underlines the wrong part of the attribute in %j", async (main, text, message) => {
  expect(await faultsOf(main)).toMatchObject([{ text, message }]);
});

it("says whose attributes wait for each other", async () => {
  const main = 'a = A(name="web", ram=b.ram)\nb = A(name="db", ram=a.ram)';
  const [web, db] = ['`ram` of A "web" (main.cf:6)', '`ram` of A "db" (main.cf:7)'];

  expect(await faultsOf(entity("string name", "int ram") + main)).toMatchObject([
    { message: `these values wait for each other: ${web} → ${db} → ${web}` },
  ]);
});

it.each([
  ["spec", "did you mean `body`? Other fields, such as `spec`."],
  ["fields", undefined],
])("suggests the attribute whose documentation mentions `%s` as code", async (name, help) => {
  const model = entity('"""\n    :attr body: Other fields, such as `spec`.\n    """', "dict body = {}");

  expect(await faultsOf(`${model}A(${name}={})`)).toMatchObject([{ code: "unknown-attribute", help }]);
});

it("says that an exported function is no plugin yet", async () => {
  const faults = await faultsOf(withPlugins("export function twice(n: number) { return 2 * n; }", "m::twice(1)"));
  expect(faults).toMatchObject([{ code: "unknown-plugin", help: expect.stringContaining("plain function") as string }]);
});

it.each([
  ['std::replace("a", 22, "c")', "22"],
  ['std::replace("a", new="c", old=22)', "22"],
  ['more = {"old": 22}\nstd::replace("a", new="c", **more)', "more"],
  ['std::replace("a", "b", "c", "d")', '"d"'],
  ['std::replace("a", "b", nwe="c")', "nwe"],
  ['std::replace("a", "b", old="c")', "old"],
  ['int("x")', '"x"'],
])("underlines the argument in %j", async (main, text) => {
  expect(await faultsOf(main)).toMatchObject([{ text }]);
});

it.each([
  [entity('int mtu = "9000"'), "nothing is converted implicitly; write `9000`"],
  [entity("float share = 1"), "nothing is converted implicitly; write `1.0`"],
  [`${entity("int mtu")}d = {"mtu": "9000"}\nA(**d)`, "nothing is converted implicitly; write `9000`"],
  [`${entity("int mtu")}A(mtu="9000")`, "nothing is converted implicitly; write `int(…)`"],
  [`${entity("int mtu")}A(mtu="large")`, undefined],
])("advises a cast only where it can stand and would work: %j", async (main, help) => {
  expect(await faultsOf(main)).toMatchObject([{ code: "wrong-type", help }]);
});

describe("a lookup that finds nothing", () => {
  const RACKS = `${entity("string name")}index A(name)\nA.rack [0:1] -- A.servers [0:]\ns = A(name="s")\nx = s.rack.name\n`;

  it.each(['s.rack = A[name="r"]', 'r = A[name="r"]\ns.rack = r', 'r = A[name="r"]\nr.servers += s'])(
    "is the error, not the relation that it leaves empty: %j",
    async (statements) => {
      expect(await faultsOf(RACKS + statements)).toMatchObject([{ code: "lookup-failed", text: 'A[name="r"]' }]);
    },
  );

  it("is not blamed for a relation that it would not fill", async () => {
    expect(await faultsOf(`${RACKS}r = A[name="r"]`)).toMatchObject([{ code: "empty-relation" }]);
  });
});

it("names the key behind a double assignment of a relation", async () => {
  const main = `${entity("string name")}index A(name)\nA.up [0:1] -- A\nfor n in ["x", "y"]:\n A(name="edge", up=A(name=n))\nend`;
  expect(await faultsOf(main)).toMatchObject([{ help: expect.stringContaining("name='edge'") as string }]);
});

it("prints an instance's fields in a plugin", async () => {
  const show =
    'export const show = plugin({ params: { it: "any" }, returns: "int" }, ({ it }) => (console.log(it), 1));';
  const main = `${entity("string name", "bool on = true", "int n")}A.peers [0:] -- A\na = A(name="a", peers=a)\na.n = m::show(a)`;
  const { output } = await compileModel(withPlugins(show, main));
  expect(output.join("\n")).toMatchInlineSnapshot(`
    "A "a" (main.cf:9) {
      name: 'a',
      on: true,
      n: <not set yet>,
      peers: [] so far
    }"
  `);
});

describe("a variable", () => {
  it.each([
    ["x = 1\nif true:\n x = 2\nend", 1],
    ["for x in [1]:\n for x in [2]:\n end\nend", 1],
    [`${entity()}implementation i for A:\n x = 2\nend\nx = 1`, 1],
    ["if true:\n x = 1\nelse:\n x = 2\nend\nfor x in [1]:\nend", 0],
    ["x = 1\ny = [x for x in [2]]", 0],
  ])("gets a warning if it hides another: %j", async (main, count) => {
    expect(await faultsOf(main)).toMatchObject(Array(count).fill({ code: "shadowed-variable", text: "x" }));
  });
});

describe("an unknown", () => {
  const twice = (value: string) =>
    withPlugins(
      'export const first = plugin({ params: { of: "list" }, returns: "any" }, ({ of }) => of[0]);',
      `${entity("list all")}u = std::get_env("CFG_UNSET")\na = A()\nfor i in [1, 2]:\n a.all = ${value}\nend`,
    );

  it.each(["string(u)", "u ? 1 : 2", "[n for n in [u]]", "[n for n in [1] if u]", "u and true", "m::first([u])"])(
    "stays the same through %s",
    async (value) => {
      expect(await faultsOf(twice(value))).toEqual([]);
    },
  );

  it("is another one once something is computed from it", async () => {
    expect(await faultsOf(twice("u + i"))).toMatchObject([{ code: "double-assignment" }]);
  });
});

describe("an attribute that hides a relation", () => {
  const UNITS = `${entity("string[] requires = []")}entity B:\nend\nimplement B using std::none\na = A()\nb = B()\n`;

  it("leaves the relation to other entities", async () => {
    const main = `${UNITS}for each in [b]:\n each.requires += a\nend\nif not (b.provides is defined):\n a.requires = []\nend\nstd::print(std::count(a.provides))`;
    expect((await compileModel(main)).output).toEqual(["1"]);
  });

  it("cannot be filled from the relation's other end", async () => {
    expect(await faultsOf(`${UNITS}b.provides += a`)).toMatchObject([
      { message: expect.stringContaining("hides") as string },
    ]);
  });
});
