import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { DiagnosticError, lineAt, lineSpan, type Diagnostic, type Span } from "@cfg/core-types";
import { describeErrorCode, errorCodeOf } from "@cfg/core-types/internal";
import { replaceFiles } from "../commands/replace-files.js";
import { cliError } from "../frame/failures.js";
import { rebasePaths } from "./file-paths.js";

const FORMAT = "cfg-warning-baseline";
const VERSION = 1;

/** One warning. Nothing in it changes when lines move. */
interface Entry {
  /** From the baseline's own folder. */
  readonly file?: string | undefined;
  readonly code: string;
  readonly resource?: string | undefined;
  readonly message: string;
  /** Of the text of its line, unless that holds a secret. */
  readonly lineHash?: string | undefined;
}

/** Warnings with these codes differ only in their message. */
const GENERIC_CODES = ["plugin-warning", "function-result"];

function hashOfLine({ source, start }: Span): string {
  const line = lineSpan(source, lineAt(source, start));
  const text = source.text.slice(line.start, line.end).replace(/\s#.*|\s/g, "");
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}

function entryOf({ code, message, resource, spans: [span] }: Diagnostic, rebase: (path: string) => string): Entry {
  const withoutLines = message.replace(/(\.(?:cf|ya?ml|json|j2|ts)):\d+(?::\d+)?/g, "$1");
  if (span === undefined) return { code, resource, message: withoutLines };

  const file = rebase(span.source.path);
  const lineHash = span.masked === true ? undefined : hashOfLine(span);
  return { file, code, resource, message: withoutLines.split(span.source.path).join(file), lineHash };
}

/** Writes the warnings in an order that depends on nothing but themselves. Their paths count from `folder`. */
export function writeBaseline(path: string, warnings: readonly Diagnostic[], folder: string): void {
  const rebase = rebasePaths(folder, dirname(path));
  const sorted = warnings.map((warning) => JSON.stringify(entryOf(warning, rebase))).sort();
  const baseline = { format: FORMAT, version: VERSION, warnings: sorted.map((text): unknown => JSON.parse(text)) };
  try {
    replaceFiles([[path, `${JSON.stringify(baseline, undefined, 2)}\n`]]);
  } catch (thrown) {
    const code = errorCodeOf(thrown);
    const reason = code === "ENOENT" ? "its folder does not exist" : describeErrorCode(String(code));
    throw new DiagnosticError(cliError("write-failed", `cannot write the baseline ${path}: ${reason}`));
  }
}

function isEntry(value: unknown): value is Entry {
  const { code, message, file = "", resource = "", lineHash = "" } = (value ?? {}) as Record<string, unknown>;
  return [code, message, file, resource, lineHash].every((field) => typeof field === "string");
}

function readEntries(path: string): Entry[] {
  function refuse(reason: string, help = `record the warnings with \`--write-baseline ${path}\``): never {
    throw new DiagnosticError(cliError("invalid-baseline", `the baseline ${path} ${reason}`, { help }));
  }

  let content: unknown;
  try {
    content = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (thrown) {
    const code = errorCodeOf(thrown);
    if (code === undefined) refuse("is not valid JSON");
    refuse(code === "ENOENT" ? "does not exist" : `cannot be read: ${describeErrorCode(code)}`);
  }

  const { format, version, warnings } = (content ?? {}) as Record<string, unknown>;
  if (format !== FORMAT || typeof version !== "number")
    refuse(`does not name the format \`${FORMAT}\` and its version`);
  if (version !== VERSION)
    refuse(`has version ${String(version)}, and this cfg reads ${String(VERSION)}`, "upgrade cfg");
  if (!Array.isArray(warnings) || !warnings.every(isEntry))
    refuse("must list `warnings`, each with a `code` and a `message`");
  return warnings;
}

/** What two entries must share to be the same warning, or `undefined` if this comparison does not apply. */
type Key = readonly (string | undefined)[] | undefined;
type KeyOf = (entry: Entry) => Key;

/** The warnings that a team has accepted. Each entry excuses one warning, so a second that equals it is new. */
export class Baseline {
  readonly #unused: Set<Entry>;
  readonly #rebase: (path: string) => string;
  /** From the strictest on, so that an entry goes to the warning that it fits best. */
  readonly #comparisons: readonly { readonly keyOf: KeyOf; readonly entries: Map<string, Entry[]> }[];

  /** The paths of warnings count from `folder`. `ownCodes` are those whose wording a release of cfg may change. */
  constructor(path: string, folder: string, ownCodes: readonly string[]) {
    const entries = readEntries(path);
    this.#unused = new Set(entries);
    this.#rebase = rebasePaths(folder, dirname(path));

    const rewordable = new Set(ownCodes.filter((code) => !GENERIC_CODES.includes(code)));
    const keys: KeyOf[] = [
      ({ file, code, resource, message, lineHash }): Key => [file, code, resource, message, lineHash],
      ({ file, code, resource, message }): Key => [file, code, resource, message],
      ({ file, code, resource, lineHash }): Key =>
        lineHash && rewordable.has(code) ? [file, code, resource, lineHash] : undefined,
      // Earlier releases recorded this one without a file, which its message names.
      ({ code, message }): Key => (code === "unreadable-kustomization" ? [code, message] : undefined),
    ];
    this.#comparisons = keys.map((keyOf) => ({ keyOf, entries: indexBy(entries, keyOf) }));
  }

  /** The warnings that the baseline has an entry for. Each entry is used once. */
  take(warnings: readonly Diagnostic[]): Set<Diagnostic> {
    const described = warnings.map((warning) => ({ warning, entry: entryOf(warning, this.#rebase) }));
    const known = new Set<Diagnostic>();
    for (const { keyOf, entries } of this.#comparisons) {
      for (const { warning, entry } of described) {
        const key = known.has(warning) ? undefined : keyOf(entry);
        if (key !== undefined && this.#useOne(entries.get(JSON.stringify(key)) ?? [])) known.add(warning);
      }
    }
    return known;
  }

  #useOne(candidates: Entry[]): boolean {
    while (candidates.length > 0) if (this.#unused.delete(candidates.pop()!)) return true;
    return false;
  }
}

function indexBy(entries: readonly Entry[], keyOf: KeyOf): Map<string, Entry[]> {
  const index = new Map<string, Entry[]>();
  for (const entry of entries) {
    const key = JSON.stringify(keyOf(entry) ?? null);
    if (!index.has(key)) index.set(key, []);
    index.get(key)!.push(entry);
  }
  return index;
}
