import { isInternal } from "../collection/bookkeeping.js";
import type { MapNode, Origin } from "../yaml/index.js";
import { draftOf, isPlainObject } from "./draft.js";
import { writeBack } from "./write-back.js";

/** Changes a draft in place. It cannot be async, and what it returns is ignored. */
export type Change<Draft, Result> = (draft: Draft) => Result extends PromiseLike<unknown> ? never : Result;

/** A resource's tree after `change` has been applied to a draft of it. It is `root` itself if nothing changed. */
export function updatedTree(root: MapNode, change: (draft: never) => unknown, cause: Origin): MapNode {
  const draft = draftOf(root);
  const resource = draft.value as Record<string, unknown>;

  const restoreBookkeeping = hideBookkeeping(resource);
  const result = change(resource as never);
  refuseAsync(result);
  const isNewObject = isPlainObject(result) && !draft.sources.has(result) && !holds(resource, result);
  restoreBookkeeping();

  const tree = writeBack(root, draft, cause);
  if (tree === root && isNewObject) {
    throw new TypeError(
      "the function given to `update` returned a new object, which is ignored: change the draft itself",
    );
  }
  return tree;
}

function refuseAsync(result: unknown): void {
  if (typeof (result as Partial<PromiseLike<unknown>> | null | undefined)?.then !== "function") return;
  // Its failure would otherwise end the process as an unhandled rejection.
  Promise.resolve(result).catch(() => undefined);
  throw new TypeError("the function given to `update` cannot be async: await what it needs before calling `update`");
}

function holds(whole: object, part: object): boolean {
  const reached = new Set<unknown>([whole]);
  for (const value of reached) {
    if (typeof value === "object" && value !== null) for (const each of Object.values(value)) reached.add(each);
  }
  return reached.has(part);
}

/** Takes the build's own annotations out of a draft, and gives the function that puts them back. */
function hideBookkeeping(resource: Record<string, unknown>): () => void {
  const metadata = recordAt(resource, "metadata");
  const annotations = recordAt(metadata, "annotations");
  const hidden = Object.entries(annotations).filter(([key]) => isInternal(key));

  for (const [key] of hidden) Reflect.deleteProperty(annotations, key);
  if (hidden.length > 0 && Object.keys(annotations).length === 0) delete metadata["annotations"];

  return () => {
    if (hidden.length === 0) return;
    // These are copies, since the draft may use the same objects elsewhere, as for its pod template.
    const changed = recordAt(resource, "metadata");
    const restored = { ...recordAt(changed, "annotations"), ...Object.fromEntries(hidden) };
    resource["metadata"] = { ...changed, annotations: restored };
  };
}

function recordAt(parent: Record<string, unknown>, key: string): Record<string, unknown> {
  const value = parent[key];
  return isPlainObject(value) ? value : {};
}
