import { fromPlain, ListNode, MapEntry, MapNode, scalarToPlain, type Origin, type YamlNode } from "../yaml/index.js";
import { resolveKey } from "../yaml/resolve.js";
import { isPlainObject, type Draft, type Sources } from "./draft.js";
import { matchItems } from "./match-items.js";

/**
 * The tree for a changed draft. It shares with the old tree every node that did not change, and is the old tree itself
 * if nothing did. New nodes get the origin `cause`. The old tree is left as it is, also when this throws.
 */
export function writeBack(root: MapNode, draft: Draft, cause: Origin): MapNode {
  return new Writer(draft, cause).write(root, draft.value, false) as MapNode;
}

class Writer {
  readonly #top: unknown;
  readonly #sources: Sources;
  readonly #cause: Origin;
  readonly #ancestors = new Set<unknown>();

  constructor({ value, sources }: Draft, cause: Origin) {
    this.#top = value;
    this.#sources = sources;
    this.#cause = cause;
  }

  /** The node for `value`, at a place that `old` had. */
  write(old: YamlNode | undefined, value: unknown, inFlow: boolean): YamlNode {
    if (old?.kind === "scalar" && scalarToPlain(old, inFlow) === value) return old;

    const isCollection = Array.isArray(value) || (isPlainObject(value) && typeof value["toJSON"] !== "function");
    // fromPlain also refuses what no resource can hold, such as a value that contains itself.
    if (!isCollection || this.#ancestors.has(value)) return fromPlain(value, this.#cause);

    // What was moved or copied here keeps its origin, in nodes of its own so that later edits change one place.
    const source = this.#sources.get(value);
    const base = source === undefined || source === old ? old : source.clone();

    this.#ancestors.add(value);
    const node = Array.isArray(value) ? this.#list(base, value, inFlow) : this.#map(base, value, inFlow);
    this.#ancestors.delete(value);
    return node;
  }

  #list(base: YamlNode | undefined, values: readonly unknown[], inFlow: boolean): ListNode {
    const old = base?.kind === "list" ? base : new ListNode([], false, this.#cause.file, this.#cause.offset);

    const matches = matchItems(old.items, values, this.#sources);
    const items = Array.from(values, (value, index) => this.write(matches[index], value, inFlow || old.flow));
    return areSame(items, old.items) ? old : new ListNode(items, old.flow, old.file, old.offset);
  }

  #map(base: YamlNode | undefined, record: Record<string, unknown>, inFlow: boolean): MapNode {
    const { file, offset } = this.#cause;
    const old = base?.kind === "map" ? base : new MapNode([], false, file, offset);
    const unwritten = new Map(Object.entries(record).filter(([, value]) => value !== undefined));

    const entries: MapEntry[] = [];
    for (const entry of old.entries) {
      const key = resolveKey(entry, record === this.#top);
      if (!unwritten.delete(key)) continue;
      const node = this.write(entry.value, record[key], inFlow || old.flow);
      entries.push(node === entry.value ? entry : entry.withValue(node));
    }
    for (const [key, value] of unwritten) {
      entries.push(new MapEntry(key, this.write(undefined, value, inFlow || old.flow), file, offset));
    }
    return areSame(entries, old.entries) ? old : new MapNode(entries, old.flow, old.file, old.offset);
  }
}

function areSame(left: readonly unknown[], right: readonly unknown[]): boolean {
  return left.length === right.length && left.every((each, index) => each === right[index]);
}
