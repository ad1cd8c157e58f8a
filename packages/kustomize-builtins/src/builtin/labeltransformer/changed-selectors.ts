import type { Resource, Resources } from "@cfg/plugin-sdk";
import { labelled, spansAt, type MapNode, type Origin, type PluginHost, type YamlNode } from "@cfg/plugin-sdk/advanced";

/**
 * Looks at selectors before labels are added. Call the returned function after they are added: it warns of selectors
 * that no longer select the pods that they were written for.
 */
export function watchSelectors(resources: Resources, host: PluginHost): () => void {
  const services: Resource[] = [];
  const selectors: { owner: Resource; subject: string; labels: MapNode; size: number }[] = [];
  for (const owner of resources) {
    if (owner.kind === "Service" && owner.apiVersion === "v1" && !hasSelector(owner)) services.push(owner);
    for (const { subject, path } of POD_SELECTORS.get(owner.kind) ?? []) {
      for (const labels of mapsAt(owner.node, path)) {
        if (labels.entries.length > 0) selectors.push({ owner, subject, labels, size: labels.entries.length });
      }
    }
  }

  return () => {
    const selecting = services.filter(hasSelector);
    const narrowed = selectors.filter(({ labels, size }) => labels.entries.length > size);
    if (selecting.length + narrowed.length === 0) return;
    host.session.onResult((result) => {
      for (const service of selecting) if (isWithoutPods(service, result)) warnOfService(service, host);
      for (const { owner, subject, labels } of narrowed) {
        if (!result.has(owner) || podsOf(result).match(labels)) continue;
        const message = `these labels are added to ${subject} in ${String(owner)}, and no pod of this build matches it`;
        warn(labels, message, host);
      }
    });
  };
}

interface PodSelector {
  readonly subject: string;
  readonly path: readonly string[];
}

function podSelector(subject: string, path: string): PodSelector {
  return { subject, path: path.split("/") };
}

const AFFINITIES = ["podAffinity", "podAntiAffinity"].flatMap((kind) =>
  [
    "requiredDuringSchedulingIgnoredDuringExecution",
    "preferredDuringSchedulingIgnoredDuringExecution/podAffinityTerm",
  ].map((term) =>
    podSelector(`a selector of \`${kind}\``, `spec/template/spec/affinity/${kind}/${term}/labelSelector/matchLabels`),
  ),
);

/** The selectors that get labels, and that may be for the pods of another build. */
const POD_SELECTORS = new Map([
  [
    "NetworkPolicy",
    [
      podSelector("a peer's `podSelector`", "spec/ingress/from/podSelector/matchLabels"),
      podSelector("a peer's `podSelector`", "spec/egress/to/podSelector/matchLabels"),
      podSelector("the `podSelector`", "spec/podSelector/matchLabels"),
    ],
  ],
  ["Service", [podSelector("the selector", "spec/selector")]],
  ["PodDisruptionBudget", [podSelector("the selector", "spec/selector/matchLabels")]],
  ["Deployment", AFFINITIES],
  ["StatefulSet", AFFINITIES],
]);

function hasSelector({ node }: Resource): boolean {
  return (node.getMap("spec")?.getMap("selector")?.entries.length ?? 0) > 0;
}

function mapsAt(node: YamlNode | undefined, path: readonly string[], depth = 0): MapNode[] {
  if (node?.kind === "list") return node.items.flatMap((item) => mapsAt(item, path, depth));
  if (node?.kind !== "map") return [];
  return depth === path.length ? [node] : mapsAt(node.get(path[depth]!), path, depth + 1);
}

/**
 * Many Services leave their selector to the labels on purpose. That does not hold for a Service with its own endpoints,
 * or without pods.
 */
function isWithoutPods(service: Resource, result: Resources): boolean {
  const spec = service.node.getMap("spec");
  const selector = spec?.getMap("selector");
  if (!result.has(service) || selector === undefined) return false;

  const slices = result.select({ kind: "EndpointSlice" });
  const names = [service.name, service.originalId.name];
  return (
    spec?.getText("type") === "ExternalName" ||
    result.named(service.name).some(({ kind }) => kind === "Endpoints") ||
    slices.some((slice) => names.includes(slice.label("kubernetes.io/service-name") ?? "")) ||
    !podsOf(result).match(selector)
  );
}

function warnOfService(service: Resource, host: PluginHost): void {
  const message = `${String(service)} had no selector, and these labels give it one`;
  warn(service.node.getMap("spec")?.entry("ports") ?? service.node, message, host);
}

function warn(place: Origin, message: string, { session, origin }: PluginHost): void {
  session.report({
    severity: "warning",
    code: "selector-changed",
    message,
    spans: [...spansAt(origin), ...spansAt(place).map((span) => labelled(span, "changed here"))],
    help: "add the labels under `labels` without `includeSelectors`; `includeTemplates: true` still labels the pods",
  });
}

const podsByResult = /* @__PURE__ */ new WeakMap<Resources, Pods>();

function podsOf(result: Resources): Pods {
  if (!podsByResult.has(result)) podsByResult.set(result, new Pods(result));
  return podsByResult.get(result)!;
}

/** The labels of a build's pods and pod templates. */
class Pods {
  readonly #byLabel = new Map<string, Set<Resource>>();

  constructor(resources: Resources) {
    for (const resource of resources) {
      const spec = resource.node.getMap("spec");
      const template = (spec?.getMap("jobTemplate")?.getMap("spec") ?? spec)?.getMap("template");
      const pod = resource.kind === "Pod" ? resource.node : template;
      for (const label of pairsOf(pod?.getMap("metadata")?.getMap("labels"))) {
        this.#byLabel.set(label, (this.#byLabel.get(label) ?? new Set<Resource>()).add(resource));
      }
    }
  }

  /** Whether some pod has all of these labels. */
  match(labels: MapNode): boolean {
    const sets = pairsOf(labels).map((label) => this.#byLabel.get(label) ?? new Set<Resource>());
    const [smallest = []] = sets.toSorted((left, right) => left.size - right.size);
    for (const pod of smallest) if (sets.every((set) => set.has(pod))) return true;
    return false;
  }
}

function pairsOf(labels: MapNode | undefined): string[] {
  return labels?.entries.map(({ key, value }) => `${key}=${value.kind === "scalar" ? value.text : ""}`) ?? [];
}
