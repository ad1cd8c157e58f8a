import { DiagnosticError } from "@cfg/core-types";
import { expect, it } from "vitest";
import { defineCommand } from "../command.js";
import { runCfg } from "./fixtures/run-cfg.js";

const command = defineCommand({
  operands: ["WHAT", "[DIR]"],
  description: "Shows what it was given.",
  flags: {
    output: { description: "Write here", value: "FILE", short: "o" },
    format: { description: "Print so", choices: ["text", "json"] },
    env: { description: "Set this", value: "NAME", repeatable: true },
    helm: { description: "Run helm" },
    old: { description: "Ignored", hidden: true },
  },
  codes: { "odd-text": "Text reads oddly." },
  limits: { depth: 10, size: 20 },
  run({ operands, flags: { output, format, env, helm }, limits, report, print }) {
    if (operands[0] === "fault") throw new DiagnosticError({ code: "bad", message: "bad input", spans: [] });
    if (operands[0] === "bug") throw new TypeError("oops");
    if (operands[0] === "warn" && !report([{ severity: "warning", code: "odd-text", message: "odd", spans: [] }]))
      return;
    print(JSON.stringify({ operands, output, format, env, helm, limits }));
  },
});

async function cfg(line: string) {
  const commands = { show: { summary: "Show it", load: () => Promise.resolve({ command }) } };
  const { exitCode, stdout, stderr } = await runCfg(line.split(" ").filter(Boolean), commands);
  return { status: exitCode, stdout, stderr };
}

it("hands a command its operands, flags and limits", async () => {
  const { stdout } = await cfg("show -o out a --format=json --env A --env B=1 --helm=true --limit depth=3 -- --b");
  expect(JSON.parse(stdout)).toEqual({
    operands: ["a", "--b"],
    output: "out",
    format: "json",
    env: ["A", "B=1"],
    helm: true,
    limits: { depth: 3, size: 20 },
  });
  expect(JSON.parse((await cfg("show a --helm=false")).stdout)).toMatchObject({ env: [], helm: false });
});

it.each([
  ["", "Usage: cfg COMMAND"],
  ["shwo", "did you mean `show`?"],
  ["constructor", "unknown command"],
  ["--strict", "expected a command"],
  ["show", "WHAT is missing"],
  ["show a b c", "unexpected argument `c`"],
  ["show a --ouput x", "did you mean `--output`?"],
  ["show a --__proto__", "see `cfg show --help`"],
  ["show a -o", "needs a value: FILE"],
  ["show a --helm=maybe", "true or false"],
  ["show a --format yaml", "one of text, json"],
  ["show a --no-warn odd-txt", "did you mean `odd-text`?"],
  ["show a --limit dept=1", "did you mean `depth`?"],
  ["show a --limit depth=-1", "whole number"],
])("refuses `cfg %s`", async (line, words) => {
  const { status, stdout, stderr } = await cfg(line);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(words);
});

it("lets warnings pass, fail or vanish", async () => {
  expect(await cfg("show warn")).toMatchObject({ status: 0, stderr: "warning[odd-text]: odd\n" });
  expect(await cfg("show warn --strict")).toEqual({ status: 1, stdout: "", stderr: "error[odd-text]: odd\n" });
  expect(await cfg("show warn --strict --no-warn odd-text")).toMatchObject({ status: 0, stderr: "" });
});

it("tells a fault in the input from a bug", async () => {
  expect(await cfg("show fault")).toEqual({ status: 1, stdout: "", stderr: "error[bad]: bad input\n" });
  const { status, stderr } = await cfg("show bug");
  expect(status).toBe(70);
  expect(stderr).toContain("cfg has a bug: TypeError: oops");
});

it("gives help and its version", async () => {
  expect((await cfg("--version")).stdout).toMatch(/^\d+\.\d+\.\d+.*\n$/);
  expect((await cfg("--help")).stdout).toContain("  show  Show it\n");
  expect(await cfg("help show")).toEqual(await cfg("show -h"));
  expect((await cfg("show --help")).stdout).toMatchInlineSnapshot(`
    "Show it.

    Usage: cfg show WHAT [DIR] [FLAGS]

    Shows what it was given.

    Flags:
      -o, --output FILE          Write here
          --format text|json     Print so
          --env NAME             Set this (repeatable)
          --helm                 Run helm
          --strict               Make warnings errors
          --no-warn CODE         Leave out the warnings with this code (repeatable)
          --baseline FILE        Leave out the warnings that this file records
          --write-baseline FILE  Record this run's warnings in a file
          --diagnostics text|json|sarif|github
                                 The form of errors and warnings on stderr
          --limit NAME=VALUE     Set one of the limits below (repeatable)
      -h, --help                 Show this help

    Limits and their defaults:
      depth    10
      size     20
      seconds  none
    "
  `);
});
