/** What a chunk calls in the place of `import(…)`, which code from V8's cache cannot use. */
export const CHUNK_IMPORT = "__importChunk";

/** A chunk's text is one function expression with these parameters. */
export const CHUNK_PARAMETERS = ["exports", "require", "__filename", CHUNK_IMPORT];

type Chunk = (
  exports: object,
  require: (specifier: string) => unknown,
  filename: string,
  importChunk: (specifier: string) => Promise<unknown>,
) => void;

/** A file's text is one object expression, with each of its chunks under the specifier that imports it. */
export type ChunkFile = Readonly<Record<string, Chunk>>;
