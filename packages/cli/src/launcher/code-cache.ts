import { accessSync, constants, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { Script } from "node:vm";
import { readBriefly } from "./read-briefly.js";

/**
 * Compiles a chunk, from V8's code cache where there is one. Otherwise a cache is made, and kept in
 * the first of `directories` that can be written. A chunk's name holds a hash of its text, so a cache is never stale.
 */
export function compileChunk(path: string, directories: Iterable<string>): Script {
  const text = readBriefly(path).toString("latin1");
  // V8 accepts a cache only under the version and the flags that made it.
  const flags = `${process.env.NODE_OPTIONS ?? ""}${process.execArgv.join("")}`.replace(/\W/g, "").slice(0, 80);
  const name = `${basename(path)}.${process.version}-${process.arch}${flags}.cache`;
  const places: string[] = [];
  for (const directory of directories) {
    places.push(`${directory}/${name}`);
    const cachedData = readIfIntact(places.at(-1)!);
    // Should V8 reject the cache, it compiles the text instead.
    if (cachedData !== undefined) return new Script(text, { filename: path, cachedData });
  }

  const place = places.find(canBeWritten);
  if (place === undefined) return new Script(text, { filename: path });
  const script = compileEagerly(text, path);
  const cache = script.createCachedData();
  writeAtomically(place, Buffer.concat([cache, cache]));
  return script;
}

/** V8 compiles a function at its first call, so a cache would otherwise hold only what has run so far. */
function compileEagerly(text: string, filename: string): Script {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--no-lazy");
  try {
    return new Script(text, { filename });
  } finally {
    setFlagsFromString("--lazy");
  }
}

/**
 * V8 crashes on a cache that is damaged past its header, so the file holds the cache twice. Comparing the two takes
 * less time than loading any module of Node that has a checksum.
 */
function readIfIntact(path: string): Buffer | undefined {
  try {
    const bytes = readBriefly(path);
    const cache = bytes.subarray(0, bytes.length / 2);
    return cache.length > 0 && cache.equals(bytes.subarray(cache.length)) ? cache : undefined;
  } catch {
    return undefined;
  }
}

function canBeWritten(path: string): boolean {
  try {
    mkdirSync(dirname(path), { recursive: true });
    accessSync(dirname(path), constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function writeAtomically(path: string, bytes: Uint8Array): void {
  const draft = `${path}.${Math.random().toString(36).slice(2)}`;
  try {
    writeFileSync(draft, bytes);
    renameSync(draft, path);
  } catch {
    rmSync(draft, { force: true });
  }
}
