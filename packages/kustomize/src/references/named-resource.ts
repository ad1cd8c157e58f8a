import { errorAt } from "@cfg/plugin-sdk/advanced";
import { Bookkeeping, describeNode, isNull, readCommaList } from "@cfg/resources";
import type { MapNode, Resource, ResourceId, YamlNode } from "@cfg/resources";

/** A resource, with the names and namespaces that decide whether a reference can lead from or to it. */
export interface NamedResource {
  readonly resource: Resource;
  readonly id: ResourceId;
  readonly originalNamespace: string;
  readonly previousIds: readonly ResourceId[];
  /** Read on demand, when resources with the same name have to be told apart. */
  affixes: Affixes | undefined;
}

/** What was added to a name, oldest first. */
export interface Affixes {
  readonly prefixes: readonly string[];
  readonly suffixes: readonly string[];
}

/** A resource that holds references. */
export interface Referrer extends NamedResource {
  /** For a RoleBinding, the namespaces that its ServiceAccount subjects state. */
  readonly subjectNamespaces: ReadonlySet<string>;
}

const NO_NAMESPACES: ReadonlySet<string> = /* @__PURE__ */ new Set();

export function namedResourceOf(resource: Resource): NamedResource {
  const { id, originalId, previousIds } = resource;
  return { resource, id, originalNamespace: originalId.effectiveNamespace, previousIds, affixes: undefined };
}

export function referrerOf(resource: Resource): Referrer {
  const subjectNamespaces = resource.kind === "RoleBinding" ? new Set(statedNamespaces(resource)) : NO_NAMESPACES;
  return { subjectNamespaces, ...namedResourceOf(resource) };
}

function statedNamespaces(binding: Resource): string[] {
  return (binding.node.getList("subjects")?.items ?? []).flatMap((subject) => {
    checkSubject(subject, binding);
    const entry = subject.getText("kind") === "ServiceAccount" ? subject.entry("namespace") : undefined;
    if (entry === undefined) return [];
    if (entry.value.kind === "scalar" && !isNull(entry.value)) return entry.value.text;
    const message = `a subject of ${String(binding)} has a blank namespace`;
    throw errorAt(entry, "invalid-reference", message, { help: "give it a value, or remove the key" });
  });
}

/** Refuses the malformed subjects on which kustomize crashes. */
function checkSubject(subject: YamlNode, binding: Resource): asserts subject is MapNode {
  const help = "a subject is a map such as `{kind: ServiceAccount, name: web}`";
  if (subject.kind !== "map") {
    throw errorAt(
      subject,
      "invalid-reference",
      `an item of \`subjects\` in ${String(binding)} is ${describeNode(subject)}`,
      { help },
    );
  }
  const kind = subject.get("namespace") && subject.get("kind");
  if (kind !== undefined && (kind.kind !== "scalar" || !["string", "untyped"].includes(kind.type))) {
    throw errorAt(
      kind,
      "invalid-reference",
      `a \`kind\` under \`subjects\` in ${String(binding)} is ${describeNode(kind)}`,
      { help },
    );
  }
}

export function affixesOf(named: NamedResource): Affixes {
  const { node } = named.resource;
  return (named.affixes ??= {
    prefixes: readCommaList(node, Bookkeeping.prefixes),
    suffixes: readCommaList(node, Bookkeeping.suffixes),
  });
}

export function affixesAgree(left: NamedResource, right: NamedResource, emptyFitsAll: boolean): boolean {
  const ours = affixesOf(left);
  const theirs = affixesOf(right);
  return (
    isTailOfOther(ours.prefixes, theirs.prefixes, emptyFitsAll) &&
    isTailOfOther(ours.suffixes, theirs.suffixes, emptyFitsAll)
  );
}

/** Whether the shorter list is the tail of the longer. */
function isTailOfOther(left: readonly string[], right: readonly string[], emptyFitsAll: boolean): boolean {
  const shared = Math.min(left.length, right.length);
  if (shared === 0) return emptyFitsAll || left.length === right.length;
  for (let back = 1; back <= shared; back++) if (left[left.length - back] !== right[right.length - back]) return false;
  return true;
}
