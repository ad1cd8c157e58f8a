import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { buildFiles, buildWith, folderWith, manifest } from "../fixtures.js";
import { SharedClones } from "./shared-clones.js";

afterEach(() => vi.unstubAllEnvs());

describe("a git repository", () => {
  function repository(): string {
    const root = folderWith({
      "kustomization.yaml": "resources: [base]",
      "base/kustomization.yaml": "resources: [pod.yaml]",
      "base/pod.yaml": manifest("Pod", "old"),
      "prod/kustomization.yaml": "resources: [../base]\nnamePrefix: prod-",
      "escape/kustomization.yaml": "resources: [../..]",
      "loose/kustomization.yaml": "resources: [../base/pod.yaml]",
    });
    const script = `git init -q && git add . && git commit -qm one && git tag v1 &&
      sed s/old/new/ base/pod.yaml > pod && mv pod base/pod.yaml && git commit -qam two`;
    const who = {
      GIT_AUTHOR_NAME: "t",
      GIT_AUTHOR_EMAIL: "t@t.test",
      GIT_COMMITTER_NAME: "t",
      GIT_COMMITTER_EMAIL: "t@t.test",
    };
    execFileSync("sh", ["-c", script], { cwd: root, env: { PATH: process.env.PATH, ...who } });
    return `file://${root}`;
  }
  const withGit = { environment: { PATH: process.env.PATH } };

  it("serves as a base at a ref, with its origin, and leaves no clone behind", async () => {
    const url = repository();
    const temporary = folderWith({});
    vi.stubEnv("TMPDIR", temporary);
    const kustomization = `buildMetadata: [originAnnotations]\nresources: ["${url}//prod?ref=v1", "${url}//base"]`;
    const { names, resources } = await buildFiles({ "kustomization.yaml": kustomization }, withGit);
    expect(names).toEqual(["new", "prod-old"]);
    expect(resources[1]?.resource.annotation("config.kubernetes.io/origin")).toBe(
      `path: base/pod.yaml\nrepo: ${url}\nref: v1\n`,
    );
    expect(readdirSync(temporary)).toEqual([]);
  });

  it.each(["", "//."])("has kustomize's placeholder in the origins of its top folder: %j", async (folder) => {
    const url = repository();
    const kustomization = `buildMetadata: [originAnnotations]\nresources: ["${url}${folder}"]`;
    const { resources } = await buildFiles({ "kustomization.yaml": kustomization }, withGit);
    expect(resources[0]?.resource.annotation("config.kubernetes.io/origin")).toBe(
      `path: notCloned/base/pod.yaml\nrepo: ${url}\n`,
    );
  });

  it("is fetched once for builds that share their clones, also if that fails", async () => {
    const files = { "kustomization.yaml": `resources: ["${repository()}//base?ref=absent"]` };
    const options = { ...withGit, clones: new SharedClones(), progress: vi.fn() };
    onTestFinished(() => options.clones.remove());
    const [first, atOnce] = await Promise.all([buildFiles(files, options), buildFiles(files, options)]);
    const later = await buildFiles(files, options);
    expect(first.report).toContain("couldn't find remote ref absent");
    expect([atOnce.report, later.report]).toEqual([first.report, first.report]);
    expect(options.progress.mock.calls.filter(([name]) => String(name).startsWith("file:"))).toHaveLength(1);
  });

  it("serves as the folder to build", async () => {
    expect((await buildWith({ directory: `${repository()}//prod`, ...withGit })).names).toEqual(["prod-new"]);
  });

  it.each([
    ["//escape", "outside its repository"],
    ["//..", "outside its repository"],
    ["//loose", "lies outside the kustomization's folder"],
    ["//base?ref=absent", "couldn't find remote ref absent"],
    ["//base?ref=--version", "cannot start with `-`"],
  ])("refuses %s, whatever the load restrictor", async (rest, message) => {
    const files = { "kustomization.yaml": `resources: ["${repository()}${rest}"]` };
    expect((await buildFiles(files, { ...withGit, loadRestrictor: "LoadRestrictionsNone" })).report).toContain(message);
  });
});

describe("an HTTP server", () => {
  async function server(): Promise<string> {
    const bodies = new Map([
      ["/pod.yaml", manifest("Pod", "web")],
      ["/patch.yaml", manifest("Pod", "web", "patched: true\n")],
      ["/big.yaml", "#".repeat(2000)],
    ]);
    const listener = createServer(({ url = "", headers }, response) => {
      const body =
        url === "/private.yaml" && headers.authorization === `Basic ${btoa("me:hunter2")}`
          ? manifest("Pod", "mine")
          : bodies.get(url);
      if (url !== "/slow.yaml") response.writeHead(body === undefined ? 404 : 200).end(body);
    });
    await new Promise<void>((resolve) => listener.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => listener.close().closeAllConnections());
    return `127.0.0.1:${(listener.address() as AddressInfo).port}`;
  }

  it("serves resources and patches", async () => {
    const host = await server();
    const kustomization = `resources: [http://${host}/pod.yaml, http://me:hunter2@${host}/private.yaml]\npatches: [{path: http://${host}/patch.yaml}]`;
    const { names, yaml } = await buildFiles({ "kustomization.yaml": kustomization });
    expect(names).toEqual(["mine", "web"]);
    expect(yaml).toContain("patched: true");
  });

  it.each([
    ["absent.yaml", "the server answered 404"],
    ["big.yaml", "larger than the limit `file-size`"],
  ])("refuses %s, without repeating a password", async (name, message) => {
    const files = { "kustomization.yaml": `resources: [http://me:hunter2@${await server()}/${name}]` };
    const [error] = (await buildFiles(files, { limits: { "file-size": 1000 } })).diagnostics;
    expect(error?.message).toContain(message);
    expect(error?.message).not.toContain("hunter2");
  });

  it("is given up when the build is aborted", async () => {
    const files = { "kustomization.yaml": `resources: [http://${await server()}/slow.yaml]` };
    await expect(buildFiles(files, { signal: AbortSignal.timeout(100) })).rejects.toThrow("aborted");
  });
});
