import * as builtins from "@cfg/kustomize-builtins";
import { errorAt, nodeOf, placed } from "@cfg/plugin-sdk/advanced";
import { newMap, NO_ORIGIN, type FieldSpec, type Origin } from "@cfg/resources";
import type { SectionName } from "../field-specs/sections.js";
import { addSpecs, specListOf, specsInUse, type SpecList } from "../field-specs/spec-list.js";
import type { Kustomization } from "../kustomization/kustomization.js";
import type { PatchedValues } from "../warnings/patched-values.js";
import type { Accumulator } from "./accumulator.js";
import type { Layer } from "./layer.js";
import { fieldStep, type PluginStep } from "./run-steps.js";

type LabelsEntry = NonNullable<Kustomization["labels"]>[number];

function placeOf(part: object): Origin {
  return nodeOf(part) ?? NO_ORIGIN;
}

/**
 * The builtin transformers that a kustomization's own fields ask for, in order. The iterator is lazy: advance it only
 * when the next one is to run.
 */
export function* transformersOfFields(
  layer: Layer,
  accumulator: Accumulator,
  patched: PatchedValues,
): Generator<PluginStep> {
  const { fields, run } = layer;
  const {
    namespace,
    namePrefix: prefix,
    nameSuffix: suffix,
    labels = [],
    commonLabels = {},
    commonAnnotations = {},
  } = fields;
  const inUse = (list: SpecList): readonly FieldSpec[] => specsInUse(list, accumulator.resources, run.session);
  const section = (name: SectionName): readonly FieldSpec[] => inUse(accumulator.sections[name]);

  const paths = fields.patchesStrategicMerge ?? [];
  patched.beforePatches();
  if (paths.length > 0)
    yield fieldStep(layer, "patchesStrategicMerge", placeOf(paths), builtins.PatchStrategicMergeTransformer, { paths });
  for (const patch of fields.patches ?? [])
    yield fieldStep(layer, "patches", placeOf(patch), builtins.PatchTransformer, patch);
  patched.afterPatches();
  if (namespace) {
    yield fieldStep(
      layer,
      "namespace",
      layer.at("namespace"),
      builtins.NamespaceTransformer,
      { fieldSpecs: section("namespace") },
      namespace,
    );
    patched.after("namespace");
  }
  if (prefix)
    yield fieldStep(layer, "namePrefix", layer.at("namePrefix"), builtins.PrefixTransformer, {
      prefix,
      fieldSpecs: section("namePrefix"),
    });
  if (suffix)
    yield fieldStep(layer, "nameSuffix", layer.at("nameSuffix"), builtins.SuffixTransformer, {
      suffix,
      fieldSpecs: section("nameSuffix"),
    });
  for (const entry of labels) {
    const config = { labels: entry.pairs, fieldSpecs: inUse(specsOfLabelsEntry(entry, accumulator)) };
    yield fieldStep(layer, "labels", placeOf(entry), builtins.LabelTransformer, config);
    patched.after("labels");
  }
  // With `labels`, kustomize runs this one even if it has nothing to set, which `buildMetadata` shows.
  const hasCommonLabels = Object.keys(commonLabels).length > 0;
  if (hasCommonLabels || labels.length > 0) {
    const config = { labels: commonLabels, fieldSpecs: hasCommonLabels ? section("commonLabels") : [] };
    yield fieldStep(layer, "commonLabels", placeOf(commonLabels), builtins.LabelTransformer, config);
    patched.after("commonLabels");
  }
  if (Object.keys(commonAnnotations).length > 0) {
    const config = { annotations: commonAnnotations, fieldSpecs: section("commonAnnotations") };
    yield fieldStep(layer, "commonAnnotations", placeOf(commonAnnotations), builtins.AnnotationsTransformer, config);
    patched.after("commonAnnotations");
  }
  for (const patch of fields.patchesJson6902 ?? []) {
    yield fieldStep(layer, "patchesJson6902", placeOf(patch), builtins.PatchJson6902Transformer, asJsonOpConfig(patch));
    patched.afterJsonPatches();
  }
  let specs: readonly FieldSpec[] | undefined;
  for (const replica of fields.replicas ?? []) {
    specs ??= section("replicas");
    yield fieldStep(layer, "replicas", placeOf(replica), builtins.ReplicaCountTransformer, {
      replica,
      fieldSpecs: specs,
    });
  }
  if (specs !== undefined) patched.after("replicas");
  specs = undefined;
  for (const imageTag of [...(fields.images ?? []), ...(fields.imageTags ?? [])]) {
    specs ??= section("images");
    yield fieldStep(layer, "images", placeOf(imageTag), builtins.ImageTagTransformer, { imageTag, fieldSpecs: specs });
  }
  const { replacements = [] } = fields;
  // kustomize loses an empty list on the way from this field to the transformer, which then misses it.
  const aimless = replacements.find(({ path, targets }) => !path && targets?.length === 0);
  if (aimless !== undefined) throw errorAt(placeOf(aimless), "invalid-kustomization", "a replacement needs a target");
  if (replacements.length > 0)
    yield fieldStep(layer, "replacements", placeOf(replacements), builtins.ReplacementTransformer, { replacements });
}

function specsOfLabelsEntry(
  { fields = [], includeSelectors, includeTemplates }: LabelsEntry,
  { sections }: Accumulator,
): SpecList {
  const own = addSpecs(specListOf(fields), sections.labels);
  if (includeSelectors === true) return addSpecs(own, sections.commonLabels);
  const withTemplates = includeTemplates === true ? addSpecs(own, sections.templateLabels) : own;
  return addSpecs(withTemplates, specListOf([{ path: "metadata/labels", create: true }]));
}

/** The transformer calls `jsonOp` what the kustomization calls `patch`. */
function asJsonOpConfig<Patch extends { readonly patch?: string | undefined }>(
  patch: Patch,
): Patch & { jsonOp: string | undefined } {
  const places = newMap(placeOf(patch));
  for (const [key, written] of [
    ["jsonOp", "patch"],
    ["path", "path"],
    ["target", "target"],
  ] as const) {
    const node = nodeOf(patch, written);
    if (node !== undefined) places.append(key, node);
  }
  return placed({ ...patch, jsonOp: patch.patch }, places);
}
