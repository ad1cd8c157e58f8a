// What cfg's own packages share. This entry promises nothing: any release may change or remove any of it.

// Finding and loading plugin code
export { userCacheDirectory } from "../host/cache-directory.js";
export { PluginSupervisor, type ConsoleSink } from "../host/capture-console.js";
export { createCodeLoader, type CodeLoader } from "../host/code-loader.js";
export { loaderCodes } from "../host/codes.js";
export { rememberingFileSystem } from "../host/file-system.js";
export { findOwnPackage } from "../host/own-package.js";
export { checkSdkRange, findPackages, readPackage, type CfgPackage } from "../host/packages.js";
export { interceptProcess } from "../host/intercept-process.js";
export { AWAIT_HELP, takeExitCode, unfinishedWork } from "../host/late-diagnostics.js";
export type { CallOwner } from "../host/plugin-call.js";
export { isThrownByHost, pluginFrames } from "../host/plugin-frames.js";
export { pluginHome } from "../host/plugin-home.js";

// Calling a model's plugins
export { declarationSiteOf } from "../functions/declaration-site.js";
export { DECLARES } from "../functions/declaration.js";
export { PROXY_ACCESS, type ProxyAccess } from "../functions/instances.js";

// Running generators, transformers and validators
export { kustomizePluginCodes } from "../kustomize/codes.js";
export { DEFAULT_BUILD_LIMITS } from "../kustomize/limits.js";
export { isHttpUrl, isWithin, loaderAt } from "../kustomize/loader.js";
export { entryInAnyCase, withPlace } from "../kustomize/places.js";
export { pluginFailure } from "../kustomize/plugin-failure.js";
export { rolesOf } from "../kustomize/plugin.js";
export { EXCHANGE_ID_ANNOTATION, GeneratorAnnotation } from "../kustomize/protocol.js";
export {
  configure,
  runGenerator,
  runOnResources,
  WrongResult,
  type ConfiguredPlugin,
} from "../kustomize/run-plugin.js";

// A run's view of a workspace
export { RunFiles } from "../workspace/run-files.js";
export { realPathOfAny } from "../workspace/unsaved-text.js";
export { locateField } from "../kustomize/field-location.js";
export { diagnosticOfReport, type Report } from "../kustomize/report.js";
