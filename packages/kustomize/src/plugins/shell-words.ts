import { errorAt } from "@cfg/plugin-sdk/advanced";
import type { Origin } from "@cfg/resources";

const WORD = /\s*((?:[^\s"'\\#]|\\[^]?|"(?:[^"\\]|\\[^])*"|'[^']*')+)/gy;
const QUOTING = /\\([^]?)|"((?:[^"\\]|\\[^])*)"|'([^']*)'/g;

/**
 * The words of a line as kustomize splits it: by a shell's rules for quotes and backslashes, but an empty word is
 * dropped,
 * and a `#` ends all of them, also within a word. Nothing is expanded.
 */
export function shellWords(line: string, origin: Origin | undefined): string[] {
  const matches = Array.from(line.matchAll(WORD));
  const rest = line.slice(matches.reduce((length, [whole]) => length + whole.length, 0)).trimStart();
  if (rest !== "" && !rest.startsWith("#"))
    throw errorAt(origin, "config-wrong-type", "`argsOneLiner` ends inside quotes");
  return matches.map(([, word = ""]) => word.replace(QUOTING, unquoted)).filter((word) => word !== "");
}

function unquoted(_whole: string, escaped?: string, inDoubleQuotes?: string, inSingleQuotes?: string): string {
  return escaped ?? inDoubleQuotes?.replace(/\\([^])/g, "$1") ?? inSingleQuotes ?? "";
}
