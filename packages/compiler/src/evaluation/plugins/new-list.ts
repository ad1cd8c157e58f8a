import { requireRoom } from "@cfg/core-types/internal";

const LONG_LIST = 100_000;
const BYTES_PER_ITEM = 8;

/** Room for the copy of a list. A long one could fill the heap between two of the usual checks. */
export function newList<Item>(length: number): Item[] {
  if (length > LONG_LIST) requireRoom(length * BYTES_PER_ITEM);
  return new Array<Item>(length);
}
