import { formatDiagnostic } from "@cfg/core-types";
import { memoryFileSystem } from "@cfg/plugin-sdk/host";
import { build } from "./build.js";
import type { BuildOptions, BuildResult } from "./options.js";

export { folderWith } from "../../../tools/config/test-folders.js";

type Files = Readonly<Record<string, string>>;

/** A build's result, as tests like to read it. */
export interface Built extends BuildResult {
  readonly codes: string[];
  /** The diagnostics as the command prints them. */
  readonly report: string;
  readonly names: string[];
}

export async function buildWith(options: BuildOptions): Promise<Built> {
  const result = await build(options);
  return {
    ...result,
    codes: result.diagnostics.map(({ code }) => code),
    report: result.diagnostics.map((each) => formatDiagnostic(each)).join(""),
    names: result.resources.map(({ resource }) => resource.name),
  };
}

/** Builds files that are held in memory. */
export function buildFiles(files: Files, options: Partial<BuildOptions> = {}): Promise<Built> {
  return buildWith({ directory: ".", fileSystem: memoryFileSystem(files), environment: {}, ...options });
}

/** A v1 resource, with further top-level lines. */
export function manifest(kind: string, name: string, rest = ""): string {
  return `apiVersion: v1\nkind: ${kind}\nmetadata:\n  name: ${name}\n${rest}`;
}
