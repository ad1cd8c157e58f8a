import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compile, describePlugins, generateTypes } from "@cfg/compiler";
import ts from "typescript";
import { beforeAll, expect, it } from "vitest";
import { suiteFolderWith, writeFiles } from "../../../../tools/config/test-folders.js";
import { type Ported, portModule } from "./port-module.js";

const OLD_LAYOUT = {
  "module.yml": "\uFEFFname: shop\r\nversion: 2.1.dev0\r\nrequires:\r\n  - std>=5\r\n",
  "model/_init.cf": `typedef size as int matching self > 0
entity Shelf extends std::PurgeableResource, std::ManagedResource:
  string host
  string name
  int depth = 1
end
implement Shelf using std::none
entity Box extends std::Dataclass:
  string label
  int[]? sides
end
implement Box using std::none
entity Recipe:
  string[] requires
end
`,
  "files/logo.bin": "\0\r\n",
  "plugins/__init__.py": `import dataclasses, typing as t
from inmanta import plugins as p
from inmanta.plugins import (Context,  # the call's
    deprecated, plugin)
WIDTH = 0x10
Shelf = t.Annotated[t.Any, p.ModelType["shop::Shelf"]]

@dataclasses.dataclass(frozen=True)
class Labelled:
    label: str

@dataclasses.dataclass(frozen=True)
class Box(Labelled):
    sides: t.Optional[list[int]] = None

@deprecated(replaced_by="shop::pack")
@plugin("delete")
def remove(ctx: Context, default: "size" = WIDTH, context: "string" = 0, *more: "Shelf[]", new: dict = {"__proto__": [1]}) -> "any":
    """Ends */ a comment, \`\${x}\` "é"
    @ts-expect-error\u2028oops(
    """
    match default:
        case str():
            yield

@p.plugin(allow_unknown=True)
def pack(shelf: Shelf, /, *, when: set[str] = now(), **rest: int | str | None) -> list[Box]: ...

def helper(): pass
`,
  "plugins/text/case.py":
    "from inmanta.plugins import *\n@plugin\ndef upper(text: 'string') -> 'string': return text\n",
  "plugins/base.py": `from inmanta import resources
class Named(resources.PurgeableResource, resources.ManagedResource):
    fields = "name",
`,
  "plugins/resources.py": `from inmanta.resources import resource
from inmanta.agent.handler import provider
from .base import Named

@resource("shop::Shelf", "name", "host")
class Shelf(Named):
    fields = Named.fields + ("depth",)

@provider("shop::Shelf", name="wood")
class Carpenter: pass
`,
  "tests/test_shop.py": "",
};

const NEW_LAYOUT = {
  "setup.cfg": `[metadata]
name = inmanta-module-big-shop
version = 3.0.1
[options]
install_requires =
    inmanta-module-shop>=2
    # a comment
    requests
`,
  "model/_init.cf": `import shop
entity Aisle extends shop::Shelf:
end
entity Sign extends std::Resource:
  string text
end
implementation signed for Aisle:
  shop::Shelf(requires=Shelf())
end
`,
  "inmanta_plugins/big_shop/__init__.py": `import inmanta.export
import inmanta.resources
import inmanta_plugins.shop.base

@inmanta.resources.resource(name="big_shop::Aisle", agent="host", id_attribute="uri")
class Aisle(inmanta_plugins.shop.base.Named):
    fields = ("uri", "floor")
    map = {"floor": lambda _, aisle: 1}

    @classmethod
    def get_uri(cls, _, aisle):
        return aisle.name

@inmanta.resources.resource("big_shop::Sign", agent="text", id_attribute="uri")
class Sign(inmanta.resources.Resource):
    def get_uri(_, sign): return sign.text

@inmanta.export.dependency_manager
def order(model, resources): pass
`,
};

const root = suiteFolderWith();
const read = (path: string) => readFileSync(join(root, path), "utf8");
const port = (from: string, to: string) => portModule({ path: join(root, from), outDir: join(root, to) });
function write(folder: string, files: Record<string, string>) {
  writeFiles(join(root, folder), files);
}

let shop: Ported, bigShop: Ported;
beforeAll(async () => {
  write("old", OLD_LAYOUT);
  write("new", NEW_LAYOUT);
  symlinkSync(join(root, "new/setup.cfg"), join(root, "old/files/outside"));
  shop = await port("old", "shop");
  bigShop = await port("new", "big");
}, 60_000);

it("writes packages that pass tsc and have current types", { timeout: 120_000 }, async () => {
  for (const { folder } of [shop, bigShop]) expect((await generateTypes({ directory: folder })).changes).toEqual([]);
  expect(shop.diagnostics).toEqual([]);
  expect(bigShop.diagnostics).toMatchObject([{ severity: "warning", code: "types-incomplete" }]);

  const sdk = fileURLToPath(new URL("../../../plugin-sdk/src/index.ts", import.meta.url));
  const config = ts.parseConfigFileTextToJson("tsconfig.json", read("shop/tsconfig.json")).config as {
    compilerOptions: object;
  };
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, root);
  const files = ["shop/plugins/index.ts", "shop/plugins/text/case.ts", "big/plugins/index.ts"].map((each) =>
    join(root, each),
  );
  const overrides = { paths: { "@cfg/plugin-sdk": [sdk] }, customConditions: ["@cfg/source"], types: [] };
  const program = ts.createProgram(files, { ...options, ...overrides });
  const errors = program
    .getSourceFiles()
    .filter(({ fileName }) => fileName.startsWith(root))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]);
  expect(errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"))).toEqual([]);
});

it("keeps signatures, defaults, docs and deprecations", async () => {
  const { plugins, diagnostics } = await describePlugins({ directory: shop.folder });
  expect(diagnostics).toEqual([]);
  expect(plugins.filter(({ name }) => name.startsWith("shop::"))).toMatchObject([
    {
      signature:
        'shop::delete(default: shop::size = 16, context: string = 0, *more: shop::Shelf[], new: dict = {"__proto__":[1]}) -> any',
      doc: 'Ends */ a comment, `${x}` "é"\n@ts-expect-error\u2028oops(',
      deprecation: { replacedBy: "shop::pack" },
    },
    {
      signature: expect.stringMatching(
        /^shop::pack\(shelf: shop::Shelf, \*, when: any = null, \*\*rest: .*int.*string.*\) -> shop::Box\[\]$/,
      ) as string,
    },
    { signature: "shop::text::case::upper(text: string) -> string" },
  ]);
});

it("exports a resource with its inherited fields, and fails in a body that is left to write", async () => {
  const run = (main: string) =>
    compile({ directory: shop.folder, main: `import shop\n${main}`, exportResources: true });
  const { resources } = await run('shop::Shelf(host="a", name="b")\nshop::Shelf(host="a", name="c", managed=false)');
  expect(JSON.parse(resources)).toMatchObject([
    { id: "shop::Shelf[a,name=b],v=0", name: "b", depth: 1, purged: false },
  ]);

  expect((await run('import shop::text::case\nshop::text::case::upper("a")')).diagnostics).toMatchObject([
    { message: "shop::text::case::upper: this plugin is not ported from Python yet" },
  ]);
});

it("inherits fields from a required module beside it, and names that module", () => {
  expect(read("big/plugins/index.ts")).toMatch(
    /bases: \["purgeable", "managed"\],\s+fields: \["name"\],\s+computed: \{\s+uri:/,
  );
  expect(JSON.parse(read("big/package.json"))).toMatchObject({
    name: "cfg-module-big-shop",
    version: "3.0.1",
    cfg: { module: "big_shop", requires: ["shop"] },
  });
});

it("lists what it does not carry over", () => {
  const left = [
    "Carpenter, for shop::Shelf",
    "no type set[str]",
    "when=now()",
    "sides=None",
    "helper",
    "tests/",
    "files/outside",
  ];
  for (const each of left) expect(read("shop/PORTING.txt")).toContain(each);
  expect(shop.summary).not.toContain("could not be parsed");
  for (const each of ["inmanta-module-shop>=2", "package requests", "manager order", "field floor"]) {
    expect(bigShop.summary).toContain(each);
  }
  expect(read("shop/files/logo.bin")).toBe("\0\r\n");
  expect(existsSync(join(root, "shop/files/outside"))).toBe(false);
});

it("says where Python could not be parsed, and reports an error of the model", async () => {
  write("bad", { "module.yml": "name: bad", "model/_init.cf": "std::File()", "plugins/__init__.py": "\ndef (:\n" });
  const { summary, diagnostics } = await port("bad", "bad-out");
  expect(summary).toContain("plugins/__init__.py:2: this could not be parsed");
  expect(diagnostics).toMatchObject([{ severity: "error", code: "unknown-type" }]);
});

it.each([
  ["old", "new", "folder-not-empty"],
  ["old/plugins", "none", "not-a-module"],
  ["absent", "none", "not-a-module"],
])("refuses to port %s to %s", async (from, to, code) => {
  await expect(port(from, to)).rejects.toMatchObject({ diagnostic: { code } });
  expect(existsSync(join(root, to, "package.json"))).toBe(false);
});

it("reads fields that are added and a map made by dict(), and lists what it cannot carry over", async () => {
  write("added", {
    "module.yml": "name: m\nversion: 1.0.0\n",
    "model/_init.cf": "entity F:\n string host\n string path\n string owner\n string mode\nend\n",
    "plugins/__init__.py": `from inmanta.plugins import plugin
from inmanta.resources import Resource, resource

@resource("m::F", agent="host", id_attribute="path")
class F(Resource):
    fields = ("path",)
    fields += ("owner", "mode")
    map = dict(mode=lambda _, f: int(f.mode, 8))
    map.update(others)

@plugin
def ratio(a: "list" = [1.0], b: "float" = 2.0, c: "int" = 0x1e) -> "any": return a
`,
  });
  const listed = JSON.stringify(await port("added", "m"));
  expect(read("m/plugins/index.ts")).toContain('fields: ["path", "owner"]');
  expect(listed).toContain("the field mode of the resource m::F");
  expect(listed).toMatch(/__init__.py:9\b/);
  expect(listed.match(/the default \w/g)).toEqual(["the default a"]);
});

it("reads a decorator that is applied as a call, and lists one whose class it cannot tell", async () => {
  write("called", {
    "module.yml": "name: m\nversion: 1.0.0\n",
    "model/_init.cf": "entity F:\n string host\n string path\nend\nentity G extends F:\nend\n",
    "plugins/__init__.py": `from inmanta import plugins
from inmanta.resources import Resource, resource as declare
class F(Resource):
    fields = ("path",)
class G(F): pass
def one() -> "int": return 1
declare("m::F", agent="host", id_attribute="path")(F)
G = declare("m::G", "path", "host")(G)
plugins.plugin(one)
for each in OTHERS:
    declare(each.name, "path", "host")(each)
`,
  });
  const { summary } = await port("called", "called-out");
  const code = read("called-out/plugins/index.ts");
  expect(code.match(/(?<=export const )\w+ = \w+/g)).toEqual(["F = resource", "G = resource", "one = plugin"]);
  expect(summary.match(/\d+: what this call of \w+/g)).toEqual(["11: what this call of resource"]);
});
