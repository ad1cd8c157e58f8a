import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { folderWith } from "../fixtures.js";
import { localize, verifyCopy, type LocalizeOptions } from "./localize.js";

const service = (name: string) => `apiVersion: v1\nkind: Service\nmetadata: {name: ${name}}\n`;

function commitAsV1(repository: string) {
  const commit = ["-c", "user.name=t", "-c", "user.email=t@example.com", "commit", "-m", "t"];
  for (const args of [["init"], ["add", "."], commit, ["tag", "v1"]])
    execFileSync("git", args, { cwd: repository, stdio: "ignore" });
}

async function copyOf(options: LocalizeOptions) {
  const copy = await localize(options);
  const texts = Object.fromEntries(
    Array.from(copy.files, ([path, { bytes }]) => [path, Buffer.from(bytes).toString()]),
  );
  return { texts, codes: (await verifyCopy(copy, options)).map(({ code }) => code) };
}

it("copies what is read, follows links, and keeps the text", async () => {
  const kustomization =
    "# mine\nresources: [./a.yaml, ../base]\ntransformers: [t.yaml]\nconfigMapGenerator:\n- {name: m, files: [link]}\n";
  const root = folderWith({
    "app/kustomization.yaml": kustomization,
    "app/a.yaml": service("a"),
    "app/t.yaml": "apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: t}\npath: p.yaml\n",
    "app/p.yaml": `${service("a")}spec: {type: NodePort}\n`,
    "app/real.txt": "x",
    "app/unused.txt": "y",
    "base/kustomization.yaml": "namePrefix: b-\n",
  });
  symlinkSync("real.txt", join(root, "app/link"));

  const { texts, codes } = await copyOf({ directory: join(root, "app"), scope: root });
  const inApp = ["a.yaml", "kustomization.yaml", "p.yaml", "real.txt", "t.yaml"].map((name) => `app/${name}`);
  expect(Object.keys(texts).sort()).toEqual([...inApp, "base/kustomization.yaml"]);
  expect(texts["app/kustomization.yaml"]).toBe(kustomization.replace("[link]", "[link=real.txt]"));
  expect(codes).toEqual([]);
  await expect(localize({ directory: join(root, "app") })).rejects.toThrow("outside the scope");
});

it("keeps app/ and app-secrets/ apart, whichever is the scope", async () => {
  const root = folderWith({
    "app/kustomization.yaml": "resources: [../app-secrets]",
    "app-secrets/kustomization.yaml": "namePrefix: p-",
  });
  const scope = join(root, "app");
  await expect(localize({ directory: scope })).rejects.toThrow("outside the scope");
  await expect(localize({ directory: join(root, "app-secrets"), scope })).rejects.toThrow("the scope does not hold");
});

it.each(["absent", "link"])("finds no folder `%s` in a repository", async (folder) => {
  const repository = folderWith({});
  symlinkSync(folderWith({ "kustomization.yaml": "namePrefix: p-" }), join(repository, "link"));
  commitAsV1(repository);
  await expect(localize({ directory: `file://${repository}//${folder}?ref=v1` })).rejects.toThrow("has no folder");
});

it("puts downloads and repositories under localized-files", async () => {
  const server = createServer((_, response) => response.end(service("fetched"))).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await new Promise((resolve) => server.once("listening", resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/files/r.yaml`;

  const repository = folderWith({ "web/kustomization.yaml": "resources: [w.yaml]\n", "web/w.yaml": service("w") });
  commitAsV1(repository);
  const address = `file://${repository}//web`;

  const directory = folderWith({ "kustomization.yaml": `resources:\n- ${url}\n- ${address}?ref=v1\n` });
  const { texts, codes } = await copyOf({ directory });
  const base = `localized-files/file-schemed${repository}/v1/web`;
  expect(texts["kustomization.yaml"]).toBe(`resources:\n- localized-files/127.0.0.1/files/r.yaml\n- ${base}\n`);
  expect(texts[`${base}/w.yaml`]).toBe(service("w"));
  expect(codes).toEqual([]);
  await expect(localize({ directory: address })).rejects.toThrow("has no ref");
});

it("copies charts, and says that it could not compare the builds", async () => {
  const directory = folderWith({ "kustomization.yaml": "helmCharts: [name: c]\n", "charts/c/Chart.yaml": "name: c\n" });
  const { texts, codes } = await copyOf({ directory });
  expect(Object.keys(texts)).toContain("charts/c/Chart.yaml");
  expect(codes).toEqual(["localize-unverified"]);
});
