import { EXCHANGE_ID_ANNOTATION } from "@cfg/plugin-sdk/internal";
import { Bookkeeping, fromPlain, printYaml, removeAnnotations } from "@cfg/resources";
import { Resource, Resources, setAnnotation, stringifyAnnotations, type MapNode, type Origin } from "@cfg/resources";
import type { Layer } from "../accumulation/layer.js";
import type { Runner } from "../accumulation/run-steps.js";
import { changedByValidator, contentOf, VALIDATED_BY } from "./check-unchanged.js";
import { inheritOrigins } from "./inherit-origins.js";

/** A configuration of a plugin that is not builtin, and the kustomization that lists it. */
export interface PluginUse {
  readonly configuration: Resource;
  readonly origin: Origin;
  readonly layer: Layer;
}

/** A program that takes resources, each as a YAML document, and prints resources. */
export type Exchange = (documents: readonly string[]) => Promise<MapNode[]>;

/** The annotations that resources carry only while they are sent to a program and back. */
const TRANSPORT_ANNOTATIONS: readonly string[] = [
  EXCHANGE_ID_ANNOTATION,
  Bookkeeping.index,
  Bookkeeping.legacyIndex,
  Bookkeeping.id,
  Bookkeeping.legacyId,
  Bookkeeping.migrationId,
];

/** Runs a program in any of the three roles. */
export function exchangeRunner({ configuration, origin, layer }: PluginUse, exchange: Exchange): Runner {
  const { session } = layer.run;

  async function call(resources: Iterable<Resource>): Promise<Resources> {
    const returned = await exchange(Array.from(resources, (resource) => documentOf(resource, layer)));
    for (const node of returned) {
      removeAnnotations(node, (key) => TRANSPORT_ANNOTATIONS.includes(key));
      stringifyAnnotations(node);
    }
    return new Resources(
      returned.map((node) => new Resource(node)),
      session,
    );
  }

  return {
    async generate(): Promise<Resource[]> {
      const made = Array.from(await call([]));
      for (const { node } of made) inheritOrigins(node, undefined, origin);
      return made;
    },
    async transform(resources): Promise<void> {
      const returned = await call(resources);
      for (const old of resources) if (returned.withCurrentId(old.id) === undefined) resources.remove(old);
      for (const resource of returned) {
        const old = resources.withCurrentId(resource.id);
        inheritOrigins(resource.node, old?.node, origin);
        if (old === undefined) resources.add(resource);
        else old.replaceNode(resource.node);
      }
    },
    async validate(resources): Promise<void> {
      for (const resource of await call(resources)) {
        const old = resources.withCurrentId(resource.id);
        if (old === undefined) continue;
        if (contentOf(old) !== contentOf(resource)) throw changedByValidator(configuration.kind, "changed", old);
        if (old.label(VALIDATED_BY) === resource.label(VALIDATED_BY)) continue;
        inheritOrigins(resource.node, old.node, origin);
        old.replaceNode(resource.node);
      }
    },
  };
}

function documentOf({ node, id }: Resource, { run }: Layer): string {
  const copy = node.clone();
  const { group, kind, name, namespace, version } = id;
  const parts = Object.entries({ group, kind, name, namespace, version }).filter(([, value]) => value !== "");
  setAnnotation(copy, EXCHANGE_ID_ANNOTATION, printYaml(fromPlain(Object.fromEntries(parts))));
  stringifyAnnotations(copy);
  return printYaml(copy, run.session);
}
