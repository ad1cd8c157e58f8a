import { checkCodes, readDefinitions, type CheckResult, type Cluster } from "@cfg/check";
import { diagnosticToJson, isDiagnosticError } from "@cfg/core-types";
import { countOf } from "@cfg/core-types/internal";
import { DEFAULT_BUILD_LIMITS } from "@cfg/kustomize";
import { repositoryCodes } from "@cfg/repository";
import { defineCommand, UsageError } from "../../command.js";
import { buildCommandCodes } from "../build-flags.js";
import { holdsOnlyModel } from "../holds-only-model.js";
import { asksForManyRoots } from "../root-flags.js";
import { checkFolder } from "./check-folder.js";
import { checkFlags, chosenVersion, type CheckInvocation } from "./flags.js";
import { foldRepeats } from "./fold-repeats.js";

export const command = defineCommand({
  operands: ["[DIR…]"],
  description:
    "Builds each DIR's kustomization, or renders its main.cf, and reports all that the Kubernetes API server would\n" +
    "refuse on a strict create. It asks no cluster. The default is the current folder.",
  flags: checkFlags,
  codes: { ...buildCommandCodes(), ...repositoryCodes, ...checkCodes },
  limits: DEFAULT_BUILD_LIMITS,
  worksInPasses: true,
  async run(invocation): Promise<void> {
    const { flags, print, report, review } = invocation;
    const kubernetes = chosenVersion(flags.kubernetes);
    const { diagnostics, checked } = await checkAll(kubernetes, invocation);

    if (flags.format === "json") {
      print(`${JSON.stringify({ diagnostics: review(diagnostics).map(diagnosticToJson) }, null, 2)}\n`);
    } else if (report(diagnostics, foldRepeats)) {
      const resources = countOf(checked, "resource");
      print(`Checked ${resources} for Kubernetes ${kubernetes}: no errors.\n`);
    }
  },
});

async function checkAll(kubernetes: string, invocation: CheckInvocation): Promise<CheckResult> {
  const { operands, flags, watch } = invocation;
  if (flags.filename.length > 0 && (operands.length > 0 || asksForManyRoots(operands, flags))) {
    throw new UsageError("give either folders or `-f`, not both", "repeat `-f` for each file");
  }
  const takesValues =
    flags.filename.length === 0 && (operands.length > 0 ? operands : ["."]).some((folder) => holdsOnlyModel(folder));
  if (flags.set.length + flags.values.length > 0 && !takesValues) {
    throw new UsageError(
      "`--set` and `--values` are for a model",
      "a kustomization gives its Model generator `values`",
    );
  }
  if (watch !== undefined && flags.filename.includes("-")) throw new UsageError("`--watch` cannot read stdin again");

  const fileSystem = watch?.workspace.fileSystem;
  const readCrds = (): Promise<object[]> => readDefinitions(flags.crds, fileSystem);
  try {
    const cluster: Cluster = { kubernetes, definitions: await (watch?.forAllRoots(readCrds) ?? readCrds()) };
    if (flags.filename.length > 0) {
      const { checkFiles } = await import("./check-files.js");
      return await checkFiles(flags.filename, cluster, fileSystem);
    }
    if (!asksForManyRoots(operands, flags)) return await checkFolder(operands[0] ?? ".", cluster, invocation);
    return await (await import("./check-roots.js")).checkRoots(cluster, invocation);
  } catch (thrown) {
    if (!isDiagnosticError(thrown)) throw thrown;
    return { diagnostics: [thrown.diagnostic], checked: 0 };
  }
}
