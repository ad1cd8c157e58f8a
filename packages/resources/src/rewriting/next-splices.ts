import { isDeepStrictEqual } from "node:util";
import type { ListNode, MapNode, PlainValue, YamlNode } from "../yaml/index.js";
import { MERGE_KEY } from "../yaml/merge-keys.js";
import { BlockEditor } from "./block-editor.js";
import { insertion, type Editor } from "./editor.js";
import { FlowEditor } from "./flow-editor.js";
import { firstListChange } from "./list-change.js";
import { blockText, isNested, isScalar, layoutOf, type Layout } from "./render.js";
import { partsOf, valueOf, WrittenDocument, type Collection, type Splice } from "./written-document.js";

/** The top of a document, as plain data. */
export type PlainMap = Record<string, PlainValue>;

/** The smallest change to a document at the first place where what it means differs from what it should. */
export function nextSplices(written: WrittenDocument, present: PlainMap, wanted: PlainMap): Splice[] {
  const { root, text } = written;
  const layout = layoutOf(written);
  if (root?.kind === "map") return new Differ(written, layout).ofMap(root, present, wanted);

  const lineBreak = text === "" || text.endsWith("\n") ? "" : "\n";
  return [insertion(text.length, `${lineBreak}${blockText(wanted, 0, layout)}\n`)];
}

class Differ {
  constructor(
    private readonly written: WrittenDocument,
    private readonly layout: Layout,
  ) {}

  ofMap(map: MapNode, present: PlainMap, wanted: PlainMap): Splice[] {
    const editor = this.#editorOf(map);
    const own = (data: PlainMap, key: string): PlainValue | undefined =>
      Object.hasOwn(data, key) ? data[key] : undefined;
    // Additions come first, so that a block map is never left without an entry.
    const key = [...Object.keys(wanted), ...Object.keys(present)].find(
      (each) => !isDeepStrictEqual(own(present, each), own(wanted, each)),
    )!;
    const [old, value] = [own(present, key), own(wanted, key)];

    let index = map.entries.findLastIndex((entry) => entry.key === key);
    if (index < 0 && old !== undefined) {
      // kustomize reads a field's name in any letter case.
      const isSpelling = (other: string): boolean => other.toLowerCase() === key.toLowerCase() && !(other in present);
      index = map.entries.findLastIndex((entry) => isSpelling(entry.key));
    }

    if (value === undefined) {
      if (index >= 0) return editor.remove(index);
      // It comes from a merge key, which has to be written out so that its other entries stay.
      const merge = map.entries.findIndex((entry) => entry.key === MERGE_KEY);
      const brought = Object.entries(wanted).find(([other]) => map.entry(other) === undefined);
      if (brought === undefined) return merge < 0 ? [] : editor.remove(merge);
      return editor.insert(map.entries.length, { key: brought[0], value: brought[1] });
    }
    if (index < 0) return editor.insert(map.entries.length, { key, value });
    return this.#ofPart(map, index, old, value);
  }

  #ofList(list: ListNode, present: PlainValue[], wanted: PlainValue[]): Splice[] {
    const editor = this.#editorOf(list);
    const change = firstListChange(present, wanted);
    const { index } = change;
    switch (change.kind) {
      case "edit":
        return this.#ofPart(list, index, present[index], wanted[index]!);
      case "insert":
        return editor.insert(index, { value: wanted[index]! });
      case "remove":
        return editor.remove(index);
      case "move":
        return editor.move(change.from, index, present[change.from]!);
    }
  }

  #ofPart(collection: Collection, index: number, present: PlainValue | undefined, wanted: PlainValue): Splice[] {
    const node: YamlNode = valueOf(partsOf(collection)[index]!);
    const canHoldIt = node.kind !== "scalar" && (node.flow || isNested(wanted));
    if (canHoldIt && node.kind === "list" && Array.isArray(present) && Array.isArray(wanted)) {
      return this.#ofList(node, present, wanted);
    }
    if (canHoldIt && node.kind === "map" && isMap(present) && isMap(wanted)) return this.ofMap(node, present, wanted);
    return this.#editorOf(collection).replace(index, wanted);
  }

  #editorOf(collection: Collection): Editor {
    return new (collection.flow ? FlowEditor : BlockEditor)(this.written, collection, this.layout);
  }
}

function isMap(value: PlainValue | undefined): value is PlainMap {
  return value !== undefined && !isScalar(value) && !Array.isArray(value);
}
