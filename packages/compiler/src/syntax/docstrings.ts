/** A docstring, taken apart. */
export interface Docstring {
  readonly text: string | undefined;
  /** What its `:attr NAME: …` entries say. `:param` and `:rel` count too. */
  readonly members: ReadonlyMap<string, string>;
}

/** Removes the indentation that a docstring has in its file, and takes out the entries about members. */
export function readDocstring(raw = ""): Docstring {
  const [first = "", ...rest] = raw.split("\n");
  const margin = rest.reduce((least, line) => (/\S/.test(line) ? Math.min(least, line.search(/\S/)) : least), Infinity);
  const dedented = [first.trim(), ...rest.map((line) => line.slice(margin).trimEnd())].join("\n");
  const members = new Map<string, string>();
  const text = dedented.replace(
    /^:(?:attr|param|rel) +(\w+):(.*(?:\n[ \t]+.*)*)\n?/gm,
    (_, name: string, doc: string) => {
      members.set(name, doc.trim().replace(/\s+/g, " "));
      return "";
    },
  );
  return { text: text.trim() || undefined, members };
}
