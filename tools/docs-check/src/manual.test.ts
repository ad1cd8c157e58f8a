import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { stepsOf, type Step } from "./page.js";
import { repository, runPage } from "./run-page.js";

function pagesUnder(folder: string): string[] {
  if (!existsSync(join(repository, folder))) return [];
  return readdirSync(join(repository, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return ["node_modules", "dist", "src"].includes(entry.name) ? [] : pagesUnder(path);
    return entry.name === "README.md" || (folder.startsWith("docs") && entry.name.endsWith(".md")) ? [path] : [];
  });
}

const pages = ["README.md", "CONTRIBUTING.md", ...["docs", "examples", "packages", "tools"].flatMap(pagesUnder)].filter(
  (page) => existsSync(join(repository, page)),
);

function withoutCodeBlocks(markdown: string): string {
  return markdown.replace(/^( *)(`{3,})[^]*?^\1\2$/gm, "");
}

/** The anchor that GitHub gives a heading. */
function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");
}

function linkExists(page: string, target: string): boolean {
  const [file, anchor] = target.split("#");
  const path = file ? join(repository, dirname(page), file) : join(repository, page);
  if (!existsSync(path)) return false;
  if (anchor === undefined) return true;

  const headings = withoutCodeBlocks(readFileSync(path, "utf8")).matchAll(/^#+ (.*)/gm);
  return [...headings].some(([, heading]) => anchorOf(heading!) === anchor);
}

for (const page of pages) {
  const markdown = readFileSync(join(repository, page), "utf8");
  const steps = stepsOf(markdown);

  it(`${page} links to files and headings that exist`, () => {
    const prose = withoutCodeBlocks(markdown).replace(/`[^`\n]*`/g, "");
    const targets = [...prose.matchAll(/\]\((?![a-z]+:)([^)\s]+)/g)].map(([, target]) => target!);
    expect(targets.filter((target) => !linkExists(page, target))).toEqual([]);
  });

  if (!steps.some(({ kind }) => kind === "command")) continue;
  it(`${page} shows what its commands print`, { timeout: 300_000 }, ({ skip }) => {
    const start: Step = { kind: "folder", line: 1, copyOf: page.startsWith("examples/") ? dirname(page) : undefined };
    const { mismatches, missing } = runPage([start, ...steps]);
    for (const { line, command, shown, printed } of mismatches) {
      expect.soft(printed, `${page}:${line}: ${command}`).toBe(shown);
    }
    if (mismatches.length === 0 && missing.length > 0) skip(`some commands need ${missing.join(" and ")}`);
  });
}
