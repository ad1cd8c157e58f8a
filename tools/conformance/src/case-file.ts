import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";

/** The extensions of `expected.*` for which a test runs the case. */
const FORMATS = ["check.json", "editor.json", "error", "json", "status", "yaml"] as const;

type Format = (typeof FORMATS)[number];

/** A header, then files, each under a `-- path --` line. The file named `expected.*` holds the answer. */
export interface Case {
  /** The words of the header's `key:` line. */
  setting(key: "args" | "at" | "codes" | "command" | "env" | "names"): string[];
  readonly files: Readonly<Record<string, Uint8Array>>;
  readonly executables: ReadonlySet<string>;
  readonly expected: { readonly format: Format; readonly text: string };
}

const CASES = join(import.meta.dirname, "../cases");
const MARKER = /^-- (\S.*?)((?: \((?:exec|base64)\))*) --\n/m;

/** The cases whose `expected.*` file has one of these extensions, by name. */
export function casesAnsweredBy(...formats: Format[]): [name: string, testCase: Case][] {
  return allCases().filter(([, { expected }]) => formats.includes(expected.format));
}

export function allCases(): [name: string, testCase: Case][] {
  const paths = readdirSync(CASES, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".case"));
  return paths.sort().map((path) => {
    const name = path.replaceAll(sep, "/").replace(/\.case$/, "");
    return [name, parseCase(readFileSync(join(CASES, path), "utf8"))];
  });
}

/** Such a case is skipped on a machine without helm. */
export function needsHelm(testCase: Case): boolean {
  return testCase.setting("args").includes("--enable-helm");
}

function parseCase(text: string): Case {
  const [header = "", ...parts] = text.split(MARKER);
  const files: Record<string, Uint8Array> = {};
  const executables = new Set<string>();
  let expected: Case["expected"] | undefined;
  for (let at = 0; at < parts.length; at += 3) {
    const [name = "", flags = "", body = ""] = parts.slice(at, at + 3);
    const bytes = Buffer.from(body, flags.includes("base64") ? "base64" : "utf8");
    const format = FORMATS.find((each) => name === `expected.${each}`);
    if (format !== undefined) expected = { format, text: bytes.toString() };
    else files[name] = bytes;
    if (flags.includes("exec")) executables.add(name);
  }
  if (expected === undefined) throw new Error(`a case has no expected.* file that a test knows: ${header}`);
  return {
    setting: (key) => wordsOf(new RegExp(`^${key}:(.*)$`, "m").exec(header)?.[1] ?? ""),
    files,
    executables,
    expected,
  };
}

/** The variables that a case sets, where `$ROOT` is its folder. */
export function environmentOf(testCase: Case, root: string): Record<string, string> {
  const pairs = testCase.setting("env").map((pair) => pair.replaceAll("$ROOT", () => root).split(/=(.*)/s, 2));
  return Object.fromEntries(pairs as [string, string][]);
}

/** Splits at white space, except within quotes. */
function wordsOf(line: string): string[] {
  const words = line.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}
