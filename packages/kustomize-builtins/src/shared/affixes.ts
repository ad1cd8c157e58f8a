import type { Resources } from "@cfg/plugin-sdk";
import {
  appendToCommaList,
  assignUntyped,
  Bookkeeping,
  hasType,
  specsFor,
  visitFields,
  wrongShape,
} from "@cfg/plugin-sdk/advanced";
import type { FieldSpec, FieldVisitor, PluginHost, ResourceId } from "@cfg/plugin-sdk/advanced";
import { invalidConfig } from "./invalid-config.js";

/** The configuration of the three transformers that add a prefix or a suffix. */
interface AffixConfig {
  readonly prefix?: string | undefined;
  readonly suffix?: string | undefined;
  readonly fieldSpecs: readonly FieldSpec[] | undefined;
}

/** The names of these kinds mean something to Kubernetes, so they get no prefix or suffix. */
function keepsItsName({ group, kind }: ResourceId): boolean {
  return (
    kind === "Namespace" ||
    kind === "CustomResourceDefinition" ||
    (kind === "APIService" && group === "apiregistration.k8s.io")
  );
}

/** Adds the configuration's prefix or suffix at its field specs. */
export function addAffix(resources: Resources, side: "prefix" | "suffix", config: AffixConfig, host: PluginHost): void {
  const { fieldSpecs, [side]: affix = "" } = config;
  if (fieldSpecs === undefined) {
    throw invalidConfig(
      host.origin,
      "this transformer needs `fieldSpecs`",
      "add `fieldSpecs: [{path: metadata/name}]`",
    );
  }
  const origin = host.at(config, side);
  const history = side === "prefix" ? Bookkeeping.prefixes : Bookkeeping.suffixes;
  const visitor: FieldVisitor = {
    creates: "scalar",
    origin,
    visit(field, { path = "" }): void {
      if (field.kind !== "scalar") throw wrongShape(field, `a string to take a ${side}`, `\`${path}\``);
      assignUntyped(field, side === "prefix" ? affix + field.text : field.text + affix, affix === "" ? field : origin);
    },
  };
  for (const resource of resources) {
    const { originalId } = resource;
    if (keepsItsName(originalId)) continue;
    for (const spec of specsFor(originalId, fieldSpecs)) {
      const renames = spec.path === "metadata/name" && affix !== "";
      if (renames) resource.rememberId();
      const fitsNow = hasType(resource.id, spec);
      resource.edit((root) => {
        if (renames) appendToCommaList(root, history, affix);
        if (fitsNow) visitFields(root, spec, visitor);
      });
    }
  }
}
