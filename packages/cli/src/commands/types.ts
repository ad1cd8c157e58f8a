import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, relative } from "node:path";
import {
  compilerCodes,
  defaultLimits,
  type GeneratedTypes,
  generateTypes,
  type TypesChange,
  typesCodes,
} from "@cfg/compiler";
import { type Diagnostic, DiagnosticError } from "@cfg/core-types";
import { withPaths } from "@cfg/core-types/internal";
import { k8s, k8sCodes } from "@cfg/k8s";
import { defineCommand } from "../command.js";
import { cliError } from "../frame/failures.js";
import { rebasePaths } from "../reports/file-paths.js";
import { firstChangedLine } from "./first-changed-line.js";
import { projectFolderOf } from "./project-folder.js";
import { replaceFiles } from "./replace-files.js";

export const command = defineCommand({
  operands: ["[DIR]"],
  description:
    "DIR is a module's folder, or a project, which stands for each module in its libs. The types of the model, and\n" +
    "the dataclasses that its entities lack, go to plugins/generated; plugins/sdk.ts gives them to the plugins.\n" +
    "With --crds, DIR may also be a package of kustomize plugins, or any other folder.",
  flags: {
    check: { description: "Write nothing, and fail if a generated file is out of date" },
    crds: {
      description: "Add types and entities for the CustomResourceDefinitions in this file or folder",
      value: "PATH",
      repeatable: true,
    },
  },
  codes: { ...compilerCodes, ...typesCodes, ...k8sCodes },
  pathsCountFrom: projectFolderOf,
  limits: defaultLimits,
  async run({ operands, flags, limits, report, print, deferInterrupts }): Promise<void> {
    const directory = operands[0] ?? ".";
    const fromProject = rebasePaths(".", projectFolderOf(operands));
    const command = flags.crds.length === 0 ? "`cfg types`" : "`cfg types` with the same `--crds`";

    function settle({ changes, diagnostics }: GeneratedTypes): void {
      const stale = changes.filter(({ isUpgrade }) => isUpgrade !== true);
      if (flags.check) report([...diagnostics, ...stale.map((change) => staleError(change, command, fromProject))]);
      else if (report(diagnostics)) {
        deferInterrupts();
        apply(changes);
        for (const { path, text } of changes)
          print(`${text === undefined ? "removed" : "wrote"} ${relative(".", path)}\n`);
      }
    }

    // The entities go first, since the modules may import them.
    if (flags.crds.length > 0) {
      const [{ readDefinitions }, { customKindsOf, generateCrdTypes }] = await Promise.all([
        import("@cfg/check"),
        import("@cfg/k8s/internal"),
      ]);
      const kinds = await readDefinitions(flags.crds)
        .then(customKindsOf)
        .catch((thrown: unknown) => {
          throw withPaths(thrown, fromProject);
        });
      const { changes, hasModules } = await generateCrdTypes(directory, kinds);
      settle({ changes, diagnostics: [] });
      if (!hasModules || (flags.check && changes.length > 0)) return;
    }
    settle(await generateTypes({ directory, modules: [k8s], limits }));
  },
});

function staleError({ path, text = "" }: TypesChange, command: string, rebase: (path: string) => string): Diagnostic {
  const name = relative(".", path);
  const saved = existsSync(path) ? readFileSync(path, "utf8").replaceAll("\r\n", "\n") : undefined;
  const message = `${name} is ${saved === undefined ? "missing" : "out of date"}`;
  const spans = saved === undefined ? [] : [firstChangedLine(rebase(name), saved, text)];
  return { severity: "error", code: "stale-types", message, spans, help: `run ${command}` };
}

function apply(changes: readonly TypesChange[]): void {
  const written = changes.flatMap(({ path, text }) => (text === undefined ? [] : [[path, text] as const]));
  try {
    for (const [path] of written) mkdirSync(dirname(path), { recursive: true });
    replaceFiles(written);
    for (const { path, text } of changes) if (text === undefined) rmSync(path);
  } catch (thrown) {
    const { message, code } = thrown as NodeJS.ErrnoException;
    throw new DiagnosticError(cliError("write-failed", `cannot write the generated files: ${message || String(code)}`));
  }
}
