import { labelled } from "@cfg/core-types";
import { nodeOf, spansAt } from "@cfg/plugin-sdk/advanced";
import type { Origin, Resource, Resources, ScalarNode, YamlNode } from "@cfg/resources";
import type { Layer } from "../accumulation/layer.js";

/** The fields of a kustomization that overwrite values after its components and patches have run. */
type Overwriter = "namespace" | "labels" | "commonLabels" | "commonAnnotations" | "replicas";

/** Values by their path in a resource. */
type Values = Map<string, ScalarNode>;

const OWN_NAMESPACE = "metadata.namespace";
const HELP = "move it to a kustomization that uses this one";

/** Follows a kustomization's components and patches, to tell when one of its own later fields undoes what they set. */
export class PatchedValues {
  readonly #paths: string[][];
  readonly #before = new Map<Resource, Set<string>>();
  readonly #patched = new Map<Resource, Values>();
  #withNamespace: Resource[] = [];

  constructor(
    private readonly layer: Layer,
    private readonly resources: Resources,
  ) {
    const { components = [], patches = [], patchesStrategicMerge = [] } = layer.fields;
    this.#paths = components.length + patches.length + patchesStrategicMerge.length > 0 ? overwrittenPaths(layer) : [];
    if (this.#paths.length === 0) return;
    for (const resource of resources) {
      this.#before.set(resource, new Set(Array.from(this.#valuesOf(resource).values(), placeOf)));
    }
  }

  beforePatches(): void {
    if (this.#paths.length === 0) return;
    this.#withNamespace = Array.from(this.resources).filter(({ namespace }) => namespace !== undefined);
    // A resource that a component added does not count as patched.
    for (const resource of this.resources) {
      if (this.#before.has(resource)) continue;
      this.#before.set(resource, new Set(Array.from(this.#valuesOf(resource).values(), placeOf)));
    }
  }

  afterPatches(): void {
    this.#withNamespace = this.#withNamespace.filter(({ namespace }) => namespace === undefined);
    for (const [resource, before] of this.#before) {
      const set = Array.from(this.#valuesOf(resource)).filter(([, value]) => !before.has(placeOf(value)));
      if (set.length > 0) this.#patched.set(resource, new Map(set.map(([path, value]) => [path, value.clone()])));
    }
  }

  /** Warns of what a field, which has just run, has overwritten. */
  after(field: Overwriter): void {
    for (const [resource, patched] of this.#patched) {
      const now = this.#valuesOf(resource);
      for (const [path, written] of patched) {
        const text = now.get(path)?.text;
        if (text === undefined || text === written.text) continue;
        patched.delete(path);
        const message = `\`${path}\` of a ${resource.kind} is set to \`${written.text}\` here, and then becomes \`${text}\``;
        this.#warn(message, written, field, HELP);
      }
    }

    const restored = field === "namespace" && this.#withNamespace.find(({ namespace }) => namespace !== undefined);
    if (restored) {
      const message = `a patch removes \`${OWN_NAMESPACE}\` of ${String(restored)}, and \`namespace\` sets it again`;
      this.#warn(message, undefined, field, "move the patch to a kustomization that uses this one");
    }
  }

  /** A `patchesJson6902` runs between the fields, and its changes are meant. */
  afterJsonPatches(): void {
    for (const patched of this.#patched.values()) patched.clear();
  }

  #warn(message: string, written: Origin | undefined, field: Overwriter, help: string): void {
    const cause = spansAt(this.layer.at(field)).map((span) => labelled(span, "runs after components and patches"));
    const spans = [...spansAt(written), ...cause];
    this.layer.run.session.report({ severity: "warning", code: "patch-undone", message, spans, help });
  }

  #valuesOf({ node, kind }: Resource): Values {
    const values: Values = new Map();
    for (const path of this.#paths) collect(node, path, "", values);
    if (kind === "Namespace" && this.layer.fields.namespace) collect(node, ["metadata", "name"], "", values);
    return values;
  }
}

/** Warns of a generator's own namespace, which the kustomization's replaces. */
export function warnOfGeneratorNamespaces({ fields, run }: Layer, resources: Resources): void {
  const { namespace, configMapGenerator = [], secretGenerator = [] } = fields;
  for (const entry of namespace ? [...configMapGenerator, ...secretGenerator] : []) {
    if (!entry.namespace || entry.namespace === namespace) continue;
    // With a namespace that the bases use, the entry only joins them.
    if (Array.from(resources).some((each) => each.namespace === entry.namespace)) continue;
    run.session.report({
      severity: "warning",
      code: "option-ignored",
      message: `the namespace \`${entry.namespace}\` of this generator becomes \`${namespace!}\`, by the kustomization's \`namespace\``,
      spans: spansAt(nodeOf(entry, "namespace")),
      help: HELP,
    });
  }
}

function overwrittenPaths({ fields }: Layer): string[][] {
  const { namespace, replicas = [], labels = [], commonLabels = {}, commonAnnotations = {} } = fields;
  const labelKeys = [commonLabels, ...labels.map(({ pairs = {} }) => pairs)].flatMap((pairs) => Object.keys(pairs));
  const holders = [["metadata"], ["subjects"], ["spec", "service"], ["webhooks", "clientConfig", "service"]];
  return [
    ...(namespace ? holders.map((holder) => [...holder, "namespace"]) : []),
    ...(replicas.length > 0 ? [["spec", "replicas"]] : []),
    ...labelKeys.map((key) => ["metadata", "labels", key]),
    ...Object.keys(commonAnnotations).map((key) => ["metadata", "annotations", key]),
  ];
}

function collect(node: YamlNode | undefined, keys: readonly string[], path: string, values: Values): void {
  const [key] = keys;
  if (node?.kind === "list") {
    for (const [index, item] of node.items.entries()) collect(item, keys, `${path}[${index}]`, values);
  } else if (node?.kind === "map" && key !== undefined) {
    collect(node.get(key), keys.slice(1), path === "" ? key : `${path}.${key}`, values);
  } else if (node?.kind === "scalar" && key === undefined && node.text !== "") {
    values.set(path, node);
  }
}

/** A JSON patch makes all nodes anew, so a value is known by where it is written. */
function placeOf({ file, offset }: ScalarNode): string {
  return `${offset} ${file?.path ?? ""}`;
}
