import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build as bundle } from "tsup";
import { beforeAll, describe, expect, it } from "vitest";
import { suiteFolderWith } from "../../../../tools/config/test-folders.js";
import { buildWith, folderWith, manifest } from "../fixtures.js";

const hasKustomize = spawnSync("kustomize", ["version"]).error === undefined;
if (!hasKustomize) console.warn("kustomize is not on PATH, so the tests that serve plugins to it are skipped.");

const PLUGIN = `
import { kustomizePlugin } from "@cfg/plugin-sdk";
export const KustomizePlugin = kustomizePlugin(
  { apiVersion: "test/v1", kind: "Tool", config: { size: "int" } },
  {
    generate: ({ size }, context) => [{
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: { name: context.name, annotations: { "kustomize.config.k8s.io/needs-hash": "true" } },
      data: { size: String(size), text: context.read("text") },
    }],
    transform(resources, { size }) {
      console.log("working");
      for (const pod of resources.select({ kind: "Pod", name: "web" })) {
        pod.merge({ spec: { containers: [{ name: "proxy", size }] } });
        pod.set("seen", pod.get("metadata"));
      }
      for (const node of resources.select({ kind: "Node" })) resources.remove(node);
      resources.add({ apiVersion: "v1", kind: "Service", metadata: { name: "count-" + resources.size } });
    },
    validate(resources, { size }, context) {
      for (const pod of resources.select({ kind: "Pod" })) if (size > 5) context.error("is too small", pod);
    },
  },
);`;
const ROLES = { generators: "generate", transformers: "transform", validators: "validate" } as const;

const sdk = suiteFolderWith();

beforeAll(async () => {
  const source = (path: string) => fileURLToPath(new URL(`../../../plugin-sdk/src/${path}`, import.meta.url));
  await bundle({
    config: false,
    silent: true,
    entry: { index: source("index.ts"), serve: source("serve/index.ts") },
    outDir: sdk,
    format: "cjs",
    outExtension: () => ({ js: ".cjs" }),
    target: "node20",
    noExternal: [/./],
    esbuildOptions: (options) => void (options.conditions = ["@cfg/source"]),
  });
});

/** A kustomization in which cfg finds the plugin as a module, and kustomize as an executable or a function. */
function setUp(field: keyof typeof ROLES, { size = 2, asFunction = false, named = true, resources = "r.yaml" } = {}) {
  const executable = `#!${process.execPath}
    const { kustomizePlugin } = require(${JSON.stringify(join(sdk, "index.cjs"))});
    ${PLUGIN.replace(/import .*\nexport /, "")}
    require(${JSON.stringify(join(sdk, "serve.cjs"))}).serve(KustomizePlugin, ${JSON.stringify({ role: named ? ROLES[field] : undefined })});`;
  const annotation = asFunction
    ? '  annotations: {config.kubernetes.io/function: "exec: {path: ./exec/test/v1/tool/Tool}"}\n'
    : "";
  const pod = manifest(
    "Pod",
    "web",
    "spec:\n  odd: [0x10, '1e3', yes]\n  volumes: [{configMap: {name: tool}}]\n  containers: [{name: app}]\n",
  );
  const files = {
    "kustomization.yaml": `namePrefix: p-\nresources: [${resources}]\n${field}: [tool.yaml]`,
    "r.yaml": `${pod}---\n${manifest("Node", "one")}`,
    text: "two\nlines é\n",
  };
  const config = (rest: string) => `apiVersion: test/v1\nkind: Tool\nmetadata:\n  name: tool\n${rest}size: ${size}\n`;
  const forKustomize = folderWith({ ...files, "tool.yaml": config(annotation), "exec/test/v1/tool/Tool": executable });
  const forCfg = folderWith({ ...files, "tool.yaml": config(""), "modules/test/v1/tool/Tool.ts": PLUGIN });
  const flags = { enableAlphaPlugins: true, enableExec: true };
  const served = { PATH: process.env.PATH, KUSTOMIZE_PLUGIN_HOME: join(forKustomize, "exec") };
  return {
    inProcess: () =>
      buildWith({ directory: forCfg, ...flags, environment: { KUSTOMIZE_PLUGIN_HOME: join(forCfg, "modules") } }),
    servedToCfg: () => buildWith({ directory: forKustomize, ...flags, environment: served }),
    servedToKustomize: () =>
      spawnSync("kustomize", ["build", "--enable-alpha-plugins", "--enable-exec", forKustomize], {
        env: served,
        encoding: "utf8",
      }),
  };
}

describe.each([
  ["an exec plugin", false],
  ["a KRM function", true],
])("served as %s", (_, asFunction) => {
  const cases = [["generators"], ["transformers"], ["validators"], ["transformers", ""]] as [
    keyof typeof ROLES,
    string?,
  ][];

  it.skipIf(!hasKustomize).each(cases)(
    "a plugin under %s gives stock kustomize the bytes of cfg build",
    async (field, resources) => {
      const { inProcess, servedToKustomize } = setUp(field, { asFunction, resources });
      const [{ yaml, report }, { stdout, stderr }] = [await inProcess(), servedToKustomize()];
      expect(yaml, report).toContain("kind:");
      expect(stdout, stderr).toBe(yaml);
    },
  );

  it.skipIf(!hasKustomize)("a validator stops stock kustomize with its message", () => {
    const { status, stderr } = setUp("validators", { asFunction, size: 9 }).servedToKustomize();
    expect(status).toBe(1);
    expect(stderr).toContain("Tool: Pod p-web: is too small");
  });

  it("a transformer gives cfg the same bytes too", async () => {
    const { inProcess, servedToCfg } = setUp("transformers", { asFunction });
    expect((await servedToCfg()).yaml).toBe((await inProcess()).yaml ?? "a result");
  });

  it("a plugin with several functions needs a role", async () => {
    expect((await setUp("generators", { asFunction, named: false }).servedToCfg()).report).toContain(
      "kustomize does not say which to run",
    );
  });
});
