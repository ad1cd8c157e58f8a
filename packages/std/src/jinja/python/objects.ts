import { type Int, toInt } from "@cfg/plugin-sdk/values";
import { repr } from "./text.js";
import { known, type PyDict, PyObject, type PyValue, Tuple } from "./values.js";

export class Range extends PyObject {
  readonly typeName = "range";

  constructor(
    readonly start: bigint,
    readonly stop: bigint,
    readonly step: bigint,
  ) {
    super();
  }

  override length(): number {
    const [distance, stride] =
      this.step > 0n ? [this.stop - this.start, this.step] : [this.start - this.stop, -this.step];
    return distance > 0n ? Number((distance + stride - 1n) / stride) : 0;
  }

  at(index: number): Int {
    return toInt(this.start + BigInt(index) * this.step);
  }

  override iterate(): PyValue[] {
    return Array.from({ length: this.length() }, (_, index) => this.at(index));
  }

  override attribute(name: string): PyValue | undefined {
    return name === "start" || name === "stop" || name === "step" ? toInt(this[name]) : undefined;
  }

  override repr(): string {
    return `range(${this.start}, ${this.stop}${this.step === 1n ? "" : `, ${this.step}`})`;
  }
}

/** What a dict's `keys()`, `values()` and `items()` give. */
export class DictView extends PyObject {
  readonly typeName: string;

  constructor(
    readonly dict: PyDict,
    readonly part: "keys" | "values" | "items",
  ) {
    super();
    this.typeName = `dict_${part}`;
  }

  override iterate(): PyValue[] {
    if (this.part === "keys") return [...this.dict.keys()];
    return Array.from(this.dict, ([key, value]) =>
      this.part === "values" ? known(value) : new Tuple([key, known(value)]),
    );
  }

  override length(): number {
    return this.dict.size;
  }

  override repr(): string {
    return `${this.typeName}(${repr(this.iterate())})`;
  }
}

/** What a string's `encode()` gives. */
export class Bytes extends PyObject {
  readonly typeName = "bytes object";

  constructor(readonly bytes: Buffer) {
    super();
  }

  override iterate(): Iterable<PyValue> {
    return this.bytes;
  }

  override length(): number {
    return this.bytes.length;
  }

  override repr(): string {
    const escaped = (character: string): string => `\\x${character.charCodeAt(0).toString(16)}`;
    return `b${repr(this.bytes.toString("latin1")).replace(/[\x80-\xff]/g, escaped)}`;
  }
}
