import { isList, type Value } from "@cfg/core-types";
import type { BoundPlugin } from "../../binding/schema.js";
import type { Arguments } from "../arguments.js";

/** For each plugin. Enough for the sizes and names that a large model repeats. */
const MOST_RESULTS = 1024;
const LONGEST_LIST = 64;

/** The small results that pure plugins gave for one scalar, as `std::sequence(4)` does in the body of a loop. */
export class ResultCache {
  private readonly results = new Map<BoundPlugin, Map<Value, Value>>();

  get(plugin: BoundPlugin, args: Arguments): Value | undefined {
    const key = keyOf(args);
    return key === undefined ? undefined : this.results.get(plugin)?.get(key);
  }

  add(plugin: BoundPlugin, args: Arguments, result: Value): void {
    const key = keyOf(args);
    if (key === undefined || !isSmall(result)) return;

    const results = this.results.get(plugin) ?? new Map<Value, Value>();
    if (results.size < MOST_RESULTS) this.results.set(plugin, results.set(key, result));
  }
}

function keyOf({ positional, keywords }: Arguments): Value | undefined {
  const only = positional.length === 1 && keywords.size === 0 ? positional[0] : undefined;
  return isScalar(only) ? only : undefined;
}

/** It also holds no instance and no unknown, of which each call gives a new one. */
function isSmall(result: Value): boolean {
  return isList(result) ? result.length <= LONGEST_LIST && result.every(isScalar) : isScalar(result);
}

function isScalar(value: Value | undefined): boolean {
  return typeof value !== "object";
}
