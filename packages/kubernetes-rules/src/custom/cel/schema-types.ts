import { valueSchemaOf, type Schema } from "../schema.js";
import { BOOL, celType, DYN, INT, STRING, type CelField, type CelType } from "./types.js";

const RESERVED_WORDS = new Set(
  "true false null in as break const continue else for function if import let loop package namespace return var void while".split(
    " ",
  ),
);

const ESCAPES: Readonly<Record<string, string>> = {
  __: "__underscores__",
  ".": "__dot__",
  "-": "__dash__",
  "/": "__slash__",
};

const TYPE_OF_FORMAT = new Map([
  ["byte", celType("bytes")],
  ["duration", celType("duration")],
  ["date", celType("timestamp")],
  ["date-time", celType("timestamp")],
]);

const STRING_SCHEMA: Schema = { type: "string" };

/** What a rule sees of any whole resource, whatever its schema says. */
const RESOURCE_FIELDS: Readonly<Record<string, Schema>> = {
  apiVersion: STRING_SCHEMA,
  kind: STRING_SCHEMA,
  metadata: { type: "object", properties: { name: STRING_SCHEMA, generateName: STRING_SCHEMA } },
};

const types = new WeakMap<Schema, CelType | undefined>();

/** The type of `self` in a rule on this schema, or nothing if the schema does not say enough to have one. */
export function typeOfSchema(schema: Schema, isRoot = false): CelType | undefined {
  if (!types.has(schema)) types.set(schema, makeType(schema, isRoot));
  return types.get(schema);
}

/** The schemas of the fields of an object that a rule can read. */
export function visibleProperties(schema: Schema, isRoot: boolean): Readonly<Record<string, Schema>> {
  const { properties = {} } = schema;
  if (!isRoot && schema["x-kubernetes-embedded-resource"] !== true) return properties;

  const metadata = properties.metadata?.properties;
  const declaresAll = properties.apiVersion && properties.kind && metadata?.name && metadata.generateName;
  return declaresAll ? properties : { ...properties, ...RESOURCE_FIELDS };
}

/** The names by which a rule can select a field: none if the key has characters that cannot be escaped. */
function namesInRules(key: string): string[] {
  if (RESERVED_WORDS.has(key)) return [key, `__${key}__`];
  if (!/^[a-zA-Z_./-][\w./-]*$/.test(key)) return [];
  return [key.replace(/__|[./-]/g, (piece) => ESCAPES[piece]!)];
}

function makeType(schema: Schema, isRoot: boolean): CelType | undefined {
  if (schema["x-kubernetes-int-or-string"] === true) return DYN;

  switch (schema.type) {
    case "boolean":
      return BOOL;
    case "integer":
      return INT;
    case "number":
      return celType("double");
    case "string":
      return TYPE_OF_FORMAT.get(schema.format ?? "") ?? STRING;
    case "array": {
      const item = schema.items && typeOfSchema(schema.items);
      return item && celType("list", item);
    }
    case "object": {
      const values = valueSchemaOf(schema);
      if (!values) return objectType(visibleProperties(schema, isRoot));

      const value = typeOfSchema(values);
      return value && celType("map", STRING, value);
    }
    default:
      return undefined;
  }
}

/** The fields are worked out when a rule first selects one: most of a large schema is never reached. */
function objectType(properties: Readonly<Record<string, Schema>>): CelType {
  let fields: Map<string, CelField> | undefined;
  return {
    name: "object",
    parameters: [],
    get fields(): Map<string, CelField> {
      return (fields ??= fieldsOf(properties));
    },
  };
}

function fieldsOf(properties: Readonly<Record<string, Schema>>): Map<string, CelField> {
  const fields = new Map<string, CelField>();
  for (const [key, property] of Object.entries(properties)) {
    const type = typeOfSchema(property);
    if (type) for (const name of namesInRules(key)) fields.set(name, { key, type });
  }
  return fields;
}
