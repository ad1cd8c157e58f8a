import type { Resources } from "@cfg/plugin-sdk";
import { compareBytes, isNull, setSharedString, visitFields, specsFor, wrongShape } from "@cfg/plugin-sdk/advanced";
import type { FieldSpec, FieldVisitor, MapNode, PluginHost } from "@cfg/plugin-sdk/advanced";

/** Sets labels or annotations in every map that the specs name. */
export function setPairs(
  resources: Resources,
  pairs: Readonly<Record<string, string>>,
  specs: readonly FieldSpec[],
  host: PluginHost,
): void {
  const entries = Object.entries(pairs)
    .sort(([left], [right]) => compareBytes(left, right))
    .map(([key, text]) => ({ key, text, origin: host.at(pairs, key) }));
  if (entries.length === 0) return;
  let maps: MapNode[] = [];
  const collector: FieldVisitor = {
    creates: "map",
    origin: host.origin,
    visit(field, { path = "" }): void {
      if (field.kind === "map") maps.push(field);
      else if (!isNull(field)) throw wrongShape(field, "a map", `\`${path}\``);
    },
  };
  for (const resource of resources) {
    const { id } = resource;
    maps = [];
    resource.edit((root) => {
      for (const spec of specsFor(id, specs)) visitFields(root, spec, collector);
      for (const { key, text, origin } of entries) setSharedString(root, maps, key, text, origin, host.session.warn);
    });
  }
}
