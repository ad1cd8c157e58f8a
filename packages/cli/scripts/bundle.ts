import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { init } from "es-module-lexer";
import { build, type Options } from "tsup";
import { licenceNotices } from "../../../tools/config/licence-notices.js";
import { compileChunk } from "../src/launcher/code-cache.js";
import { chunkToFunction, LOAD_NOW } from "./chunk-to-function.js";
import { groupChunks } from "./group-chunks.js";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
const LAUNCHER = "cfg.cjs";

/** A run of the bundle that began before a new one landed may still ask for its own chunks. */
const KEEP_OLD_CHUNKS_MS = 5 * 60_000;

/** io-ts and fp-ts are imported from `lib`, which Node can load, but only their `es6` can be tree-shaken. */
const shakeableBuilds: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "shakeable-builds",
  setup(bundler): void {
    bundler.onResolve({ filter: /^(fp|io)-ts\/lib\// }, ({ path, kind, resolveDir }) =>
      bundler.resolve(path.replace("/lib/", "/es6/"), { kind, resolveDir }),
    );
  },
};

/** esbuild would put what is required into the chunk that requires it, which every build loads. */
const re2jsApart: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "re2js-apart",
  setup(bundler): void {
    bundler.onLoad({ filter: /load-re2js\.cjs$/ }, () => ({
      contents: `export const loadRe2js = () => ${LOAD_NOW}(import("re2js"));`,
    }));
  },
};

/** The same for the table of Unicode's names, which is large, and which only `\N{…}` in a string needs. */
const unicodeNamesApart: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "unicode-names-apart",
  setup(bundler): void {
    const contents = `export const codePointNamed = (name) =>
      ${LOAD_NOW}(import("./unicode-names.ts?itself")).codePointNamed(name);`;
    bundler.onLoad({ filter: /unicode-names\.ts$/ }, ({ suffix }) => (suffix === "" ? { contents } : undefined));
  },
};

const fromSource: Options = {
  config: false,
  silent: true,
  target: "node20",
  removeNodeProtocol: false,
  noExternal: [/./],
  tsconfig: join(PACKAGE, "tsconfig.json"),
  loader: { ".cf": "text" },
  outExtension: () => ({ js: ".cjs" }),
  esbuildPlugins: [shakeableBuilds, re2jsApart, unicodeNamesApart],
  esbuildOptions(options): void {
    options.conditions = ["@cfg/source"];
    options.mainFields = ["module", "main"];
  },
};

/**
 * How tsup bundles `entry` into `directory`, as a launcher and the chunks that it loads. Chunks are named after their
 * content and the launcher lands last, so the folder works at every moment, also when two builds overlap.
 */
export function bundleOptions(entry: string, directory: string): Options {
  const draft = join(directory, `.draft-${String(process.pid)}`);
  return {
    ...fromSource,
    entry: { main: entry },
    outDir: draft,
    format: "esm",
    splitting: true,
    esbuildPlugins: [...fromSource.esbuildPlugins!, licenceNotices(directory)],
    esbuildOptions(options, context): void {
      fromSource.esbuildOptions?.(options, context);
      // A name stands for the chunk as it is after the conversion, which esbuild's hash knows nothing of.
      const conversion = createHash("sha1");
      for (const name of ["bundle.ts", "chunk-to-function.ts"])
        conversion.update(fs.readFileSync(join(PACKAGE, "scripts", name)));
      options.entryNames = options.chunkNames = `[name]-[hash]-${conversion.digest("hex").slice(0, 4)}`;
    },
    async onSuccess(): Promise<void> {
      try {
        await land(draft, directory);
      } finally {
        fs.rmSync(draft, { recursive: true, force: true });
      }
    },
  };
}

async function land(draft: string, directory: string): Promise<void> {
  await init;
  const chunks = new Map(
    fs.readdirSync(draft).map((name) => [`./${name}`, fs.readFileSync(join(draft, name), "utf8")]),
  );
  const main = Array.from(chunks.keys()).find((name) => name.startsWith("./main-"))!;
  const files = new Map(groupChunks(chunks, main).map((group) => [fileNameOf(group), group]));
  for (const [file, group] of files) {
    const members = group.map((name) => `${JSON.stringify(name)}: ${chunkToFunction(chunks.get(name)!)}`);
    fs.writeFileSync(join(draft, file), `({ ${members.join(",\n")} })`);
  }
  const shared = Array.from(files).filter(([, group]) => group.length > 1);
  await build({
    ...fromSource,
    entry: { [basename(LAUNCHER, ".cjs")]: join(PACKAGE, "src/launcher/index.ts") },
    outDir: draft,
    format: "cjs",
    define: { MAIN_CHUNK: JSON.stringify(main), SHARED_FILES: JSON.stringify(JSON.stringify(shared)) },
  });
  for (const name of [...files.keys(), LAUNCHER]) fs.renameSync(join(draft, name), join(directory, name));
  for (const name of files.keys()) compileChunk(join(directory, name), [join(directory, "v8")]);
  removeOldFiles(directory);
}

/** A chunk's name holds a hash of its text, so this name holds one of all the file's text. */
function fileNameOf(group: readonly string[]): string {
  if (group.length === 1) return group[0]!;
  return `./chunks-${createHash("sha1").update(group.join(" ")).digest("hex").slice(0, 12)}.cjs`;
}

function removeOldFiles(directory: string): void {
  for (const name of fs.readdirSync(directory).filter((each) => each.endsWith(".cjs"))) {
    const written = fs.statSync(join(directory, name), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - written > KEEP_OLD_CHUNKS_MS) fs.rmSync(join(directory, name), { force: true });
  }
  for (const name of fs.readdirSync(join(directory, "v8"))) {
    const chunk = join(directory, name.replace(/\.cjs\..*/, ".cjs"));
    if (!fs.existsSync(chunk)) fs.rmSync(join(directory, "v8", name), { force: true });
  }
}
