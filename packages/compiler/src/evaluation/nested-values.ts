import { isDict, isList, type Value } from "@cfg/core-types";

/** Whether the value, or an item at any depth, passes a test. */
export function holds(value: Value, test: (value: Value) => boolean): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (!isList(value) && !isDict(value)) return test(value);
  for (const item of value.values()) if (holds(item, test)) return true;
  return false;
}
