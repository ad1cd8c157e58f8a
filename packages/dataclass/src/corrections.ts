import { type ModelType, typeText } from "@cfg/core-types";
import { compareText } from "@cfg/core-types/internal";
import { fieldFits, type PairedAttribute, storedType } from "./pairing.js";

function byName<Type>(entries: ReadonlyMap<string, Type>): [string, Type][] {
  return [...entries].sort(([one], [other]) => compareText(one, other));
}

/** The TypeScript dataclass that an entity's attributes imply, ready to paste. */
export function dataclassSource(name: string, attributes: ReadonlyMap<string, PairedAttribute>): string {
  const fields = byName(attributes).map(([field, { type }]) => {
    // Written bare, this one key would set the object's prototype.
    const key = field === "__proto__" ? `["${field}"]` : field;
    return `  ${key}: "${typeText(type)}",\n`;
  });
  return `export class ${name} extends dataclass("${name}", {\n${fields.join("")}}) {}`;
}

/** The type as an attribute is written; undefined where the language has no such attribute type. */
function attributeType(type: ModelType, within?: "list" | "nullable"): string | undefined {
  switch (type.kind) {
    case "nullable": {
      const inner = within === undefined ? attributeType(type.of, "nullable") : undefined;
      return inner === undefined ? undefined : `${inner}?`;
    }
    case "list": {
      const item = within === "list" ? undefined : attributeType(type.of, "list");
      return item === undefined ? "list" : `${item}[]`;
    }
    case "dict":
      return within === "list" ? undefined : "dict";
    case "any":
    case "null":
    case "union":
    case "reference":
    case "dataclass":
      return undefined;
    default:
      return typeText(type);
  }
}

/** The entity that a dataclass's fields imply, ready to paste. Attributes that already fit keep their type. */
export function entitySource(
  name: string,
  fields: ReadonlyMap<string, ModelType>,
  attributes: ReadonlyMap<string, PairedAttribute> = new Map(),
): string {
  const lines = byName(fields).map(([field, type]) => {
    const present = attributes.get(field);
    const written = attributeType(present !== undefined && fieldFits(type, present) ? present.type : storedType(type));
    return written === undefined
      ? `    # ${field}: no attribute can be ${typeText(type)}; choose a type\n`
      : `    ${written} ${field}\n`;
  });
  return `entity ${name} extends std::Dataclass:\n${lines.join("")}end`;
}
