import type { Journal } from "../journal.js";
import { repr } from "./text.js";
import { PyObject, type PyValue } from "./values.js";

/** Gives the next item, or undefined at the end. */
export type NextItem = () => PyValue | undefined;

/** What becomes of an item; undefined to leave it out. */
export type Transform = (item: PyValue) => PyValue | undefined;

/**
 * What `map`, `select` and their like give. As in Python it is lazy, always true, and can be walked only once. A generator
 * of JavaScript would not do, since it ends at the exception by which the host waits for a value.
 */
export class Generator extends PyObject {
  readonly typeName = "generator";
  /** The items so far. They are kept for a reader that has to wait, and then starts again. */
  private readonly made: PyValue[] = [];
  private taken = 0;
  /** The item of the source that has yet to be transformed. */
  private pending: PyValue | undefined = undefined;
  private isAtEnd = false;

  constructor(
    private readonly journal: Journal,
    private readonly nextOfSource: NextItem,
    private readonly transform: Transform = (item) => item,
  ) {
    super();
  }

  static of(journal: Journal, items: readonly PyValue[]): Generator {
    let at = 0;
    return new Generator(journal, () => items[at++]);
  }

  next(): PyValue | undefined {
    while (this.taken === this.made.length) if (!this.advance()) return undefined;
    return this.made[this.taken++];
  }

  /** A reader that stops early leaves the rest for the next one. */
  override *iterate(): Iterable<PyValue> {
    this.startReading();
    for (let item; (item = this.next()) !== undefined;) yield item;
  }

  /** All the items that are left. */
  takeRest(): PyValue[] {
    this.startReading();
    while (!this.isAtEnd) this.advance();

    const rest = this.made.slice(this.taken);
    this.taken = this.made.length;
    return rest;
  }

  override repr(): string {
    return repr(this.takeRest());
  }

  /** A reader that is run again gets the same items again. */
  private startReading(): void {
    this.taken = this.journal.once(() => this.taken);
  }

  /** Transforms one item of the source. False if there is none. */
  private advance(): boolean {
    if (this.pending === undefined && !this.isAtEnd) this.pending = this.nextOfSource();
    if (this.pending === undefined) {
      this.isAtEnd = true;
      return false;
    }

    const { position } = this.journal;
    const item = this.transform(this.pending);
    this.journal.forgetFrom(position);
    this.pending = undefined;
    if (item !== undefined) this.made.push(item);
    return true;
  }
}
