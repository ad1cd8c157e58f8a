import { nodeOf } from "@cfg/plugin-sdk/advanced";
import { Bookkeeping, NO_ORIGIN, spanOf, type Resource, type Resources } from "@cfg/resources";
import type { Layer } from "../accumulation/layer.js";

/** Warns of a kustomization's options for generators that have had no effect, once those have run. */
export function warnOfUnusedOptions(layer: Layer, resources: Resources): void {
  const { configMapGenerator = [], secretGenerator = [], generatorOptions } = layer.fields;
  if (generatorOptions !== undefined && configMapGenerator.length + secretGenerator.length === 0) {
    warnOfUnreached(layer, resources);
  } else if (configMapGenerator.length + secretGenerator.length > 0) {
    warnOfBasesOptions(layer, resources);
  }

  for (const [kind, entries] of [
    ["ConfigMap", configMapGenerator],
    ["Secret", secretGenerator],
  ] as const) {
    for (const { name = "", options, behavior } of entries) {
      const asking = options?.disableNameSuffixHash === undefined ? generatorOptions : options;
      if (asking?.disableNameSuffixHash !== false) continue;
      const made = resources.named(name).filter((each) => each.kind === kind);
      if (made.length === 0 || made.some(getsHash)) continue;

      const isOverruled = generatorOptions?.disableNameSuffixHash === true;
      layer.run.session.warn({
        code: "option-ignored",
        message: `${String(made[0])} gets no hash, though this asks for one`,
        span: spanOf(nodeOf(asking, "disableNameSuffixHash") ?? NO_ORIGIN),
        help: isOverruled
          ? "`true` in `generatorOptions` wins: move that to the options of the other entries"
          : `with \`behavior: ${behavior ?? "merge"}\` a name has a hash only if it had one: make the original with a generator that adds one`,
      });
    }
  }
}

/** Options without any generator do no harm, unless something was generated elsewhere that they seem to be for. */
function warnOfUnreached(layer: Layer, resources: Iterable<Resource>): void {
  const { disableNameSuffixHash, immutable, labels = {}, annotations = {} } = layer.fields.generatorOptions ?? {};
  const isMissed = (resource: Resource): boolean =>
    (resource.kind === "ConfigMap" || resource.kind === "Secret") &&
    ((disableNameSuffixHash === true && getsHash(resource)) ||
      (immutable === true && resource.node.get("immutable") === undefined) ||
      Object.keys(labels).some((key) => resource.label(key) === undefined) ||
      Object.keys(annotations).some((key) => resource.annotation(key) === undefined));

  const missed = Array.from(resources).find(isMissed);
  if (missed === undefined) {
    if (layer.parent !== undefined) layer.run.shared(createLayersWithUnusedOptions).push(layer);
    return;
  }
  const isGenerated = missed.annotation(Bookkeeping.generatorBehavior) !== undefined;
  layer.run.session.warn({
    code: "option-ignored",
    message: `\`generatorOptions\` does not reach ${String(missed)}: it is only for this file's \`configMapGenerator\` and \`secretGenerator\``,
    span: spanOf(layer.at("generatorOptions")),
    help: isGenerated
      ? "move these settings to the `options` of the generator that makes it"
      : "write them in the resource itself, or make it with a generator",
  });
}

/** The bases and components whose options have had nothing to act on. */
const createLayersWithUnusedOptions = (): Layer[] => [];

/**
 * Options are not inherited either: those of a base without generators do not reach the generators of the kustomization
 * that lists it.
 */
function warnOfBasesOptions(layer: Layer, resources: Resources): void {
  const { configMapGenerator = [], secretGenerator = [] } = layer.fields;
  const idle = layer.run.shared(createLayersWithUnusedOptions).filter(({ parent }) => parent === layer);
  for (const base of idle) {
    warnOfUnreached(
      base,
      [...configMapGenerator, ...secretGenerator].flatMap(({ name = "" }) => resources.named(name)),
    );
  }
}

function getsHash(resource: Resource): boolean {
  return resource.annotation(Bookkeeping.needsHashSuffix) === "enabled";
}
