import { memoryFileSystem } from "@cfg/plugin-sdk/host";
import { describe, expect, it } from "vitest";
import { compile } from "../compile.js";
import { describePlugins } from "../describe/index.js";

const MODEL = `entity Run extends std::PurgeableResource, std::ManagedResource:
  string host
  string command
end
implement Run using std::none
`;
const SDK = 'import { dependencyManager, resource } from "@cfg/plugin-sdk";\n';
const definition = (more = "") =>
  `${SDK}export const run = resource({ entity: "Run", agent: "host", id: "command", fields: [], ${more} });\n`;
const TWO = 'm::Run(host="a", command="ls", purged=true)\nm::Run(host="a", command="pwd")';

async function exported(plugins: Record<string, string>, main = TWO) {
  const files = Object.entries(plugins).map(([path, text]) => [`libs/m/${path}`, text] as const);
  const fileSystem = memoryFileSystem({ "libs/m/model/_init.cf": MODEL, ...Object.fromEntries(files) });
  const result = await compile({ directory: "/", fileSystem, main: `import m\n${main}`, exportResources: true });
  const resources = JSON.parse(result.resources ?? "null") as Record<string, unknown>[];
  return { resources, diagnostics: result.diagnostics, fileSystem };
}

describe("a resource definition", () => {
  it("may compute its id and its agent", async () => {
    const computed = 'agent: "on", id: "uri", computed: { on: () => "x", uri: (run) => `${run.host}:${run.command}` }';
    const text = `${SDK}export const run = resource({ entity: "Run", fields: ["uri"], ${computed} });`;
    const { resources, fileSystem } = await exported({ "plugins/index.ts": text });
    expect(resources[0]).toMatchObject({ id: "m::Run[x,uri=a:ls],v=0", uri: "a:ls" });

    const listed = await describePlugins({ directory: "/", fileSystem });
    expect(listed.resources[0]).toMatchObject({
      entity: "m::Run",
      fields: ["uri", "purged", "purge_on_delete", "managed", "on"],
      location: { file: "libs/m/plugins/index.ts", line: 2 },
    });
  });

  it("has the bases of its entity, unless it states others", async () => {
    const main = `${TWO}\nm::Run(host="a", command="rm", managed=false)`;
    const inherited = await exported({ "plugins/index.ts": definition() }, main);
    expect(inherited.resources).toMatchObject([{ purged: true, purge_on_delete: false, managed: true }, {}]);

    const stated = await exported({ "plugins/index.ts": definition("bases: []") }, main);
    expect(stated.resources.map((each) => "purged" in each)).toEqual([false, false, false]);

    const misspelt = await exported({ "plugins/index.ts": definition('bases: ["purgable"]') });
    expect(misspelt.diagnostics).toMatchObject([{ code: "invalid-plugin" }]);
  });
});

describe("a dependency manager", () => {
  const managed = (body: string) =>
    exported({
      "plugins/index.ts": `${definition()}export const order = dependencyManager(async ([a, b]) => {${body}});`,
    });

  it("adds a requirement once", async () => {
    const { resources } = await managed("if (a.fields.purged) for (const each of [b, b]) a.addRequirement(each);");
    expect(resources.map(({ requires }) => requires)).toEqual([["m::Run[a,command=pwd]"], []]);
  });

  it.each([
    ["a.addRequirement(b); b.addRequirement(a.requires[0].requires[0] ?? a);", "resource-cycle"],
    ["a.addRequirement(b.id);", "plugin-error"],
    ["a.requires.push(b);", "plugin-crash"],
  ])("fails for %s", async (body, code) => {
    expect(await managed(body)).toMatchObject({ resources: null, diagnostics: [{ code }] });
  });
});

describe("a definition that is not in force", () => {
  const PYTHON = '@resource("m::Run", agent="host", id_attribute="command")\nclass Run(Resource): pass\n';

  it.each([
    ["plugins/__init__.py", PYTHON],
    ["inmanta_plugins/m/a/b.py", "@r.resource(\r\n  agent='host',\r\n  name='m::Run',\r\n)\r\nclass Run: pass"],
    ["plugins/resources.py", '@resource(NAME, agent="host", id_attribute="command")\nclass Run: pass'],
    ["plugins/call.py", 'class Run: pass\nresource("m::Run", "command", "host")(Run)'],
    ["plugins/loop.py", 'for each in ALL:\n  each = r.resource(name_of(each), "command", "host")(each)'],
    ["plugins/alias.py", 'register = declare("m::Run", agent="host", id_attribute="command")\nregister(Run)'],
    ["plugins/resources.ts", definition()],
    ["plugins/Index.ts", definition()],
    ["plugins/index.mts", definition()],
    ["plugins/index.ts", definition().replace("export ", "")],
  ])("is a warning in %s", async (path, text) => {
    const { resources, diagnostics } = await exported({ [path]: text });
    expect(resources).toEqual([]);
    expect(diagnostics).toMatchObject([{ severity: "warning", code: "resource-left-out" }]);
    expect(diagnostics[0].message).toMatch(new RegExp(`2 instances of \`m::Run\`.* libs/m/${path}`));
  });

  it.each([
    ["it is ported", { "plugins/__init__.py": PYTHON, "plugins/index.ts": definition() }, TWO],
    ["it has no instances", { "plugins/__init__.py": PYTHON }, "std::MutableInt(value=1)"],
    ["it is a function", { "plugins/a.py": "def make(id_attribute=None): pass\nx = resource(1)" }, TWO],
    ["it is a comment", { "plugins/a.py": `# ${PYTHON}`, "plugins/a.ts": definition().replace("export", "//") }, TWO],
  ])("is no warning if %s", async (_, files, main) => {
    expect((await exported(files, main)).diagnostics).toEqual([]);
  });
});
