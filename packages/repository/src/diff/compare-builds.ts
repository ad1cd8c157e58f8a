import { MASK, maskAddresses, Secrets, secretsOf } from "@cfg/core-types/internal";
import type { BuildResult, BuiltResource } from "@cfg/kustomize";
import { builtinSchema, type Resource } from "@cfg/resources";
import { hiddenScalars } from "@cfg/resources/internal";
import { compareFields } from "./compare-fields.js";
import type { FieldDifference, ResourceDifference } from "./difference.js";
import { valueOf } from "./values.js";

/** What a build appends to the name of a generated resource. */
const HASH_SUFFIX = /-[2456789bcdfghkmt]{10}$/;

interface ResourcePair {
  readonly before: BuiltResource | undefined;
  readonly after: BuiltResource | undefined;
}

/** The resources in which two builds differ, without a secret of either. A side that does not exist has none. */
export function compareBuilds(before: BuildResult | undefined, after: BuildResult | undefined): ResourceDifference[] {
  if (before?.yaml === after?.yaml) return [];
  const secrets = new Secrets();
  for (const side of [before, after]) if (side !== undefined) secrets.include(secretsOf(side));

  const pairs = pairResources(before?.resources ?? [], after?.resources ?? []);
  const hasNamesake = namesakesAmong(pairs.map(shownOf));
  return pairs
    .filter((pair) => pair.before?.yaml !== pair.after?.yaml)
    .map((pair) => ({
      ...compareResources(pair.before?.resource, pair.after?.resource, secrets),
      ...(hasNamesake(shownOf(pair)) && { group: shownOf(pair).id.group }),
    }));
}

function shownOf({ before, after }: ResourcePair): Resource {
  return (after ?? before)!.resource;
}

/** A test of whether two API groups have a resource's kind and name, as Istio and the Gateway API may for a Gateway. */
function namesakesAmong(resources: readonly Resource[]): (resource: Resource) => boolean {
  const nameOf = ({ kind, name }: Resource): string => `${kind}/${name}`;
  const lastGroups = new Map(resources.map((each) => [nameOf(each), each.id.group]));
  const shared = new Set(resources.filter((each) => lastGroups.get(nameOf(each)) !== each.id.group).map(nameOf));
  return (resource) => shared.has(nameOf(resource));
}

/** Pairs resources by their identity in the cluster, and then the remaining ones by their names without a hash. */
function pairResources(before: readonly BuiltResource[], after: readonly BuiltResource[]): ResourcePair[] {
  const partners = new Map<BuiltResource, BuiltResource>();
  const unpaired = new Set(before);
  const keys = [
    (each: Resource): string => `${each.apiVersion} ${identityOf(each)}`,
    identityOf,
    (each: Resource): string => identityOf(each).replace(HASH_SUFFIX, ""),
  ];
  for (const keyOf of keys) {
    const waiting = new Map(Array.from(unpaired, (old) => [keyOf(old.resource), old]));
    for (const present of after) {
      const old = partners.has(present) ? undefined : waiting.get(keyOf(present.resource));
      if (old !== undefined && unpaired.delete(old)) partners.set(present, old);
    }
  }
  return [
    ...after.map((present) => ({ before: partners.get(present), after: present })),
    ...Array.from(unpaired, (old) => ({ before: old, after: undefined })),
  ];
}

function identityOf({ id: { group, kind, effectiveNamespace, name } }: Resource): string {
  return `${group} ${kind} ${effectiveNamespace} ${name}`;
}

function compareResources(
  before: Resource | undefined,
  after: Resource | undefined,
  secrets: Secrets,
): ResourceDifference {
  const shown = (after ?? before)!;
  const [hiddenBefore, hiddenAfter] = [before, after].map((side) => side && hiddenScalars(side, secrets));
  const hidden: ReadonlySet<unknown> = (hiddenAfter ?? hiddenBefore)!;
  const metadata = shown.node.getMap("metadata");
  const nameAt = (key: string): string => (hidden.has(metadata?.get(key)) ? MASK : (metadata?.getText(key) ?? ""));
  const heading = {
    resource: `${shown.kind}/${nameAt("name")}`,
    ...(shown.namespace !== undefined && { namespace: nameAt("namespace") }),
  };
  if (after === undefined) return { ...heading, change: "removed", fields: [] };

  const fields = compareFields(
    before && valueOf(before.node, hiddenBefore!),
    valueOf(after.node, hiddenAfter!),
    builtinSchema.typeOf(after.apiVersion, after.kind),
  );
  const change = before === undefined ? "added" : "changed";
  return { ...heading, change, fields: fields.map((field) => withSafeNames(field, secrets)) };
}

function withSafeNames(field: FieldDifference, secrets: Secrets): FieldDifference {
  const { path, file } = field;
  return { ...field, path: secrets.maskText(path), ...(file !== undefined && { file: maskAddresses(file) }) };
}
