import { parseFirst, readDocuments } from "./documents.js";
import { InputText, type YamlInput } from "./input.js";
import { Budget, type ReadOptions } from "./limits.js";
import { MERGE_KEY, spliceMergeKeys } from "./merge-keys.js";
import { ScalarNode, type MapEntry, type YamlNode } from "./node.js";
import { errorAt, warningAt } from "./report.js";
import { hasResolvedKeys, resolveText, resolveType } from "./resolve.js";
import { oldBooleanOf } from "./scalar-types.js";
import { Scanner } from "./scanner.js";

const DIRECTIVES = /^(?:(?:#.*)?\n)*(?:%.*\n(?:(?:#.*)?\n)*)+(?=---)/;

/** Where a text goes on after the directives at its start, such as `%YAML 1.1`. */
export function afterDirectives(text: string): number {
  return text.includes("%YAML") ? (DIRECTIVES.exec(text)?.[0].length ?? 0) : 0;
}

/**
 * The first document of a text as YAML 1.1, the way kustomizations and JSON patches are read: `yes` and `off` are
 * booleans, dates stay strings, keys become strings and a repeated key takes its last value, or with `uniqueKeys` is an
 * error. The scalars come out resolved, as strings, nulls, booleans, integers and floats in their JSON spelling.
 */
export function readYaml11(
  input: YamlInput,
  options: ReadOptions & { readonly uniqueKeys?: boolean } = {},
): YamlNode | undefined {
  const source = new InputText(input);
  const text = source.file.text;
  const start = afterDirectives(text);
  const { root } = parseFirst(new Scanner(source, start, text.length, false), new Budget(options.limits), options.warn);
  if (root === undefined) return undefined;
  source.relocate(root);
  resolveInPlace(root, options.uniqueKeys === true ? refuseRepeatedKey : undefined);
  return root;
}

/** All documents of a text in the same way, as kubectl reads manifests. A repeated key gets a warning. */
export function readYaml11Documents(input: YamlInput, options: ReadOptions = {}): YamlNode[] {
  const documents = readDocuments(input, options);
  for (const document of documents) {
    resolveInPlace(document, (_first, second) => {
      const message = `the key \`${second.key}\` is given twice, and kubectl keeps only the last value`;
      options.warn?.(warningAt("duplicate-key", message, second, "keep one; kustomize and Flux refuse this"));
    });
  }
  return documents;
}

function refuseRepeatedKey(first: MapEntry, second: MapEntry): never {
  throw errorAt("duplicate-key", `the key \`${second.key}\` is given twice`, second, {
    related: [first, "first given here"],
    help: "keep one",
  });
}

function resolveInPlace(node: YamlNode, onRepeat: ((first: MapEntry, second: MapEntry) => void) | undefined): void {
  if (node.kind === "scalar") resolveScalar(node);
  else if (node.kind === "list") for (const item of node.items) resolveInPlace(item, onRepeat);
  else if (hasResolvedKeys(node) && !node.entries.some(mayChange)) {
    for (const entry of node.entries) resolveInPlace(entry.value, onRepeat);
  } else {
    const byKey = new Map<string, MapEntry>();
    for (const entry of spliceMergeKeys(node.entries)) {
      resolveKey(entry);
      resolveInPlace(entry.value, onRepeat);
      const first = byKey.get(entry.key);
      if (first !== undefined) onRepeat?.(first, entry);
      byKey.set(entry.key, entry);
    }
    node.entries = [...byKey.values()];
  }
}

function mayChange({ key }: MapEntry): boolean {
  return key === MERGE_KEY || oldBooleanOf(key) !== undefined;
}

function resolveScalar(scalar: ScalarNode): void {
  if (scalar.style !== "plain") return;
  const oldBoolean = oldBooleanOf(scalar.text);
  if (oldBoolean !== undefined) {
    scalar.text = String(oldBoolean);
    scalar.type = "boolean";
  } else if (scalar.type === "timestamp") {
    scalar.type = "string";
  } else if (scalar.type !== "string") {
    const type = resolveType(scalar, false);
    scalar.text = resolveText(scalar, type, false, undefined);
    scalar.type = type;
  }
}

function resolveKey(entry: MapEntry): void {
  const key = new ScalarNode(entry.key, entry.keyType, entry.keyStyle, entry.file, entry.offset);
  resolveScalar(key);
  if (key.type === "null") throw errorAt("invalid-key", "a key cannot be null", entry, { help: "put it in quotes" });
  entry.key = key.text;
  entry.keyType = "string";
}
