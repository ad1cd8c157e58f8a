import type { Resource, Resources, Selector } from "@cfg/plugin-sdk";
import {
  applyJsonPatch,
  applyMergePatch,
  annotationsOf,
  Bookkeeping,
  describeId,
  DiagnosticError,
} from "@cfg/plugin-sdk/advanced";
import { didYouMean, idOf, internalAnnotations, labelled, restoreInternal } from "@cfg/plugin-sdk/advanced";
import { isDiagnosticError, spansAt, stringifyAnnotations } from "@cfg/plugin-sdk/advanced";
import type { JsonPatch, MapNode, PluginHost, ResourceId, YamlInput } from "@cfg/plugin-sdk/advanced";

/** The one resource that has, or had, a merge patch's own id. */
export function resourceOfPatch(resources: Resources, patch: MapNode): Resource {
  const metadata = patch.getMap("metadata");
  const [apiVersion, kind] = [patch.getText("apiVersion") ?? "", patch.getText("kind") ?? ""];
  const [name, namespace] = [metadata?.getText("name") ?? "", metadata?.getText("namespace") ?? ""];
  const id = idOf(apiVersion, kind, name, namespace, resources.schema);
  const found = resources.withAnyId(id);
  if (found.length === 1) return found[0]!;
  const place = metadata?.entry("name") ?? patch;
  if (found.length === 0) {
    const message = `there is no ${describeId(id)} for this patch to change`;
    const [resource, help] = [`${kind}/${name}`, nearMiss(resources, id)];
    throw new DiagnosticError({ code: "patch-target-missing", message, spans: spansAt(place), help, resource });
  }
  throw new DiagnosticError({
    code: "patch-target-ambiguous",
    message: `this patch fits ${String(found.length)} resources that have been ${describeId(id)}`,
    spans: [
      ...spansAt(place),
      ...found.slice(0, 5).flatMap((each) => (each.span ? labelled(each.span, `now ${String(each)}`) : [])),
    ],
    help: "use the current name and namespace of one of them, or give the patch a `target`",
  });
}

function nearMiss(resources: Resources, id: ResourceId): string | undefined {
  const sameName = resources.named(id.name);
  const sameKind = sameName.find((each) => each.kind === id.kind);
  if (sameKind === undefined) {
    const names = Array.from(resources).flatMap((each) =>
      each.kind === id.kind ? [each.originalId.name, each.name] : [],
    );
    return didYouMean(id.name, names) ?? (sameName[0] && `there is a ${sameName[0].kind} of that name`);
  }
  if (sameKind.id.group !== id.group || sameKind.id.version !== id.version) {
    return `${String(sameKind)} has \`apiVersion: ${sameKind.apiVersion}\`: give the patch the same`;
  }
  return sameKind.namespace === undefined
    ? `${String(sameKind)} has no namespace at this point: leave it out of the patch`
    : `give the patch \`namespace: ${sameKind.namespace}\``;
}

/** Merges a patch onto a resource, which `$patch: delete` removes. */
export function mergeOnto(
  resources: Resources,
  resource: Resource,
  patch: MapNode,
  stringifyMetadata: boolean,
  host: PluginHost,
): void {
  const allows = (key: string): boolean => annotationsOf(patch)?.getText(key) === "enabled";
  const [allowNameChange, allowKindChange] = [allows(Bookkeeping.allowNameChange), allows(Bookkeeping.allowKindChange)];
  if (allowNameChange || allowKindChange) resource.rememberId();
  if (resource.kind === "Secret") host.markSecretPatch(patch);
  const notesBefore = bookkeepingThatMatters(resource);
  host.session.beforeMerge?.(resource);
  const { schema } = resources;
  const options = { schema, warn: host.session.warn, allowNameChange, allowKindChange, stringifyMetadata };
  const deletes = !resource.edit((root) => applyMergePatch(root, patch, options));
  host.session.watcher?.edited?.(resource, { kind: "merge", patch, deletes });
  if (deletes) {
    resources.remove(resource);
  } else if (notesBefore !== undefined && bookkeepingThatMatters(resource) === undefined) {
    host.warn(
      patch.getMap("metadata")?.entry("annotations") ?? patch,
      "bookkeeping-erased",
      `removing all annotations of ${String(resource)} also ${notesBefore}`,
      "set each unwanted annotation to null instead",
    );
  }
}

/** The build's own annotations that would be missed if a patch removed all annotations. */
function bookkeepingThatMatters(resource: Resource): string | undefined {
  if (resource.annotation(Bookkeeping.needsHashSuffix) !== undefined) return "drops the hash from its name";
  const renamed = resource.previousIds.some((id) => id.name !== resource.name);
  return renamed ? "makes references to its earlier name stay as they are" : undefined;
}

/** Applies a JSON patch to a resource, whose bookkeeping it cannot remove. */
export function patchAsJson(resource: Resource, patch: JsonPatch, host: PluginHost): void {
  const saved = internalAnnotations(resource.node);
  const { readOptions, watcher } = host.session;
  const tellWatcher = ({ op, from = "", origin }: JsonPatch[number], root: MapNode): void => {
    const copy = op === "copy" || op === "move" ? { source: resource, path: from } : undefined;
    watcher?.edited?.(resource, { kind: "operation", origin, root, copy });
  };
  let patched: MapNode;
  try {
    patched = applyJsonPatch(resource.node, patch, readOptions, watcher && tellWatcher);
  } catch (thrown) {
    throw isDiagnosticError(thrown) ? whilePatching(thrown, resource) : thrown;
  }
  restoreInternal(patched, saved);
  stringifyAnnotations(patched);
  resource.replaceNode(patched);
}

function whilePatching({ diagnostic }: DiagnosticError, resource: Resource): DiagnosticError {
  const notes = [...(diagnostic.notes ?? []), `while patching ${String(resource)}`];
  return new DiagnosticError({ ...diagnostic, notes });
}

/** Reads a patch. One that cannot be read is never applied, so only its target can tell that its values are secret. */
export function readPatchFor<Patch>(
  { resources, target }: { readonly resources: Resources; readonly target: Selector | undefined },
  input: YamlInput,
  host: PluginHost,
  read: () => Patch,
): Patch {
  const namesSecret = /\bSecret\b/.test(target?.kind ?? "");
  if (namesSecret) host.markSecretPatch(input);
  try {
    return read();
  } catch (thrown) {
    if (target !== undefined && !namesSecret && selectsSecret(resources, target)) host.markSecretPatch(input);
    throw thrown;
  }
}

function selectsSecret(resources: Resources, target: Selector): boolean {
  try {
    return resources.select(target).some(({ kind }) => kind === "Secret");
  } catch {
    // An invalid target may have been meant to select a Secret.
    return true;
  }
}
