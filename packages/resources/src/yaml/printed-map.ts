import { MapNode, type MapEntry, type Origin } from "./node.js";

/**
 * A map that has its output already, and is parsed only if its entries are asked for. Whoever asks may change them, so
 * the output is then dropped.
 */
export class PrintedMap extends MapNode {
  /** The map's lines, as `printYaml` writes them at `level`. */
  printed: string | undefined;
  readonly level: number;
  readonly #parse: () => MapEntry[];
  #entries: MapEntry[] | undefined;

  constructor(printed: string, level: number, parse: () => MapEntry[], { file, offset }: Origin) {
    super([], false, file, offset);
    this.printed = printed;
    this.level = level;
    this.#parse = parse;
    // An accessor of the object itself is seen by whatever copies or compares its fields.
    Object.defineProperty(this, "entries", PrintedMap.#accessor);
  }

  static readonly #accessor: ThisType<PrintedMap> & PropertyDescriptor = {
    get(): MapEntry[] {
      this.printed = undefined;
      return (this.#entries ??= this.#parse());
    },
    set(entries: MapEntry[]): void {
      this.printed = undefined;
      this.#entries = entries;
    },
  };

  override clone(): MapNode {
    if (this.printed === undefined || this.flow) return super.clone();
    return new PrintedMap(this.printed, this.level, this.#parse, this);
  }
}
