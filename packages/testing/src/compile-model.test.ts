import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { plugin } from "@cfg/plugin-sdk";
import { expect, it } from "vitest";
import { folderWith } from "../../../tools/config/test-folders.js";
import { compileModel, expectDiagnostics, expectNoDiagnostics, inlineModule } from "./index.js";

it("compiles a snippet against plugins given inline", async () => {
  const shout = plugin({ params: { host: "Host" } }, ({ host }) => String(host.name).toUpperCase());
  const model = `
    entity Host:
        string name
    end
    implement Host using std::none
  `;
  const compiled = await compileModel({
    modules: [inlineModule("demo", { model, plugins: { shout } })],
    main: 'import demo\nloud = demo::shout(demo::Host(name="web"))',
  });
  expectNoDiagnostics(compiled);
  expect(compiled.model?.variables()).toEqual({ loud: "WEB" });
});

it("compiles a snippet against the module in a folder", async () => {
  const directory = folderWith();
  for (const folder of ["model", "plugins"]) mkdirSync(join(directory, folder));
  writeFileSync(join(directory, "package.json"), '{ "cfg": { "module": "net", "plugins": "./dist" } }');
  writeFileSync(join(directory, "model/_init.cf"), "");
  writeFileSync(
    join(directory, "plugins/index.ts"),
    'import { plugin } from "@cfg/plugin-sdk";\nexport const answer = plugin({}, (): number => 42);',
  );
  const { output } = await compileModel({
    directory: pathToFileURL(directory),
    main: "import net\nstd::print(net::answer())",
  });
  expect(output).toEqual(["42"]);
});

it("counts an indented snippet's lines from its first", async () => {
  const compiled = await compileModel(`
    x = 1
    y = z
  `);
  expectDiagnostics(compiled, [
    { code: "unknown-variable", severity: "error", file: "main.cf", line: 2, message: /z/ },
  ]);
});

it.each([
  [[]],
  [[{ code: "syntax" }]],
  [[{ code: "unknown-variable", line: 2 }]],
  [[{ code: "unknown-variable", file: "other.cf" }]],
  [[{ code: "unknown-variable", severity: "warning" as const }]],
  [[{ code: "unknown-variable", message: "elephant" }]],
  [[{ code: "unknown-variable" }, { code: "unknown-variable" }]],
])("shows the diagnostics when they are not %j", async (expected) => {
  const compiled = await compileModel("y = z");
  expect(() => expectDiagnostics(compiled, expected)).toThrow(/but found:\n\nerror\[unknown-variable\][^]*y = z/);
});

it("has the k8s module", async () => {
  const { model } = await compileModel('import k8s\nk8s::Manifest(apiVersion="v1", kind="Namespace", name="shop")');
  expect(model?.instancesOf("k8s::Manifest").map(({ name }) => name)).toEqual(["shop"]);
});

it("gives a model its values", async () => {
  const main = 'import k8s\nstd::print(k8s::value("image.tag"))';
  expect((await compileModel({ main, values: { image: { tag: "1.2" } } })).output).toEqual(["1.2"]);
});
