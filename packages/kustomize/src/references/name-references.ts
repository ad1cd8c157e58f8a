import { errorAt, type Session } from "@cfg/plugin-sdk/advanced";
import { assignUntyped, hasType, isNull, newScalar, visitFields } from "@cfg/resources";
import type {
  FieldSpec,
  FieldVisitor,
  MapNode,
  Resource,
  ResourceId,
  Resources,
  ScalarNode,
  TypeFilter,
  YamlNode,
} from "@cfg/resources";
import type { NameReference } from "../field-specs/sections.js";
import { specsInUse } from "../field-specs/spec-list.js";
import { referrerOf, type Referrer } from "./named-resource.js";
import { Referents } from "./referents.js";

/** A field that may hold the name of a resource of some type. */
interface ReferenceField {
  readonly type: TypeFilter;
  readonly spec: FieldSpec;
}

/** Makes every field that names a renamed resource hold its current name. */
export function fixNameReferences(resources: Resources, references: readonly NameReference[], session: Session): void {
  const referents = new Referents(resources);
  // This warns of the specs that were displaced.
  for (const { fields } of references) specsInUse(fields, resources, session);
  for (const resource of resources) {
    const fields = referenceFieldsOf(resource.originalId, references);
    if (fields.length > 0) fixResource(resource, fields, referents, session);
  }
}

const MOST_TYPES = 512;

/** Nearly all builds have the default references, so the roots of a repository share this work. */
const fieldsByReferences = /* @__PURE__ */ new WeakMap<object, Map<string, readonly ReferenceField[]>>();

function referenceFieldsOf(id: ResourceId, references: readonly NameReference[]): readonly ReferenceField[] {
  if (!fieldsByReferences.has(references)) fieldsByReferences.set(references, new Map());
  const fieldsByType = fieldsByReferences.get(references)!;
  const key = `${id.kind} ${id.group} ${id.version}`;
  let fields = fieldsByType.get(key);
  if (fields === undefined) {
    fields = references.flatMap((type) =>
      type.fields.specs.flatMap((spec) => (hasType(id, spec) ? { type, spec } : [])),
    );
    if (fieldsByType.size === MOST_TYPES) fieldsByType.clear();
    fieldsByType.set(key, fields);
  }
  return fields;
}

function fixResource(
  resource: Resource,
  fields: readonly ReferenceField[],
  referents: Referents,
  session: Session,
): void {
  const referrer = referrerOf(resource);
  let type: TypeFilter;
  const visitor: FieldVisitor = {
    visit(field, { path = "" }): void {
      const types = path.endsWith("roleRef/name") ? [type, ...roleRefType(resource.node)] : [type];
      for (const node of field.kind === "list" ? field.items : [field]) {
        if (!isNull(node)) fixField(node, types, referrer, referents, session);
      }
    },
  };
  resource.edit((root) => {
    for (const field of fields) {
      type = field.type;
      visitFields(root, field.spec, visitor);
    }
  });
}

function roleRefType(root: MapNode): TypeFilter[] {
  const roleRef = root.getMap("roleRef");
  const [group, kind] = [roleRef?.getText("apiGroup"), roleRef?.getText("kind")];
  return group === undefined || kind === undefined ? [] : [{ group, kind }];
}

function fixField(
  field: YamlNode,
  types: readonly TypeFilter[],
  referrer: Referrer,
  referents: Referents,
  session: Session,
): void {
  if (field.kind === "scalar") {
    const referent = referents.find({ name: field, types, referrer });
    if (referent !== undefined) copyMetadata(referent, "name", field, session);
    return;
  }
  const name = field.kind === "map" ? field.get("name") : undefined;
  if (field.kind === "list" || name === undefined) {
    const message = `${String(referrer.resource)} must have a name here, or a map with a \`name\``;
    throw errorAt(field, "invalid-reference", message, { help: "add it, or correct the path under `nameReference`" });
  }
  if (name.kind !== "scalar") return;
  const namespace = field.get("namespace");
  const stated = namespace && (namespace.kind === "scalar" ? namespace.text : "");
  const referent = referents.find({ name, types, referrer, namespace: stated, takesNamespace: true });
  if (referent === undefined) return;
  copyMetadata(referent, "name", name, session);
  if (referent.namespace === undefined) return;
  const target = namespace?.kind === "scalar" ? namespace : newScalar("", "untyped");
  copyMetadata(referent, "namespace", target, session);
  field.set("namespace", target);
}

/** The reference gets the origin of the referent's name: the text that last set that. */
function copyMetadata(referent: Resource, key: "name" | "namespace", target: ScalarNode, { watcher }: Session): void {
  const source = referent.node.getMap("metadata")?.get(key);
  if (source?.kind !== "scalar" || source.text === target.text) return;
  assignUntyped(target, source.text, source);
  watcher?.copied?.(target, { source: referent, path: `metadata.${key}` });
}
