import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { locate } from "@cfg/core-types";
import ts from "typescript";
import { beforeEach, describe, expect, it } from "vitest";
import { folderWith } from "../../../../tools/config/test-folders.js";
import { runCfg } from "../frame/fixtures/run-cfg.js";

let root = "";
beforeEach(() => {
  root = folderWith();
});

const at = (path: string) => join(root, path);
const read = (path: string) => readFileSync(at(path), "utf8");

function write(files: Record<string, string>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), content);
  }
}

async function cfg(...args: string[]) {
  const { exitCode, stdout, diagnostics } = await runCfg(args);
  const found = diagnostics.map(({ code, spans }) => (spans[0] ? `${code} ${locate(spans[0]).line}` : code));
  return { exitCode, found, stdout };
}

describe("--set and --values", () => {
  const main = `import k8s
data = {"tag": k8s::value("tag"), "zone": k8s::value("zone", "east")}
k8s::Manifest(apiVersion="v1", kind="ConfigMap", name="a", body={"data": k8s::merge({"size": "small"}, data)})`;

  it("reach the model, with a text as it stands", async () => {
    write({ "main.cf": main, "prod.yaml": 'zone: west\ntag: "1"\n' });
    const { stdout } = await cfg("render", root, "--values", at("prod.yaml"), "--set", "tag=a=1,b");
    expect(stdout).toContain("data:\n  size: small\n  tag: a=1,b\n  zone: west\n");
  });

  it.each(["compile", "export", "render", "check"])("are taken by %s", async (command) => {
    write({ "main.cf": main });
    expect(await cfg(command, root, "--set", "tag=1.10")).toMatchObject({ exitCode: 0, found: [] });
    expect(await cfg(command, root)).toMatchObject({ exitCode: 1, found: ["plugin-error 2"] });
  });

  it("are refused when malformed or missing", async () => {
    write({ "main.cf": main });
    expect(await cfg("render", root, "--set", "tag")).toMatchObject({ exitCode: 2 });
    expect(await cfg("render", root, "--values", at("none.yaml"))).toMatchObject({ found: ["unreadable-file"] });
  });
});

describe("cfg types --crds", () => {
  const description = 'Ends */ a comment, """ a docstring, {{ x }} \\u and\r\n:attr a: "';
  const spec = {
    type: "object",
    required: ["boards", "wood"],
    properties: {
      boards: { type: "integer", description },
      wood: { type: "string", enum: ["oak", 'pi"ne'], default: "oak" },
      rows: {
        type: "array",
        items: { type: "object", properties: { "max-load": { type: "number", nullable: true } } },
      },
      name: { type: "string" },
      index: { "x-kubernetes-int-or-string": true },
      extra: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
    },
  };
  const definition = (group = "acme.example", kind = "Shelf") => {
    const schema = { openAPIV3Schema: { type: "object", description, properties: { spec } } };
    const versions = [
      { name: "v1beta1", served: true, storage: false, schema },
      { name: "v1", served: true, storage: true, schema },
      { name: "v1alpha1", served: false, storage: false, schema },
    ];
    const identity = { apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition" };
    return JSON.stringify({ ...identity, metadata: { name: "a" }, spec: { group, names: { kind }, versions } });
  };
  const types = (...more: string[]) => cfg("types", root, "--crds", at("crds"), ...more);

  it("writes types that tsc holds a plugin to", async () => {
    write({
      "crds/a.json": definition(),
      "use.ts": `import { manifest, type Resources } from "@cfg/plugin-sdk";
        declare const resources: Resources;
        const metadata = { name: "a" };
        for (const { value } of resources.ofKind("acme.example/v1beta1", "Shelf")) {
          manifest("acme.example/v1", "Shelf", { metadata, spec: value.spec });
        }
        manifest("acme.example/v1", "Shelf", { metadata, spec: { boards: 1, rows: [{ "max-load": null }], extra: { a: [1] } } });
        manifest("acme.example/v1", "Shelf", { metadata, spec: {} });
        manifest("acme.example/v1", "Shelf", { metadata, spec: { boards: 1, wood: "ash" } });
        resources.ofKind("acme.example/v1alpha1", "Shelf");`,
    });
    await types();

    const files = [at("use.ts"), at("crds.generated.ts")];
    const program = ts.createProgram(files, {
      strict: true,
      types: [],
      target: ts.ScriptTarget.ES2023,
      lib: ["lib.es2023.d.ts"],
      module: ts.ModuleKind.Preserve,
      customConditions: ["@cfg/source"],
      paths: { "@cfg/plugin-sdk": [join(import.meta.dirname, "../../../plugin-sdk/src/index.ts")] },
    });
    const errorLines = files.map((path) => {
      const file = program.getSourceFile(path)!;
      const errors = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
      return errors.map(({ start = 0 }) => file.getLineAndCharacterOfPosition(start).line + 1);
    });
    expect(errorLines).toEqual([[8, 9, 10], []]);
  });

  it("writes an entity whose attributes are the fields of its spec", async () => {
    write({
      "crds/a.json": definition(),
      "main.cf":
        'import crds\n\ncrds::Shelf(name="a", boards=2, rows=[{"max-load": 1.5}], body={"spec": {"index": 1}})\n',
    });
    await types();
    expect((await cfg("render", root)).stdout).toBe(
      "apiVersion: acme.example/v1\nkind: Shelf\nmetadata:\n  name: a\nspec:\n  boards: 2\n  index: 1\n  rows:\n  - max-load: 1.5\n",
    );
    expect(await cfg("fmt", "--check", root)).toMatchObject({ found: [] });

    write({ "main.cf": 'import crds\ncrds::Shelf(name="a", boards=2, body={"spec": {"boards": 3}})' });
    expect(await cfg("render", root)).toMatchObject({ found: ["invalid-manifest 2"] });
  });

  it("tells kinds of two groups apart", async () => {
    write({ "crds/a.json": definition(), "crds/b.json": definition("3d.other-shop.io") });
    await types();
    expect(read("libs/crds/model/_init.cf").match(/^entity \w+/gm)).toEqual([
      "entity AcmeExampleShelf",
      "entity Group3dOtherShopIoShelf",
    ]);
  });

  it("checks its files, which a run without the flag leaves alone", async () => {
    write({ "crds/a.json": definition(), "model/_init.cf": "", "package.json": '{"cfg": {"module": "shop"}}' });
    expect(await types("--check")).toMatchObject({ found: ["stale-types", "stale-types"] });

    await types();
    write({ "model/crds.cf": read("model/crds.cf").replaceAll("\n", "\r\n") });
    expect(await cfg("types", root)).toEqual({ exitCode: 0, found: [], stdout: "" });
    expect(await types("--check")).toMatchObject({ found: [] });
    expect(read("plugins/generated/model.types.ts")).toContain("shop::crds::Shelf");
  });

  it("gives a package of kustomize plugins no entities", async () => {
    write({ "crds/a.json": definition(), "src/a.ts": "", "package.json": '{"cfg": {"kustomize": {}}}' });
    expect(await types()).toMatchObject({ found: [] });
    expect([existsSync(at("src/crds.generated.ts")), existsSync(at("libs"))]).toEqual([true, false]);
  });

  it.each([
    ["not-generated 1", { "crds.generated.ts": "// Mine" }],
    ["newer-format 1", { "crds.generated.ts": "// Generated by `cfg types --crds`, format 2." }],
    ["unusable-definition 1", { "crds/b.json": definition("acme.example", 'A"; evil') }],
  ])("writes nothing after %s", async (fault, files) => {
    write({ "crds/a.json": definition(), ...files });
    expect(await types()).toMatchObject({ exitCode: 1, found: [fault] });
    expect(existsSync(at("libs"))).toBe(false);
  });
});
