import { DiagnosticError, type Diagnostic, type Span } from "@cfg/core-types";
import { withSpan } from "@cfg/core-types/internal";
import { spanOf, type MapEntry, type MapNode, type Origin, type YamlNode } from "@cfg/resources";
import { WRITTEN_AS } from "@cfg/resources/internal";

/** Ties an object or array to the YAML that it was read from, in a property that is not enumerable. */
export function placed<Value extends object>(value: Value, node: YamlNode | undefined): Value {
  return Object.defineProperty(value, WRITTEN_AS, { value: node });
}

/** The entry with this key, or else with this key in other letter case. */
export function entryInAnyCase(map: MapNode, key: string): MapEntry | undefined {
  return map.entry(key) ?? map.entries.find((entry) => entry.key.toLowerCase() === key.toLowerCase());
}

/** The YAML behind an object or array of a configuration, or behind what lies at a path within it. */
export function nodeOf(value: object, ...path: readonly (string | number)[]): YamlNode | undefined {
  return nodeBelow((value as { [WRITTEN_AS]?: YamlNode })[WRITTEN_AS], path);
}

export function nodeBelow(start: YamlNode | undefined, path: readonly (string | number)[]): YamlNode | undefined {
  let node = start;
  for (const step of path) {
    if (node?.kind === "map") node = entryInAnyCase(node, String(step))?.value;
    else node = node?.kind === "list" ? node.items[Number(step)] : undefined;
  }
  return node;
}

/** The spans of those origins that lie in a file. */
export function spansAt(...origins: readonly (Origin | undefined)[]): Span[] {
  return origins.flatMap((origin) => (origin && spanOf(origin)) ?? []);
}

/** An error to throw, pointing at some YAML. */
export function errorAt(
  origin: Origin | undefined,
  code: string,
  message: string,
  more: Pick<Diagnostic, "help" | "notes"> = {},
): DiagnosticError {
  return new DiagnosticError({ code, message, spans: spansAt(origin), ...more });
}

/** What was thrown, pointing at `origin` if it is a diagnostic that points nowhere yet. */
export function withPlace(thrown: unknown, origin: Origin | undefined): unknown {
  return withSpan(thrown, origin && spanOf(origin));
}

/** Runs `action`, and blames `origin` for an error that has no place of its own. */
export function blaming<Result>(origin: Origin | undefined, action: () => Result): Result {
  try {
    return action();
  } catch (thrown) {
    throw withPlace(thrown, origin);
  }
}
