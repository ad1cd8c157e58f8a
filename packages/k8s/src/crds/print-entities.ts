import { isKeyword } from "@cfg/compiler/internal";
import { METADATA_FIELDS, SPEC_ATTRIBUTES, TYPE_FIELDS } from "../manifest.js";
import { type CustomKind, descriptionOf, type Json, objectOf, type Property, propertiesOf } from "./custom-kinds.js";

const INDENT = "    ";
const TAKEN: readonly string[] = [
  ...TYPE_FIELDS,
  ...METADATA_FIELDS,
  "body",
  SPEC_ATTRIBUTES,
  "requires",
  "provides",
  "self",
];
const SCALAR_TYPES = new Map<unknown, string>([
  ["string", "string"],
  ["integer", "int"],
  ["number", "number"],
  ["boolean", "bool"],
]);

/** A field of a kind's `spec` that has an attribute of its own. */
interface Attribute extends Property {
  readonly type: string;
}

/** A model with an entity for each kind, in the version that is stored. */
export function printEntities(kinds: readonly CustomKind[]): string {
  return ["import k8s\n", ...kinds.map(entity)].join("\n");
}

function entity({ kind, name, versions: [{ apiVersion, schema }] }: CustomKind): string {
  const spec = propertiesOf(schema).find(({ key }) => key === "spec")?.schema ?? {};
  const attributes = propertiesOf(spec).flatMap(attributeFor);

  const lines = [
    ...docstring(schema, attributes),
    `string apiVersion = "${apiVersion}"`,
    `string kind = "${kind}"`,
    ...attributes.map(({ key, type, isRequired }) => (isRequired ? `${type} ${key}` : `${type}? ${key} = null`)),
    `string[] ${SPEC_ATTRIBUTES} = [${attributes.map(({ key }) => `"${key}"`).join(", ")}]`,
  ];
  const body = lines.map((line) => (INDENT + line).trimEnd()).join("\n");
  return `entity ${name} extends k8s::Manifest:\n${body}\nend\n\nimplement ${name} using parents\n`;
}

/** None for a field whose name or type no attribute can have. It is then written in `body`. */
function attributeFor(property: Property): Attribute[] {
  const { key, schema } = property;
  const type = typeOf(schema);
  const hasUsableName = /^[a-z]\w*$/.test(key) && !isKeyword(key) && !TAKEN.includes(key);
  return type !== undefined && hasUsableName ? [{ ...property, type }] : [];
}

function typeOf({ type, items }: Json): string | undefined {
  if (type === "object") return "dict";
  if (type !== "array") return SCALAR_TYPES.get(type);

  const itemType = SCALAR_TYPES.get(objectOf(items)["type"]);
  return itemType === undefined ? "list" : `${itemType}[]`;
}

function docstring(schema: Json, attributes: readonly Attribute[]): string[] {
  const entries = attributes.flatMap(({ key, schema: property }) => {
    const description = descriptionOf(property).join(" ").replace(/\s+/g, " ");
    return description === "" ? [] : `:attr ${key}: ${description}`;
  });

  const paragraphs = [descriptionOf(schema), entries].filter((lines) => lines.length > 0);
  const lines = paragraphs.flatMap((each, index) => (index === 0 ? each : ["", ...each]));
  return lines.length === 0 ? [] : ['"""', ...lines.map((line) => line.replace(/"{3,}/g, '""')), '"""'];
}
