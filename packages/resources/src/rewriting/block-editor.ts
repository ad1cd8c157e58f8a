import type { PlainValue } from "../yaml/index.js";
import { deletion, insertion, sharedStyle, type Addition, type Editor } from "./editor.js";
import { afterKey, blockEntry, blockText, flowText, isScalar, type Layout } from "./render.js";
import { partsOf, valueOf, type Collection, type Part, type Splice, type WrittenDocument } from "./written-document.js";

const KEY_AND_COLON = /(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|.*?)[ \t]*:(?=\s|$)/y;
const COMMENT_LINE = /^( *)#/;

/** Edits a map or list in block style, which has at least one part. */
export class BlockEditor implements Editor {
  readonly #parts: readonly Part[];
  readonly #column: number;

  constructor(
    private readonly written: WrittenDocument,
    private readonly collection: Collection,
    private readonly layout: Layout,
  ) {
    this.#parts = partsOf(collection);
    this.#column = written.columnOf(collection.offset);
  }

  replace(index: number, value: PlainValue): Splice[] {
    const { written, layout } = this;
    const node = valueOf(this.#parts[index]!);
    const end = written.endOf(node);
    const style = node.kind === "scalar" ? node.style : "plain";
    const text =
      this.collection.kind === "map"
        ? afterKey(value, this.#column, layout, style)
        : ` ${blockText(value, this.#column + 2, layout, style)}`;
    const [firstLine = "", ...furtherLines] = text.split("\n");

    // An anchor or a tag stays in front of a scalar that takes the place of another.
    const isInPlace = node.kind === "scalar" && end > node.offset && isScalar(value);
    const splices = [
      isInPlace
        ? { start: node.offset, end, text: firstLine.slice(1) }
        : { start: this.#afterIndicator(index), end, text: firstLine },
    ];
    // A comment at the end of the line stays on it.
    if (furtherLines.length > 0) splices.push(insertion(written.lineEnd(end), `\n${furtherLines.join("\n")}`));
    return splices;
  }

  insert(index: number, { key, value }: Addition): Splice[] {
    const style = sharedStyle(this.#parts);
    const text = key === undefined ? this.#itemText(value) : blockEntry(key, value, this.#column, this.layout, style);
    const line = " ".repeat(this.#column) + text;
    return [index === 0 ? insertion(this.#top(0), `${line}\n`) : insertion(this.#bottom(index - 1), `\n${line}`)];
  }

  remove(index: number): Splice[] {
    const { written } = this;
    const start = written.startOf(this.collection, index);
    const end = written.lineEnd(written.endOf(this.#parts[index]!));
    if (written.startsLine(start)) return [this.#lines(written.lineStart(start), end)];
    // The first entry of an item shares its line with the dash, so what follows it moves up.
    return [deletion(start, end + written.text.slice(end).search(/\S/))];
  }

  move(from: number, to: number): Splice[] {
    const [start, end] = [this.#top(from), this.#bottom(from)];
    return [insertion(this.#top(to), `${this.written.text.slice(start, end)}\n`), this.#lines(start, end)];
  }

  /** An item in the manner of the last one. */
  #itemText(value: PlainValue): string {
    const last = valueOf(this.#parts.at(-1)!);
    const dash = this.written.startOf(this.collection, this.#parts.length - 1);
    const lead = /^- +(?=[^\s#])/.exec(this.written.text.slice(dash, last.offset + 1))?.[0] ?? "- ";
    if (last.kind !== "scalar" && last.flow) return lead + flowText(value, this.layout);
    return lead + blockText(value, this.#column + lead.length, this.layout, sharedStyle(this.#parts));
  }

  /** The offset after a part's colon or dash. */
  #afterIndicator(index: number): number {
    const start = this.written.startOf(this.collection, index);
    if (this.collection.kind === "list") return start + 1;
    KEY_AND_COLON.lastIndex = start;
    return start + (KEY_AND_COLON.exec(this.written.text)?.[0].length ?? 0);
  }

  /** The start of a part's first line, or of the comments right above it. */
  #top(index: number): number {
    const { written } = this;
    const floor = index === 0 ? 0 : this.#bottom(index - 1) + 1;
    let top = written.lineStart(written.startOf(this.collection, index));
    while (top > floor && COMMENT_LINE.test(written.text.slice(written.lineStart(top - 1), top))) {
      top = written.lineStart(top - 1);
    }
    return top;
  }

  /** The end of a part's last line, or of the comments below it that are indented as its content is. */
  #bottom(index: number): number {
    const { written } = this;
    let bottom = written.lineEnd(written.endOf(this.#parts[index]!));
    while (bottom < written.text.length) {
      const next = written.lineEnd(bottom + 1);
      const indent = COMMENT_LINE.exec(written.text.slice(bottom + 1, next))?.[1]?.length ?? -1;
      if (indent <= this.#column) break;
      bottom = next;
    }
    return bottom;
  }

  /** Deletes whole lines. At the end of a text without a last line break, the break before them goes instead. */
  #lines(start: number, end: number): Splice {
    return end < this.written.text.length ? deletion(start, end + 1) : deletion(Math.max(0, start - 1), end);
  }
}
