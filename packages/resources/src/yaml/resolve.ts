import type { DiagnosticError } from "@cfg/core-types";
import { withFoldedScalarDefect } from "./folded-defect.js";
import type { MapEntry, MapNode, ScalarNode } from "./node.js";
import { decimalOf, floatOf, jsonFloat } from "./numbers.js";
import { describeType, errorAt, warningAt, type Warn } from "./report.js";
import { typeOfPlain } from "./scalar-types.js";
import { timestampOf } from "./timestamps.js";

/** The types that JSON has, with integers apart from floats. */
export type ResolvedType = "string" | "null" | "boolean" | "integer" | "float";

/** How to resolve. Some values change on the way, as they do in kustomize, and `warn` hears of each. */
export interface ResolveOptions {
  readonly warn?: Warn | undefined;
}

/** The type that a scalar resolves to. `inFlow` says whether it lies anywhere inside `[…]` or `{…}`. */
export function resolveType(scalar: ScalarNode, inFlow: boolean): ResolvedType {
  const { type, text } = scalar;
  if (type === "string" || type === "binary" || scalar.style !== "plain") return "string";
  const read = typeOfPlain(text);
  if (type !== "untyped" && type !== read && !(type === "float" && read === "integer")) {
    throw errorAt("invalid-scalar", `this text ends up where ${describeType(type)} must be, and is not one`, scalar, {
      help: "a tag fixes a type, and a replacement keeps its target's: drop the tag, or make the placeholder a string",
    });
  }
  if (read === "null") return inFlow && text === "" ? "string" : "null";
  if (read === "integer") return type === "float" ? "float" : "integer";
  return read === "boolean" || read === "float" ? read : "string";
}

/** The value of a string, or the JSON text of any other scalar. `type` is what `resolveType` gave. */
export function resolveText(scalar: ScalarNode, type: ResolvedType, inFlow: boolean, warn: Warn | undefined): string {
  const { text } = scalar;
  switch (type) {
    case "string":
      return scalar.type === "string" && scalar.style !== "folded" ? text : resolveString(scalar, inFlow, warn);
    case "null":
      return "null";
    case "boolean":
      return text.toLowerCase();
    case "integer":
      return decimalOf(text) ?? text;
    case "float": {
      const value = floatOf(decimalOf(text) ?? text);
      if (value !== undefined) return jsonFloat(value);
      throw errorAt("invalid-scalar", "a resource cannot hold an infinite number or NaN", scalar, {
        help: "if it is text, put it in quotes",
      });
    }
  }
}

function resolveString(scalar: ScalarNode, inFlow: boolean, warn: Warn | undefined): string {
  const { text, type, style } = scalar;
  if (type === "binary") return decodeBinary(scalar);
  if (style === "folded" && !inFlow) {
    const changed = withFoldedScalarDefect(text);
    if (changed !== text) {
      const message = `this folded text ${changed.length > text.length ? "gains" : "loses"} line breaks in the output`;
      warn?.(warningAt("folded-text-changed", message, scalar, "write it with `|`, which keeps its lines as they are"));
    }
    return changed;
  }
  if (style !== "plain") return text;
  if (text === "" && type === "null") {
    const message = 'a missing value inside `{…}` becomes "", not null';
    warn?.(warningAt("null-becomes-string", message, scalar, 'write `null` or `""`, whichever is meant'));
  }
  return inFlow && text.includes(":") ? text : (timestampOf(text) ?? text);
}

function decodeBinary(scalar: ScalarNode): string {
  const digits = scalar.text.replace(/[\r\n]/g, "");
  if (digits.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(digits)) {
    throw errorAt("invalid-scalar", "this `!!binary` value is not base64", scalar);
  }
  return Buffer.from(digits, "base64").toString();
}

/** A key as a string. Integers are taken as Kubernetes reads them; the top map takes any key by its text. */
export function resolveKey(entry: MapEntry, isTop: boolean): string {
  const { key, keyType } = entry;
  if (keyType === "string" || isTop || key === "") return key;
  const decimal = keyType === "integer" ? decimalOf(key) : undefined;
  if (decimal !== undefined) return decimal;
  throw errorAt("invalid-key", `the key \`${key}\` is ${describeType(keyType)}, not a string`, entry, {
    help: `write it in quotes: "${key}"`,
  });
}

/** Copies of a map's entries, with the keys resolved. */
export function withResolvedKeys(entries: readonly MapEntry[], isTop: boolean): MapEntry[] {
  return entries.map((entry) => {
    const resolved = entry.withValue(entry.value);
    resolved.key = resolveKey(entry, isTop);
    return resolved;
  });
}

/** The error for a key that a map has twice. */
export function duplicateKey(first: MapEntry, second: MapEntry): DiagnosticError {
  return errorAt("duplicate-key", `the key \`${second.key}\` occurs twice in one map`, second, {
    related: [first, "first given here"],
    help: "remove or rename one of them",
  });
}

/** Above this size a set finds a repeated key faster than a scan does. */
const SMALL_MAP = 12;

/** Whether a map's keys are strings that all differ, as nearly every map's are. */
export function hasResolvedKeys({ entries }: MapNode): boolean {
  const seen = entries.length > SMALL_MAP ? new Set<string>() : undefined;
  for (let index = 0; index < entries.length; index++) {
    const { key, keyType } = entries[index]!;
    if (keyType !== "string" || (seen !== undefined && seen.add(key).size <= index)) return false;
    for (let earlier = seen ? index : 0; earlier < index; earlier++) if (entries[earlier]!.key === key) return false;
  }
  return true;
}

/** A map's entries in written order, with their keys resolved. A repeated key is an error. */
export function resolvedEntries(map: MapNode, isTop: boolean): readonly MapEntry[] {
  if (hasResolvedKeys(map)) return map.entries;
  const byKey = new Map<string, MapEntry>();
  for (const entry of withResolvedKeys(map.entries, isTop)) {
    const first = byKey.get(entry.key);
    if (first !== undefined) throw duplicateKey(first, entry);
    byKey.set(entry.key, entry);
  }
  return Array.from(byKey.values());
}
