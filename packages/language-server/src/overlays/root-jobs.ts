import { join, resolve } from "node:path";
import { checkKustomization } from "@cfg/check";
import { type Diagnostic, DiagnosticError, type Span } from "@cfg/core-types";
import { secretsOf } from "@cfg/core-types/internal";
import { modelGenerator } from "@cfg/k8s";
import { build } from "@cfg/kustomize";
import type { EntryMatch, Fetched, InternalBuildOptions, IsInRange, TracedField } from "@cfg/kustomize/internal";
import { traceFields, traceHits } from "@cfg/kustomize/internal";
import { createWorkspace, nodeFileSystem, type Workspace } from "@cfg/plugin-sdk/host";
import { realPathOfAny } from "@cfg/plugin-sdk/internal";
import { printYaml } from "@cfg/resources";
import { maskedTree } from "@cfg/resources/internal";
import { keysOfPlugin, type PluginKey } from "./shapes.js";

/** Which root to build, and what the build may do. */
export interface RootInput {
  readonly root: string;
  /** The folder from which messages write paths. */
  readonly top: string;
  /** Each level includes the one before. Only the worker is given more than `builtins`. */
  readonly allows: "builtins" | "code" | "remote bases";
}

/** A range of a file, in the offsets of the text that a build reads. */
export interface TextRange {
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

/** The text that gives a field its value, the patch or entry around it, and the field's path if the text tells it. */
export interface FieldQuestion {
  readonly value: TextRange;
  readonly entry: TextRange;
  readonly path: string | undefined;
}

/** What a plugin's configuration calls it. */
export interface PluginName {
  readonly apiVersion: string;
  readonly kind: string;
}

/** What a job has learnt of a root, as plain data. */
export interface RootAnswer<Value> {
  readonly diagnostics: readonly Diagnostic[];
  readonly value: Value | undefined;
}

/** The code of the error that ends a build before it fetches something. */
export const NOT_BUILT = "root-not-built";

/** The things that are asked of a root, in the server or in its worker. */
export const rootJobs = {
  async checkRoot(workspace: Workspace, input: RootInput): Promise<RootAnswer<readonly EntryMatch[]>> {
    let matches: readonly EntryMatch[] = [];
    const options: InternalBuildOptions = { ...optionsOf(workspace, input), noteMatches: (all) => (matches = all) };
    const { diagnostics } = await checkKustomization(options);
    return { diagnostics, value: matches };
  },

  async printRoot(workspace: Workspace, input: RootInput): Promise<RootAnswer<string>> {
    const built = await build(optionsOf(workspace, input));
    const documents = built.resources.map(({ resource }) => printYaml(maskedTree(resource, secretsOf(built))));
    return { diagnostics: built.diagnostics, value: built.yaml === undefined ? undefined : documents.join("---\n") };
  },

  hitsInRoot(workspace: Workspace, input: RootInput & { readonly entry: TextRange }): Promise<RootAnswer<Span[]>> {
    return traceHits(optionsOf(workspace, input), rangeTest(input.entry, input));
  },

  fieldsInRoot(workspace: Workspace, input: RootInput & FieldQuestion): Promise<RootAnswer<TracedField[]>> {
    const [value, entry] = [rangeTest(input.value, input), rangeTest(input.entry, input)];
    return traceFields(optionsOf(workspace, input), { value, entry, path: input.path });
  },

  /** Finds a plugin as the root would, by building a stand-in for it that lists nothing else. The plugin is not run. */
  async describePlugin(_: Workspace, input: RootInput & PluginName): Promise<RootAnswer<PluginKey[]>> {
    const { root, apiVersion, kind } = input;
    const configuration = JSON.stringify({ apiVersion, kind, metadata: { name: "described" } });
    const workspace = createWorkspace({ fileSystem: { ...nodeFileSystem, inMemory: true } });
    const directory = join(root, ".cfg-stand-in");
    workspace.setText(join(directory, "kustomization.yaml"), "transformers: [plugin.yaml]");
    workspace.setText(join(directory, "plugin.yaml"), configuration);

    let keys: PluginKey[] | undefined;
    const options: InternalBuildOptions = {
      ...optionsOf(workspace, { ...input, root: directory }),
      notePlugin(plugin): void {
        keys = keysOfPlugin(plugin);
        throw new DiagnosticError({ code: NOT_BUILT, message: "the plugin is only described", spans: [] });
      },
    };
    await build(options);
    return { diagnostics: [], value: keys };
  },
};

function rangeTest({ path, start, end }: TextRange, { top }: RootInput): IsInRange {
  const real = realPathOfAny(nodeFileSystem, path);
  const isFile = new Map<string, boolean>();
  return ({ file, offset }) => {
    if (file === undefined || offset < start || offset > end) return false;
    if (!isFile.has(file.path)) isFile.set(file.path, realPathOfAny(nodeFileSystem, resolve(top, file.path)) === real);
    return isFile.get(file.path)!;
  };
}

function optionsOf(workspace: Workspace, { root, top, allows }: RootInput): InternalBuildOptions {
  const runsCode = allows !== "builtins";
  return {
    directory: root,
    currentFolder: top,
    workspace,
    plugins: [modelGenerator],
    enableAlphaPlugins: runsCode,
    enableHelm: runsCode,
    // The user's trust in the folder does not extend to the programs in a remote base.
    enableExec: allows === "code",
    beforeFetch(what): void {
      const isRemote = what === "remote base" || what === "remote file";
      if (!isRemote || allows !== "remote bases") throw refusalToFetch(what, isRemote);
    },
  };
}

function refusalToFetch(what: Fetched, isFetchedOnSave: boolean): DiagnosticError {
  return new DiagnosticError({
    code: NOT_BUILT,
    message: `the editor does not build this root${isFetchedOnSave ? " as you type" : ""}, since it would fetch a ${what}`,
    spans: [],
    help: isFetchedOnSave ? "in a trusted folder it is fetched when you save" : "run `cfg check` in a terminal",
  });
}
