import { expect, it } from "vitest";
import { needsLaterThan } from "./version-range.js";

it.each([
  "^0.0.0",
  "^0.1.0",
  "~0.2.3",
  "1.4.2",
  "^1.0.0",
  ">=1.4.2",
  "<1",
  "*",
  "",
  "^0.1.0 || ^9.0.0",
  "workspace:^",
  ">2 <1",
])("1.4.2 serves a package that asks for %j", (range) => {
  expect(needsLaterThan(range, "1.4.2")).toBe(false);
});

it.each(["^1.4.3", ">1.4.2", "1.5.x", "^2.0.0-rc.1", "^2.0.0 || ^3.0.0"])("1.4.2 is too early for %j", (range) => {
  expect(needsLaterThan(range, "1.4.2")).toBe(true);
});
