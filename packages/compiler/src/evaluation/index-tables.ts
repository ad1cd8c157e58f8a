import { floatText, isDict, isList, isWholeFloat, type Span, type Value } from "@cfg/core-types";
import type { Entity, Index } from "../binding/schema.js";
import { shown } from "../report.js";
import { Cell } from "./cell.js";
import { Instance } from "./instance.js";

/** The cell of a key that has been looked up, but that no instance has yet. */
export class LookupCell extends Cell {
  constructor(
    readonly entity: Entity,
    readonly index: Index,
    readonly key: readonly Value[],
    readonly span: Span,
  ) {
    super();
  }
}

/** A key as a constructor's arguments are written. */
export function keyArguments({ fields }: Index, key: readonly Value[]): string {
  return fields.map((name, at) => `${name}=${shown(key[at] as Value)}`).join(", ");
}

/** Says why several constructor calls have set one instance, if they have. */
export function sharedKeyHelp({ entity, values, foundAgainBy: index }: Instance): string | undefined {
  if (index === undefined) return undefined;
  const key = index.fields.map((name) => values[entity.fields.get(name)!.index] as Value);
  const declaration = `index ${index.entity.shortName}(${index.fields.join(", ")})`;
  return `\`${declaration}\` makes all constructor calls with ${keyArguments(index, key)} give one instance`;
}

/** What an index holds for one key. */
export interface Entry {
  holder: Instance | LookupCell | undefined;
}

/** One level for each field of an index, so that no key has to be turned into text. */
type Level = Map<unknown, Level | Entry>;

/** The instances of a run, by key. */
export class IndexTables {
  /** Every lookup that has had to wait. */
  readonly awaited: LookupCell[] = [];
  private readonly tables: Level = new Map();
  private readonly standIns = new Map<string, object>();
  private readonly identities = new Map<object, number>();

  /** The entry for the values of an index's fields, in the index's order. It is made if there is none. */
  entry(index: Index, key: readonly Value[]): Entry {
    let level = this.tables;
    let step: unknown = index;
    for (let at = 0; at < key.length; at++) {
      const value = key[at] as Value;
      let next = level.get(step) as Level | undefined;
      if (next === undefined) level.set(step, (next = new Map() as Level));
      level = next;
      step = typeof value !== "object" || value instanceof Instance ? value : this.standIn(value);
    }
    let entry = level.get(step) as Entry | undefined;
    if (entry === undefined) level.set(step, (entry = { holder: undefined }));
    return entry;
  }

  /** A text that two values share only if they are the same key: `22`, `22.0` and `"22"` all differ. */
  keyText(value: Value): string {
    if (typeof value === "string") return `${String(value.length)}"${value}`;
    if (typeof value !== "object" || value === null) return `${String(value)};`;
    if (isWholeFloat(value)) return `~${floatText(value.value)};`;
    if (isList(value)) return `[${value.map((item) => this.keyText(item)).join("")}]`;
    if (isDict(value))
      return `{${Array.from(value, (entry) => this.keyText(entry))
        .sort()
        .join("")}}`;
    if (!this.identities.has(value)) this.identities.set(value, this.identities.size);
    return `#${String(this.identities.get(value))};`;
  }

  /** One object for all values that are the same key but not the same object. */
  private standIn(value: Value): object {
    const text = this.keyText(value);
    if (!this.standIns.has(text)) this.standIns.set(text, {});
    return this.standIns.get(text)!;
  }
}
