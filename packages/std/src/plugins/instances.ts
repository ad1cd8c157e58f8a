import {
  allowReferences,
  entityOf,
  exact,
  idOf,
  isUnknown,
  optional,
  orReference,
  plugin,
  tryRead,
  Unknown,
  UnknownException,
  type Value,
} from "@cfg/plugin-sdk";
import { isInstance, kindOf } from "@cfg/plugin-sdk/values";
import { expectInstance, readField } from "../fields.js";
import { refuse } from "../refusals.js";

const anyValue = exact("any");
const valueOrReference = exact(orReference("any"));

export const attr = plugin(
  {
    doc: "An attribute or relation, by its name.",
    params: { obj: anyValue, attr: "string" },
    returns: valueOrReference,
    pure: true,
  },
  ({ obj, attr }) => readField(allowReferences(expectInstance(obj)), attr),
);

export const getattr = plugin(
  {
    doc: "Like `attr`, but gives the default if the entity has no such name or, with `no_unknown`, the value is unknown.",
    params: {
      entity: exact("std::Entity"),
      attribute_name: "string",
      default_value: optional(valueOrReference, null),
      no_unknown: optional("bool", true),
    },
    returns: valueOrReference,
    acceptsUnknown: true,
    pure: true,
  },
  ({ entity, attribute_name, default_value, no_unknown }) => {
    if (isUnknown(attribute_name)) return new Unknown();
    if (!isInstance(entity) || !entityOf(entity).fields.has(attribute_name)) return default_value;
    try {
      return readField(allowReferences(entity), attribute_name);
    } catch (error) {
      if (error instanceof UnknownException && no_unknown === true) return default_value;
      throw error;
    }
  },
);

export const is_instance = plugin(
  {
    doc: "Whether the instance is of an entity or of a child of it. The name is qualified: `__config__::Disk`.",
    params: { obj: anyValue, cls: "string" },
    returns: "bool",
    pure: true,
  },
  ({ obj, cls }, context) => {
    if (context.hasTypedef?.(cls) === true) return false;
    const help = cls.includes("::") ? undefined : `qualify the name, as in "${context.namespace}::${cls}"`;
    const entity = context.entity(cls) ?? refuse(`there is no entity \`${cls}\``, help);
    return entityOf(expectInstance(obj)).isA(entity.name);
  },
);

export const familyof = plugin(
  {
    doc: "Whether `family` names the system, or one of the families above it.",
    params: { member: exact("std::OS"), family: "string" },
    returns: "bool",
    pure: true,
  },
  ({ member, family }) => {
    const seen = new Set<string>();
    for (let next: Value | undefined = member; isInstance(next) && !seen.has(idOf(next));) {
      if (readField(next, "name") === family) return true;
      seen.add(idOf(next));
      next = tryRead(expectInstance(next), "family");
    }
    return false;
  },
);

export const objid = plugin(
  { doc: "A text that only this instance has.", params: { value: anyValue }, returns: "string", pure: true },
  ({ value }) => idOf(expectInstance(value)),
);

export const type = plugin(
  {
    doc: "The qualified name of an instance's entity, or the name of another value's type.",
    params: { obj: anyValue },
    returns: "string",
    pure: true,
  },
  ({ obj }) => (isInstance(obj) ? entityOf(obj).name : kindOf(obj)),
);
