import { resolve } from "node:path";
import { isDiagnosticError } from "@cfg/core-types";
import { withSpan } from "@cfg/core-types/internal";
import { errorAt, readInlineResources } from "@cfg/plugin-sdk/advanced";
import { isHttpUrl } from "@cfg/plugin-sdk/internal";
import { NO_ORIGIN, Resource, spanOf, type Resources } from "@cfg/resources";
import type { BuildRun } from "../build-run.js";
import { addFieldSpecs } from "../field-specs/read-field-specs.js";
import { pluginOfConfiguration } from "../plugins/configured-plugin.js";
import { parseGitAddress } from "../remote/git-address.js";
import { warnOfUnusedOptions } from "../warnings/generator-options.js";
import { PatchedValues, warnOfGeneratorNamespaces } from "../warnings/patched-values.js";
import { watchRenames } from "../warnings/untracked-renames.js";
import { Accumulator } from "./accumulator.js";
import { generatorsOfFields } from "./generator-fields.js";
import { entriesOf, Layer, type Entry } from "./layer.js";
import { withOrderAsCause } from "./missing-resource.js";
import { follow, recordOrigin } from "./provenance.js";
import { readResourceFile } from "./resource-files.js";
import { generate, transform, validate, type PluginStep } from "./run-steps.js";
import { transformersOfFields } from "./transformer-fields.js";

/** The top kustomization, and all that it gives before names are hashed and references fixed. */
export interface Accumulated {
  readonly top: Layer;
  readonly accumulator: Accumulator;
}

export async function accumulateTop(run: BuildRun): Promise<Accumulated> {
  const top = await Layer.open(run, undefined, { text: run.options.directory, origin: NO_ORIGIN });
  run.keepsTransformations =
    run.options.enableAlphaPlugins === true || top.fields.buildMetadata?.includes("transformerAnnotations") === true;
  const accumulator = new Accumulator(run.session);
  await accumulate(top, accumulator);
  return { top, accumulator };
}

/** The accumulators that are being filled, whose resources may get other scopes when the schema changes. */
const createOpenCollections = (): Resources[] => [];

/** Does all that one kustomization says, in kustomize's order. */
async function accumulate(layer: Layer, accumulator: Accumulator): Promise<void> {
  const { fields, run } = layer;
  run.shared(createOpenCollections).push(accumulator.resources);
  if (fields.openapi !== undefined) await chooseSchema(layer, fields.openapi);
  for (const entry of entriesOf(fields.resources, fields.bases)) await addEntry(layer, entry, accumulator);
  await addFieldSpecs(layer, accumulator);

  warnOfGeneratorNamespaces(layer, accumulator.resources);
  try {
    for (const step of generatorsOfFields(layer)) await generate(step, accumulator.resources, run);
  } catch (thrown) {
    throw await withOrderAsCause(thrown, layer, run.shared(createOpenCollections));
  }
  for (const step of await pluginsListed(layer, fields.generators)) await generate(step, accumulator.resources, run);
  const patched = new PatchedValues(layer, accumulator.resources);
  for (const entry of entriesOf(fields.components)) await enter(layer, entry, "Component", accumulator);
  warnOfUnusedOptions(layer, accumulator.resources);

  const transformers = await pluginsListed(layer, fields.transformers);
  const noteRenames = watchRenames(layer, accumulator.resources);
  try {
    for (const step of transformersOfFields(layer, accumulator, patched))
      await transform(step, accumulator.resources, run);
  } catch (thrown) {
    throw await withOrderAsCause(thrown, layer, run.shared(createOpenCollections));
  }
  for (const step of transformers) await transform(step, accumulator.resources, run);
  noteRenames();
  for (const step of await pluginsListed(layer, fields.validators)) await validate(step, accumulator.resources, run);
  for (const declaration of fields.vars ?? []) accumulator.vars.declare(declaration, accumulator.resources);
  run.shared(createOpenCollections).pop();
}

async function chooseSchema(layer: Layer, { path, version }: Readonly<Record<string, string>>): Promise<void> {
  const file =
    path === undefined ? undefined : await layer.loadYaml({ text: path, origin: layer.at("openapi", "path") });
  const { schemaChoice } = layer.run;
  const open = layer.run.shared(createOpenCollections);
  // A patch may have given a resource a kind that it did not come with.
  for (const resources of open) schemaChoice.noteResources(resources);
  if (!schemaChoice.offer(file, version, layer.at("openapi"))) return;
  for (const resources of open) {
    schemaChoice.noteResources(resources);
    for (const resource of resources) resource.replaceNode(resource.node);
  }
}

/** Adds an entry of `resources`: a file, a folder, a URL or a repository. */
async function addEntry(layer: Layer, entry: Entry, accumulator: Accumulator): Promise<void> {
  const isRepository = parseGitAddress(entry.text) !== undefined;
  if (!isHttpUrl(entry.text)) {
    const kind = kindAt(layer, entry.text);
    const isFolder = kind === "directory" || (kind === undefined && isRepository);
    return isFolder ? addBase(layer, entry, accumulator) : addFile(layer, entry, accumulator);
  }
  try {
    await addFile(layer, entry, accumulator);
  } catch (asFile) {
    if (!isRepository || !isDiagnosticError(asFile) || asFile.diagnostic.code === "duplicate-resource") throw asFile;
    await addBase(layer, entry, accumulator).catch((asRepository: unknown) => {
      throw /\.(?:ya?ml|json)(?:\?|$)/.test(entry.text) ? asFile : asRepository;
    });
  }
}

function kindAt({ fileSystem, folder }: Layer, path: string): string | undefined {
  try {
    return fileSystem.stat(resolve(folder.root, path))?.kind;
  } catch {
    // Treat it as a file: the attempt to read it then reports the cause.
    return "file";
  }
}

async function addFile(layer: Layer, entry: Entry, { resources }: Accumulator): Promise<void> {
  await layer.run.step({ kind: "load", name: entry.text, origin: entry.origin }, resources, async () => {
    const loaded = await readResourceFile(layer, entry);
    if (layer.provenance !== undefined) recordOrigin(loaded, follow(layer.provenance, entry.text));
    layer.run.schemaChoice.noteResources(loaded);
    for (const resource of loaded) resources.add(resource);
  });
}

async function addBase(layer: Layer, entry: Entry, accumulator: Accumulator): Promise<void> {
  const base = new Accumulator(layer.run.session);
  await enter(layer, entry, "Kustomization", base);
  try {
    accumulator.addBase(base);
  } catch (thrown) {
    throw withSpan(thrown, spanOf(entry.origin), { label: "added by this" });
  }
}

async function enter(
  parent: Layer,
  entry: Entry,
  kind: "Kustomization" | "Component",
  accumulator: Accumulator,
): Promise<void> {
  const { run } = parent;
  run.chain.push(entry.origin);
  const layer = await Layer.open(run, parent, entry);
  if ((layer.fields.kind || "Kustomization") !== kind) {
    const [actual, field] = kind === "Component" ? ["not a", "resources"] : ["a", "components"];
    throw errorAt(entry.origin, "invalid-kustomization", `${entry.text} is ${actual} Component`, {
      help: `list it under \`${field}\``,
    });
  }
  await accumulate(layer, accumulator);
  run.chain.pop();
}

/** The plugins that `generators`, `transformers` or `validators` configure. Inline configurations come first. */
async function pluginsListed(layer: Layer, list: readonly string[] | undefined): Promise<PluginStep[]> {
  if (list === undefined) return [];
  const { session } = layer.run;
  const configurations = new Accumulator(session);
  const paths: Entry[] = [];
  for (const entry of entriesOf(list)) {
    const inline = readInlineResources(entry.text, entry.origin, session.readOptions)?.map(
      (node) => new Resource(node),
    );
    if (inline === undefined) paths.push(entry);
    else if (layer.provenance !== undefined) recordOrigin(inline, follow(layer.provenance, layer.fileName));
    layer.run.schemaChoice.noteResources(inline ?? []);
    for (const configuration of inline ?? []) configurations.resources.add(configuration);
  }
  for (const entry of paths) await addEntry(layer, entry, configurations);
  const steps: PluginStep[] = [];
  for (const configuration of configurations.resources) steps.push(await pluginOfConfiguration(configuration, layer));
  return steps;
}
