import { kustomizePlugin, optional } from "@cfg/plugin-sdk";
import { Bookkeeping, hostOf, newString, readJsonPatch, readResources } from "@cfg/plugin-sdk/advanced";
import { setAnnotation, stringifyAnnotations } from "@cfg/plugin-sdk/advanced";
import type { JsonPatch, MapNode, PluginHost, YamlInput } from "@cfg/plugin-sdk/advanced";
import { BUILTIN, patchOptionsType, selectorType } from "../../shared/config-types.js";
import { invalidConfig } from "../../shared/invalid-config.js";
import { mergeOnto, patchAsJson, readPatchFor, resourceOfPatch } from "../../shared/patches.js";
import { selectTargets } from "../../shared/targets.js";
import { warnOfNoOpPatch } from "./no-op-patch.js";

/** The builtin that applies strategic merge patches or a JSON patch. */
export const KustomizePlugin = kustomizePlugin(
  {
    ...BUILTIN,
    kind: "PatchTransformer",
    doc: "Applies strategic merge patches or a JSON patch.",
    config: {
      path: optional("string"),
      patch: optional("string"),
      target: optional(selectorType),
      options: optional(patchOptionsType),
    },
    keyDocs: {
      path: "The file that holds the patch.",
      patch: "The patch itself, in place of `path`.",
      target: "The resources to patch. Without it, a merge patch goes to the resource with its own id.",
      options: "Lets a merge patch change the name or the kind.",
    },
  },
  {
    async transform(resources, config, context): Promise<void> {
      const host = hostOf(context);
      const { path = "", target, options = {} } = config;
      const text = config.patch?.trim() ?? "";
      if ((text === "") === (path === "")) throw invalidConfig(host.origin, "a patch needs one of `path` and `patch`");
      if (/^[^\s:{[]+$/.test(text)) {
        const help = `to read the patch from a file, write \`path: ${text}\``;
        throw invalidConfig(
          host.at(config, "patch"),
          "`patch` holds the text of a patch, and this is a single word",
          help,
        );
      }
      const input = path
        ? await host.loadYaml(path, host.at(config, "path"))
        : newString(text, host.at(config, "patch"));
      const { merges = [], json } = readPatchFor({ resources, target }, input, host, () => readPatch(input, host));
      for (const patch of merges) {
        if (options.allowNameChange === true) allow(patch, Bookkeeping.allowNameChange);
        if (options.allowKindChange === true) allow(patch, Bookkeeping.allowKindChange);
      }

      if (target === undefined) {
        if (json !== undefined) throw invalidConfig(host.origin, "a JSON patch needs a `target`");
        for (const patch of merges) mergeOnto(resources, resourceOfPatch(resources, patch), patch, false, host);
        return;
      }
      const [merge, second] = merges;
      if (second !== undefined) {
        throw invalidConfig(second, "a patch with a `target` may hold only one document", "give each its own entry");
      }
      if (merge === undefined && json === undefined) return;
      for (const resource of selectTargets(resources, target, host.at(config, "target"), host)) {
        if (json === undefined) {
          warnOfNoOpPatch(merge!, resource, host);
          mergeOnto(resources, resource, merge!, true, host);
        } else {
          resource.rememberId();
          patchAsJson(resource, json, host);
        }
      }
      if (json === undefined) resources.checkIds();
    },
  },
);

/** Text is merge patches if it reads as resources, and otherwise a JSON patch. */
function readPatch(input: YamlInput, { session }: PluginHost): { merges?: MapNode[]; json?: JsonPatch } {
  // Comments, directives, a document marker, an anchor and a tag may stand before the list.
  const startsAsList = /^(?:\s|[#%].*\n|---\s|[&!]\S+\s)*(?:\[|-\s)/.test(input.text);
  const startsEmpty = /^\[\s*\]\s*\n---/.test(input.text);
  if (!startsAsList || startsEmpty) return { merges: readResources(input, session.readOptions) };
  const json = readJsonPatch(input, session.readOptions);
  return json.length === 0 ? {} : { json };
}

/**
 * kustomize records `allowNameChange` and `allowKindChange` as annotations of the patch, which then merge into the
 * resource.
 */
function allow(patch: MapNode, annotation: string): void {
  setAnnotation(patch, annotation, "enabled");
  stringifyAnnotations(patch);
}
