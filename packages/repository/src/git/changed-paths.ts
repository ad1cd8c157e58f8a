import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { isWithin } from "@cfg/plugin-sdk/internal";
import type { OwnInputs } from "../roots/inputs.js";
import { LinkFollower, linkOnDisk } from "./links.js";

/** Tells whether reading a path of the working tree could give something else than at the revision. */
export class ChangedPaths {
  readonly #isBelowChange: (path: string) => boolean;
  readonly #isIgnored: (path: string) => boolean;

  /** @param ignored Paths that git cannot say anything about. They count as changed if they exist. */
  constructor(
    private readonly changed: ReadonlySet<string>,
    ignored: ReadonlySet<string>,
    private readonly links = new LinkFollower(linkOnDisk),
  ) {
    this.#isBelowChange = atOrBelow(changed);
    this.#isIgnored = atOrBelow(ignored);
  }

  /** Whether any of the files that a kustomization names differs. */
  concerns({ paths, charts }: OwnInputs): boolean {
    return paths.some((path) => this.#differs(path)) || charts.some((chart) => this.#differsWithin(chart, new Set()));
  }

  #differs(path: string): boolean {
    const { real, links } = this.links.follow(path);
    if (links.some((link) => this.#isBelowChange(link) || this.#isIgnored(link))) return true;
    return this.#isBelowChange(real) || (this.#isIgnored(real) && existsSync(real));
  }

  /** helm reads all of a chart's folder, and follows the links in it. */
  #differsWithin(path: string, seen: Set<string>): boolean {
    const { real } = this.links.follow(path);
    if (this.#differs(path)) return true;
    if (seen.has(real)) return false;
    seen.add(real);

    for (const each of this.changed) if (isWithin(each, real)) return true;
    return this.#differsInEntries(real, seen);
  }

  #differsInEntries(folder: string, seen: Set<string>): boolean {
    if (!existsSync(`${folder}/`)) return false;
    return readdirSync(folder, { withFileTypes: true }).some((entry) => {
      const path = join(folder, entry.name);
      if (entry.isSymbolicLink()) return this.#differsWithin(path, seen);
      return this.#isIgnored(path) || (entry.isDirectory() && this.#differsInEntries(path, seen));
    });
  }
}

/** A test of whether a path is one of some, or lies below one. It remembers its answers for folders. */
function atOrBelow(paths: ReadonlySet<string>): (path: string) => boolean {
  const folders = new Map<string, boolean>();
  function test(path: string): boolean {
    if (paths.has(path)) return true;
    const parent = dirname(path);
    if (parent === path) return false;
    if (!folders.has(parent)) folders.set(parent, test(parent));
    return folders.get(parent)!;
  }
  return paths.size === 0 ? (): boolean => false : test;
}
