import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { folderWith } from "../../config/test-folders.js";
import { filesUnder, unlessUnchanged } from "./freshness.js";

it("repeats a step only when it failed or an input changed", () => {
  const folder = folderWith();
  mkdirSync(join(folder, "dist"));
  const action = vi.fn().mockImplementationOnce(() => {
    throw new Error("failed");
  });
  const runsAfterWriting = (name: string, text: string) => {
    writeFileSync(join(folder, name), text);
    unlessUnchanged(join(folder, "dist/stamp"), filesUnder(folder), action);
    return action.mock.calls.length;
  };
  expect(() => runsAfterWriting("a", "1")).toThrow("failed");
  expect(runsAfterWriting("a", "1")).toBe(2);
  expect(runsAfterWriting("a", "1")).toBe(2);
  expect(runsAfterWriting("dist/out", "1")).toBe(2);
  expect(runsAfterWriting("a", "2")).toBe(3);
  expect(runsAfterWriting("b", "")).toBe(4);
});
