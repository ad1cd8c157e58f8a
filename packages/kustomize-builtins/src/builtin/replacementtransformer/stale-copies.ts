import type { Resource } from "@cfg/plugin-sdk";
import { Bookkeeping, isDiagnosticError, readReplacementSource } from "@cfg/plugin-sdk/advanced";
import type { Copy, Origin, PluginHost, ScalarNode, YamlNode } from "@cfg/plugin-sdk/advanced";

/** The fields that `namePrefix`, `namespace`, `images` and their like change later, by what a message calls them. */
function subjectOf(path: string): string | undefined {
  if (path === "metadata.name") return "name";
  if (path === "metadata.namespace") return "namespace";
  return path.endsWith(".image") ? "image" : undefined;
}

/**
 * Makes the build warn if a name, namespace or image that a replacement copies changes afterwards, and a copy does not.
 */
export function watchCopy(
  { source, path }: Copy,
  value: ScalarNode,
  targets: readonly Resource[],
  origin: Origin,
  host: PluginHost,
): void {
  const subject = subjectOf(path);
  const read = (): string | undefined => textAt(source, path, origin);
  if (subject === undefined || read() !== value.text) return;

  const copied = value.clone();
  const awaitsHash = subject === "name" && source.annotation(Bookkeeping.needsHashSuffix) !== undefined;
  host.session.onResult((result) => {
    const now = result.has(source) ? read() : undefined;
    if (now === undefined || now === copied.text) return;
    const holder = targets.find((target) => result.has(target) && holdsCopy(target, copied, now));
    if (holder === undefined) return;

    const reason = awaitsHash ? "its hash is added after all replacements" : "its source changes afterwards";
    const help = awaitsHash
      ? "set `disableNameSuffixHash`, or, if the field holds the name alone, list it under `nameReference` in a `configurations` file"
      : "move the replacement to the kustomization that makes that change";
    const outcome = subject === "name" ? String(source) : `\`${now}\``;
    const message = `${String(holder)} gets the ${subject} \`${copied.text}\`, but ${reason}, which gives ${outcome}`;
    host.warn(origin, subject === "image" ? "stale-image" : "stale-reference", message, help);
  });
}

function textAt({ node }: Resource, path: string, origin: Origin): string | undefined {
  try {
    const value = readReplacementSource(node, path, undefined, origin);
    return value.kind === "scalar" ? value.text : undefined;
  } catch (thrown) {
    // A later patch may have removed the field.
    if (isDiagnosticError(thrown)) return undefined;
    throw thrown;
  }
}

/** A copy has the origin of its source, through any patch that leaves it alone. */
function holdsCopy(resource: Resource, { text, file, offset }: ScalarNode, newText: string): boolean {
  const ownName = resource.node.getMap("metadata")?.get("name");
  const queue: YamlNode[] = [resource.node];
  // The loop also visits what it appends to the queue.
  for (const node of queue) {
    if (node.kind === "list") for (const item of node.items) queue.push(item);
    else if (node.kind === "map") for (const { value } of node.entries) queue.push(value);
    else if (node !== ownName && node.file === file && node.offset === offset) {
      if (node.text.includes(text) && !node.text.includes(newText)) return true;
    }
  }
  return false;
}
