import { build, DEFAULT_BUILD_LIMITS } from "@cfg/kustomize";
import { defineCommand } from "../command.js";
import { buildCommandCodes, buildFlags, buildOptionsOf } from "./build-flags.js";

export const command = defineCommand({
  operands: ["[DIR]"],
  description: "DIR is a folder with a kustomization.yaml, or a git address. The default is the current folder.",
  flags: {
    output: {
      description: "Write to this file, or one file for each resource to this folder",
      value: "PATH",
      short: "o",
    },
    ...buildFlags,
  },
  codes: buildCommandCodes(),
  limits: DEFAULT_BUILD_LIMITS,
  worksInPasses: true,
  async run(invocation): Promise<void> {
    const { operands, flags, report, print, deferInterrupts } = invocation;
    const options = buildOptionsOf(operands[0] ?? ".", invocation);
    const { yaml, resources, diagnostics } = await build(options);
    if (!report(diagnostics) || yaml === undefined) return;
    if (!flags.output) {
      print(yaml);
      return;
    }
    const { writeOutput } = await import("./build-output.js");
    deferInterrupts();
    writeOutput(flags.output, yaml, resources);
  },
});
