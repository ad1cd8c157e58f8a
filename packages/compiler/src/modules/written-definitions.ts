import { join, resolve } from "node:path";
import type { SourceFile, Span } from "@cfg/core-types";
import type { FileSystem } from "@cfg/plugin-sdk/host";
import { readPackage } from "@cfg/plugin-sdk/internal";
import { displayPath, sourceOf, type Workspace } from "./read-source.js";

/** Text that looks like a resource definition. It is found without running or parsing its file. */
export interface WrittenDefinition {
  readonly module: string;
  /** As written; undefined if it is not written as a string. */
  readonly entity: string | undefined;
  readonly isPython: boolean;
  readonly span: Span;
}

const CODE_FILE = /(?<!\.d|\.test|\.spec)\.(?:py|[cm]?[jt]sx?)$/i;
const SKIPPED_FOLDERS = ["node_modules", "__pycache__", "generated"];

/** `@resource(…)` under any prefix, or a decorator of another name that takes an `id_attribute`. */
const PYTHON_DECORATOR = /(?<=^[ \t]*)@(?:(?:[\w.]+\.)?resource\(|[\w.]+\((?=[^)]*\bid_attribute\b))/;
/** The same as a call outside a comment: `resource(…)(File)`, or one that takes an `id_attribute`. */
const PYTHON_CALL =
  /\b(?:resource\((?=(?:[^()]|\([^()]*\))*\)\s*\()|\w+\((?=[^()]*\bid_attribute\s*=))(?<!(?:#.*|\bdef\s+\w+\())/;
const PYTHON_DEFINITION = new RegExp(`${PYTHON_DECORATOR.source}|${PYTHON_CALL.source}`, "gm");
const PYTHON_ENTITY = /^[^)]*?["']((?:\w+::)+[\w-]+)["']/;
/** A call of `resource`, also as a bundler writes it, that is not on a line of comment. */
const SCRIPT_DEFINITION = /\bresource\)?\((?<!^[ \t]*(?:\/\/|\/?\*).*)(?=\s*\{)/gm;
const SCRIPT_ENTITY = /\bentity["']?\s*(?::\s*(?:["'`]([\w:-]+)["'`])?|,)/;
const LONGEST_SEARCH = 4000;

/** The resource definitions in all the plugin code of a module, whether or not cfg loads it. */
export function writtenDefinitions(workspace: Workspace, module: string, directory: string): WrittenDefinition[] {
  const { fileSystem } = workspace;
  const sources = fileSystem.readDirectory(directory).filter((name) => /^(?:inmanta_)?plugins$/i.test(name));
  const built = sources.includes("plugins") ? undefined : readPackage(fileSystem, directory)?.cfg.plugins;

  const visited = new Set<string>();
  return [...sources, ...(built === undefined ? [] : [built])]
    .flatMap((folder) => codeFilesIn(fileSystem, resolve(directory, folder), visited))
    .flatMap((path) => {
      const source = sourceOf(displayPath(workspace, path), new TextDecoder().decode(fileSystem.readFile(path)));
      return definitionsIn(source, module);
    });
}

function codeFilesIn(fileSystem: FileSystem, path: string, visited: Set<string>): string[] {
  const kind = fileSystem.stat(path)?.kind;
  if (kind === "file") return CODE_FILE.test(path) ? [path] : [];

  // A symbolic link may lead back up.
  if (kind !== "directory" || visited.has(fileSystem.realPath(path))) return [];
  visited.add(fileSystem.realPath(path));
  return fileSystem
    .readDirectory(path)
    .filter((name) => !SKIPPED_FOLDERS.includes(name))
    .flatMap((name) => codeFilesIn(fileSystem, join(path, name), visited));
}

function definitionsIn(source: SourceFile, module: string): WrittenDefinition[] {
  const isPython = /\.py$/i.test(source.path);
  const [call, name] = isPython ? [PYTHON_DEFINITION, PYTHON_ENTITY] : [SCRIPT_DEFINITION, SCRIPT_ENTITY];

  return Array.from(source.text.matchAll(call), ({ index: start, 0: text }) => {
    const end = start + text.length;
    const entity = name.exec(source.text.slice(end, end + LONGEST_SEARCH))?.[1];
    return { module, entity, isPython, span: { source, start, end: end - 1 } };
  });
}
