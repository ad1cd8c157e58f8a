// Runs the scaffolds of each release, as that release wrote and built them, under today's hosts.

import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseYaml } from "@cfg/plugin-sdk";
import { beforeEach, describe, expect, it } from "vitest";
import { folderWith } from "../../../tools/config/test-folders.js";
import { runCfg } from "./frame/fixtures/run-cfg.js";

const FIXTURES = join(import.meta.dirname, "../../../api/fixtures");

const PROJECT = {
  "package.json": JSON.stringify({ dependencies: { "@acme/net": "*", "@acme/team": "*" } }),
  "main.cf": 'import net\ndb = net::Service(name="db", address="db.internal:5432")\nstd::print(db.summary)\n',
  "kustomization.yaml": "generators: [quota.yaml]\ntransformers: [owner.yaml]\n",
  "quota.yaml": "apiVersion: team.example.com/v1\nkind: Quota\nmetadata: { name: limits }\npods: 10\n",
  "owner.yaml": "apiVersion: team.example.com/v1\nkind: Owner\nmetadata: { name: owner }\nteam: payments\n",
};

const SUMMARY = "db listens on db.internal:5432/tcp\n";

let root = "";
beforeEach(() => {
  root = folderWith(PROJECT);
});

/** What a command prints, followed by each diagnostic. */
async function cfg(command: string, ...flags: string[]) {
  const { stdout, stderr } = await runCfg([command, root, ...flags]);
  return stdout + stderr;
}

describe.each(readdirSync(FIXTURES))("the packages of %s", (release) => {
  const copy = (name: string, to: string) => cpSync(join(FIXTURES, release, name), join(root, to), { recursive: true });

  it("runs the published module", async () => {
    for (const part of ["package.json", "dist", "model", "templates"])
      copy(`net/${part}`, `node_modules/@acme/net/${part}`);
    expect(await cfg("compile")).toBe(SUMMARY);
  });

  it("runs the module's source, and takes its generated files for current", async () => {
    copy("net", "libs/net");
    expect(await cfg("compile")).toBe(SUMMARY);
    expect(await cfg("types", "--check")).toBe("");

    await cfg("types");
    expect(await cfg("compile")).toBe(SUMMARY);
  });

  it("runs the published generator and transformer", async () => {
    copy("team", "node_modules/@acme/team");
    expect(parseYaml(await cfg("build", "--enable-alpha-plugins"))).toEqual({
      apiVersion: "v1",
      kind: "ResourceQuota",
      metadata: { name: "limits", labels: { owner: "payments" } },
      spec: { hard: { memory: "4Gi", pods: "10" } },
    });
  });
});
