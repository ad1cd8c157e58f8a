import type { ListNode, MapEntry, MapNode, ScalarNode, YamlNode } from "../yaml/index.js";
import { readAsWritten } from "../yaml/read-as-written.js";
import type { Trivia } from "../yaml/trivia.js";

/** A map or a list. */
export type Collection = MapNode | ListNode;

/** An entry of a map, or an item of a list. */
export type Part = MapEntry | YamlNode;

/** A replacement of the text between two offsets. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

const DOUBLE_QUOTED = /"(?:[^"\\]|\\[^])*"/y;
const SINGLE_QUOTED = /'(?:[^']|'')*'/y;
const BLOCK_HEADER = /[|>][-+\d]*/y;
const BLANKS_AND_COMMENTS = /(?:\s|#.*)*/y;
const BLANK = /[ \t\n]/;

/** A YAML document as it is written, with aliases as they stand, and where each of its parts starts and ends. */
export class WrittenDocument {
  readonly root: YamlNode | undefined;
  readonly trivia: Trivia;

  /** `text` has LF line ends and no byte order mark. */
  constructor(readonly text: string) {
    ({ root: this.root, trivia: this.trivia } = readAsWritten({ path: "", text }, {}));
  }

  /** The offset after a part's last character. For an empty value, that is after its colon or dash. */
  endOf(part: Part): number {
    const node = valueOf(part);
    if (node.kind === "scalar") return this.#endOfScalar(node);

    const last = partsOf(node).at(-1);
    if (!node.flow) return this.endOf(last!);
    // In a flow list, `a: b` is a map without braces.
    if (!"[{".includes(this.text.charAt(node.offset))) return this.endOf(last!);
    const next = this.nextToken(last === undefined ? node.offset + 1 : this.endOf(last));
    return (this.text[next] === "," ? this.nextToken(next + 1) : next) + 1;
  }

  /** Where a part of a collection starts: at its key, its dash or its anchor. */
  startOf(collection: Collection, index: number): number {
    const parts = partsOf(collection);
    if (collection.kind === "map") return parts[index]!.offset;
    if (index === 0) return collection.flow ? this.nextToken(collection.offset + 1) : collection.offset;

    const next = this.nextToken(this.endOf(parts[index - 1]!));
    return collection.flow ? this.nextToken(next + 1) : next;
  }

  /** The first offset from here on that is no white space and no comment. */
  nextToken(offset: number): number {
    return this.#after(BLANKS_AND_COMMENTS, offset);
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf("\n", offset - 1) + 1;
  }

  /** The offset of the line break that ends a line, or of the text's end. */
  lineEnd(offset: number): number {
    const end = this.text.indexOf("\n", offset);
    return end < 0 ? this.text.length : end;
  }

  columnOf(offset: number): number {
    return offset - this.lineStart(offset);
  }

  startsLine(offset: number): boolean {
    return this.text.slice(this.lineStart(offset), offset).trim() === "";
  }

  #endOfScalar({ offset, style, text: value }: ScalarNode): number {
    if (style === "double") return this.#after(DOUBLE_QUOTED, offset);
    if (style === "single") return this.#after(SINGLE_QUOTED, offset);
    if (style !== "plain" && value.trim() === "") return this.#after(BLOCK_HEADER, offset);

    // The other styles change nothing but white space, so the value's characters stand in the text in order.
    let end = style === "plain" ? offset : this.lineEnd(offset);
    for (let left = value.replace(/[ \t\n]/g, "").length; left > 0; end++) {
      if (!BLANK.test(this.text.charAt(end))) left--;
    }
    return end;
  }

  #after(pattern: RegExp, offset: number): number {
    pattern.lastIndex = offset;
    return offset + (pattern.exec(this.text)?.[0].length ?? 0);
  }
}

export function partsOf(collection: Collection): readonly Part[] {
  return collection.kind === "map" ? collection.entries : collection.items;
}

export function valueOf(part: Part): YamlNode {
  return "key" in part ? part.value : part;
}

/** A node and all nodes within it. */
export function* nodesIn(node: YamlNode): Generator<YamlNode> {
  yield node;
  if (node.kind !== "scalar") for (const part of partsOf(node)) yield* nodesIn(valueOf(part));
}
