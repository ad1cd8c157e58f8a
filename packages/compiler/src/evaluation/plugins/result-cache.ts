import { isList, type Value } from "@cfg/core-types";
import type { BoundPlugin } from "../../binding/schema.js";
import type { Arguments } from "../arguments.js";
import { Instance } from "../instance.js";

/** For each plugin. Enough for the sizes and names that a large model repeats. */
const MOST_RESULTS = 1024;
const LONGEST_LIST = 64;
const LONGEST_TEXT = 256;

/** The small results that pure plugins gave for one small argument, as `std::sequence(4)` does in the body of a loop. */
export class ResultCache {
  private readonly results = new Map<BoundPlugin, Map<Value, Value>>();

  get(plugin: BoundPlugin, args: Arguments): Value | undefined {
    const key = keyOf(args);
    return key === undefined ? undefined : this.results.get(plugin)?.get(key);
  }

  add(plugin: BoundPlugin, args: Arguments, result: Value): void {
    const key = keyOf(args);
    if (key === undefined || !isSmallKey(key) || !isSmallData(result)) return;

    let results = this.results.get(plugin);
    if (results === undefined || results.size >= MOST_RESULTS)
      this.results.set(plugin, (results = new Map<Value, Value>()));
    results.set(key, result);
  }
}

/** A list or an instance is known by its identity, since nothing that a plugin has read through it can change. */
function keyOf({ positional, keywords }: Arguments): Value | undefined {
  return positional.length === 1 && keywords.size === 0 ? positional[0] : undefined;
}

function isSmallKey(key: Value): boolean {
  return isList(key) ? key.length <= LONGEST_LIST && key.every(isSmallItem) : isSmallItem(key);
}

/** An instance takes no memory that the model would not keep anyway. */
function isSmallItem(item: Value): boolean {
  return item instanceof Instance || isSmallScalar(item);
}

/** It holds no instance and no unknown, of which each call gives a new one. */
function isSmallData(result: Value): boolean {
  return isList(result) ? result.length <= LONGEST_LIST && result.every(isSmallScalar) : isSmallScalar(result);
}

function isSmallScalar(value: Value): boolean {
  return typeof value === "string" ? value.length <= LONGEST_TEXT : typeof value !== "object";
}
