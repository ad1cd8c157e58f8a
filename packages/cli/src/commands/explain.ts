import { existsSync } from "node:fs";
import { explainModelCodes } from "@cfg/compiler/internal";
import { diagnosticToJson, hasErrors, isDiagnosticError, type Diagnostic } from "@cfg/core-types";
import { DEFAULT_BUILD_LIMITS } from "@cfg/kustomize";
import { explain, explainCodes, type ExplainedBuild } from "@cfg/kustomize/explain";
import { KUSTOMIZATION_FILES } from "@cfg/kustomize/internal";
import { defineCommand, UsageError } from "../command.js";
import { buildCommandCodes, buildFlags, buildOptionsOf } from "./build-flags.js";
import { blameText, historyText, listText } from "./explain-text.js";
import { holdsOnlyModel } from "./holds-only-model.js";
import { modelFlags } from "./model-options.js";
import { toJson } from "./to-json.js";

export const command = defineCommand({
  operands: ["[DIR]", "[KIND/NAME]", "[PATH]"],
  description:
    "With PATH, such as spec.replicas, lists each value that the field has had, and the line and the step that set\n" +
    "it. Without, prints the resource with the last origin beside each line. NAME is the final name or an earlier\n" +
    "one; write KIND/NAMESPACE/NAME to tell namesakes apart. KIND may be one of kubectl's short names, such as deploy.\n" +
    "Without KIND/NAME, lists the resources. Secrets' values are masked.\n\n" +
    "In a folder with a main.cf and no kustomization, the one argument after DIR is a path in the model, such as\n" +
    "web.port or Host[name=a]. Without it, lists the variables.",
  flags: {
    format: { choices: ["text", "json"], description: "With json, print each field's history, and the diagnostics" },
    ...buildFlags,
    ...modelFlags,
  },
  codes: { ...buildCommandCodes(), ...explainCodes, ...explainModelCodes },
  limits: DEFAULT_BUILD_LIMITS,
  pathsCountFrom: ([directory = "."]) => (holdsOnlyModel(directory) ? directory : undefined),
  worksInPasses: true,
  async run(invocation): Promise<void> {
    const { operands, flags, print, report, review } = invocation;
    const [directory = ".", name, path] = operands;
    if (holdsOnlyModel(directory)) {
      const { explainModelFolder } = await import("./explain-model.js");
      return explainModelFolder(invocation, flags.format);
    }
    const help = helpForMissingFolder(operands);
    if (flags.set.length + flags.values.length > 0)
      throw new UsageError("`--set` and `--values` are for a model", help);

    const explained = await explain(buildOptionsOf(directory, invocation));
    const diagnostics = explained.diagnostics.map((each) =>
      help !== undefined && each.code === "kustomization-not-found" ? { ...each, help } : each,
    );
    const build = { ...explained, diagnostics };
    if (flags.format === "json") {
      print(toJson(answerOf(build, name, path, review)));
      return;
    }
    if (!report(build.diagnostics)) return;
    if (name === undefined) {
      print(listText(build.resources));
    } else {
      const resource = build.find(name);
      print(path === undefined ? blameText(resource) : historyText(resource, resource.fields(path)));
    }
  },
});

/** The first argument is easily taken for what is to be explained. */
function helpForMissingFolder(operands: readonly string[]): string | undefined {
  const isInProject = ["main.cf", ...KUSTOMIZATION_FILES].some((name) => existsSync(name));
  if (!isInProject || existsSync(operands[0] ?? ".") || operands.length > 2) return undefined;
  const words = operands.map((word) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`));
  return `the folder comes first: \`cfg explain . ${words.join(" ")}\``;
}

function answerOf(
  build: ExplainedBuild,
  name: string | undefined,
  path: string | undefined,
  review: (diagnostics: readonly Diagnostic[]) => Diagnostic[],
): object {
  const diagnostics = review(build.diagnostics);
  try {
    if (!hasErrors(diagnostics)) {
      if (name === undefined) {
        const resources = build.resources.map((each) => ({ id: each.name, ...each.summary }));
        return { resources, diagnostics: diagnostics.map(diagnosticToJson) };
      }
      const resource = build.find(name);
      const fields = resource.fields(path);
      return { resource: resource.summary, fields, diagnostics: diagnostics.map(diagnosticToJson) };
    }
  } catch (thrown) {
    if (!isDiagnosticError(thrown)) throw thrown;
    diagnostics.push(...review([thrown.diagnostic]));
  }
  return { diagnostics: diagnostics.map(diagnosticToJson) };
}
