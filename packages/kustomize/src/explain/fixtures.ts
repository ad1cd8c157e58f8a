import { formatDiagnostic, isDiagnosticError } from "@cfg/core-types";
import { memoryFileSystem } from "@cfg/plugin-sdk/host";
import type { BuildOptions } from "../options.js";
import { explain } from "./explain.js";
import type { Action, ExplainedBuild, ExplainedResource } from "./explanation.js";
import { valueText } from "./value-text.js";

export const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  template:
    spec:
      containers:
      - name: app
        image: app:1
        args:
        - --port=80
        - --level=info
        envFrom:
        - configMapRef:
            name: settings
      - name: proxy
        image: proxy:1
`;

/** Explains files that are held in memory, among them `web.yaml`. They must build. */
export async function explainFiles(
  files: Readonly<Record<string, string>>,
  options: Partial<BuildOptions> = {},
): Promise<ExplainedBuild> {
  const fileSystem = memoryFileSystem({ "web.yaml": DEPLOYMENT, ...files });
  const explained = await explain({ directory: ".", fileSystem, environment: {}, ...options });
  const error = explained.diagnostics.find(({ severity }) => severity === "error");
  if (error !== undefined) throw new Error(formatDiagnostic(error));
  return explained;
}

/** `file:line step`, and the sources if there are any. */
export function brief({ file, line, step, from = [] }: Action): string {
  const sources = from.map(({ resource, path }) => ` < ${resource} ${path}`).join("");
  return `${String(file).replace("kustomization.yaml", "k")}:${String(line)} ${step.name}${sources}`;
}

/** The histories of the fields at a path, one after the other, with a line for each change. */
export function historyLines(resource: ExplainedResource, path: string): string[] {
  return resource.fields(path).flatMap(({ history }) => history.map((each) => `${valueText(each)} ${brief(each)}`));
}

/** The diagnostic that a question ends in, as the command prints it. */
export function refusal(ask: () => unknown): string {
  try {
    ask();
  } catch (thrown) {
    if (isDiagnosticError(thrown)) return formatDiagnostic(thrown.diagnostic);
    throw thrown;
  }
  throw new Error("the question was answered");
}
