import { sep } from "node:path";
import { didYouMean, nearestName, type SourceFile } from "@cfg/core-types";
import type { Loader } from "@cfg/plugin-sdk";
import { errorAt, nodeOf, readTyped } from "@cfg/plugin-sdk/advanced";
import type { FileSystem } from "@cfg/plugin-sdk/host";
import { decodeYaml, isNull, readYaml11, type ReadOptions } from "@cfg/resources";
import type { BuildRun } from "../build-run.js";
import { checkEntryForms } from "./entry-forms.js";
import { KUSTOMIZATION_FILES } from "./file-names.js";
import { kustomizationType, type Kustomization } from "./kustomization.js";

/** The `apiVersion` of each kind of kustomization. */
export const API_VERSIONS = new Map([
  ["Kustomization", "kustomize.config.k8s.io/v1beta1"],
  ["Component", "kustomize.config.k8s.io/v1alpha1"],
]);
/** These are appended to other fields, so an empty one leaves no trace. */
const APPENDED_FIELDS = ["bases", "imageTags", "helmChartInflationGenerator"];

/** A folder's kustomization. */
export interface KustomizationFile {
  readonly fileName: string;
  readonly fields: Kustomization;
}

/** Reads and checks a kustomization. */
export async function readKustomization(loader: Loader, fileName: string, run: BuildRun): Promise<KustomizationFile> {
  const name = loader.nameOf?.(fileName) ?? fileName;
  const bytes = await loader.load(fileName);
  const fields = run.parsed(bytes, `kustomization ${name}`, (options) => fieldsOf(decodeYaml(name, bytes), options));
  return { fileName, fields };
}

/** The checked fields of a kustomization's text. */
function fieldsOf(source: SourceFile, options: ReadOptions): Kustomization {
  const fields = typedFieldsOf(source, options);
  checkType(fields);
  checkNotEmpty(fields, source);
  return fields;
}

/** The same, with nothing checked but each field's name and type. */
export function typedFieldsOf(source: SourceFile, options: ReadOptions): Kustomization {
  const node = readYaml11(source, options);
  if (node?.kind === "map") checkEntryForms(node);
  const rules = { subject: "a kustomization", unknownKeys: "error", lenient: true } as const;
  return node === undefined || isNull(node) ? {} : readTyped(node, kustomizationType, rules);
}

/** The name of the kustomization in the loader's folder. */
export function chooseFile(fileSystem: FileSystem, loader: Loader): string {
  const files = KUSTOMIZATION_FILES.filter((name) => fileSystem.stat(loader.root + sep + name)?.kind === "file");
  if (files.length === 1) return files[0]!;
  // Listing the folder is slower, but shows for certain what is in it.
  const names = fileSystem.readDirectory(loader.root);
  const found = files.filter((name) => names.includes(name));
  if (found.length === 1) return found[0]!;
  const folder = loader.nameOf?.(".") ?? loader.root;
  if (found.length > 1) {
    const message = `the folder ${folder} holds several kustomizations: ${found.join(", ")}`;
    throw errorAt(undefined, "kustomization-not-found", message, { help: "keep one" });
  }
  // A folder or a broken link with such a name is read too, so that the error says what is wrong with it.
  const unreadable = KUSTOMIZATION_FILES.find((name) => names.includes(name));
  if (unreadable !== undefined) return unreadable;
  const misspelt = nearestName(KUSTOMIZATION_FILES[0]!, names);
  throw errorAt(undefined, "kustomization-not-found", `the folder ${folder} has no kustomization.yaml`, {
    help:
      misspelt === undefined ? "add one that lists the folder's files under `resources`" : `rename ${misspelt} to it`,
  });
}

function checkType(fields: Kustomization): void {
  const kind = fields.kind || "Kustomization";
  const apiVersion = API_VERSIONS.get(kind);
  if (apiVersion === undefined) {
    const message = `a kustomization's kind is Kustomization or Component, not ${kind}`;
    throw errorAt(nodeOf(fields, "kind"), "invalid-kustomization", message, {
      help: didYouMean(kind, API_VERSIONS.keys()),
    });
  }
  if (fields.apiVersion && fields.apiVersion !== apiVersion) {
    throw errorAt(
      nodeOf(fields, "apiVersion"),
      "invalid-kustomization",
      `the apiVersion of a ${kind} is ${apiVersion}`,
    );
  }
}

function checkNotEmpty(fields: Kustomization, file: SourceFile): void {
  const counts = ([key, value]: [string, unknown]): boolean =>
    key !== "kind" &&
    key !== "apiVersion" &&
    value !== "" &&
    !(APPENDED_FIELDS.includes(key) && (value as unknown[]).length === 0);
  if (Object.entries(fields).some(counts)) return;
  throw errorAt({ file, offset: 0 }, "invalid-kustomization", `${file.path} sets nothing`, {
    help: "write `resources: []` if it is meant to be empty",
  });
}
