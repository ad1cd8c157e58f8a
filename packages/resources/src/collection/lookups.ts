import { isDiagnosticError } from "@cfg/core-types";
import { requiredValues } from "../selectors/label-selector.js";
import { literalPartOf } from "../selectors/literal-part.js";
import type { Selector } from "../selectors/selector.js";
import { idKey, type ResourceId } from "./id.js";
import type { IndexDefinition } from "./resource-index.js";
import type { Resource } from "./resource.js";

/** Narrows a search: the index has every wanted resource under one of these keys. */
export interface Lookup {
  readonly definition: IndexDefinition;
  readonly keys: readonly string[];
}

export const BY_ID: IndexDefinition = { name: "id", keysOf: (resource) => [idKey(resource.id)] };
export const BY_NAME: IndexDefinition = { name: "name", keysOf: (resource) => everyValueOf(resource, "name") };
export const BY_KIND: IndexDefinition = { name: "kind", keysOf: (resource) => everyValueOf(resource, "kind") };

/** As written, and as effective. A replacement's source takes a resource without one to be in `default`. */
export const BY_NAMESPACE: IndexDefinition = {
  name: "namespace",
  keysOf(resource): string[] {
    const { namespace } = resource.id;
    return [namespace, namespace || "default", ...everyValueOf(resource, "effectiveNamespace")];
  },
};

const BY_LABEL = /* @__PURE__ */ byPair("labels");
const BY_ANNOTATION = /* @__PURE__ */ byPair("annotations");

/** A selector cannot ask for a longer value. */
const LONGEST_VALUE = 63;
const PLAIN_CHOICES = /^[\w:/-]+(?:\|[\w:/-]+)*$/;

function everyValueOf(resource: Resource, part: keyof ResourceId): string[] {
  const values = [resource.id[part]];
  for (const id of resource.previousIds) if (!values.includes(id[part])) values.push(id[part]);
  return values;
}

function byPair(field: "labels" | "annotations"): IndexDefinition {
  return {
    name: field,
    keysOf: ({ node }) =>
      (node.getMap("metadata")?.getMap(field)?.entries ?? []).flatMap(({ key, value }) => {
        const text = value.kind === "scalar" ? value.text : "";
        return text.length > LONGEST_VALUE ? [] : `${key}=${text}`;
      }),
  };
}

/**
 * Finds a superset of the resources with a text that a regular expression matches, if the pattern says enough for that.
 */
export function patternLookup(definition: IndexDefinition, pattern: string): Lookup | undefined {
  const literalPart = literalPartOf(pattern);
  if (literalPart === undefined) return undefined;
  if (literalPart.shape === "") return { definition, keys: [literalPart.key] };
  const keysOf = (resource: Resource): string[] => definition.keysOf(resource).map(literalPart.keyOf);
  return { definition: { name: `${definition.name}\n${literalPart.shape}`, keysOf }, keys: [literalPart.key] };
}

/** The ways to find a superset of the resources that fit a selector by any of their ids, the most promising first. */
export function* lookupsFor(selector: Selector): Generator<Lookup | undefined> {
  yield partLookup(BY_NAME, selector.name);
  yield* pairLookups(selector);
  yield partLookup(BY_NAMESPACE, selector.namespace);
  yield partLookup(BY_KIND, selector.kind);
}

function partLookup(definition: IndexDefinition, pattern = ""): Lookup | undefined {
  return PLAIN_CHOICES.test(pattern) ? { definition, keys: pattern.split("|") } : patternLookup(definition, pattern);
}

function pairLookups({ labelSelector = "", annotationSelector = "" }: Selector): Lookup[] {
  const lookups = (definition: IndexDefinition, text: string): Lookup[] =>
    requiredValues(text).map(({ key, values }) => ({ definition, keys: values.map((value) => `${key}=${value}`) }));
  try {
    return [...lookups(BY_LABEL, labelSelector), ...lookups(BY_ANNOTATION, annotationSelector)];
  } catch (thrown) {
    // A malformed selector is an error only once a resource gets as far as it.
    if (isDiagnosticError(thrown)) return [];
    throw thrown;
  }
}
