import { userCacheDirectory } from "@cfg/plugin-sdk/internal";
import type { ChunkFile } from "./chunk-format.js";
import { compileChunk } from "./code-cache.js";

/** The bundler puts the name of the chunk that holds `main.ts` here. */
declare const MAIN_CHUNK: string;

/** And here, as JSON, the files that hold several chunks. Any other chunk is in the file of its own name. */
declare const SHARED_FILES: string;

const sharedFiles = JSON.parse(SHARED_FILES) as [file: string, chunks: string[]][];
const files = new Map<string, ChunkFile>();
const loaded = new Map<string, object>();

function requireChunk(specifier: string): unknown {
  if (!specifier.startsWith("./")) return process.getBuiltinModule(specifier);
  let exports = loaded.get(specifier);
  if (exports === undefined) {
    loaded.set(specifier, (exports = {}));
    const [file = specifier] = sharedFiles.find(([, chunks]) => chunks.includes(specifier)) ?? [];
    const path = __dirname + file.slice(1);
    if (!files.has(file)) files.set(file, compileChunk(path, cacheDirectories()).runInThisContext() as ChunkFile);
    files.get(file)![specifier]!(exports, requireChunk, path, importChunk);
  }
  return exports;
}

/** Only a plugin's library needs Node's loader of ES modules, which is slow to start. */
async function importChunk(specifier: string): Promise<unknown> {
  if (specifier.startsWith("./")) return requireChunk(specifier);
  const builtin = process.getBuiltinModule(specifier);
  return builtin === undefined ? ((await import(specifier)) as unknown) : { ...builtin, default: builtin };
}

/** Beside the bundle, or for an installation that the user cannot write to, in the user's own cache folder. */
function* cacheDirectories(): Generator<string> {
  yield `${__dirname}/v8`;
  const directory = userCacheDirectory();
  if (directory !== false) yield `${directory}/v8`;
}

requireChunk(MAIN_CHUNK);
