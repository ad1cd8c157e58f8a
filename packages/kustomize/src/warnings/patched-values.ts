import { labelled } from "@cfg/core-types";
import { nodeOf, spansAt } from "@cfg/plugin-sdk/advanced";
import type { Origin, Resource, Resources, ScalarNode, YamlNode } from "@cfg/resources";
import type { Layer } from "../accumulation/layer.js";

/** The fields of a kustomization that overwrite values after its components and patches have run. */
type Overwriter = "namespace" | "labels" | "commonLabels" | "commonAnnotations" | "replicas";

/** Values with their paths in a resource. */
type Values = { readonly path: string; readonly value: ScalarNode }[];

/** A resource before the patches: its revision, and where its values are written. */
interface Before {
  readonly revision: number;
  readonly places: readonly string[];
}

const OWN_NAMESPACE = "metadata.namespace";
const HELP = "move it to a kustomization that uses this one";

/** Follows a kustomization's components and patches, to tell when one of its own later fields undoes what they set. */
export class PatchedValues {
  readonly #paths: string[][];
  readonly #before = new Map<Resource, Before>();
  readonly #patched = new Map<Resource, Map<string, ScalarNode>>();
  #withNamespace: Resource[] = [];

  constructor(
    private readonly layer: Layer,
    private readonly resources: Resources,
  ) {
    const { components = [], patches = [], patchesStrategicMerge = [] } = layer.fields;
    this.#paths = components.length + patches.length + patchesStrategicMerge.length > 0 ? overwrittenPaths(layer) : [];
    if (this.#paths.length === 0) return;
    for (const resource of resources) this.#remember(resource);
  }

  beforePatches(): void {
    if (this.#paths.length === 0) return;
    this.#withNamespace = Array.from(this.resources).filter(({ namespace }) => namespace !== undefined);
    // A resource that a component added does not count as patched.
    for (const resource of this.resources) if (!this.#before.has(resource)) this.#remember(resource);
  }

  afterPatches(): void {
    this.#withNamespace = this.#withNamespace.filter(({ namespace }) => namespace === undefined);
    this.#before.forEach(({ revision, places }, resource) => {
      if (resource.revision === revision) return;
      const before = new Set(places);
      const set = this.#valuesOf(resource).filter(({ value }) => !before.has(placeOf(value)));
      if (set.length > 0) this.#patched.set(resource, new Map(set.map(({ path, value }) => [path, value.clone()])));
    });
  }

  /** Warns of what a field, which has just run, has overwritten. */
  after(field: Overwriter): void {
    for (const [resource, patched] of this.#patched) {
      const now = new Map(this.#valuesOf(resource).map(({ path, value }) => [path, value]));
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

  #remember(resource: Resource): void {
    const places = this.#valuesOf(resource).map(({ value }) => placeOf(value));
    this.#before.set(resource, { revision: resource.revision, places });
  }

  #warn(message: string, written: Origin | undefined, field: Overwriter, help: string): void {
    const cause = spansAt(this.layer.at(field)).map((span) => labelled(span, "runs after components and patches"));
    const spans = [...spansAt(written), ...cause];
    this.layer.run.session.report({ severity: "warning", code: "patch-undone", message, spans, help });
  }

  #valuesOf({ node, kind }: Resource): Values {
    const values: Values = [];
    for (const path of this.#paths) collect(node, path, 0, "", values);
    if (kind === "Namespace" && this.layer.fields.namespace) collect(node, ["metadata", "name"], 0, "", values);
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

/** Adds the values below a node that the keys from `depth` on lead to. */
function collect(node: YamlNode, keys: readonly string[], depth: number, path: string, values: Values): void {
  const key = keys[depth];
  if (node.kind === "list") {
    for (const [index, item] of node.items.entries()) collect(item, keys, depth, `${path}[${index}]`, values);
  } else if (node.kind === "map") {
    const child = key === undefined ? undefined : node.get(key);
    if (child !== undefined) collect(child, keys, depth + 1, depth === 0 ? key! : `${path}.${key!}`, values);
  } else if (key === undefined && node.text !== "") {
    values.push({ path, value: node });
  }
}

/** A JSON patch makes all nodes anew, so a value is known by where it is written. */
function placeOf({ file, offset }: ScalarNode): string {
  return `${offset} ${file?.path ?? ""}`;
}
