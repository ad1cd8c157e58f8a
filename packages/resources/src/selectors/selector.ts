import { DiagnosticError } from "@cfg/core-types";
import type { ResourceId } from "../collection/id.js";
import type { Resource } from "../collection/resource.js";
import { compileRe2 } from "./re2.js";
import { parseLabelSelector, type LabelTest } from "./label-selector.js";

/** Picks resources. The first five are regular expressions that must match the whole value; what is absent fits all. */
export interface Selector {
  readonly group?: string | undefined;
  readonly version?: string | undefined;
  readonly kind?: string | undefined;
  readonly name?: string | undefined;
  readonly namespace?: string | undefined;
  /** As `kubectl --selector` takes it: `app=web,tier!=cache`. */
  readonly labelSelector?: string | undefined;
  readonly annotationSelector?: string | undefined;
}

/** A selector, ready to test resources. */
export interface CompiledSelector {
  /** As a patch target: name and namespace each fit the original or the current id, and the rest the resource as it is. */
  matchesAsTarget(resource: Resource): boolean;
  /** Whether the five patterns fit one id, with its namespace as written. */
  matchesId(id: ResourceId): boolean;
  /** Whether the label and annotation selectors hold. */
  matchesMetadata(resource: Resource): boolean;
}

type TextTest = (text: string) => boolean;

/** Prepares a selector. It throws for a pattern that is no regular expression. */
export function compileSelector(selector: Selector): CompiledSelector {
  const group = wholeMatch(selector, "group");
  const version = wholeMatch(selector, "version");
  const kind = wholeMatch(selector, "kind");
  const name = wholeMatch(selector, "name");
  const namespace = wholeMatch(selector, "namespace");
  // Parsed on first use, because kustomize accepts a malformed one that no resource gets as far as.
  let labels: LabelTest | undefined;
  let annotations: LabelTest | undefined;

  const matchesType = (id: ResourceId): boolean => kind(id.kind) && group(id.group) && version(id.version);
  const matchesMetadata = (resource: Resource): boolean =>
    (labels ??= parseLabelSelector(selector.labelSelector ?? ""))((key) => resource.label(key)) &&
    (annotations ??= parseLabelSelector(selector.annotationSelector ?? ""))((key) => resource.annotation(key));
  return {
    matchesMetadata,
    matchesId: (id) => name(id.name) && matchesType(id) && namespace(id.namespace),
    matchesAsTarget: (resource) =>
      matchesType(resource.id) &&
      (name(resource.id.name) || name(resource.originalId.name)) &&
      (namespace(resource.id.effectiveNamespace) || namespace(resource.originalId.effectiveNamespace)) &&
      matchesMetadata(resource),
  };
}

function wholeMatch(selector: Selector, part: keyof Selector): TextTest {
  const pattern = selector[part];
  if (!pattern) return () => true;
  if (/^[\w:/-]+$/.test(pattern)) return (text) => text === pattern;
  const expression = compileRe2(`^(?:${pattern})$`);
  if (expression !== undefined) return (text) => expression.test(text);
  throw new DiagnosticError({
    code: "invalid-selector",
    message: `the ${part} \`${pattern}\` is not a regular expression`,
    spans: [],
    help: pattern.includes("*")
      ? "write `.*` for any text"
      : "put a backslash before a character that is meant literally",
  });
}
