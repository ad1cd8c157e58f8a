import { isDiagnosticError, type Diagnostic } from "@cfg/core-types";
import { errorCodeOf, secretsOf } from "@cfg/core-types/internal";
import {
  annotationsOf,
  Bookkeeping,
  decodeYaml,
  fromPlain,
  isInternal,
  printYaml,
  readDocuments,
} from "@cfg/resources";
import { readResources, removeAnnotations, Resource, Resources, setAnnotation, type MapNode } from "@cfg/resources";
import { PluginSupervisor } from "../host/capture-console.js";
import { createLoader } from "../kustomize/loader.js";
import { errorAt } from "../kustomize/places.js";
import { pluginFailure } from "../kustomize/plugin-failure.js";
import { rolesOf, type KustomizePluginDefinition, type Role } from "../kustomize/plugin.js";
import { EXCHANGE_ID_ANNOTATION, GeneratorAnnotation } from "../kustomize/protocol.js";
import { configure, runGenerator, runOnResources, type ConfiguredPlugin } from "../kustomize/run-plugin.js";
import { Session } from "../kustomize/session.js";

/** One call by kustomize. */
export interface Request {
  readonly role?: Role | undefined;
  readonly input: Uint8Array;
  /** The file that an exec plugin gets as its first argument. */
  readonly configuration?: { readonly path: string; readonly read: () => Uint8Array } | undefined;
  readonly log: (message: string) => void;
}

export interface Response {
  /** Absent if there is an error. */
  readonly output: string | undefined;
  readonly diagnostics: readonly Diagnostic[];
}

interface Call {
  readonly isFunction: boolean;
  readonly configuration: MapNode;
  readonly items: readonly MapNode[];
}

/** Answers a call in either of kustomize's two protocols. */
export async function respond(plugin: KustomizePluginDefinition, request: Request): Promise<Response> {
  const session = new Session({ enableAlphaPlugins: true });
  const capture = new PluginSupervisor();
  try {
    const role = request.role ?? onlyRole(plugin);
    const call = readCall(request, plugin.kind, session);
    // kustomize runs a plugin in its kustomization's folder.
    const configured = configure(plugin, call.configuration, createLoader(), session);
    const items = await capture.runToEnd(request.log, () => perform(configured, role, call));
    return { output: writeAnswer(items, call.isFunction), diagnostics: secretsOf(session).mask(session.diagnostics) };
  } catch (thrown) {
    const frames =
      thrown instanceof Error && !isDiagnosticError(thrown) ? (thrown.stack?.match(/(?<=^ +)at .*/gm) ?? []) : [];
    return {
      output: undefined,
      diagnostics: secretsOf(session).mask([
        ...session.diagnostics,
        pluginFailure(thrown, plugin.kind, { frames }).diagnostic,
      ]),
    };
  } finally {
    capture.release();
  }
}

function onlyRole(plugin: KustomizePluginDefinition): Role {
  const [role, ...others] = rolesOf(plugin);
  if (role !== undefined && others.length === 0) return role;
  throw errorAt(
    undefined,
    "plugin-role",
    `${plugin.kind} has several functions, and kustomize does not say which to run`,
    {
      help: `call \`serve(KustomizePlugin, { role: "${role ?? "transform"}" })\``,
    },
  );
}

function readCall({ input, configuration: file }: Request, kind: string, { readOptions }: Session): Call {
  const source = decodeYaml("(stdin)", input);
  const [first] = source.text.includes("ResourceList") ? readDocuments(source, readOptions) : [];
  const functionConfig =
    first?.kind === "map" && first.getText("kind") === "ResourceList" ? first.getMap("functionConfig") : undefined;
  const [configuration] =
    functionConfig === undefined && file
      ? readDocuments(decodeYaml(file.path, readable(file)), readOptions)
      : [functionConfig];
  if (configuration?.kind !== "map") {
    throw errorAt(undefined, "config-missing-key", `${kind} got no configuration`, {
      help: "it is a kustomize plugin: give it its configuration's file as an argument, or a ResourceList on stdin",
    });
  }
  return { isFunction: functionConfig !== undefined, configuration, items: readResources(source, readOptions) };
}

function readable({ path, read }: NonNullable<Request["configuration"]>): Uint8Array {
  try {
    return read();
  } catch (thrown) {
    throw errorAt(undefined, "unreadable-file", `cannot read ${path}: ${String(errorCodeOf(thrown))}`);
  }
}

async function perform(
  configured: ConfiguredPlugin,
  role: Role,
  { items, isFunction, configuration }: Call,
): Promise<MapNode[]> {
  if (role === "generate") return (await runGenerator(configured)).map(({ node }) => withGeneratorAnnotations(node));
  const own = new Resource(configuration);
  const resources = new Resources([], configured.session);
  for (const item of items) {
    const resource = new Resource(item);
    // A function that has no resources to work on gets its own configuration as the only item.
    const isOwn =
      resource.kind === own.kind &&
      resource.name === own.name &&
      resource.annotation(EXCHANGE_ID_ANNOTATION) === undefined;
    if (isFunction && isOwn) continue;
    removeAnnotations(item, (key) => key === EXCHANGE_ID_ANNOTATION);
    resources.add(resource);
  }
  await runOnResources(configured, role, resources);
  // kustomize refuses a validator that prints its input, and ignores that one prints nothing.
  return role === "validate" ? [] : Array.from(resources, ({ node }) => node);
}

/**
 * Turns the builtins' internal annotations for a hash or a behavior into the public ones that kustomize takes from a
 * program.
 */
function withGeneratorAnnotations(root: MapNode): MapNode {
  const annotations = annotationsOf(root);
  const behavior = annotations?.getText(Bookkeeping.generatorBehavior);
  if (annotations?.getText(Bookkeeping.needsHashSuffix) === "enabled")
    setAnnotation(root, GeneratorAnnotation.needsHash, "true");
  if (behavior === "merge" || behavior === "replace") setAnnotation(root, GeneratorAnnotation.behavior, behavior);
  removeAnnotations(root, (key) => isInternal(key) && key !== Bookkeeping.helmGenerated);
  return root;
}

function writeAnswer(items: readonly MapNode[], isFunction: boolean): string {
  if (!isFunction) return items.map((item) => printYaml(item)).join("---\n");
  return printYaml(fromPlain({ apiVersion: "config.kubernetes.io/v1", kind: "ResourceList", items }));
}
