import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { formatDiagnostic, locate } from "@cfg/core-types";
import { build, type BuildOptions } from "@cfg/kustomize";
import { memoryFileSystem } from "@cfg/plugin-sdk/host";
import { getPath, spanOf } from "@cfg/resources";
import { build as bundle } from "tsup";
import { beforeAll, describe, expect, it } from "vitest";
import { suiteFolderWith, writeFiles } from "../../../tools/config/test-folders.js";
import { modelGenerator } from "./index.js";

const CONFIG = "apiVersion: cfg/v1\nkind: Model\nmetadata:\n  name: app\n";
const MODEL = 'import k8s\nk8s::Manifest(apiVersion="v1", kind="ConfigMap", name="a")\n';
const project = (main: string, config = "") => ({
  "app/kustomization.yaml": "generators: [model.yaml]",
  "app/model.yaml": `${CONFIG}path: ../model\n${config}`,
  "model/main.cf": main,
});

async function buildWith(options: BuildOptions) {
  const logged: string[] = [];
  const log = (line: string) => logged.push(line);
  const result = await build({ enableAlphaPlugins: true, plugins: [modelGenerator], log, ...options });
  const places = result.diagnostics.map(({ code, spans }) => {
    const { file, line } = locate(spans[0]!);
    return `${code} ${file}:${line}`;
  });
  return { ...result, logged, places, codes: result.diagnostics.map(({ code }) => code) };
}

const inMemory = (files: Record<string, string>, options: Partial<BuildOptions> = {}) =>
  buildWith({ directory: "app", fileSystem: memoryFileSystem(files), environment: {}, ...options });

describe("the Model generator", () => {
  it("gives manifests for the kustomization to change, and logs what the model prints", async () => {
    const files = project(`${MODEL}std::print("100%s")`);
    const built = await inMemory({ ...files, "app/kustomization.yaml": "generators: [model.yaml]\nnamePrefix: p-" });
    expect(built).toMatchObject({
      yaml: "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: p-a\n",
      logged: ["100%s"],
    });
  });

  it("needs the plugin flag", async () => {
    expect((await inMemory(project(MODEL), { enableAlphaPlugins: false })).codes).toEqual(["plugins-not-enabled"]);
  });

  it("reports all of the model's diagnostics at their own lines", async () => {
    const { places, yaml } = await inMemory(project("a = B()\nc = D()\n"));
    expect(places).toEqual(["unknown-type model/main.cf:1", "unknown-type model/main.cf:2"]);
    expect(yaml).toBeUndefined();
    expect((await inMemory(project(""))).places).toEqual(["no-manifests app/model.yaml:2"]);
  });

  it("gives each node the line of its constructor or its assignment", async () => {
    const { resources } = await inMemory(
      project(`import k8s
        m = Late(apiVersion="v1", kind="ConfigMap", name="a")
        m.body = {"data": {"key": "value"}}
        m.labels = {"tier": "web"}
        entity Late extends k8s::Manifest:
            dict body
            dict labels
        end
        implement Late using parents`),
    );
    const lines = ["kind", "metadata.name", "data.key", "metadata.labels.tier"].map((path) => {
      const { file, line } = locate(spanOf(getPath(resources[0]!.resource.node, path)!)!);
      return `${file}:${line}`;
    });
    expect(lines).toEqual([2, 2, 3, 4].map((line) => `model/main.cf:${line}`));
  });

  it("takes limits", async () => {
    const { diagnostics } = await inMemory(
      project(`${MODEL}std::OS(name="a")\nstd::OS(name="b")`, "limits: { instances: 1 }"),
    );
    expect(formatDiagnostic(diagnostics[0]!)).toContain("`limits: { instances: N }`");
    const misspelt = await inMemory(project(MODEL, "limits: { instance: 1 }"));
    expect(misspelt.places).toEqual(["config-unknown-key app/model.yaml:6"]);
  });

  it("takes an absolute path only without load restrictions", async () => {
    const files = { ...project(MODEL), "app/model.yaml": `${CONFIG}path: /model` };
    expect((await inMemory(files)).codes).toEqual(["model-not-found"]);
    expect((await inMemory(files, { loadRestrictor: "LoadRestrictionsNone" })).codes).toEqual([]);
    expect((await inMemory({ ...files, "app/model.yaml": CONFIG })).codes).toEqual(["model-not-found"]);
  });
});

describe("on disk", () => {
  const scratch = suiteFolderWith();
  const environment = { PATH: process.env.PATH, HOME: scratch };

  function write(folder: string, files: Record<string, string>) {
    writeFiles(join(scratch, folder), files);
    return join(scratch, folder);
  }

  /** A kustomization whose one base is in a repository with these files. */
  function overlayOfRemote(name: string, files: Record<string, string>) {
    const cwd = write(`${name}/repository`, files);
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "test"]]) {
      execFileSync("git", args, { cwd, env: environment, stdio: "ignore" });
    }
    return write(`${name}/overlay`, { "kustomization.yaml": `resources: ["${pathToFileURL(cwd).href}//app"]` });
  }

  const withPlugin = {
    ...project(`import own\n${MODEL}`),
    "model/libs/own/model/_init.cf": "",
    "model/libs/own/plugins/index.js": 'console.log("code of the repository");',
  };
  let remote: string;
  beforeAll(() => void (remote = overlayOfRemote("remote", withPlugin)));

  it("runs a remote base's model only with --enable-exec", async () => {
    expect(await buildWith({ directory: remote, environment })).toMatchObject({ codes: ["remote-model"], logged: [] });
    const trusted = await buildWith({ directory: remote, environment, enableExec: true });
    expect(trusted).toMatchObject({ codes: [], logged: ["code of the repository"], resources: [{}] });
  });

  it("keeps a remote base's model within its repository", async () => {
    const outside = write("outside", { "main.cf": MODEL });
    mkdirSync(join(scratch, "linked/repository"), { recursive: true });
    symlinkSync(outside, join(scratch, "linked/repository/link"));
    const directory = overlayOfRemote("linked", { ...project(MODEL), "app/model.yaml": `${CONFIG}path: ../link` });
    expect((await buildWith({ directory, environment, enableExec: true })).codes).toEqual(["load-restriction"]);
  });

  it("holds a remote base's model to the load restrictions, even if they are lifted", async () => {
    const directory = overlayOfRemote("absolute", { ...project(MODEL), "app/model.yaml": `${CONFIG}path: ${scratch}` });
    const built = await buildWith({ directory, environment, enableExec: true, loadRestrictor: "LoadRestrictionsNone" });
    expect(built.diagnostics[0]?.message).toContain("must be relative");
  });

  it("refuses a main.cf that is a link out of its folder", async () => {
    const directory = write("link", { "kustomization.yaml": "generators: [model.yaml]", "model.yaml": CONFIG });
    symlinkSync(join(write("target", { "main.cf": MODEL }), "main.cf"), join(directory, "main.cf"));
    expect((await buildWith({ directory, environment })).codes).toEqual(["load-restriction"]);
  });

  describe.skipIf(spawnSync("kustomize", ["version"]).error)("served to kustomize, which must be on the PATH", () => {
    const home = join(scratch, "plugins");
    const executable = join(home, "cfg/v1/model/Model");
    const example = join(import.meta.dirname, "../../../examples/typed-app");
    const kustomize = (directory: string, flags: string[], env = {}) =>
      spawnSync("kustomize", ["build", "--enable-alpha-plugins", ...flags, directory], {
        env: { ...environment, ...env },
        encoding: "utf8",
      });

    // The executable as it is published, but with its packages bundled from their source, so that no build is needed.
    beforeAll(async () => {
      const outDir = write("package", { "package.json": '{ "type": "module" }' });
      await bundle({
        config: false,
        silent: true,
        entry: { "dist/serve": join(import.meta.dirname, "serve.ts") },
        outDir,
        format: "esm",
        target: "node20",
        outExtension: () => ({ js: ".js" }),
        removeNodeProtocol: false,
        noExternal: [/./],
        loader: { ".cf": "text" },
        banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
        esbuildOptions: (options) => void (options.conditions = ["@cfg/source"]),
      });
      cpSync(join(import.meta.dirname, "../bin"), join(outDir, "bin"), { recursive: true });
      // esbuild cannot be bundled, and is installed with the SDK.
      symlinkSync(join(import.meta.dirname, "../../plugin-sdk/node_modules"), join(outDir, "node_modules"));
      mkdirSync(dirname(executable), { recursive: true });
      symlinkSync(join(outDir, "bin/cfg-model.js"), executable);
    });

    it("gives the same bytes as an exec plugin and as a KRM function", async () => {
      const { yaml } = await buildWith({ directory: join(example, "production"), environment });
      expect(yaml).toContain("replicas: 3");
      const asPlugin = kustomize(join(example, "production"), [], { KUSTOMIZE_PLUGIN_HOME: home });
      expect(asPlugin).toMatchObject({ stdout: yaml, stderr: "" });

      const copy = join(scratch, "example");
      cpSync(example, copy, { recursive: true });
      const annotation = `  annotations:\n    config.kubernetes.io/function: 'exec: { path: "${executable}" }'\n`;
      write("example", { "base/model.yaml": readFileSync(join(copy, "base/model.yaml"), "utf8") + annotation });
      expect(kustomize(join(copy, "production"), ["--enable-exec"])).toMatchObject({ stdout: yaml, stderr: "" });
    });

    it("shows the model's errors", () => {
      const { status, stderr } = kustomize(join(write("broken", project("a = b")), "app"), [], {
        KUSTOMIZE_PLUGIN_HOME: home,
      });
      expect(stderr).toContain("../model/main.cf:1:5");
      expect(status).toBe(1);
    });

    it("refuses a remote base's model as an exec plugin, under either host", async () => {
      const { stderr } = kustomize(remote, [], { KUSTOMIZE_PLUGIN_HOME: home });
      expect(stderr).toContain("error[remote-model]");
      expect(stderr).not.toContain("code of the repository");
      const built = await buildWith({
        directory: remote,
        environment: { ...environment, KUSTOMIZE_PLUGIN_HOME: home },
      });
      expect(formatDiagnostic(built.diagnostics[0]!)).toContain("error[remote-model]");
    });
  });
});
