import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { suiteFolderWith } from "../../../../tools/config/test-folders.js";
import { runCfg } from "../frame/fixtures/run-cfg.js";

const MODEL = `import k8s
entity Host:
    string name
    int cores = 2
    dict labels = {}
    string zone
end
entity Disk:
    string name
    int size
end
Host.disks [0:] -- Disk.host [1]
implement Host using std::none
implement Disk using std::none
a = Host(
    disks=[Disk(name="root", size=9007199254740993), Disk(name="data", size=1)],
    name="a",
    labels={"app.io/x": [1.0, "b"]},
)
a.zone = "north"
b = Host(name="b", zone="north", cores=2)
short = "abc"
generated = std::generate_password("db")
address = "user={{generated}};"
keys = k8s::Manifest(apiVersion="v1", kind="Secret", name="keys", body={"stringData": {"pin": short}})
`;

const root = suiteFolderWith();
writeFileSync(join(root, "main.cf"), `\uFEFF${MODEL.replaceAll("\n", "\r\n")}`);

async function explain(...args: string[]) {
  const { stdout, diagnostics, exitCode } = await runCfg(["explain", root, ...args]);
  return { stdout, errors: diagnostics.map(({ code, message }) => `${code}: ${message}`), exitCode };
}

it.each([
  ["short", '"(masked)"  main.cf:22  assignment'],
  ["a.name", '"a"  main.cf:17  constructor'],
  ["a.cores", "2  main.cf:4  default"],
  ["b.cores", "2  main.cf:21  constructor"],
  ["a.zone", '"north"  main.cf:20  assignment'],
  ['a.labels["app.io/x"][0]', "1.0  main.cf:18  constructor"],
  ["a.disks[name=root].size", "9007199254740993  main.cf:16  constructor"],
  ['Host[zone="north", name=b].name', '"b"  main.cf:21  constructor'],
  ["Disk[name=data].host.name", '"a"  main.cf:17  constructor'],
  ["b.disks", "[]  -  relation"],
])("explains %s", async (path, row) => {
  expect(await explain(path)).toEqual({ stdout: `${path}  ${row}\n`, errors: [], exitCode: 0 });
});

it("shows no secret in any view", async () => {
  const answers = [];
  for (const args of [[], ["keys"], ["keys.body.stringData.pin"], ["address"]]) {
    answers.push((await explain(...args)).stdout, (await explain(...args, "--format=json")).stdout);
  }
  const password = /db=(.+)/.exec(readFileSync(join(root, "data/std/passwordfile.txt"), "utf8"))![1]!;
  for (const answer of answers) {
    expect(answer).toContain("(masked)");
    expect(answer).not.toContain("abc");
    expect(answer).not.toContain(password);
  }
});

it.each([
  ["c", "unknown-path"],
  ["a.nme", "unknown-path"],
  ["a.disks[2]", "unknown-path"],
  ["a.disks.length", "unknown-path"],
  ["a.name.x", "unknown-path"],
  ["a[", "unknown-path"],
  ["Host[name=z]", "unknown-path"],
  ["Host[zone=north]", "ambiguous-instance"],
])("refuses %s", async (path, code) => {
  expect(await explain(path)).toEqual({ stdout: "", errors: [expect.stringContaining(code)], exitCode: 1 });
  const { stdout } = await explain(path, "--format=json");
  expect(JSON.parse(stdout)).toEqual({ diagnostics: [expect.objectContaining({ code })] });
});

it("gives an instance and its fields as JSON", async () => {
  expect(JSON.parse((await explain("b", "--format=json")).stdout)).toMatchObject({
    values: [{ path: "b", line: 21, step: "assignment" }],
    instance: { type: "__config__::Host", file: "main.cf", line: 21 },
    fields: expect.arrayContaining([{ path: "cores", value: 2, file: "main.cf", line: 21, step: "constructor" }]) as [],
  });
});
