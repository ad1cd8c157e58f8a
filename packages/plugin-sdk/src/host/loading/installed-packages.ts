import { pathToFileURL } from "node:url";
import { isModuleNamespaceObject } from "node:util/types";
import { errorCodeOf } from "@cfg/core-types/internal";
import type { Target } from "./bundle.js";
import { namespaceOfCommonJs, namespaceOfModule, type Namespace } from "./namespaces.js";
import { nodeModule } from "./node-module.js";

type PackageTarget = Target & { provider: "node" };
type Import = (specifier: string) => Promise<Namespace>;

/** Node's refusals of what tsx allows, such as a path in a package without its extension. */
const RESOLUTION_CODES = [
  "ERR_MODULE_NOT_FOUND",
  "MODULE_NOT_FOUND",
  "ERR_UNSUPPORTED_DIR_IMPORT",
  "ERR_PACKAGE_PATH_NOT_EXPORTED",
];

/** Has Node import a package, as if `importer` did. */
export async function importPackage(
  { id, path }: PackageTarget,
  importer: string,
  isDeclaredModule: boolean,
): Promise<Namespace> {
  const importThere = importFrom(importer);
  const namespace = await importThere(id).catch((thrown: unknown) => {
    if (!isResolutionError(thrown)) throw thrown;
    return importThere(pathToFileURL(path).href);
  });
  // Node puts a CommonJS module in this cache however it is loaded.
  const cached = nodeModule().createRequire(importer).cache[path];
  const isCommonJs =
    cached !== undefined && cached.exports === namespace.default && !isModuleNamespaceObject(cached.exports);
  return isCommonJs ? namespaceOfCommonJs(namespace.default, isDeclaredModule) : namespaceOfModule(namespace);
}

/** Has Node require a package, as if `importer` did. */
export function requirePackage({ id, path }: PackageTarget, importer: string): unknown {
  const require = nodeModule().createRequire(importer);
  try {
    return require(id);
  } catch (thrown) {
    if (!isResolutionError(thrown)) throw thrown;
    return require(path);
  }
}

/** `import()` as it works in a file. Short of a flag, compiling a module under the file's name is Node's only way to it. */
function importFrom(path: string): Import {
  const module = new (nodeModule().Module)(path) as NodeJS.Module & { _compile(code: string, path: string): void };
  module._compile("module.exports = (specifier) => import(specifier);", path);
  return module.exports as Import;
}

function isResolutionError(thrown: unknown): boolean {
  return RESOLUTION_CODES.includes(errorCodeOf(thrown) ?? "");
}
