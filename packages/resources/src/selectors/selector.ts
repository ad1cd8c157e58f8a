import { DiagnosticError, didYouMean } from "@cfg/core-types";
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

/** Prepares a selector. It throws for an unknown key, and for a pattern that is no regular expression. */
export function compileSelector(selector: Selector): CompiledSelector {
  checkShape(selector);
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

const KEYS = ["group", "version", "kind", "name", "namespace", "labelSelector", "annotationSelector"];

/** An absent key matches every resource, so a misspelt key would select everything. */
function checkShape(selector: unknown): void {
  if (typeof selector !== "object" || selector === null) {
    throw invalidSelector("a selector must be an object", 'write, for example, `{ kind: "Deployment" }`');
  }
  for (const [key, value] of Object.entries(selector)) {
    if (!KEYS.includes(key)) {
      throw invalidSelector(`a selector has no key \`${key}\``, helpForKey(key));
    }
    if (typeof value === "object" && value !== null) {
      const example = key.endsWith("Selector") ? "app=web,tier!=cache" : "web|api";
      throw invalidSelector(`\`${key}\` of a selector must be a string`, `write, for example, "${example}"`);
    }
  }
}

function helpForKey(key: string): string {
  if (key === "apiVersion") return "give its two parts as `group` and `version`";
  return didYouMean(key, KEYS) ?? `its keys are ${KEYS.join(", ")}`;
}

function invalidSelector(message: string, help: string): DiagnosticError {
  return new DiagnosticError({ code: "invalid-selector", message, spans: [], help });
}

function wholeMatch(selector: Selector, part: keyof Selector): TextTest {
  const pattern = selector[part];
  if (!pattern) return () => true;
  if (/^[\w:/-]+$/.test(pattern)) return (text) => text === pattern;
  const expression = compileRe2(`^(?:${pattern})$`);
  if (expression !== undefined) return (text) => expression.test(text);
  throw invalidSelector(
    `the ${part} \`${pattern}\` is not a regular expression`,
    pattern.includes("*") ? "write `.*` for any text" : "put a backslash before a character that is meant literally",
  );
}
