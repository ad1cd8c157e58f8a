import { mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { Bookkeeping, decodeYaml, didYouMean, errorAt } from "@cfg/plugin-sdk/advanced";
import { readResources, Resource, runProgram, setAnnotation } from "@cfg/plugin-sdk/advanced";
import { withTemporaryDirectory, type PluginHost, type Session } from "@cfg/plugin-sdk/advanced";
import { invalidConfig } from "../../shared/invalid-config.js";
import type { Chart } from "./chart.js";
import { loadValues, valuesOf } from "./values.js";

type Helm = (args: readonly string[]) => Promise<Uint8Array>;

const VALUES_MERGES = ["override", "merge", "replace"];

/** The builds whose helm is known to be of a usable version. */
const checkedSessions = /* @__PURE__ */ new WeakSet<Session>();

/** The resources of a chart in the folder `home`, which is pulled first if it is not there. */
export async function inflate(chart: Chart, name: string, home: string, host: PluginHost): Promise<Resource[]> {
  const { session } = host;
  const mode = chart.valuesMerge || "override";
  if (!VALUES_MERGES.includes(mode)) {
    const message = `\`valuesMerge\` must be one of ${VALUES_MERGES.join(", ")}`;
    throw invalidConfig(host.at(chart, "valuesMerge"), message, didYouMean(mode, VALUES_MERGES));
  }
  const output = await withTemporaryDirectory(session, async (scratch) => {
    const helm = helmWith(chart.configHome || join(scratch, "helm"), session);
    await checkVersion(helm, host);
    if (session.fileSystem.stat(join(home, name))?.kind !== "directory") await pull(helm, chart, name, home, host);
    const valuesFiles = [join(scratch, `${plainName(name)}-kustomize-values.yaml`)];
    await writeFile(valuesFiles[0]!, await valuesOf(chart, mode, join(home, name, "values.yaml"), host));
    for (const [index, path] of (chart.additionalValuesFiles ?? []).entries()) {
      const bytes = await loadValues(path, host.at(chart.additionalValuesFiles, index), host);
      valuesFiles.push(await fileForHelm(resolve(host.loader.root, path), bytes, join(scratch, String(index))));
    }
    return helm(templateArguments(chart, join(home, name), valuesFiles, session));
  });
  return readResources(decodeYaml(`(output of the chart ${name})`, output), session.readOptions).map((node) => {
    setAnnotation(node, Bookkeeping.helmGenerated, "true");
    return new Resource(node);
  });
}

/**
 * The path to give helm. It is the file's own, since a wrapper such as helm-secrets goes by its name and its folder.
 * Helm gets a copy, in `spare`, if the file is remote or unsaved, or if its path has a comma, at which helm splits.
 */
async function fileForHelm(path: string, bytes: Uint8Array, spare: string): Promise<string> {
  const onDisk = await readFile(path).catch(() => undefined);
  if (onDisk?.equals(bytes) === true && !/[,"]/.test(path)) return path;

  const copy = join(spare, plainName(path));
  await mkdir(spare);
  await writeFile(copy, bytes);
  return copy;
}

function plainName(path: string): string {
  return basename(path).replace(/[^\w.-]/g, "_");
}

function helmWith(configHome: string, session: Session): Helm {
  const program = {
    title: "helm",
    command: session.flags.helmCommand ?? "helm",
    environment: {
      HELM_CONFIG_HOME: configHome,
      HELM_CACHE_HOME: `${configHome}/.cache`,
      HELM_DATA_HOME: `${configHome}/.data`,
    },
    helpIfMissing: "install helm, or name it with `--helm-command`",
  };
  return async (args) => (await runProgram({ ...program, args }, session)).stdout;
}

async function checkVersion(helm: Helm, { session, origin }: PluginHost): Promise<void> {
  if (checkedSessions.has(session)) return;
  const version = new TextDecoder().decode(await helm(["version", "--short"])).trim();
  const major = /(\d+)(?:\.\d+)+/.exec(version)?.[1];
  if (major !== "3" && major !== "4")
    throw errorAt(origin, "helm-version", `helm 3 or 4 is needed, but this one says \`${version}\``);
  checkedSessions.add(session);
}

async function pull(
  helm: Helm,
  { repo, version, devel }: Chart,
  name: string,
  home: string,
  host: PluginHost,
): Promise<void> {
  if (!repo) {
    const help = "give it a `repo` to pull it from, or correct `name` and `chartHome`";
    throw invalidConfig(host.origin, `there is no chart at ${host.nameOf(join(home, name))}`, help);
  }
  // cfg's own hosts may forbid the network, with an option that is not among the public flags.
  (host.session.flags as { beforeFetch?: (what: "chart") => void }).beforeFetch?.("chart");

  const source = repo.startsWith("oci://") ? [`${repo.replace(/\/$/, "")}/${name}`] : ["--repo", repo, name];
  await helm([
    "pull",
    "--untar",
    "--untardir",
    home,
    ...source,
    ...option("--version", version),
    ...option("--devel", devel),
  ]);
}

function templateArguments(chart: Chart, folder: string, valuesFiles: readonly string[], { flags }: Session): string[] {
  const apiVersions = chart.apiVersions?.length ? chart.apiVersions : (flags.helmApiVersions ?? []);
  return [
    ...["template", chart.releaseName || "--generate-name", folder],
    ...option("--namespace", chart.namespace),
    ...option("--name-template", chart.nameTemplate),
    ...valuesFiles.flatMap((path) => ["-f", path]),
    ...apiVersions.flatMap((version) => ["--api-versions", version]),
    ...option("--kube-version", chart.kubeVersion || flags.helmKubeVersion),
    ...option("--include-crds", chart.includeCRDs),
    ...option("--skip-tests", chart.skipTests),
    ...option("--no-hooks", chart.skipHooks),
    ...option("--debug", chart.debug === true || flags.helmDebug),
    ...option("--devel", chart.devel),
  ];
}

function option(name: string, value: string | boolean | undefined): string[] {
  return typeof value === "string" && value !== "" ? [name, value] : value === true ? [name] : [];
}
