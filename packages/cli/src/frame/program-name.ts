import { basename } from "node:path";

/**
 * The name under which cfg was started. Through a link named `kustomize` or `kustomize-5.8.1`, it acts as kustomize.
 */
export function programName(): "cfg" | "kustomize" {
  return basename(process.argv[1] ?? "").startsWith("kustomize") ? "kustomize" : "cfg";
}
