import type { FileSystem } from "../file-system.js";
import type { Bundle } from "./bundle.js";
import type { CodeCache } from "./cache.js";
import type { SourceReader } from "./source-reader.js";

/** The questions that linking asks of a file system, each with its answer as text. */
const QUESTIONS = {
  kind: (fileSystem: FileSystem, path: string): string => fileSystem.stat(path)?.kind ?? "",
  realPath: (fileSystem: FileSystem, path: string): string => fileSystem.realPath(path),
  content: (fileSystem: FileSystem, path: string): string => asText(fileSystem.readFile(path)),
};

/** By question, then by path. Files that were looked for and not found are among them, so a new file is noticed. */
type Answers = Record<keyof typeof QUESTIONS, Record<string, string>>;

interface CachedBundle {
  readonly bundle: Bundle;
  readonly answers: Answers;
}

/**
 * The bundle for a plugin file. A cached one is used if the file system still gives every answer that it was made from.
 * @param loaded The files that have run already, and must not run again.
 */
export async function bundleOf(
  path: string,
  loaded: ReadonlySet<string>,
  reader: SourceReader,
  cache: CodeCache,
): Promise<Bundle> {
  // A bundle that reuses files is kept apart for each set of them, or two models would push out each other's.
  const names = [path, [path, ...loaded].join("\n")] as const;
  for (const name of new Set(names)) {
    const cached = cache.read(name) as CachedBundle | undefined;
    if (cached && fits(cached.bundle, loaded) && areAnswersCurrent(cached.answers, reader.fileSystem))
      return cached.bundle;
  }

  const { link } = await import("./toolchain.js");
  const answers: Answers = { kind: {}, realPath: {}, content: {} };
  const bundle = await link(path, loaded, reader.on(recording(reader.fileSystem, answers)));
  cache.write(names[bundle.reused.length === 0 ? 0 : 1], { bundle, answers } satisfies CachedBundle);
  return bundle;
}

function fits({ files, reused }: Bundle, loaded: ReadonlySet<string>): boolean {
  return reused.every((path) => loaded.has(path)) && !files.some(({ path }) => loaded.has(path));
}

function areAnswersCurrent(answers: Answers, fileSystem: FileSystem): boolean {
  try {
    return Object.entries(QUESTIONS).every(([question, ask]) =>
      Object.entries(answers[question as keyof Answers]).every(([path, answer]) => ask(fileSystem, path) === answer),
    );
  } catch {
    return false;
  }
}

/** The first answer is kept, so a file that changes during linking is noticed the next time. */
function recording(fileSystem: FileSystem, answers: Answers): FileSystem {
  return {
    readDirectory: (path) => fileSystem.readDirectory(path),
    realPath: (path) => (answers.realPath[path] ??= fileSystem.realPath(path)),
    readFile: (path) => Buffer.from((answers.content[path] ??= QUESTIONS.content(fileSystem, path)), "latin1"),
    stat(path): ReturnType<FileSystem["stat"]> {
      const status = fileSystem.stat(path);
      answers.kind[path] ??= status?.kind ?? "";
      return status;
    },
  };
}

function asText({ buffer, byteOffset, byteLength }: Uint8Array): string {
  return Buffer.from(buffer, byteOffset, byteLength).toString("latin1");
}
