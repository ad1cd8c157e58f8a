import { equals, isInstance, isUnknown, type List, Unknown, type Value } from "@cfg/core-types";

interface Members {
  readonly all: ReadonlySet<Value>;
  /** Whether no item can equal a number without being that number: `1.0` and `true` can. */
  readonly hasOnlyBareNumbers: boolean;
  readonly hasUnknown: boolean;
}

/** From this size on, a list's items are kept in a set, so that asking in a loop is not quadratic. */
const WORTH_A_SET = 32;

/** A list of the model never changes, so this holds for any run. */
const membersByList = new WeakMap<List, Members>();

/** `item in list`. Where no item is equal, an unknown one might be. */
export function listContains(list: List, item: Value): boolean | Unknown {
  const members = list.length < WORTH_A_SET ? undefined : membersOf(list);
  const isOnlyItself =
    typeof item === "string" || isInstance(item) || (Number.isFinite(item) && members?.hasOnlyBareNumbers);
  const found = members && isOnlyItself ? members.all.has(item) : list.some((each) => equals(each, item));
  return found || ((members?.hasUnknown ?? list.some(isUnknown)) && new Unknown());
}

function membersOf(list: List): Members {
  let members = membersByList.get(list);
  if (members === undefined) {
    const hasOnlyBareNumbers = list.every((each) => typeof each === "number" || typeof each === "string");
    membersByList.set(list, (members = { all: new Set(list), hasOnlyBareNumbers, hasUnknown: list.some(isUnknown) }));
  }
  return members;
}
