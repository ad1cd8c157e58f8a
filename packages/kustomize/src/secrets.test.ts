import { diagnosticToJson, formatDiagnostic } from "@cfg/core-types";
import { secretsOf } from "@cfg/core-types/internal";
import { kustomizePlugin, type Resources } from "@cfg/plugin-sdk";
import { memoryFileSystem } from "@cfg/plugin-sdk/host";
import { printYaml } from "@cfg/resources";
import { maskedTree } from "@cfg/resources/internal";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { build } from "./build.js";
import { explain } from "./explain/index.js";
import { buildFiles, buildWith, folderWith, manifest } from "./fixtures.js";

const PLANTED = "Zq7xK9wPl4nted";
const K = "kustomization.yaml";
const SECRET = manifest("Secret", "db", "stringData:\n  password: old\n");
const POD = manifest("Pod", "web", "spec:\n  port: x\n");
const patched = (target: string, patch: string) => ({
  [K]: `resources: [s.yaml]\npatches:\n- path: p.yaml\n  target: {${target}}\n`,
  "s.yaml": SECRET,
  "p.yaml": patch,
});
const alone = (secret: string) => ({ [K]: "resources: [s.yaml]\n", "s.yaml": secret });

/** Each way in for a secret. The last file is the one that gets broken. */
const PLANTINGS: Record<string, Record<string, string>> = {
  stringData: alone(manifest("Secret", "db", `stringData:\n  user: me\n  password: ${PLANTED}\n`)),
  data: alone(manifest("Secret", "db", `type: Opaque\ndata:\n  password: ${btoa(PLANTED)}\n`)),
  "a block scalar": alone(manifest("Secret", "db", `stringData:\n  config: |\n    user: me\n    key: ${PLANTED}\n`)),
  "one line": alone(`{apiVersion: v1, stringData: {a: ${PLANTED}}, kind: Secret, metadata: {name: db}}\n`),
  JSON: alone(
    JSON.stringify({ apiVersion: "v1", data: { a: btoa(PLANTED) }, kind: "Secret", metadata: { name: "db" } }, null, 2),
  ),
  "a List": alone(`kind: List\nitems:\n- kind: Secret\n  metadata: {name: db}\n  data:\n    a: ${btoa(PLANTED)}\n`),
  literals: { [K]: `secretGenerator:\n- name: db\n  literals:\n  - user=me\n  - password=${PLANTED}\n` },
  "literals on one line": { [K]: `secretGenerator: [{name: db, literals: ["password=${PLANTED}"], type: Opaque}]\n` },
  envs: { [K]: "secretGenerator: [{name: db, envs: [e]}]\n", e: `user=me\npassword=${PLANTED}\n` },
  files: { [K]: "secretGenerator: [{name: db, files: [f]}]\n", f: `${PLANTED}\n` },
  "a merge patch": patched("name: db", `kind: any\nmetadata: {name: any}\ndata:\n  password: ${btoa(PLANTED)}\n`),
  "a JSON patch": patched("name: db", `- op: replace\n  path: /stringData/password\n  value: ${PLANTED}\n`),
  "a JSON patch in JSON": patched("kind: Secret", `[{"op": "add", "path": "/data/a", "value": "${PLANTED}"}]\n`),
  "an inline patch": {
    "s.yaml": SECRET,
    [K]: `resources: [s.yaml]\npatches:\n- patch: |\n    - op: add\n      path: /stringData/a\n      value: ${PLANTED}\n  target: {kind: Secret}\n`,
  },
  "a replacement's value": {
    "s.yaml": SECRET,
    [K]: `resources: [s.yaml]\nreplacements:\n- targets:\n  - select: {kind: Secret}\n    fieldPaths: [stringData.password]\n  sourceValue: ${PLANTED}\n`,
  },
  "a replacement's source": {
    "s.yaml": `${manifest("Secret", "db", `stringData: {url: "me:${PLANTED}"}\n`)}---\n${POD}`,
    [K]: `resources: [s.yaml]\nreplacements:\n- source: {name: db, fieldPath: stringData.url, options: {delimiter: ":", index: 1}}\n  targets:\n  - select: {kind: Pod}\n    fieldPaths: [spec.port]\n`,
  },
  "an address": alone(manifest("ConfigMap", "db", `data:\n  url: postgres://me:${PLANTED}@db/shop\n`)),
};

const NOISE = [
  '"',
  "'",
  "[",
  "]",
  "{",
  "}",
  ": ",
  "- ",
  "\t",
  " ",
  "  ",
  "*",
  "&",
  "!!int ",
  "@",
  ",",
  "\n",
  "|",
  "? ",
];
const breakage = fc.record({
  how: fc.constantFrom("insert", "delete", "indent", "dedent", "repeat", "join", "cut", "list"),
  at: fc.nat(),
  noise: fc.constantFrom(...NOISE),
  crlf: fc.boolean(),
});

/** Breaks a text anywhere but inside the secret. */
function broken(text: string, { how, at, noise, crlf }: { how: string; at: number; noise: string; crlf: boolean }) {
  const tokens = text.match(/postgres:\S+|[\w=/]+|[^]/g)!;
  const lines = text.split("\n");
  const [token, line] = [at % tokens.length, at % lines.length];
  const withLine = (...others: string[]) => lines.toSpliced(line, 1, ...others).join("\n");
  const result = {
    insert: () => tokens.toSpliced(token, 0, noise).join(""),
    delete: () => (/\w/.test(tokens[token]!) ? text : tokens.toSpliced(token, 1).join("")),
    cut: () => tokens.slice(0, token).join(""),
    indent: () => withLine(` ${lines[line]!}`),
    dedent: () => withLine(lines[line]!.trimStart()),
    repeat: () => withLine(lines[line]!, lines[line]!),
    join: () => lines.toSpliced(line, 2, lines.slice(line, line + 2).join(" ")).join("\n"),
    list: () => withLine(lines[line]!.replace(/^ */, "$&- ")),
  }[how]!();
  return crlf ? result.replaceAll("\n", "\r\n") : result;
}

function expectHidden(output: string) {
  expect(output).not.toContain(PLANTED);
  expect(output).not.toContain(btoa(PLANTED));
}

describe("a planted secret", () => {
  it.each(Object.entries(PLANTINGS))("in %s is in no message about broken input", async (_, files) => {
    const [name, text] = Object.entries(files).at(-1)!;
    const property = fc.asyncProperty(breakage, async (how) => {
      const { report, diagnostics } = await buildFiles({ ...files, [name]: broken(text, how) });
      expectHidden(`${report}${JSON.stringify(diagnostics.map(diagnosticToJson))}`);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it.each(Object.entries(PLANTINGS))("in %s is not explained, nor left in a masked tree", async (_, files) => {
    const usable = { ...files, "s.yaml": files["s.yaml"] === SECRET ? `${SECRET}data: {}\n` : (files["s.yaml"] ?? "") };
    const options = { directory: ".", fileSystem: memoryFileSystem(usable) };
    const result = await build(options);
    expect(result.yaml).toMatch(new RegExp(`${PLANTED}|${btoa(PLANTED).slice(0, 16)}`));

    const { resources } = await explain(options);
    expectHidden(JSON.stringify(resources.map((each) => [each.name, each.fields(), each.blame()])));
    expectHidden(result.resources.map(({ resource }) => printYaml(maskedTree(resource, secretsOf(result)))).join(""));
  });
});

it("quotes no value of a SecretList, whose items need not name their kind", async () => {
  const { report } = await buildFiles(alone(`kind: SecretList\nitems:\n- data: {a: ${PLANTED}, a: x}\n`));
  expect(report).toContain("s.yaml:3");
  expectHidden(report);
});

it("does not explain the lines of a value that an env file has turned into keys", async () => {
  const e = `KEY=-----BEGIN KEY-----\n${PLANTED.repeat(3)}\n+/${PLANTED}==\n-----END KEY-----\nOPTIONAL=\n`;
  const fileSystem = memoryFileSystem({ [K]: "secretGenerator: [{name: db, envs: [e]}]\n", e });
  const { resources } = await explain({ directory: ".", fileSystem });
  const shown = JSON.stringify(resources.map((each) => [each.fields(), each.blame()]));
  expect(shown).toContain("data.OPTIONAL");
  expectHidden(shown);
});

it("names the path at which a JSON patch for a Secret fails", async () => {
  const { report } = await buildFiles(patched("name: db", `- op: replace\n  path: /data/pin\n  value: ${PLANTED}\n`));
  expect(report).toContain("`replace /data/pin` fails");
  expectHidden(report);
});

describe("a masked diagnostic", () => {
  const twice = alone(manifest("Secret", "db", `stringData:\n  a: é𝒳${PLANTED}\n  a: x\n`));

  it("holds no secret even in its files, and can be sent to another thread", async () => {
    const { diagnostics, report } = await buildFiles(twice);
    expectHidden(JSON.stringify(diagnostics));
    expect(report).toContain("s.yaml:7:3");
    expect(structuredClone(diagnostics).map((each) => formatDiagnostic(each))).toEqual([report]);
  });

  it("quotes the lines that hold none", async () => {
    const { report } = await buildFiles({
      [K]: `secretGenerator:\n- name: db\n  literals: [a=${PLANTED}]\n  behavior: marge\n`,
    });
    expect(report).toContain("behavior: marge");
    expect((await buildFiles({ [K]: "configMapGenerator: [{name: c, literals: [a=b, a=c]}]" })).report).toContain(
      "[a=b, a=c]",
    );
  });

  it("keeps a value that is also a resource's name", async () => {
    const files = alone(manifest("Secret", "postgres", "stringData: {user: postgres}\n"));
    const { report } = await buildFiles({ ...files, [K]: `${files[K]}images: [{name: postgres, newTag: x}]` });
    expect(report).toContain("`postgres`");
    expect(report).not.toContain("masked");
  });
});

describe("what a plugin repeats", () => {
  const generator = `secretGenerator: [{name: db, literals: [a=${PLANTED}]}]\ntransformers: [t.yaml]\n`;

  it("is masked in its error", async () => {
    const transform = (all: Resources) => {
      throw new Error(`cannot use ${JSON.stringify(all)} or ${PLANTED}`);
    };
    const plugins = [kustomizePlugin({ apiVersion: "test/v1", kind: "Tool" }, { transform })];
    const files = { [K]: generator, "t.yaml": "apiVersion: test/v1\nkind: Tool\nmetadata: {name: t}" };
    const { report } = await buildFiles(files, { enableAlphaPlugins: true, plugins });
    expect(report).toContain('"a":"(masked)"');
    expectHidden(report);
  });

  it("is masked in what it logs", async () => {
    const transform = (all: Resources) => console.log(JSON.stringify(all));
    const plugins = [kustomizePlugin({ apiVersion: "test/v1", kind: "Tool" }, { transform })];
    const files = { [K]: generator, "t.yaml": "apiVersion: test/v1\nkind: Tool\nmetadata: {name: t}" };
    let logged = "";
    await buildFiles(files, { enableAlphaPlugins: true, plugins, log: (line) => (logged += line) });
    expect(logged).toContain('"a":"(masked)"');
    expectHidden(logged);
  });

  it.each(["exit 1", 'echo "$input"'])("is masked in the stderr of a function that ends with %s", async (last) => {
    const annotations = "{config.kubernetes.io/function: 'exec: {path: ./f}'}";
    const directory = folderWith({
      [K]: generator,
      "t.yaml": `apiVersion: test/v1\nkind: Tool\nmetadata: {name: t, annotations: ${annotations}}`,
      f: `#!/bin/sh\ninput=$(cat)\necho "$input" >&2\n${last}\n`,
    });
    let logged = "";
    const log = (line: string) => (logged += line);
    const { report } = await buildWith({ directory, enableAlphaPlugins: true, enableExec: true, log });
    expect(report + logged).toContain("a: (masked)");
    expectHidden(report + logged);
  });
});

describe("a chart's password", () => {
  // Stands in for a helm that fails, and repeats all its values.
  const helm = `#!/bin/sh\n[ $1 = version ] && echo v3.19.0 && exit\nfor a; do [ -f "$a" ] && cat "$a" >&2; done\nexit 1\n`;
  const values = `auth:\n  user: shopkeeper\n  rootPassword: ${PLANTED}\n`;
  const inline = `valuesInline: {auth: {user: shopkeeper, rootPassword: ${PLANTED}}}`;

  function inflate(settings: string, files: Record<string, string>) {
    const kustomization = `helmCharts:\n- name: db\n  ${settings}\n`;
    const directory = folderWith({ [K]: kustomization, "charts/db/values.yaml": "a: b\n", helm, ...files });
    return buildWith({ directory, enableHelm: true, helmCommand: `${directory}/helm` });
  }

  it.each([
    [inline, {}],
    [`${inline}\n  valuesMerge: replace`, {}],
    ["valuesFile: v.yaml", { "v.yaml": values }],
    ["valuesFile: v.yaml\n  valuesInline: {a: c}", { "v.yaml": values.replaceAll("\n", "\r\n") }],
    ["valuesFile: v.yaml\n  valuesInline: {a: c}", { "v.yaml": `%YAML 1.1\n---\n${values}` }],
    ["additionalValuesFiles: [v.yaml]", { "v.yaml": values }],
    ["releaseName: db", { "charts/db/values.yaml": values }],
  ])("is masked in helm's error with %j", async (settings, files) => {
    const { report } = await inflate(settings, files);
    expect(report).toMatch(/rootPassword: "?\(masked\)/);
    expect(report).toContain("shopkeeper");
    expectHidden(report);
  });

  it("is not quoted from a values file that does not parse", async () => {
    const { report } = await inflate("valuesFile: v.yaml\n  valuesInline: {a: c}", {
      "v.yaml": `token: "${PLANTED}\n`,
    });
    expect(report).toContain("v.yaml:1");
    expectHidden(report);
  });
});

it("masks in a tree a plain value that was copied from a Secret, and not the same value of a ConfigMap", async () => {
  const generators = "secretGenerator: [{name: s, envs: [s.env]}]\nconfigMapGenerator: [{name: c, envs: [c.env]}]\n";
  const copy = "{source: {name: s, fieldPath: data.A}, targets: [{select: {kind: Pod}, fieldPaths: [spec.port]}]}";
  const files = {
    [K]: `resources: [p]\n${generators}replacements: [${copy}]`,
    p: POD,
    "s.env": "A=abc",
    "c.env": "A=abc",
  };
  const result = await build({ directory: ".", fileSystem: memoryFileSystem(files) });
  const shown = result.resources.map(({ resource }) => printYaml(maskedTree(resource, secretsOf(result)))).join("");
  expect(shown.match(/(?:A|port): .*/g)).toEqual(["A: abc", "A: (masked)", "port: (masked)"]);
});
