import { posix } from "node:path";
import { isDiagnosticError, type SourceFile } from "@cfg/core-types";
import { secretsOf } from "@cfg/core-types/internal";
import { runProgram, spansAt, type Program } from "@cfg/plugin-sdk/advanced";
import {
  Bookkeeping,
  decodeYaml,
  ensureMap,
  newList,
  newMap,
  newString,
  printYaml,
  printYamlAsWritten,
} from "@cfg/resources";
import {
  annotationsOf,
  readDocuments,
  readResources,
  Resource,
  setAnnotation,
  spanOf,
  type MapNode,
} from "@cfg/resources";
import { dockerArguments } from "./container.js";
import type { Exchange, PluginUse } from "./exchange.js";
import type { FunctionSpec } from "./function-spec.js";

/** Runs a KRM function: an executable or a container that reads and writes a ResourceList. */
export function krmFunction(spec: FunctionSpec, use: PluginUse): Exchange {
  const { configuration, layer } = use;
  const { session, options } = layer.run;
  const path = `(output of ${configuration.kind})`;
  return async (documents) => {
    const program = programOf(spec, use);
    // The resources are still printed and read again, as in kustomize.
    if (program === undefined) return readResources({ path, text: documents.join("---\n") }, session.readOptions);
    const input = resourceList(printYaml(configuration.node, session), documents);
    const title = `the function ${configuration.kind}`;
    const onFailure = (printed: Uint8Array): void => reportResultsOfFailure(path, printed, use);
    const { stdout, stderr } = await runProgram(
      { ...program, title, directory: layer.folder.root, input, onFailure },
      session,
    );
    if (stderr !== "") options.log?.(secretsOf(session).maskText(stderr.replace(/\n$/, "")));
    const output = decodeYaml(path, stdout);
    reportResults(output, use);
    return readResources(output, session.readOptions).map(withDefaultPath);
  };
}

/** A function's results get the path of a file, as if they were to be saved. The next function sees it. */
function withDefaultPath(root: MapNode): MapNode {
  const { kind, name, namespace } = new Resource(root);
  const [current, legacy] = [Bookkeeping.path, Bookkeeping.legacyPath].map((key) => annotationsOf(root)?.getText(key));
  const path = current ?? legacy ?? posix.join(namespace ?? "", `${kind.toLowerCase()}_${name}.yaml`);
  for (const key of [Bookkeeping.path, Bookkeeping.legacyPath]) setAnnotation(root, key, path);
  return root;
}

function programOf(
  { exec, container }: FunctionSpec,
  { configuration, origin, layer }: PluginUse,
): Omit<Program, "title"> | undefined {
  const { options, session } = layer.run;
  if (container?.image) {
    options.beforeFetch?.("container image");
    const args = dockerArguments(container, layer.folder.root, options);
    return { command: "docker", args, helpIfMissing: "a function with a `container` needs docker" };
  }
  if (exec?.path && options.enableExec === true) {
    const pairs = [...(exec.envs ?? []), ...(options.env ?? [])]
      .map((entry) => entry.split("="))
      .filter((pair) => pair.length === 2);
    return {
      command: exec.path,
      args: exec.args ?? [],
      environment: Object.fromEntries(pairs) as Record<string, string>,
    };
  }
  session.warn({
    code: "function-skipped",
    message: `the function ${configuration.kind} is skipped${exec?.path ? "" : ": it names nothing to run"}`,
    span: spanOf(origin),
    help: exec?.path ? `pass \`--enable-exec\` to let it run ${exec.path}` : "give it `exec.path` or `container.image`",
  });
  return undefined;
}

function parsed(text: string): MapNode {
  return readDocuments({ path: "(input of a function)", text })[0] as MapNode;
}

function annotated(root: MapNode, pairs: Readonly<Record<string, string | number>>): MapNode {
  const annotations = ensureMap(ensureMap(root, "metadata"), "annotations");
  for (const [key, value] of Object.entries(pairs)) {
    const present = annotations.get(key);
    if (present?.kind === "scalar") present.text = String(value);
    else annotations.set(key, Object.assign(newString(String(value)), { style: "single" }));
  }
  return root;
}

function resourceList(configuration: string, documents: readonly string[]): string {
  const functionConfig = annotated(parsed(configuration), { "config.kubernetes.io/local-config": "true" });
  const items = (documents.length > 0 ? documents.map(parsed) : [functionConfig.clone()]).map((item, index) =>
    annotated(item, {
      [Bookkeeping.legacyIndex]: index,
      [Bookkeeping.index]: index,
      [Bookkeeping.migrationId]: index,
      [Bookkeeping.id]: index + 1,
      [Bookkeeping.legacyId]: index + 1,
    }),
  );
  const list = newMap();
  list.append("apiVersion", newString("config.kubernetes.io/v1"));
  list.append("kind", newString("ResourceList"));
  list.append("items", newList(items));
  list.append("functionConfig", functionConfig);
  return printYamlAsWritten(list);
}

/** A function that fails may say why in its results alone. */
function reportResultsOfFailure(path: string, printed: Uint8Array, use: PluginUse): void {
  try {
    reportResults(decodeYaml(path, printed), use);
  } catch (thrown) {
    // What it printed need not be YAML, and its failure is the error to report.
    if (!isDiagnosticError(thrown)) throw thrown;
  }
}

/** kustomize drops a function's results, whatever their severity, so none of them stops the build. */
function reportResults(output: SourceFile, { configuration, origin, layer }: PluginUse): void {
  const { session } = layer.run;
  const [list] = output.text.includes("results") ? readDocuments(output, session.readOptions) : [];
  if (list?.kind !== "map" || list.getText("kind") !== "ResourceList") return;
  for (const result of (list.getList("results") ?? list.getMap("results")?.getList("items"))?.items ?? []) {
    if (result.kind !== "map") continue;
    const about = result.getMap("resourceRef");
    const subject = [about?.getText("kind"), about?.getText("name"), result.getMap("field")?.getText("path")]
      .filter(Boolean)
      .join(" ");
    const severity = result.getText("severity") ?? "error";
    const message = `${configuration.kind} reports${subject && ` of ${subject}`} (${severity}): ${result.getText("message") ?? ""}`;
    if (severity === "info") layer.run.options.log?.(secretsOf(session).maskText(message));
    else
      session.report({
        severity: "warning",
        code: "function-result",
        message,
        spans: spansAt(origin),
        help: "mend what it reports; `--strict` makes this stop the build",
      });
  }
}
