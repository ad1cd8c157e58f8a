import type { Resource } from "@cfg/plugin-sdk";
import type { MapNode, ScalarNode, YamlNode } from "@cfg/plugin-sdk/advanced";

/** A field, other than a container's `image`, that holds an image by its key or by its form. */
export interface ImageMention {
  readonly field: ScalarNode;
  /** The keys that lead to it, without the indexes of lists. */
  readonly path: readonly string[];
  readonly image: string;
  /** False for an item of a list, the value of a flag, or a repository with its tag beside it. */
  readonly isWholeField: boolean;
}

/** A key, a flag or a variable, such as `sidecarImage`, `--image-name` or `RELATED_IMAGE_AGENT`. */
const IMAGE_KEY = /image[-_]?(?:s|name|ref|reference|url|uri)?$|^RELATED_IMAGE_/i;
const FLAG = /^--?([\w.-]+)=(.+)$/;
/** Requires a slash, since `redis:6379` may as well be a host and a port. */
const TAGGED_REPOSITORY = /^[\w.:-]+\/[\w./-]+[:@][\w.:@-]+$/;

export function findImageMentions({ node: root, kind }: Resource): ImageMention[] {
  const found: ImageMention[] = [];
  const path: string[] = [];

  // Every build with `images` goes through all of its nodes here, before the loops have been optimized.
  function visit(node: YamlNode, holder: MapNode, isItem: boolean): void {
    if (node.kind === "list") {
      for (let index = 0; index < node.items.length; index++) visit(node.items[index]!, holder, true);
    } else if (node.kind === "map") {
      for (let index = 0; index < node.entries.length; index++) {
        const { key, value } = node.entries[index]!;
        if (key === "labels" || key === "matchLabels" || key === "selector") continue;
        path.push(key);
        visit(value, node, false);
        path.pop();
      }
    } else {
      const image = imageIn(node.text, holder, path);
      if (image === undefined) return;
      const isWholeField = !isItem && image === node.text && path.at(-1) !== "repository";
      found.push({ field: node, path: [...path], image, isWholeField });
    }
  }

  if (kind !== "CustomResourceDefinition" && kind !== "Secret") visit(root, root, false);
  return found;
}

function imageIn(text: string, holder: MapNode, path: readonly string[]): string | undefined {
  const key = path[path.length - 1] ?? "";
  const parent = path[path.length - 2] ?? "";
  if (key === "image" && (parent === "containers" || parent === "initContainers")) return undefined;

  if ((key === "repository" || key === "name" || key === "reference") && IMAGE_KEY.test(parent)) {
    const [registry, tag] = [holder.getText("registry"), holder.getText("tag")];
    return (registry ? `${registry}/` : "") + text + (tag ? `:${tag}` : "");
  }

  const flag = text.startsWith("-") ? FLAG.exec(text) : null;
  const variable = key === "value" && parent === "env" ? holder.getText("name") : undefined;
  const value = flag?.[2] ?? text;
  const isNamedSo = variable === undefined ? IMAGE_KEY.test(flag?.[1] ?? key) : /image/i.test(variable);
  return isNamedSo || (value.includes("/") && TAGGED_REPOSITORY.test(value)) ? value : undefined;
}
