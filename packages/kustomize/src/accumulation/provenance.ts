import { posix } from "node:path";
import {
  annotationsOf,
  assignPlain,
  fromPlain,
  hasStringAnnotations,
  NO_ORIGIN,
  printYamlAsWritten,
  readDocuments,
  setAnnotation,
  stringifyAnnotations,
  type IndexDefinition,
  type Resource,
  type Resources,
} from "@cfg/resources";
import { parseGitAddress } from "../remote/git-address.js";

export const ORIGIN_ANNOTATION = "config.kubernetes.io/origin";
export const TRANSFORMATIONS_ANNOTATION = "alpha.config.kubernetes.io/transformations";

/** kustomize leaves this placeholder of its own in the paths of a repository that is listed without a folder. */
const TOP_OF_REPOSITORY = "notCloned";

/** Where something came from, as `buildMetadata` records it. */
export interface Provenance {
  readonly path?: string | undefined;
  readonly repo?: string | undefined;
  readonly ref?: string | undefined;
  readonly configuredIn?: string | undefined;
  readonly configuredBy?: PluginName | undefined;
}

export interface PluginName {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name?: string | undefined;
  readonly namespace?: string | undefined;
}

/** The provenance of what a kustomization lists as `entry`. */
export function follow(from: Provenance, entry: string): Provenance {
  const address = parseGitAddress(entry);
  if (address !== undefined) {
    const isTop = posix.join(address.folder, "./") === "./";
    return { path: isTop ? TOP_OF_REPOSITORY : address.folder, repo: address.url, ref: address.ref };
  }
  return { ...from, path: posix.join(from.path ?? "", entry).replace(/(?<=.)\/$/, "") };
}

/** The provenance of what a plugin makes, given that of its configuration. */
export function configuredAt({ path, repo, ref }: Provenance, configuredBy: PluginName): Provenance {
  return { repo, ref, configuredIn: path, configuredBy };
}

function withoutBlanks({ path, repo, ref, configuredIn, configuredBy }: Provenance): object {
  const filled = (fields: object): object => Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
  return filled({ path, repo, ref, configuredIn, configuredBy: configuredBy && filled(configuredBy) });
}

function annotate(resource: Resource, key: string, text: string): void {
  resource.edit((root) => {
    setAnnotation(root, key, text);
  });
}

export function recordOrigin(resources: Iterable<Resource>, provenance: Provenance): void {
  const text = printYamlAsWritten(fromPlain(withoutBlanks(provenance)));
  for (const resource of resources) annotate(resource, ORIGIN_ANNOTATION, text);
}

/** What {@link recordOrigin} wrote on a resource that was loaded from a file. */
export function recordedOrigin(resource: Resource): Provenance | undefined {
  const text = resource.annotation(ORIGIN_ANNOTATION);
  const [origin] = text === undefined ? [] : readDocuments({ path: ORIGIN_ANNOTATION, text });
  if (origin?.kind !== "map") return undefined;
  return { path: origin.getText("path"), repo: origin.getText("repo"), ref: origin.getText("ref") };
}

/** Notes on every resource that a transformer ran. One that has no origin yet was made by it. */
export function recordTransformation(resources: Resources, provenance: Provenance, keepsList: boolean): void {
  if (keepsList) {
    const item = printYamlAsWritten(fromPlain([withoutBlanks(provenance)]));
    for (const resource of resources) if (hasOrigin(resource)) appendTransformation(resource, item);
  }
  for (const resource of resources.lookUp(NEEDS_UPDATE, "")) {
    if (!hasOrigin(resource)) recordOrigin([resource], provenance);
    // kustomize rewrites all annotations here, and that can change what a later patch does.
    resource.edit(stringifyAnnotations);
  }
}

function hasOrigin(resource: Resource): boolean {
  return resource.annotation(ORIGIN_ANNOTATION) !== undefined;
}

function appendTransformation(resource: Resource, item: string): void {
  resource.edit((root) => {
    const list = annotationsOf(root)?.get(TRANSFORMATIONS_ANNOTATION);
    // Making a new string would read the whole list again.
    if (list?.kind === "scalar") assignPlain(list, list.text + item, "string", NO_ORIGIN);
    else setAnnotation(root, TRANSFORMATIONS_ANNOTATION, item);
  });
}

/**
 * An index of the resources whose annotations need an update after a transformer, so that the others are not visited.
 */
const NEEDS_UPDATE: IndexDefinition = {
  name: "unsettled annotations",
  keysOf: (resource) =>
    hasOrigin(resource) && hasStringAnnotations(resource.node, TRANSFORMATIONS_ANNOTATION) ? [] : [""],
};
