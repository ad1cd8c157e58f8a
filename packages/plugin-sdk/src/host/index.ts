export { formatDiagnostic, isDiagnosticError } from "@cfg/core-types";
export { userCacheDirectory } from "./cache-directory.js";
export { captureConsole, type ConsoleCapture, type ConsoleSink } from "./capture-console.js";
export { createCodeLoader, type CodeLoader, type CodeLoaderOptions } from "./code-loader.js";
export { loaderCodes } from "./codes.js";
export {
  memoryFileSystem,
  nodeFileSystem,
  rememberingFileSystem,
  type FileStatus,
  type FileSystem,
} from "./file-system.js";
export { checkSdkRange, findPackages, readPackage, type CfgField, type CfgPackage } from "./packages.js";
export { pluginFrames } from "./plugin-frames.js";
export { pluginHome } from "./plugin-home.js";
export { DECLARES } from "../functions/declaration.js";
export { PROXY_ACCESS, type ProxyAccess } from "../functions/instances.js";
