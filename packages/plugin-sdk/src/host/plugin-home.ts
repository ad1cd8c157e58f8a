import { join, resolve } from "node:path";
import type { FileSystem } from "./file-system.js";

/** The folder of kustomize's external plugins: the first of its candidates that exists, or else the first. */
export function pluginHome(fileSystem: FileSystem, environment: Readonly<Record<string, string | undefined>>): string {
  const { KUSTOMIZE_PLUGIN_HOME: own, XDG_CONFIG_HOME: config, HOME: user = environment.USERPROFILE } = environment;
  const inUser = user ? [join(user, ".config/kustomize/plugin"), join(user, "kustomize/plugin")] : [];
  const homes = [own, config && join(config, "kustomize/plugin"), ...inUser].flatMap((path) =>
    path ? resolve(fileSystem.realPath("."), path) : [],
  );
  return homes.find((path) => fileSystem.stat(path) !== undefined) ?? homes[0] ?? resolve("/kustomize/plugin");
}
