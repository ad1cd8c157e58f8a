import { isRecord } from "@cfg/core-types/internal";
import type { FileSystem } from "./file-system.js";
import { nearestManifest } from "./manifest.js";
import { readPackage, type CfgPackage } from "./packages.js";

/** The package.json at or above a folder, if it registers plugins of its own. */
export function findOwnPackage(fileSystem: FileSystem, directory: string): CfgPackage | undefined {
  const project = nearestManifest(fileSystem, directory);
  return project && isRecord(project.fields.cfg) ? readPackage(fileSystem, project.directory) : undefined;
}
