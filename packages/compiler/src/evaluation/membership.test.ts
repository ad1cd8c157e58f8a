import { equals, Float, isUnknown, Unknown, type Value } from "@cfg/core-types";
import fc from "fast-check";
import { expect, it } from "vitest";
import { listContains } from "./membership.js";

it("finds in a long list what `==` finds", () => {
  const value = fc.constantFrom<Value>(0, 1, 1.5, NaN, 2 ** 60, 2n ** 60n, new Float(1), true, false, null, "1", [1]);
  const padding = Array.from({ length: 40 }, (_, index) => index + 100);
  const property = fc.property(fc.array(value, { maxLength: 3 }), fc.boolean(), value, (items, hasUnknown, item) => {
    const list = [...padding, ...items, ...(hasUnknown ? [new Unknown()] : [])];
    const answer = listContains(list, item);
    expect(isUnknown(answer) ? "unknown" : answer).toBe(
      list.some((each) => equals(each, item)) || (hasUnknown && "unknown"),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
