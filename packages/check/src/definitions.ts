import { DiagnosticError } from "@cfg/core-types";
import { placed } from "@cfg/plugin-sdk/advanced";
import type { FileSystem } from "@cfg/plugin-sdk/host";
import { toPlain, type YamlNode } from "@cfg/resources";
import { readManifestFiles } from "./manifest-files.js";
import { documentsOf } from "./read-manifests.js";

/**
 * The CustomResourceDefinitions in some files and folders, as plain objects. Other documents are passed over.
 * @throws A `DiagnosticError` if a file cannot be read, or a path holds no definition.
 */
export async function readDefinitions(paths: readonly string[], fileSystem?: FileSystem): Promise<object[]> {
  const definitions: object[] = [];
  for (const path of paths) {
    const files = await readManifestFiles(path, fileSystem);
    const found = files.flatMap((file) => documentsOf(file)).filter(isDefinition);
    if (found.length === 0) {
      throw new DiagnosticError({
        code: "no-definitions",
        message: `${path} holds no CustomResourceDefinition`,
        spans: [],
        help: "to save a cluster's definitions, run `kubectl get crds --output yaml > crds.yaml`",
      });
    }
    definitions.push(...found.map((node) => placed(toPlain(node) as object, node)));
  }
  return definitions;
}

/** A patch for a definition has its kind too, but not the names that make it one. */
export function isDefinition(node: YamlNode): boolean {
  return (
    node.kind === "map" &&
    node.getText("kind") === "CustomResourceDefinition" &&
    node.getMap("spec")?.getMap("names") !== undefined
  );
}
