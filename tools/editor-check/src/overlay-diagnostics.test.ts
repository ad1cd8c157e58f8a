import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { uriOf } from "./editor.js";
import { type Files, folderWith, OpenFile, startEditor } from "./fixtures.js";
import { DEPLOYMENT, PATCH, SHOP, WITH_PLUGIN } from "./overlay-fixtures.js";

const HINT = 4;

async function editorOn(files: Files, initializationOptions = {}) {
  const root = folderWith(files);
  const editor = await startEditor({ root, initializationOptions });
  return { root, editor, open: (name: string, text = files[name]!) => OpenFile.open(editor, root, name, text) };
}

test("a wrong patch is underlined as it is typed, also with CRLF and a byte order mark", async () => {
  const { editor, open } = await editorOn(SHOP);
  const file = await open("prod/patch.yaml");
  expect(file.faults).toEqual([]);

  const wrong = PATCH.replace("replicas", "replicaz");
  for (const text of [wrong, `\uFEFF# 🙂\n${wrong}`.replaceAll("\n", "\r\n")]) {
    const [diagnostic] = await editor.edit(file.path, { text });
    expect(file.faults).toEqual([expect.stringMatching(/: replicaz$/)]);
    expect(diagnostic.message).not.toContain("in the root");
  }

  await editor.edit(file.path, { text: "spec: [" });
  expect(file.faults).toEqual([expect.stringMatching(/^yaml-/)]);
  expect(await editor.edit(file.path, { text: PATCH })).toEqual([]);
  expect(editor.log).toEqual([]);
});

test("a fault in a base is shown once, and names its roots if not all have it", async () => {
  const { editor, open } = await editorOn(SHOP);
  const file = await open("base/web.yaml", DEPLOYMENT.replace("image:", "imagee:"));
  const messages = editor.diagnostics(file.path).map(({ message }) => JSON.stringify(message));
  expect(messages.filter((message) => message.includes("imagee"))).toHaveLength(1);
  expect(messages.join()).not.toContain("in the root");

  const found = await editor.edit(file.path, { text: DEPLOYMENT.replace("replicas: 1", "replicas: -1") });
  expect(found.map(({ message }) => message)).toEqual([expect.stringContaining("in the root dev")]);
});

test("a file is checked as soon as an unsaved kustomization lists it", async () => {
  const { editor, open } = await editorOn(SHOP);
  const patch = await open("dev/new.yaml", PATCH.replace("5", "-5"));
  expect(patch.faults).toEqual([]);

  const { path } = await open("dev/kustomization.yaml");
  await editor.edit(path, { text: "resources: [../base]\npatches: [{path: new.yaml}]\n" });
  await expect.poll(() => patch.faults).toEqual([expect.stringMatching(/: -5$/)]);
});

test("a root's output follows unsaved text, and hides Secrets", async () => {
  const { root, editor, open } = await editorOn(SHOP);
  const [dev, prod] = ["dev", "prod"].map((name) => uriOf(join(root, name)));
  expect(await editor.request("cfg/roots", { uri: uriOf(join(root, "base/web.yaml")) })).toEqual({
    roots: [dev, prod],
  });

  const { path } = await open("prod/patch.yaml", PATCH.replace("5", "7"));
  const { yaml } = await editor.request<{ yaml: string }>("cfg/output", { root: prod });
  expect(yaml).toContain("replicas: 7");
  expect(yaml).toContain("password: (masked)");

  await editor.edit(path, { text: PATCH.replace("web", "wep") });
  const error: unknown = expect.stringMatching(/^prod\/patch.yaml:4: /);
  expect(await editor.request("cfg/output", { root: prod })).toEqual({ error });
});

test("a plugin or a chart in a folder that is not trusted gets a hint", async () => {
  const { editor, open } = await editorOn({ ...WITH_PLUGIN, "chart/kustomization.yaml": "helmCharts:\n- name: a\n" });
  for (const name of ["scale.yaml", "chart/kustomization.yaml"]) {
    const { path } = await open(name);
    for (const each of [path, join(path, "../kustomization.yaml")]) {
      await expect.poll(() => editor.diagnostics(each)).toMatchObject([{ code: "root-not-built", severity: HINT }]);
    }
  }
});

test("a function in a container is never run, since its image may have to be pulled", { timeout: 30_000 }, async () => {
  const annotations = { "config.kubernetes.io/function": "container: {image: 127.0.0.1:1/none}" };
  const configuration = JSON.stringify({ apiVersion: "a/v1", kind: "A", metadata: { name: "a", annotations } });
  const { open } = await editorOn(
    { "kustomization.yaml": "generators: [a.yaml]\n", "a.yaml": configuration },
    { trusted: true },
  );
  const file = await open("a.yaml");
  const hint = { severity: HINT, message: expect.stringContaining("container image") as unknown };
  await expect.poll(() => file.editor.diagnostics(file.path), { timeout: 20_000 }).toMatchObject([hint]);
});

test("a trusted folder's plugin runs", async () => {
  const { open } = await editorOn(WITH_PLUGIN, { trusted: true });
  const file = await open("scale.yaml");
  await expect.poll(() => file.faults, { timeout: 20_000 }).toEqual([expect.stringMatching(/^k8s-out-of-range/)]);
}, 30_000);

test.each([false, true])(
  "remote files are fetched only on save, with trusted: %s",
  { timeout: 30_000 },
  async (trusted) => {
    let requests = 0;
    const server = createServer((_, response) => void (requests++, response.end(DEPLOYMENT))).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

    const { editor, open } = await editorOn({ "kustomization.yaml": "" }, { trusted });
    const file = await open("kustomization.yaml", `resources:\n- ${address}/org/repo.git//base?ref=v1\n`);
    expect(editor.diagnostics(file.path)).toMatchObject([{ code: "root-not-built", severity: HINT }]);
    const text = `resources:\n- ${address}/web.yaml\nreplicas:\n- {name: web, count: -3}\n`;
    expect(await editor.edit(file.path, { text })).toMatchObject([{ code: "root-not-built", severity: HINT }]);
    expect(requests).toBe(0);

    await editor.connection.sendNotification("textDocument/didSave", { textDocument: { uri: uriOf(file.path) } });
    await editor.ask("hover", file.path, { position: { line: 0, character: 0 } });
    const fault: unknown = expect.stringMatching(trusted ? /^k8s-out-of-range/ : /^root-not-built/);
    await expect.poll(() => file.faults, { timeout: 20_000 }).toEqual([fault]);
    expect(requests > 0).toBe(trusted);
  },
);
