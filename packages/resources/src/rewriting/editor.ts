import type { PlainValue, ScalarStyle } from "../yaml/index.js";
import { valueOf, type Part, type Splice } from "./written-document.js";

/** What is added to a collection: an entry if it has a key, and otherwise an item. */
export interface Addition {
  readonly key?: string;
  readonly value: PlainValue;
}

/** The splices that change one map or list, and leave the rest of its text as it is. */
export interface Editor {
  /** Gives a part another value. */
  replace(index: number, value: PlainValue): Splice[];
  /** Adds a part so that it gets this index. */
  insert(index: number, addition: Addition): Splice[];
  remove(index: number): Splice[];
  /** Moves an item before an earlier one. */
  move(from: number, to: number, value: PlainValue): Splice[];
}

export function insertion(offset: number, text: string): Splice {
  return { start: offset, end: offset, text };
}

export function deletion(start: number, end: number): Splice {
  return { start, end, text: "" };
}

/** The quotes that every string among some parts has, which a new one gets too. */
export function sharedStyle(parts: readonly Part[]): ScalarStyle {
  const styles = new Set(parts.map(valueOf).map((node) => (node.kind === "scalar" ? node.style : "plain")));
  return styles.size === 1 ? Array.from(styles)[0]! : "plain";
}
