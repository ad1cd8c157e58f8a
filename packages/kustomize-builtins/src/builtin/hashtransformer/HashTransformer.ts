import { kustomizePlugin, type Resource } from "@cfg/plugin-sdk";
import { assignUntyped, Bookkeeping, hostOf, toGoJson, type YamlNode } from "@cfg/plugin-sdk/advanced";
import { BUILTIN } from "../../shared/config-types.js";

/** These stand in for the hex digits that could spell a word. */
const DIGIT_REPLACEMENTS: Readonly<Record<string, string>> = { 0: "g", 1: "h", 3: "k", a: "m", e: "t" };

/** The builtin that appends a hash of the content to the names of generated resources. */
export const KustomizePlugin = kustomizePlugin(
  {
    ...BUILTIN,
    kind: "HashTransformer",
    doc: "Appends a hash of the content to the names of generated resources. Every build ends with it.",
  },
  {
    async transform(resources, _config, context): Promise<void> {
      const { origin, session } = hostOf(context);
      const marked = Array.from(resources).filter((each) => each.annotation(Bookkeeping.needsHashSuffix) === "enabled");
      if (marked.length === 0) return;
      const { hash } = await import("./sha256.js");
      for (const resource of marked) {
        const digest = hash(toGoJson(hashedContent(resource), session)).slice(0, 10);
        const suffix = digest.replace(/[013ae]/g, (digit) => DIGIT_REPLACEMENTS[digit]!);
        resource.rememberId();
        resource.edit((root) => {
          const name = root.getMap("metadata")?.get("name");
          if (name?.kind === "scalar") assignUntyped(name, `${name.text}-${suffix}`, origin.file ? origin : name);
        });
      }
    },
  },
);

function hashedContent(resource: Resource): object {
  const { kind, node } = resource;
  const field = (key: string): YamlNode | string => {
    const value = node.get(key);
    return value?.kind === "scalar" ? value.text : (value ?? "");
  };
  if (kind === "ConfigMap") return { kind, name: "", data: field("data"), binaryData: node.getMap("binaryData") };
  if (kind !== "Secret") return resource.toJSON();
  return { kind, name: "", type: field("type"), data: field("data"), stringData: node.getMap("stringData") };
}
