import type { PlainValue } from "../yaml/index.js";
import { deletion, insertion, sharedStyle, type Addition, type Editor } from "./editor.js";
import { flowEntry, flowText, type Layout } from "./render.js";
import { partsOf, valueOf, type Collection, type Part, type Splice, type WrittenDocument } from "./written-document.js";

/** Edits a map or list in flow style, on one line or with a line for each part. */
export class FlowEditor implements Editor {
  readonly #parts: readonly Part[];

  constructor(
    private readonly written: WrittenDocument,
    private readonly collection: Collection,
    private readonly layout: Layout,
  ) {
    this.#parts = partsOf(collection);
  }

  replace(index: number, value: PlainValue): Splice[] {
    const part = this.#parts[index]!;
    const node = valueOf(part);
    const end = this.written.endOf(node);
    if ("key" in part && end === node.offset) {
      return [{ start: part.offset, end, text: flowEntry(part.key, value, this.layout) }];
    }
    const style = node.kind === "scalar" ? node.style : "plain";
    return [{ start: node.offset, end, text: flowText(value, this.layout, style) }];
  }

  insert(index: number, { key, value }: Addition): Splice[] {
    const { written, collection, layout } = this;
    const style = sharedStyle(this.#parts);
    const text = key === undefined ? flowText(value, layout, style) : flowEntry(key, value, layout, style);
    if (this.#parts.length === 0) return [insertion(collection.offset + 1, text)];

    const neighbour = written.startOf(collection, Math.min(index, this.#parts.length - 1));
    const gap = written.startsLine(neighbour)
      ? `\n${written.text.slice(written.lineStart(neighbour), neighbour)}`
      : " ";
    if (index < this.#parts.length) return [insertion(neighbour, `${text},${gap}`)];

    const end = written.endOf(this.#parts.at(-1)!);
    const lineEnd = written.lineEnd(end);
    const closesLater = written.endOf(collection) > lineEnd;
    if (!closesLater || gap === " ") return [insertion(end, `,${gap}${text}`)];
    // The new line goes after a comment at the end of the last, and has a trailing comma if that has one.
    const comma = this.#commaAfter(index - 1);
    if (comma === undefined) return [insertion(end, ","), insertion(lineEnd, gap + text)];
    return [insertion(written.lineEnd(comma), `${gap}${text},`)];
  }

  remove(index: number): Splice[] {
    const { written, collection } = this;
    const start = written.startOf(collection, index);
    const ownComma = this.#commaAfter(index);
    const end = ownComma === undefined ? written.endOf(this.#parts[index]!) : ownComma + 1;
    const earlierComma = ownComma === undefined && index > 0 ? this.#commaAfter(index - 1) : undefined;

    const rest = written.text.slice(end, written.lineEnd(end));
    if (written.startsLine(start) && /^\s*(?:#|$)/.test(rest)) {
      const lines = deletion(written.lineStart(start), written.lineEnd(end) + 1);
      return earlierComma === undefined ? [lines] : [deletion(earlierComma, earlierComma + 1), lines];
    }
    if (earlierComma === undefined) {
      const blanks = ownComma === undefined ? 0 : Math.max(0, rest.search(/[^ ]/));
      return [deletion(start, end + (rest[blanks] === "#" ? 0 : blanks))];
    }
    const hasComment = written.text.slice(earlierComma, start).includes("#");
    return hasComment
      ? [deletion(earlierComma, earlierComma + 1), deletion(start, end)]
      : [deletion(earlierComma, end)];
  }

  move(from: number, to: number, value: PlainValue): Splice[] {
    return [...this.insert(to, { value }), ...this.remove(from)];
  }

  #commaAfter(index: number): number | undefined {
    const next = this.written.nextToken(this.written.endOf(this.#parts[index]!));
    return this.written.text[next] === "," ? next : undefined;
  }
}
