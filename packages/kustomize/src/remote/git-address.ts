/** A folder in a git repository. */
export interface GitAddress {
  readonly url: string;
  readonly folder: string;
  /** Empty for the default branch. */
  readonly ref: string;
  readonly submodules: boolean;
  /** For each git command. */
  readonly timeoutMs: number;
}

const START = /^(?:git::)?((?:ssh|https?|file):\/\/)?([a-z][a-z0-9-]*@)?(github\.com[/:])?/i;
const DEFAULT_TIMEOUT_MS = 27_000;
const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** Reads `[git::]HOST REPO[/FOLDER][?QUERY]`, or gives `undefined` for anything else, such as a local path. */
export function parseGitAddress(text: string): GitAddress | undefined {
  const [start, writtenScheme = "", user = "", github] = START.exec(text)!;
  const scheme = writtenScheme.toLowerCase();
  if (scheme === "" && user === "" && github === undefined) return undefined;
  const [, afterStart = "", query = ""] = /^([^?]*)\??(.*)$/s.exec(text.slice(start.length))!;

  let [host, path] = [scheme, user + (github ?? "") + afterStart];
  if (scheme !== "file://" && github !== undefined) {
    [host, path] = [user !== "" || scheme === "ssh://" ? `${user}github.com:` : "https://github.com/", afterStart];
  } else if (scheme !== "file://") {
    const end = afterStart.search(scheme === "" ? /[/:]/ : /\//) + 1;
    if (end === 0) return undefined;
    [host, path] = [scheme + user + afterStart.slice(0, end), afterStart.slice(end)];
  }
  const repository = repositoryIn(path, scheme === "file://");
  if (!repository) return undefined;

  // kustomize drops the whole query if it holds a semicolon or a broken escape.
  const settings = new URLSearchParams(/;|%(?![\da-f]{2})/i.test(query) ? "" : query);
  return {
    url: host + repository,
    folder: path.slice(repository.length).replace(/^\/+|\/+$/g, ""),
    ref: settings.get("ref") || (settings.get("version") ?? ""),
    submodules: !/^(?:0|f|F|false|False|FALSE)$/.test(settings.get("submodules") ?? ""),
    timeoutMs: milliseconds(settings.get("timeout") ?? "") || DEFAULT_TIMEOUT_MS,
  };
}

function repositoryIn(path: string, isLocal: boolean): string | undefined {
  for (const rule of [/^.*?_git\/[^/]*/, /^.*?(?=\/\/)/, /^.*?\.git/, isLocal ? /^.*/ : /^[^/]*\/[^/]*/]) {
    const match = rule.exec(path);
    if (match !== null) return match[0];
  }
  return undefined;
}

/** Seconds, or a duration such as `1m30s`. Zero for anything else. */
function milliseconds(text: string): number {
  if (/^\d+$/.test(text)) return Number(text) * 1000;
  if (!/^(?:\d+(?:\.\d+)?(?:ms|s|m|h))+$/.test(text)) return 0;
  return Array.from(text.matchAll(/([\d.]+)([a-z]+)/g)).reduce(
    (sum, [, count, unit]) => sum + Number(count) * UNIT_MS[unit!]!,
    0,
  );
}
