import type { Container, ObjectMeta, PodSpec } from "@cfg/kubernetes-api";
import type { ReadonlyDeep } from "type-fest";
import type { Resource } from "../collection/resource.js";
import type { MapNode, YamlNode } from "../yaml/index.js";
import { isPlainObject } from "./draft.js";
import type { Change } from "./update.js";

/** One object inside a resource, to read and change like the resource itself. */
export interface ResourcePart<Value> {
  readonly resource: Resource;
  /** From the top of the resource, as `get`, `set` and a report's `path` take it. */
  readonly path: readonly (string | number)[];
  /** A frozen copy of what is there now. */
  readonly value: ReadonlyDeep<Value>;
  /** Changes a draft of this part, as {@link Resource.update} does for the whole. */
  update<Result>(change: Change<Value, Result>): void;
}

/** A container of a workload. It stays the same container when others are added, removed or moved. */
export interface WorkloadContainer extends ResourcePart<Container> {
  /** The list of the pod spec that holds it. */
  readonly list: (typeof CONTAINER_LISTS)[number];
}

/** A Pod, or a resource with a template for pods. */
export interface Workload {
  readonly resource: Resource;
  readonly podSpec: ResourcePart<PodSpec>;
  /** The metadata of its pods. It reads as `{}` if there is none, and is added when a change fills it. */
  readonly podMetadata: ResourcePart<ObjectMeta>;
  /** The containers that it has now: init containers first, and ephemeral ones last. */
  readonly containers: readonly WorkloadContainer[];
}

const CONTAINER_LISTS = ["initContainers", "containers", "ephemeralContainers"] as const;

/** Where each kind has the `metadata` and `spec` of its pods, by group and kind. */
const POD_PATHS = new Map<string, readonly string[]>([
  ["/Pod", []],
  ["/PodTemplate", ["template"]],
  ["/ReplicationController", ["spec", "template"]],
  ["apps/DaemonSet", ["spec", "template"]],
  ["apps/Deployment", ["spec", "template"]],
  ["apps/ReplicaSet", ["spec", "template"]],
  ["apps/StatefulSet", ["spec", "template"]],
  ["batch/CronJob", ["spec", "jobTemplate", "spec", "template"]],
  ["batch/Job", ["spec", "template"]],
]);

const EMPTY = /* @__PURE__ */ Object.freeze({});

/** A resource as a workload, if it is of such a kind and has a pod spec. */
export function workloadOf(resource: Resource): Workload | undefined {
  const podPath = POD_PATHS.get(`${resource.id.group}/${resource.kind}`);
  if (podPath === undefined) return undefined;

  const specPath = [...podPath, "spec"];
  if (mapAt(resource.node, specPath) === undefined) return undefined;

  return {
    resource,
    podSpec: new FieldPart<PodSpec>(resource, specPath),
    podMetadata: new FieldPart<ObjectMeta>(resource, [...podPath, "metadata"]),
    get containers(): WorkloadContainer[] {
      return CONTAINER_LISTS.flatMap((list) =>
        itemsAt(resource, specPath, list).flatMap((item, index) =>
          item.kind === "map" ? new ContainerPart(resource, specPath, list, index) : [],
        ),
      );
    },
  };
}

/** The object under a key. Its parent exists, but it may not. */
class FieldPart<Value> implements ResourcePart<Value> {
  constructor(
    readonly resource: Resource,
    readonly path: readonly string[],
  ) {}

  get value(): ReadonlyDeep<Value> {
    return (valueAt(this.resource.value, this.path) ?? EMPTY) as ReadonlyDeep<Value>;
  }

  update<Result>(change: Change<Value, Result>): void {
    this.resource.update((draft): unknown => {
      const parent = valueAt(draft, this.path.slice(0, -1));
      if (!isPlainObject(parent)) throw new TypeError(`${String(this.resource)} has no pod template any more`);

      const key = this.path.at(-1)!;
      const part = parent[key] ?? {};
      const result = change(part as Value);
      if (Object.keys(part).length > 0) parent[key] = part;
      return result === part ? undefined : result;
    });
  }
}

class ContainerPart implements WorkloadContainer {
  readonly resource: Resource;
  readonly list: WorkloadContainer["list"];
  readonly #specPath: readonly string[];
  #index: number;
  #name: string | undefined;

  constructor(resource: Resource, specPath: readonly string[], list: WorkloadContainer["list"], index: number) {
    this.resource = resource;
    this.list = list;
    this.#specPath = specPath;
    this.#index = index;
    this.#name = nameOf(this.#items[index]);
  }

  get path(): (string | number)[] {
    const items = this.#items;
    const hasItsName = (item: YamlNode | undefined): boolean => item?.kind === "map" && nameOf(item) === this.#name;
    if (!hasItsName(items[this.#index])) this.#index = items.findIndex(hasItsName);

    if (this.#index < 0)
      throw new TypeError(`${String(this.resource)} has no container \`${this.#name ?? ""}\` any more`);
    return [...this.#specPath, this.list, this.#index];
  }

  get value(): ReadonlyDeep<Container> {
    return valueAt(this.resource.value, this.path) as Container;
  }

  update<Result>(change: Change<Container, Result>): void {
    const { path } = this;
    this.resource.update((draft): unknown => change(valueAt(draft, path) as Container));
    this.#name = nameOf(this.#items[this.#index]);
  }

  get #items(): readonly YamlNode[] {
    return itemsAt(this.resource, this.#specPath, this.list);
  }
}

function nameOf(container: YamlNode | undefined): string | undefined {
  return container?.kind === "map" ? container.getText("name") : undefined;
}

function itemsAt(resource: Resource, specPath: readonly string[], list: string): readonly YamlNode[] {
  return mapAt(resource.node, specPath)?.getList(list)?.items ?? [];
}

function mapAt(root: MapNode, path: readonly string[]): MapNode | undefined {
  return path.reduce<MapNode | undefined>((map, key) => map?.getMap(key), root);
}

function valueAt(root: unknown, path: readonly (string | number)[]): unknown {
  return path.reduce((value, step) => (value as Record<string | number, unknown> | null | undefined)?.[step], root);
}
