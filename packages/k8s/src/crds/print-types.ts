import {
  type CustomKind,
  type CustomVersion,
  descriptionOf,
  identifier,
  type Json,
  listOf,
  objectOf,
  propertiesOf,
} from "./custom-kinds.js";

const INDENT = "  ";
const IDENTITY = ["apiVersion", "kind", "metadata"];

/** TypeScript with a type for each version of each kind, which it makes known to the SDK. */
export function printTypes(kinds: readonly CustomKind[]): string {
  const versions = kinds.flatMap((kind) => kind.versions.map((version) => [kind, version] as const));
  const entries = versions.map(
    ([kind, version]) => `"${version.apiVersion}/${kind.kind}": ${typeName(kind, version)};`,
  );

  const sections = [
    ['import type * as sdk from "@cfg/plugin-sdk";'],
    ['declare module "@cfg/plugin-sdk" {', ...indented(["interface CustomKinds {", ...indented(entries), "}"]), "}"],
    ...versions.map(([kind, version]) => declaration(kind, version)),
  ];
  return sections.map((lines) => `${lines.join("\n")}\n`).join("\n");
}

function typeName({ name }: CustomKind, { version }: CustomVersion): string {
  return name + identifier(version);
}

function declaration(kind: CustomKind, version: CustomVersion): string[] {
  const { apiVersion, deprecated, schema } = version;
  const identity = [`apiVersion: "${apiVersion}";`, `kind: "${kind.kind}";`, "metadata: sdk.ResourceMeta;"];
  return [
    ...comment([...descriptionOf(schema), ...(deprecated ? ["@deprecated"] : [])]),
    `export type ${typeName(kind, version)} = ${block([...identity, ...members(schema, IDENTITY)])};`,
  ];
}

function typeOf(schema: Json): string {
  const alternatives = new Set(alternativesOf(schema));
  if (schema["nullable"] === true) alternatives.add("null");
  return Array.from(alternatives).join(" | ");
}

function alternativesOf(schema: Json): string[] {
  const allowed = listOf(schema["enum"]);
  if (allowed.length > 0 && allowed.every(isLiteral)) return allowed.map((value) => JSON.stringify(value));
  if (schema["x-kubernetes-int-or-string"] === true) return ["string", "number"];

  switch (schema["type"]) {
    case "string":
    case "boolean":
      return [schema["type"]];
    case "integer":
    case "number":
      return ["number"];
    case "array":
      return [`Array<${typeOf(objectOf(schema["items"]))}>`];
    case "object":
      return [objectType(schema)];
    default:
      return ["sdk.JsonValue"];
  }
}

function isLiteral(value: unknown): boolean {
  return value === null || ["string", "number", "boolean"].includes(typeof value);
}

function objectType(schema: Json): string {
  if (schema["x-kubernetes-embedded-resource"] === true) {
    const identity = ["apiVersion: string;", "kind: string;", "metadata?: Partial<sdk.ResourceMeta>;"];
    return block([...identity, ...members(schema, IDENTITY)]);
  }
  if (propertiesOf(schema).length > 0) return block(members(schema, []));
  return `Record<string, ${hasOtherKeys(schema) ? typeOf(objectOf(schema["additionalProperties"])) : "never"}>`;
}

function members(schema: Json, skipped: readonly string[]): string[] {
  const named = propertiesOf(schema).filter(({ key }) => !skipped.includes(key));
  const lines = named.flatMap(({ key, schema: property, isRequired }) => [
    ...comment(descriptionOf(property)),
    `${/^[a-z_]\w*$/i.test(key) ? key : JSON.stringify(key)}${isRequired ? "" : "?"}: ${typeOf(property)};`,
  ]);
  return hasOtherKeys(schema) ? [...lines, "[field: string]: unknown;"] : lines;
}

function hasOtherKeys(schema: Json): boolean {
  return schema["x-kubernetes-preserve-unknown-fields"] === true || Boolean(schema["additionalProperties"]);
}

function block(lines: readonly string[]): string {
  return ["{", ...indented(lines), "}"].join("\n");
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => INDENT + line.replaceAll("\n", `\n${INDENT}`));
}

function comment(text: readonly string[]): string[] {
  const lines = text.map((line) => line.replaceAll("*/", "*\\/"));
  if (lines.length < 2) return lines.map((line) => `/** ${line} */`);
  return ["/**", ...lines.map((line) => ` * ${line}`.trimEnd()), " */"];
}
