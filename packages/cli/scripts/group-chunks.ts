import { parse } from "es-module-lexer";

/**
 * Groups the chunks that the same commands need from their start. Each group becomes one file, since opening a small
 * file and its cache costs more than the code in it. A chunk that no command needs at its start stays alone.
 * @param chunks The ES module of each chunk, by the specifier that others import it with.
 * @param main The chunk that runs first. What is imported on demand by it, or by a chunk that it needs, counts as a command.
 */
export function groupChunks(chunks: ReadonlyMap<string, string>, main: string): string[][] {
  const imports = new Map(Array.from(chunks, ([name, code]) => [name, parse(code)[0]]));
  const importsOf = (name: string, kind: "static" | "dynamic"): string[] =>
    imports.get(name)!.flatMap(({ d, n = "" }) => (chunks.has(n) && (d === -1) === (kind === "static") ? n : []));

  function neededBy(entry: string): Set<string> {
    const needed = new Set([entry]);
    // The loop also visits what it adds to the set.
    for (const name of needed) for (const imported of importsOf(name, "static")) needed.add(imported);
    return needed;
  }

  const always = neededBy(main);
  const commands = Array.from(always).flatMap((name) => importsOf(name, "dynamic").map(neededBy));
  const groups = new Map<string, string[]>();
  for (const name of Array.from(chunks.keys()).sort()) {
    const users = commands.flatMap((needed, index) => (needed.has(name) ? index : []));
    const key = always.has(name) ? main : users.join(" ") || name;
    groups.set(key, [...(groups.get(key) ?? []), name]);
  }
  return Array.from(groups.values());
}
