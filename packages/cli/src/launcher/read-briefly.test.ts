import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { readBriefly } from "./read-briefly.js";

it("gives each file whole, whatever was read before", () => {
  const folder = mkdtempSync(join(tmpdir(), "read-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const size of [10, 2 ** 20, 5 * 2 ** 20 + 1, 3, 0]) {
    const bytes = Buffer.alloc(size, String(size));
    writeFileSync(join(folder, "file"), bytes);
    expect(readBriefly(join(folder, "file")).equals(bytes)).toBe(true);
  }
});
