import { didYouMean } from "@cfg/core-types";
import { checkHeap } from "@cfg/core-types/internal";
import { HashTransformer, LabelTransformer } from "@cfg/kustomize-builtins";
import { errorAt } from "@cfg/plugin-sdk/advanced";
import { ensureMap, isBookkeeping, NO_ORIGIN, printYaml, removeAnnotations, spanOf } from "@cfg/resources";
import { stringifyAnnotations, toPlain } from "@cfg/resources";
import type { Resource, Resources } from "@cfg/resources";
import type { Accumulated } from "../accumulation/accumulate.js";
import { entriesOf, type Layer } from "../accumulation/layer.js";
import { ORIGIN_ANNOTATION, TRANSFORMATIONS_ANNOTATION } from "../accumulation/provenance.js";
import { fieldStep } from "../accumulation/run-steps.js";
import { specsInUse } from "../field-specs/spec-list.js";
import { BUILD_METADATA } from "../kustomization/kustomization.js";
import type { BuildStep, BuiltResource } from "../options.js";
import { fixNameReferences } from "../references/name-references.js";
import { warnOfStaleNames } from "../warnings/stale-names.js";
import { createUntrackedIds } from "../warnings/untracked-renames.js";
import { inOutputOrder } from "./sort.js";

/** The label names the kustomize whose output this is, so that switching to cfg changes no resource. */
const MANAGED_BY = { "app.kubernetes.io/managed-by": "kustomize-v5.8.1" };

/** Does what happens once, at the end of a build, and prints the resources. */
export async function finish({
  top,
  accumulator: { resources, sections, vars },
}: Accumulated): Promise<BuiltResource[]> {
  const { run } = top;
  const { session } = run;
  const step = (kind: BuildStep["kind"], name: string, action: () => Promise<void> | void): Promise<void> =>
    run.step({ kind, name, origin: NO_ORIGIN }, resources, action);

  await step("hash", "name hash", () => fieldStep(top, "", NO_ORIGIN, HashTransformer, {}).runner.transform(resources));
  await step("name-references", "name references", () => {
    fixNameReferences(resources, sections.nameReference, session);
  });
  if (vars.size > 0) {
    await step("vars", "vars", () => {
      vars.expand(resources, specsInUse(sections.varReference, resources, session), session);
    });
  }
  await step("finish", "local-config", () => {
    dropLocalConfig(resources);
  });
  warnOfStaleNames(resources, run.shared(createUntrackedIds), session);
  session.checkResult(resources);
  const ordered = inOutputOrder(Array.from(resources), top);
  await addManagedByLabel(top, resources);
  await step("finish", "clean-up of annotations", () => {
    cleanAnnotations(ordered, top);
  });
  return ordered.map((resource) => {
    checkHeap();
    if (run.options.skipsPrinting !== true) return { resource, yaml: printYaml(resource.node, session) };

    // Resolving the values finds what printing would refuse, or warn of.
    toPlain(resource.node, session);
    return { resource, yaml: "" };
  });
}

function dropLocalConfig(resources: Resources): void {
  for (const resource of resources) {
    const { kind, name } = resource;
    if (kind === "" || (name === "" && !kind.endsWith("List"))) {
      throw errorAt(
        resource.node,
        "not-a-resource",
        `a patch or a plugin left this resource without a ${kind === "" ? "kind" : "name"}`,
      );
    }
    if ((resource.annotation("config.kubernetes.io/local-config") ?? "false") !== "false") resources.remove(resource);
  }
  resources.checkIds();
}

async function addManagedByLabel(top: Layer, resources: Resources): Promise<void> {
  const { run, fields } = top;
  const asked = entriesOf(fields.buildMetadata).find(({ text }) => text === "managedByLabel");
  const byFlag =
    run.options.enableManagedbyLabel === true || run.session.environment.KUSTOMIZE_ENABLE_MANAGEDBY_LABEL === "on";
  if (asked === undefined && !byFlag) return;
  const config = { labels: MANAGED_BY, fieldSpecs: [{ path: "metadata/labels", create: true }] };
  const { name, origin, runner } = fieldStep(
    top,
    "managedByLabel",
    asked?.origin ?? NO_ORIGIN,
    LabelTransformer,
    config,
  );
  await run.step({ kind: "transform", name, origin }, resources, () => runner.transform(resources));
}

function cleanAnnotations(resources: readonly Resource[], { fields: { buildMetadata = [] }, run }: Layer): void {
  for (const { text, origin } of entriesOf(buildMetadata)) {
    if (BUILD_METADATA.includes(text)) continue;
    const help = didYouMean(text, BUILD_METADATA) ?? `the words are ${BUILD_METADATA.join(", ")}`;
    run.session.warn({
      code: "ignored-key",
      message: `\`buildMetadata\` has no \`${text}\`, so it is ignored`,
      span: spanOf(origin),
      help,
    });
  }
  const unwanted = (key: string): boolean =>
    isBookkeeping(key) ||
    (key === ORIGIN_ANNOTATION && !buildMetadata.includes("originAnnotations")) ||
    (key === TRANSFORMATIONS_ANNOTATION && !buildMetadata.includes("transformerAnnotations"));
  for (const resource of resources) {
    resource.edit((root) => {
      // Only a list kind without items can lack it.
      ensureMap(root, "metadata", root);
      removeAnnotations(root, unwanted);
      stringifyAnnotations(root);
    });
  }
}
