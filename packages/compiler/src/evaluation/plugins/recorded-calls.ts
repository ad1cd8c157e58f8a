import { Unknown, type Value } from "@cfg/core-types";
import type { BoundPlugin } from "../../binding/schema.js";
import type { Arguments } from "../arguments.js";
import { IndexTables } from "../index-tables.js";
import { Instance } from "../instance.js";
import { holds } from "../nested-values.js";

/** A call that has returned. */
export interface RecordedCall {
  readonly plugin: BoundPlugin;
  readonly args: Arguments;
  readonly result: Value;
}

/** Answers calls with the results of an earlier run, so that no plugin's side effects repeat. */
export class RecordedCalls {
  /** Whether a call had no recorded result, and got an unknown. */
  hasGaps = false;
  private readonly keys = new IndexTables();
  /** The results for each plugin and arguments, the earliest last. */
  private readonly results = new Map<string, Value[]>();

  constructor(calls: readonly RecordedCall[]) {
    for (const { plugin, args, result } of calls.toReversed()) {
      if (holds(result, (value) => value instanceof Instance)) continue;
      const key = this.keyOf(plugin, args);
      if (this.results.get(key)?.push(result) === undefined) this.results.set(key, [result]);
    }
  }

  answer(plugin: BoundPlugin, args: Arguments): Value {
    const result = this.results.get(this.keyOf(plugin, args))?.pop();
    if (result !== undefined) return result;

    this.hasGaps = true;
    return new Unknown();
  }

  /** Each run has instances of its own, so a call that takes one matches none of another run. */
  private keyOf({ name }: BoundPlugin, { positional, keywords }: Arguments): string {
    return this.keys.keyText([name, positional, keywords]);
  }
}
