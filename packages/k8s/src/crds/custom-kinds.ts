import { DiagnosticError } from "@cfg/core-types";
import { compareText, isRecord } from "@cfg/core-types/internal";
import { nodeOf, spansAt } from "@cfg/plugin-sdk/advanced";

/** A part of a CustomResourceDefinition. Nothing has checked it, so any field may hold anything. */
export type Json = Readonly<Record<string, unknown>>;

/** A kind that a CustomResourceDefinition adds. */
export interface CustomKind {
  readonly kind: string;
  /** The kind as an identifier, after its group if another group has the same kind. */
  readonly name: string;
  /** Those that are served, with the one that is stored first. */
  readonly versions: readonly [CustomVersion, ...CustomVersion[]];
}

export interface CustomVersion {
  readonly apiVersion: string;
  readonly version: string;
  readonly deprecated: boolean;
  readonly schema: Json;
}

/** A field of an object's schema. */
export interface Property {
  readonly key: string;
  readonly schema: Json;
  /** Required, and without a default that would fill it. */
  readonly isRequired: boolean;
}

type Path = readonly (string | number)[];

const GROUP = /^[a-z\d][a-z\d.-]*$/;
const LABEL = /^[a-z][a-z\d-]*$/i;
const ANY_OBJECT: Json = { type: "object", "x-kubernetes-preserve-unknown-fields": true };

/** The kinds of some definitions, in the order of their names. Of two definitions of one kind, the later counts. */
export function customKindsOf(definitions: readonly object[]): CustomKind[] {
  const byGroupAndKind = new Map<string, { group: string; kind: string; versions: CustomVersion[] }>();
  for (const definition of definitions) {
    const spec = objectOf(objectOf(definition)["spec"]);
    const group = checked(spec["group"], GROUP, ["spec", "group"], definition);
    const kind = checked(objectOf(spec["names"])["kind"], LABEL, ["spec", "names", "kind"], definition);
    byGroupAndKind.set(`${group}/${kind}`, { group, kind, versions: versionsOf(spec, group, definition) });
  }

  const all = Array.from(byGroupAndKind.values());
  const kinds = all.flatMap(({ group, kind, versions: [first, ...others] }): CustomKind[] => {
    const hasNamesake = all.some((other) => other.group !== group && identifier(other.kind) === identifier(kind));
    const name = identifier(hasNamesake ? `${group}.${kind}` : kind);
    return first === undefined ? [] : [{ kind, name, versions: [first, ...others] }];
  });
  return kinds.sort((left, right) => compareText(left.name, right.name));
}

function versionsOf(spec: Json, group: string, definition: object): CustomVersion[] {
  const listed = listOf(spec["versions"]).map(objectOf);
  if (listed.length === 0) throw invalid(["spec", "versions"], definition);

  const served = listed.filter((each) => each["served"] === true);
  served.sort((left, right) => Number(right["storage"] === true) - Number(left["storage"] === true));
  return served.map((each) => {
    const version = checked(each["name"], LABEL, ["spec", "versions", listed.indexOf(each), "name"], definition);
    const schema = objectOf(objectOf(each["schema"])["openAPIV3Schema"] ?? ANY_OBJECT);
    return { apiVersion: `${group}/${version}`, version, deprecated: each["deprecated"] === true, schema };
  });
}

/** The fields that a schema names, in written order. */
export function propertiesOf(schema: Json): Property[] {
  const required = listOf(schema["required"]);
  return Object.entries(objectOf(schema["properties"])).map(([key, value]) => {
    const property = objectOf(value);
    return { key, schema: property, isRequired: required.includes(key) && property["default"] === undefined };
  });
}

/** The lines of a schema's description. */
export function descriptionOf({ description }: Json): string[] {
  if (typeof description !== "string" || description.trim() === "") return [];
  return description
    .trim()
    .split(/\r\n|[\n\r\u2028\u2029]/)
    .map((line) => line.replace(/\p{Cc}/gu, " ").trimEnd());
}

/** `CertManagerIo` for `cert-manager.io`. */
export function identifier(text: string): string {
  const joined = text.replace(/(?:^|[.-]+)(.?)/g, (_match, letter: string) => letter.toUpperCase());
  return /^\d/.test(joined) ? `Group${joined}` : joined;
}

export function objectOf(value: unknown): Json {
  return isRecord(value) ? value : {};
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** These names are written into generated code without escaping, so they are checked first. */
function checked(value: unknown, pattern: RegExp, path: Path, definition: object): string {
  if (typeof value === "string" && pattern.test(value)) return value;
  throw invalid(path, definition);
}

function invalid(path: Path, definition: object): DiagnosticError {
  const written = path.map((_, missing) => nodeOf(definition, ...path.slice(0, path.length - missing)));
  const name = objectOf(objectOf(definition)["metadata"])["name"];
  return new DiagnosticError({
    code: "unusable-definition",
    message: `the CustomResourceDefinition ${JSON.stringify(name ?? "")} has no valid ${path.join(".")}`,
    spans: spansAt(written.find((node) => node !== undefined)),
    help: "`cfg check -f FILE` shows all its faults",
  });
}
