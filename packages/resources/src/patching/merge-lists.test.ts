import fc from "fast-check";
import { expect, test } from "vitest";
import { fromPlain, printYaml, type ListNode, type MapNode } from "../yaml/index.js";
import { mergeMaps } from "./index.js";
import { mergeIrregularItems, mergeKeyedItems, type MergeItem } from "./merge-lists.js";

const item = fc.record(
  {
    port: fc.constantFrom<unknown>(1, 2, 3, 4, 5, "1", "", null),
    protocol: fc.constantFrom("TCP", "UDP", "", null),
    x: fc.nat(3),
  },
  { requiredKeys: ["port"], noNullPrototype: true },
);
const items = fc.array(item, { maxLength: 3 });

const mergeItem: MergeItem = (target, patch) => {
  if (target !== undefined && target !== patch) mergeMaps(target as MapNode, (patch ?? fromPlain({})) as MapNode);
  return target ?? patch;
};

test("the short way to merge a list gives what the general one does", () => {
  const keyLists = fc.constantFrom(["port"], ["port", "protocol"]);
  const patches = fc.oneof(items, fc.constantFrom("none" as const, "whole" as const));
  fc.assert(
    fc.property(items, patches, keyLists, (targetItems, patchItems, keys) => {
      const [short, general] = [mergeKeyedItems, mergeIrregularItems].map((merge) => {
        const target = fromPlain(targetItems) as ListNode;
        const patch =
          patchItems === "none" ? undefined : patchItems === "whole" ? target : (fromPlain(patchItems) as ListNode);
        const warnings: string[] = [];
        const merged = merge(target, patch, keys, mergeItem, ({ code }) => warnings.push(code));
        return { items: merged.map((each) => printYaml(each)), warnings };
      });
      expect(short).toEqual(general);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
