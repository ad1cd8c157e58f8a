import { DiagnosticError, nearestName } from "@cfg/core-types";
import { MASK } from "@cfg/core-types/internal";
import type { ResourceId } from "@cfg/resources";
import type { TrackedResource } from "./field.js";
import { KindNames } from "./kind-names.js";
import { joinFirst } from "./listing.js";

/** The resources of a build, by the names that a user may call them: `KIND[.GROUP]/[NAMESPACE/]NAME`. */
export class ResourceNames {
  readonly #byName = new Map<string, TrackedResource[]>();

  constructor(private readonly trackedResources: readonly TrackedResource[]) {
    for (const tracked of trackedResources) {
      const key = `${tracked.id.kind}/${tracked.id.name}`;
      (this.#byName.get(key) ?? this.#byName.set(key, []).get(key)!).push(tracked);
    }
  }

  /** The name that finds this resource and no other. */
  of(tracked: TrackedResource): string {
    const { id } = tracked;
    const twins = (this.#byName.get(`${id.kind}/${id.name}`) ?? []).flatMap((each) =>
      each === tracked || (each.removal && !tracked.removal) ? [] : each.id,
    );
    const neighbours = twins.filter((twin) => namespaceOf(twin) === namespaceOf(id));
    const needsVersion = id.group === "" || neighbours.some((twin) => twin.group === id.group);
    const type = neighbours.length === 0 ? [id.kind] : [id.kind, needsVersion ? id.version : "", id.group];
    const namespace = shown(tracked, "namespace") || (twins.length > neighbours.length ? "default" : "");
    // A list kind may have no name, and then keeps its last slash.
    return `${[type.filter(Boolean).join("."), namespace].filter(Boolean).join("/")}/${shown(tracked, "name")}`;
  }

  /** A final name wins over an earlier one, and a resource in the output over one that was removed. */
  find(text: string): TrackedResource {
    const [type = "", ...path] = text.split("/");
    const [name, namespace] = path.length > 1 ? [path.slice(1).join("/"), path[0]] : [path[0] ?? type, undefined];
    const kindNames = new KindNames(this.trackedResources.map(({ resource }) => resource));
    // A kind's own name wins over another's plural or short name.
    const isKind = this.trackedResources.some(({ id }) => kindNames.of(id, true).includes(type.toLowerCase()));
    const isOfType = (id: ResourceId): boolean => kindNames.of(id, isKind).includes(type.toLowerCase());
    const fits = (ids: readonly ResourceId[]): boolean =>
      ids.some((id) => id.name === name) &&
      ids.some(isOfType) &&
      (namespace === undefined || ids.some((id) => namespaceOf(id) === namespace));
    const found = this.trackedResources.filter(({ ids }) => fits(ids));
    const kept = found.filter(({ removal }) => removal === undefined);
    const pool = kept.length > 0 ? kept : found;
    const final = pool.filter(({ id }) => fits([id]));
    const best = final.length > 0 ? final : pool;
    // A resource without an apiVersion has no longer name.
    const only = best.length === 1 ? best[0] : best.find((each) => each.id.version === "" && this.of(each) === text);
    if (only !== undefined) return only;
    if (best.length === 0) throw this.#unknown(text, type, name, isOfType);
    throw new DiagnosticError({
      code: "ambiguous-resource",
      message: `${String(best.length)} resources are, or were, ${text}`,
      spans: [],
      help: `ask for one of these:\n${this.#list(best)}`,
    });
  }

  #unknown(text: string, type: string, name: string, isOfType: (id: ResourceId) => boolean): DiagnosticError {
    const { trackedResources } = this;
    const kinds = new Set(trackedResources.map(({ id }) => id.kind));
    const nearKind = nearestName(type, kinds);
    const exactly = trackedResources.filter(({ ids }) => ids.some(isOfType));
    const ofKind = exactly.length > 0 ? exactly : trackedResources.filter(({ id }) => id.kind === nearKind);
    const named = (pool: readonly TrackedResource[], wanted: string | undefined): TrackedResource[] =>
      pool.filter(({ ids }) => ids.some((id) => id.name === wanted));
    const nearName = nearestName(name, new Set(ofKind.flatMap(({ ids }) => ids.map((id) => id.name))));
    const guesses = [named(ofKind, name), named(ofKind, nearName), named(trackedResources, name)].find(
      ({ length }) => length,
    );
    const candidates = guesses ?? (ofKind.length > 0 ? ofKind : trackedResources);
    const suggestion = guesses?.length === 1 ? `did you mean \`${this.of(guesses[0]!)}\`?` : undefined;
    return new DiagnosticError({
      code: "unknown-resource",
      message: text.includes("/") ? `no resource is, or was, ${text}` : `\`${text}\` is not of the form KIND/NAME`,
      spans: [],
      help:
        trackedResources.length === 0
          ? "this build has no resources"
          : (suggestion ?? `ask for one of these:\n${this.#list(candidates)}`),
    });
  }

  #list(trackedResources: readonly TrackedResource[]): string {
    return joinFirst(trackedResources, "\n", (tracked) => {
      const { ids, id, removal } = tracked;
      const isRenamed = ids[0]!.name !== id.name && shown(tracked, "name") !== MASK;
      return `${this.of(tracked)}${isRenamed ? ` (at first ${ids[0]!.name})` : ""}${removal ? " (removed)" : ""}`;
    });
  }
}

/** A part of the final id, unless it was copied out of a Secret. */
export function shown({ id, root }: TrackedResource, part: "name" | "namespace"): string {
  return root.children?.get("metadata")?.children?.get(part)?.holdsSecret ? MASK : id[part];
}

function namespaceOf({ namespace }: ResourceId): string {
  return namespace || "default";
}
