import type { Resource, Resources } from "@cfg/plugin-sdk";
import { CLUSTER_SCOPE, type Origin, type PluginHost } from "@cfg/plugin-sdk/advanced";

/** What one run of the transformer did. */
export interface Moves {
  readonly namespace: string;
  readonly origin: Origin;
  /** The custom resources that it gave the namespace, without knowing their scope. */
  readonly custom: Resource[];
  /** The resources of charts, which it passed over. */
  readonly skipped: Resource[];
}

/** Cluster-wide kinds that kustomize does not know, and whose definitions are seldom in the build that uses them. */
const COMMON_CLUSTER_KINDS = [
  "admissionregistration.k8s.io ValidatingAdmissionPolicy",
  "admissionregistration.k8s.io ValidatingAdmissionPolicyBinding",
  "cert-manager.io ClusterIssuer",
  "external-secrets.io ClusterExternalSecret",
  "external-secrets.io ClusterSecretStore",
  "gateway.networking.k8s.io GatewayClass",
  "kyverno.io ClusterPolicy",
  "snapshot.storage.k8s.io VolumeSnapshotClass",
];

const clusterKindsByResult = /* @__PURE__ */ new WeakMap<Resources, Set<string>>();

/** Warns of the resources that end with a namespace which they cannot have, or without the one that was asked for. */
export function warnOfMisplaced(
  { namespace, origin, custom, skipped }: Moves,
  result: Resources,
  host: PluginHost,
): void {
  if (!clusterKindsByResult.has(result)) clusterKindsByResult.set(result, clusterKindsOf(result));
  const isClusterWide = ({ id }: Resource): boolean =>
    id.effectiveNamespace === CLUSTER_SCOPE || clusterKindsByResult.get(result)!.has(`${id.group} ${id.kind}`);

  const marked = custom.filter((each) => result.has(each) && each.namespace === namespace && isClusterWide(each));
  if (marked.length > 0) {
    const message = `${describeResources(marked)} gets the namespace \`${namespace}\`, though its kind has \`scope: Cluster\``;
    host.warn(origin, "namespace-misapplied", message, "list it in a kustomization that sets no `namespace`");
  }

  const passedOver = skipped.filter((each) => result.has(each) && !isClusterWide(each));
  // A chart that was given the namespace, and puts a resource in another, does so on purpose.
  const elsewhere = passedOver.filter((each) => each.namespace !== undefined);
  if (elsewhere.length > 0 && elsewhere.every((each) => each.namespace !== namespace)) {
    const message = `${describeResources(elsewhere)} comes from a chart, so it stays in \`${elsewhere[0]!.namespace!}\` and does not get the namespace \`${namespace}\``;
    const help = "set `namespace` in the entry of `helmCharts`, or replace `/metadata/namespace` with a JSON patch";
    host.warn(origin, "namespace-skipped", message, help);
  }

  const without = passedOver.filter((each) => each.namespace === undefined);
  if (without.length > 0) {
    const message = `${describeResources(without)} comes from a chart, so it does not get the namespace \`${namespace}\``;
    const help = "add `/metadata/namespace` with a JSON patch, or have the chart write `.Release.Namespace`";
    host.warn(origin, "namespace-skipped", message, help);
  }
}

function clusterKindsOf(resources: Resources): Set<string> {
  const kinds = new Set(COMMON_CLUSTER_KINDS);
  for (const { kind, node } of resources) {
    const spec = kind === "CustomResourceDefinition" ? node.getMap("spec") : undefined;
    if (spec?.getText("scope") !== "Cluster") continue;
    kinds.add(`${spec.getText("group") ?? ""} ${spec.getMap("names")?.getText("kind") ?? ""}`);
  }
  return kinds;
}

function describeResources([first, ...others]: readonly Resource[]): string {
  return `${first!.kind} ${first!.name}${others.length > 0 ? `, like ${others.length} more,` : ""}`;
}
