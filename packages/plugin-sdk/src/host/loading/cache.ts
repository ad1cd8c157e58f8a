import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import manifest from "../../../package.json" with { type: "json" };

/** Goes up with every change to the generated code or to what is stored with it. */
const FORMAT = 3;

const MADE_BY = `${String(FORMAT)} ${manifest.version} ${manifest.dependencies.esbuild} ${process.version}`;

/** An entry holds its whole key, so two keys with one checksum cannot be taken for each other. */
interface Entry {
  readonly key: string;
  readonly value: unknown;
}

/** Generated code on disk. A cache that is broken or cannot be written only costs time. */
export class CodeCache {
  /** With `false` it keeps nothing. */
  constructor(private readonly directory: string | false) {}

  read(name: string): unknown {
    if (this.directory === false) return undefined;
    const key = `${MADE_BY} ${name}`;
    try {
      const [sum, json = ""] = readFileSync(join(this.directory, "plugins", checksum(key)), "utf8").split("\n");
      const entry = sum === checksum(json) ? (JSON.parse(json) as Entry) : undefined;
      return entry?.key === key ? entry.value : undefined;
    } catch {
      return undefined;
    }
  }

  write(name: string, value: unknown): void {
    if (this.directory === false) return;
    const key = `${MADE_BY} ${name}`;
    const json = JSON.stringify({ key, value } satisfies Entry);
    const path = join(this.directory, "plugins", checksum(key));
    const draft = `${path}.${Math.random().toString(36).slice(2)}`;
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      try {
        writeFileSync(draft, `${checksum(json)}\n${json}`);
        renameSync(draft, path);
      } finally {
        rmSync(draft, { force: true });
      }
    } catch {
      // The next run generates the code again.
    }
  }
}

/** FNV-1a. Loading node:crypto would take longer than all the rest of a cached load. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${(hash >>> 0).toString(16)}-${text.length.toString(16)}`;
}
