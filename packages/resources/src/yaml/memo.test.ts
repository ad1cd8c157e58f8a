import { expect, test } from "vitest";
import { internalized, memoByKey } from "./memo.js";

test.each(["name", "__proto__", "", "7", "é"])("the key `%s` stays as it is", (key) => {
  expect(internalized(key)).toBe(key);
});

test("an answer is worked out once, until so many keys have come that all are forgotten", () => {
  let computed = 0;
  const lengthOf = memoByKey((key) => (computed++, key.length));
  expect([lengthOf("one"), lengthOf("one"), computed]).toEqual([3, 3, 1]);
  for (let index = 0; index < 5000; index++) lengthOf(`key${String(index)}`);
  expect([lengthOf("one"), computed]).toEqual([3, 5002]);
});
