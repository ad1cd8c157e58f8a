import type { Resource } from "@cfg/plugin-sdk";
import { specsFor, isNull, visitFields, wrongShape } from "@cfg/plugin-sdk/advanced";
import type { FieldSpec, FieldVisitor, IndexDefinition, ScalarNode, YamlNode } from "@cfg/plugin-sdk/advanced";

interface FoundFields {
  revision: number;
  readonly specs: readonly FieldSpec[];
  readonly fields: readonly ScalarNode[];
}

/** A cache, since every entry of `images` needs these fields and finding them walks the whole resource. */
const foundBefore = /* @__PURE__ */ new WeakMap<Resource, FoundFields>();

/** The scalars that hold a resource's images: first those of containers at any depth, then those that specs name. */
export function imageFields(resource: Resource, specs: readonly FieldSpec[]): readonly ScalarNode[] {
  const found = foundBefore.get(resource);
  if (found?.revision === resource.revision && found.specs === specs) return found.fields;
  const fields = findImageFields(resource, specs);
  if (fields.length > 0) foundBefore.set(resource, { revision: resource.revision, specs, fields });
  return fields;
}

/** Makes an edit that changes only the text of the scalars that {@link imageFields} gave. */
export function editImageFields(resource: Resource, change: () => void): void {
  resource.edit(change);
  const found = foundBefore.get(resource);
  if (found !== undefined) found.revision = resource.revision;
}

function findImageFields({ node, id }: Resource, specs: readonly FieldSpec[]): ScalarNode[] {
  const fields: ScalarNode[] = [];
  if (id.kind === "CustomResourceDefinition") return fields;
  searchForContainers(node, fields);
  const visitor: FieldVisitor = {
    visit(field): void {
      addImage(field, fields);
    },
  };
  for (const spec of specsFor(id, specs)) visitFields(node, spec, visitor);
  return fields;
}

function searchForContainers(node: YamlNode, fields: ScalarNode[]): void {
  if (node.kind === "list") for (const item of node.items) searchForContainers(item, fields);
  if (node.kind !== "map") return;
  for (let index = 0; index < node.entries.length; index++) {
    const { key, value } = node.entries[index]!;
    if (value.kind === "scalar") continue;
    searchForContainers(value, fields);
    if (value.kind !== "list" || (key !== "containers" && key !== "initContainers")) continue;
    for (const container of value.items) {
      if (container.kind === "map") addImage(container.get("image"), fields);
      else if (!isNull(container)) throw wrongShape(container, "a map", `an item of \`${key}\``);
    }
  }
}

function addImage(field: YamlNode | undefined, fields: ScalarNode[]): void {
  if (field === undefined || isNull(field)) return;
  if (field.kind !== "scalar") throw wrongShape(field, "a string", "an image");
  fields.push(field);
}

const indexNames = /* @__PURE__ */ new WeakMap<readonly FieldSpec[], string>();

/** Indexes a resource by every text that could be the name of one of its images. */
export function imageIndex(specs: readonly FieldSpec[]): IndexDefinition {
  if (!indexNames.has(specs)) indexNames.set(specs, `image ${JSON.stringify(specs)}`);
  return {
    name: indexNames.get(specs)!,
    keysOf(resource): string[] {
      const fields = imageFields(resource, specs);
      if (fields.length === 0) return [];
      const keys = new Set<string>();
      for (const { text } of fields) {
        const withoutDigest = before("@sha256:", text);
        keys.add(text).add(before(":", text)).add(withoutDigest).add(before(":", withoutDigest));
      }
      return Array.from(keys);
    },
  };
}

function before(lastSeparator: string, text: string): string {
  const end = text.lastIndexOf(lastSeparator);
  return end < 0 ? text : text.slice(0, end);
}
