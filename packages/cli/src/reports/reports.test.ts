import { mkdirSync, readFileSync, writeFileSync, existsSync } from "node:fs";
import { dirname } from "node:path";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { folderWith } from "../../../../tools/config/test-folders.js";
import { commandTable } from "../command-table.js";
import { defineCommand } from "../command.js";
import { runCfg } from "../frame/fixtures/run-cfg.js";

const K = "kustomization.yaml";
const POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\n";
const images = (...names: string[]) =>
  `resources: [pod.yaml]\nimages:\n${names.map((name) => `- name: ${name}\n`).join("")}`;

/** Reports in several calls, hands one warning in twice, logs, and may crash. */
const chatty = defineCommand({
  operands: ["[HOW]"],
  flags: { "enable-alpha-plugins": { description: "Run plugins" } },
  codes: {},
  limits: {},
  run({ operands: [how], report, review, log }) {
    const remark = { severity: "warning", spans: [] } as const;
    if (how !== "note") report(review([{ ...remark, code: "own-code", message: "50%, a:b\n::error::x" }]));
    log("a line");
    report([{ ...remark, level: "note", code: "aside", message: "by the way" }]);
    if (how === "crash") throw new TypeError("oops at https://me:hunter2@example.com/");
  },
});

async function cfg(line: string) {
  const commands = { ...commandTable, chatty: { summary: "", load: () => Promise.resolve({ command: chatty }) } };
  const { exitCode, stdout, stderr } = await runCfg(line.split(" "), commands);
  return { status: exitCode, stdout, stderr };
}

function write(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(name), { recursive: true });
    writeFileSync(name, text);
  }
}

const home = process.cwd();
let folder = "";
beforeEach(() => {
  process.chdir((folder = folderWith()));
  vi.stubEnv("GITHUB_WORKSPACE", "");
  write({ "pod.yaml": POD });
});
afterEach(() => {
  process.chdir(home);
  vi.unstubAllEnvs();
});

describe("# cfg-ignore", () => {
  it.each([
    ["- name: a # cfg-ignore: image-matches-nothing", 0],
    ["- name: a #cfg-ignore: other, image-matches-nothing -- comes back soon\r", 0],
    ["  # cfg-ignore: image-matches-nothing\n- name: a", 0],
    ["- name: a # cfg-ignore: image-matches", 1],
    ["- name: a # cfg-ignore: image-matches-nothing\n- name: b", 1],
    ["# cfg-ignore: image-matches-nothing\n\n- name: a", 1],
    ["- {name: a, newTag: '# cfg-ignore: image-matches-nothing'}", 1],
  ])("leaves of %j %i warnings", async (entries, count) => {
    write({ [K]: `${images()}${entries}\n` });
    const { status, stderr } = await cfg("build --strict");
    expect([status, stderr.match(/^error/gm)?.length ?? 0]).toEqual([count, count]);
  });

  it("works in a model, and on a line that holds a secret", async () => {
    write({ "main.cf": "a = 10-1 # cfg-ignore: stray-expression\n" });
    write({ [K]: "secretGenerator:\n- {name: s, literals: [a=hunter2], behavior: x} # cfg-ignore: ignored-key\n" });
    expect(await cfg("compile --strict")).toMatchObject({ status: 0, stderr: "" });
    expect(await cfg("build --strict")).toMatchObject({ status: 0, stderr: "" });
  });

  it("never silences an error", async () => {
    write({ [K]: "resources: [absent.yaml] # cfg-ignore: file-not-found\n" });
    expect((await cfg("build")).stderr).toContain("error[file-not-found]");
  });
});

describe("a baseline", () => {
  const passes = async (line = "build --strict --baseline known.json") => (await cfg(line)).status === 0;

  beforeEach(async () => {
    write({ [K]: images("lost", "gone") });
    expect(await cfg("build --strict --write-baseline known.json")).toMatchObject({
      status: 0,
      stderr: "recorded 2 warnings in known.json\n",
    });
  });

  it("lets known warnings pass after lines move, and is written the same again", async () => {
    const before = readFileSync("known.json", "utf8");
    write({ [K]: `# first\n${images("gone", "lost # still")}`.replaceAll("\n", "\r\n") });
    expect(await cfg("build --strict --baseline known.json")).toMatchObject({ status: 0, stderr: "" });
    await cfg("build --write-baseline known.json");
    expect(readFileSync("known.json", "utf8")).toBe(before);
  });

  it.each([
    ["lost", "gone", "third"],
    ["lost", "gone", "gone"],
    ["lost", "other"],
  ])("does not cover the last of %s, %s, …", async (...names) => {
    write({ [K]: images(...names) });
    const { status, stderr } = await cfg("build --strict --baseline known.json");
    expect([status, stderr.match(/image `\w+`/g)]).toEqual([1, [`image \`${names.at(-1)!}\``]]);
  });

  it("does not depend on the current folder", async () => {
    mkdirSync("below");
    process.chdir("below");
    expect(await passes("build .. --strict --baseline ../known.json")).toBe(true);
  });

  it("reads version 1 as it was first written, also with a byte order mark and a message that has been reworded", async () => {
    const entry = { file: K, code: "image-matches-nothing", message: "in other words", lineHash: "4c0f62acffea" };
    write({ [K]: images("lost") });
    write({
      "known.json": `\uFEFF${JSON.stringify({ format: "cfg-warning-baseline", version: 1, warnings: [entry] })}`,
    });
    expect(await passes()).toBe(true);
  });

  it("is left as it is by a run that fails, and only shrinks when it is also read", async () => {
    const before = readFileSync("known.json", "utf8");
    const both = "build --strict --baseline known.json --write-baseline known.json";
    write({ [K]: images("lost", "new") });
    expect(await passes(both)).toBe(false);
    expect(readFileSync("known.json", "utf8")).toBe(before);

    write({ [K]: images("lost") });
    expect(await passes(both)).toBe(true);
    expect(readFileSync("known.json", "utf8")).not.toContain("gone");
  });

  it("holds no secret, not even as a hash", async () => {
    write({ [K]: "secretGenerator: [{name: s, literals: [a=hunter2], behavior: x}]\n" });
    await cfg("build --write-baseline known.json");
    expect(readFileSync("known.json", "utf8")).not.toMatch(/hunter2|lineHash/);
    expect(await passes()).toBe(true);
  });

  it.each([
    ["<<<<<<< HEAD", "is not valid JSON"],
    ["null", "does not name the format"],
    ['{"format": "cfg-warning-baseline", "version": 2}', "upgrade cfg"],
    ['{"format": "cfg-warning-baseline", "version": 1, "warnings": [1]}', "must list `warnings`"],
  ])("refuses %s", async (text, words) => {
    write({ "known.json": text });
    const { status, stderr } = await cfg("build --baseline known.json");
    expect(status).toBe(1);
    expect(stderr).toContain("error[invalid-baseline]");
    expect(stderr).toContain(words);
  });

  it("says so when it cannot be found or written", async () => {
    expect((await cfg("build --baseline absent.json")).stderr).toContain("absent.json does not exist");
    expect((await cfg("build --write-baseline no/known.json")).stderr).toContain("its folder does not exist");
    expect(existsSync("no")).toBe(false);
  });
});

describe("--diagnostics", () => {
  it("gives one JSON document, with the log and a crash in it", async () => {
    const { status, stderr } = await cfg("chatty crash --diagnostics=json");
    expect(status).toBe(70);
    expect(stderr).not.toContain("hunter2");
    expect(JSON.parse(stderr)).toMatchObject({
      diagnostics: [{ code: "own-code" }, { code: "aside", level: "note" }, { code: "internal-error" }],
      log: ["a line"],
    });
  });

  it.each(["build --nope --diagnostics json", "biuld --diagnostics json"])("holds for `cfg %s`", async (line) => {
    const { status, stderr } = await cfg(line);
    expect([status, JSON.parse(stderr)]).toMatchObject([2, { diagnostics: [{ code: "usage" }] }]);
  });

  it("gives a document when there is nothing to report", async () => {
    write({ [K]: images() });
    expect(JSON.parse((await cfg("build --diagnostics sarif")).stderr)).toMatchObject({ runs: [{ results: [] }] });
  });

  it("gives SARIF a URI and columns in code points", async () => {
    write({ [`é#1/${K}`]: "images: [{newTag: 𝒳, name: gone}]\n" });
    const region = { startLine: 1, startColumn: 28, endLine: 1, endColumn: 32 };
    const physicalLocation = { artifactLocation: { uri: `%C3%A9%231/${K}` }, region };
    expect(JSON.parse((await cfg("build é#1 --diagnostics sarif")).stderr)).toMatchObject({
      version: "2.1.0",
      runs: [{ results: [{ ruleId: "image-matches-nothing", level: "warning", locations: [{ physicalLocation }] }] }],
    });
  });

  it("names a model's files from the current folder, also when the result holds the diagnostics", async () => {
    write({ "infra/main.cf": "a = 10-1\n" });
    expect((await cfg("compile infra --format json --diagnostics github")).stderr).toContain("file=infra/main.cf,");
  });

  it("escapes GitHub's commands, whose paths count from the checkout", async () => {
    expect((await cfg("chatty --diagnostics github")).stderr).toBe(
      "::warning title=own-code::50%25, a:b%0A::error::x\na line\n::notice title=aside::by the way\n",
    );
    write({ [`a,b:c/${K}`]: "images: [{name: gone}]\n" });
    vi.stubEnv("GITHUB_WORKSPACE", folder);
    process.chdir("a,b:c");
    expect((await cfg("build --strict --diagnostics github")).stderr).toMatch(
      /^::error file=a%2Cb%3Ac\/kustomization.yaml,line=1,endLine=1,col=17,endColumn=21,title=image-matches-nothing::no /,
    );
  });
});

it("counts a note neither for --strict nor for a baseline", async () => {
  expect(await cfg("chatty note --strict --write-baseline known.json")).toMatchObject({
    status: 0,
    stderr: "a line\nnote[aside]: by the way\nrecorded 0 warnings in known.json\n",
  });
});

it("lets --no-warn name any code when plugins may run", async () => {
  expect((await cfg("chatty --strict --no-warn own-code --enable-alpha-plugins")).status).toBe(0);
  expect((await cfg("chatty --no-warn own-code")).status).toBe(2);
});

describe("a patch that matches nothing", () => {
  const patch = (name: string) =>
    `- patch: '[{"op": "remove", "path": "/a"}]'\n  target:\n    kind: Pod\n    name: ${name}\n`;

  it("has its caret on the key that failed, however many there are", async () => {
    const patches = Array.from({ length: 120 }, (_, index) => patch(`x${index}`));
    write({ [K]: `resources: [pod.yaml]\npatches:\n${patches.join("")}` });
    expect((await cfg("build")).stderr.match(/\| {5}name: x\d+\n +\| {5}\^{4}\n/g)).toHaveLength(120);
  });

  it("gets no warning in a Component that is built alone", async () => {
    const component = `apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\npatches:\n${patch("x")}`;
    write({ [`part/${K}`]: component, [K]: "components: [part]\n" });
    expect(await cfg("build part --strict")).toMatchObject({ status: 0, stderr: "" });
    expect((await cfg("build")).stderr).toContain("target-matches-nothing");
  });
});

describe("cfg explain", () => {
  beforeEach(() => {
    const names = "{kind: Cactus, plural: cacti, shortNames: [cc]}";
    const definition = `apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: c}\nspec: {group: x.io, names: ${names}}\n`;
    write({
      [K]: "resources: [pod.yaml, more.yaml]\n",
      "more.yaml": `${definition}---\napiVersion: x.io/v1\nkind: Cactus\nmetadata: {name: web}\n`,
    });
  });

  it.each([
    ["po/web", "Pod/web"],
    ["pods/web", "Pod/web"],
    ["crd/c", "CustomResourceDefinition/c"],
    ["cc/web", "Cactus/web"],
    ["cacti.x.io/web", "Cactus/web"],
  ])("takes %s", async (name, found) => {
    expect((await cfg(`explain . ${name}`)).stdout.split("\n")[0]).toBe(found);
  });

  it("lists the resources when given none", async () => {
    expect((await cfg("explain")).stdout).toBe("CustomResourceDefinition/c\nCactus/web\nPod/web\n");
    const { resources } = JSON.parse((await cfg("explain . --format json")).stdout) as { resources: unknown[] };
    expect(resources[2]).toEqual({ id: "Pod/web", apiVersion: "v1", kind: "Pod", name: "web" });
  });
});
