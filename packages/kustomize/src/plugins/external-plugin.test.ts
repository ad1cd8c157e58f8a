import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { locate } from "@cfg/core-types";
import { kustomizePlugin, PluginException, type KustomizeHandlers } from "@cfg/plugin-sdk";
import { toResource } from "@cfg/plugin-sdk/advanced";
import { getPath, spanOf } from "@cfg/resources";
import { afterEach, describe, expect, it, vi } from "vitest";
import { explainFiles } from "../explain/fixtures.js";
import { buildFiles, buildWith, folderWith, manifest } from "../fixtures.js";
import type { BuildOptions } from "../options.js";

const CONFIG = "apiVersion: test/v1\nkind: Tool\nmetadata:\n  name: tool\n";
const filesFor = (field: string, config = CONFIG) => ({
  "kustomization.yaml": `resources: [pod.yaml]\n${field}: [tool.yaml]`,
  "pod.yaml": manifest("Pod", "web", "size: 1\nkept: 0x10\n"),
  "tool.yaml": config,
});

afterEach(() => vi.unstubAllEnvs());

describe("a plugin that is handed in", () => {
  function buildUsing(field: string, handlers: KustomizeHandlers<object>, options: Partial<BuildOptions> = {}) {
    const plugin = kustomizePlugin({ apiVersion: "test/v1", kind: "Tool" }, handlers as Required<typeof handlers>);
    return buildFiles(filesFor(field), { enableAlphaPlugins: true, plugins: [plugin], ...options });
  }

  it("may ask for a hash, give its objects an origin, and log", async () => {
    const log = vi.fn();
    const file = { path: "main.cf", text: "\nhere" };
    const metadata = { name: "app", annotations: { "kustomize.config.k8s.io/needs-hash": "true" } };
    const generate = () => (
      console.log("hello"),
      [toResource({ apiVersion: "v1", kind: "ConfigMap", metadata }, { file, offset: 1 })]
    );
    const { names, resources } = await buildUsing("generators", { generate }, { log });
    expect(names).toEqual(["app-6ct58987ht", "web"]);
    expect(locate(resources[0]!.resource.span!)).toMatchObject({ file: "main.cf", line: 2 });
    expect(log.mock.calls).toEqual([["hello"]]);
  });

  it.each<[string, KustomizeHandlers<object>, string]>([
    ["transformers", { transform: () => Promise.reject(new PluginException("no")) }, "error[plugin-error]: Tool: no"],
    [
      "transformers",
      { transform: () => Promise.reject(new RangeError("oops")) },
      "the plugin Tool failed: RangeError: oops",
    ],
    ["transformers", { transform: () => process.exit(3) }, "it called process.exit(3)"],
    ["transformers", { validate: () => undefined }, "Tool is not a transformer"],
    ["generators", { generate: () => undefined as never }, "must return an array of resources"],
    ["generators", { generate: () => [{ kind: "Pod" }] }, "has no `metadata.name`"],
    ["validators", { validate: (all) => all.select({})[0]?.set("size", 2) }, "the validator Tool changed Pod web"],
  ])("fails under %s, at its configuration: %#", async (field, handlers, message) => {
    const { yaml, report } = await buildUsing(field, handlers);
    expect(yaml).toBeUndefined();
    expect(report).toContain(message);
    expect(report).toContain("tool.yaml:2:1");
  });

  it("does not stop an explanation when it fails as a validator", async () => {
    const validate = () => Promise.reject(new PluginException("no"));
    const plugins = [kustomizePlugin({ apiVersion: "test/v1", kind: "Tool" }, { validate })];
    const explained = await explainFiles(filesFor("validators"), { enableAlphaPlugins: true, plugins });
    expect(explained.diagnostics).toMatchObject([{ severity: "warning", message: "Tool: no" }]);
    expect(explained.find("Pod/web").fields("size")).toHaveLength(1);
  });

  it("does not hold up an aborted build", async () => {
    const controller = new AbortController();
    const transform = () => new Promise<void>(() => setTimeout(() => controller.abort()));
    await expect(buildUsing("transformers", { transform }, { signal: controller.signal })).rejects.toThrow("aborted");
  });
});

describe("an exec plugin", () => {
  function setUp(field: string, script: string) {
    const root = folderWith({
      ...filesFor(field),
      "plugins/test/v1/tool/Tool": `#!/bin/sh\n${script}\n`,
      "tmp/.keep": "",
    });
    vi.stubEnv("TMPDIR", join(root, "tmp"));
    const environment = { PATH: process.env.PATH, KUSTOMIZE_PLUGIN_HOME: join(root, "plugins") };
    return { root, options: { directory: root, enableAlphaPlugins: true, environment } };
  }

  it("gives its configuration as the origin of what it changes, and of nothing else", async () => {
    const { resources } = await buildWith(setUp("transformers", "sed 's/size: 1/size: 2/'").options);
    const files = ["size", "kept"].map((path) => locate(spanOf(getPath(resources[0]!.resource.node, path)!)!).file);
    expect(files).toEqual([expect.stringMatching(/tool\.yaml$/), expect.stringMatching(/pod\.yaml$/)]);
  });

  it("may, as a validator, print its input", async () => {
    expect((await buildWith(setUp("validators", "cat").options)).names).toEqual(["web"]);
  });

  it.each([
    ["echo broken >&2; exit 4", /the plugin Tool failed with exit code 4.*broken/s],
    ["yes", /the plugin Tool printed more than the limit `plugin-output`/],
  ])("ends cleanly after %j", async (script, message) => {
    const { root, options } = setUp("generators", script);
    expect((await buildWith({ ...options, limits: { "plugin-output": 100_000 } })).report).toMatch(message);
    expect(readdirSync(join(root, "tmp"))).toEqual([".keep"]);
  });

  it("is ended when the build is aborted, even if it ignores that", async () => {
    const { root, options } = setUp("generators", "trap '' TERM; echo $$ > pid.part; mv pid.part pid; exec sleep 60");
    const controller = new AbortController();
    const building = buildWith({ ...options, signal: controller.signal });
    await vi.waitUntil(() => existsSync(join(root, "pid")), 20_000);
    controller.abort();
    await expect(building).rejects.toThrow("aborted");
    expect(() => process.kill(Number(readFileSync(join(root, "pid"), "utf8")), 0)).toThrow("ESRCH");
    expect(readdirSync(join(root, "tmp"))).toEqual([".keep"]);
  });
});

describe("a function in a container", () => {
  const DOCKER = `#!/bin/sh\nprintf 'kind: Call\\nmetadata: {name: docker}\\nargs:\\n'\nprintf -- "- '%s'\\n" "$@"\necho note >&2\n`;

  async function run(container: object, options: Partial<BuildOptions> = {}) {
    const config = `${CONFIG}  configFn: ${JSON.stringify({ container })}\n`;
    const root = folderWith({ ...filesFor("generators", config), "bin/docker": DOCKER });
    const built = await buildWith({
      directory: root,
      enableAlphaPlugins: true,
      environment: { PATH: join(root, "bin") },
      ...options,
    });
    const args = built.resources.find(({ resource }) => resource.kind === "Call")?.resource.get("args") as
      string[] | undefined;
    return { ...built, args: args?.join(" ").replaceAll(root, "ROOT") };
  }

  it("runs without network or privileges, with its mounts and variables", async () => {
    const log = vi.fn();
    const container = { image: "tool:1", mounts: [{ type: "bind", src: "bin", dst: "/in" }], envs: ["Z=1", "USER"] };
    expect((await run(container, { env: ["A=$(x)"], log })).args).toBe(
      "run --rm -i -a STDIN -a STDOUT -a STDERR --network none --user nobody --security-opt=no-new-privileges " +
        "--mount type=bind,source=ROOT/bin,target=/in,readonly " +
        "-e A=$(x) -e LOG_TO_STDERR=true -e STRUCTURED_RESULTS=true -e Z=1 -e USER tool:1",
    );
    expect(log.mock.calls).toEqual([["note"]]);
  });

  it("gets the network only with the flag", async () => {
    expect((await run({ image: "tool", network: true })).report).toContain("pass `--network`");
    expect((await run({ image: "tool", network: true }, { network: true })).args).toContain("--network host");
  });

  it("runs as the current user on request", async () => {
    expect((await run({ image: "tool" }, { asCurrentUser: true })).args).toMatch(/--user \d+:\d+ /);
  });

  it.each([
    { image: "--help" },
    { image: "tool", mounts: [{ type: "bind", src: "bin,source=other", dst: "/in" }] },
    { image: "tool", mounts: [{ type: "bind", src: "../other", dst: "/in" }] },
    { image: "tool", mounts: [{ type: "bind", src: "bin", dst: "/in,source=other" }] },
  ])("refuses %j", async (container) => {
    expect((await run(container)).codes).toEqual(["invalid-function"]);
  });
});
