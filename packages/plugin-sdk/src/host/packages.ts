import { basename } from "node:path";
import { DiagnosticError, didYouMean, type SourceFile, type Span } from "@cfg/core-types";
import { isRecord } from "@cfg/core-types/internal";
import type { FileSystem } from "./file-system.js";
import { SDK_NAME, sdkVersion } from "./host-sdk.js";
import { installedDirectory, nearestManifest, rangesIn, readManifest, type Manifest } from "./manifest.js";

/** The `cfg` field of a package.json. Its paths count from the package's folder. */
export interface CfgField {
  /** The name under which models import the package. */
  readonly module?: string;
  /** The folder of the module's built plugins, where that is not `plugins`. */
  readonly plugins?: string;
  /** The modules that its model imports, by the names under which it does. */
  readonly requires?: readonly string[];
  /** The file of each kustomize plugin, by `<apiVersion>/<Kind>`. */
  readonly kustomize?: Readonly<Record<string, string>>;
}

/** An npm package that extends cfg. */
export interface CfgPackage {
  readonly name: string;
  readonly version: string | undefined;
  /** Its folder, with symbolic links resolved. */
  readonly directory: string;
  readonly cfg: CfgField;
  /** Its peer range for `@cfg/plugin-sdk`. */
  readonly sdkRange: string | undefined;
  /** Its package.json. */
  readonly manifest: SourceFile;
}

const DEPENDENCY_LISTS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

/**
 * The installed dependencies of the package.json at or above `directory` that have a `cfg` field, in written order.
 * Throws a `DiagnosticError` for a package.json that is malformed.
 */
export function findPackages(fileSystem: FileSystem, directory: string): CfgPackage[] {
  const project = nearestManifest(fileSystem, directory);
  if (project === undefined) return [];
  // pnpm puts a package's dependencies beside its real folder, not beside the link to it.
  const home = fileSystem.realPath(project.directory);
  const names = new Set(DEPENDENCY_LISTS.flatMap((list) => Object.keys(rangesIn(project, list))));
  return [...names].flatMap((name) => {
    const installed = installedDirectory(fileSystem, home, name);
    return (installed === undefined ? undefined : readPackage(fileSystem, installed)) ?? [];
  });
}

/** The package in a folder, if the folder has a package.json with a `cfg` field. */
export function readPackage(fileSystem: FileSystem, directory: string): CfgPackage | undefined {
  const manifest = readManifest(fileSystem, directory);
  if (manifest?.fields.cfg === undefined) return undefined;
  return {
    name: textOrNothing(manifest.fields.name) ?? basename(directory),
    version: textOrNothing(manifest.fields.version),
    directory: fileSystem.realPath(directory),
    cfg: checkedCfgField(manifest),
    sdkRange: textOrNothing(rangesIn(manifest, "peerDependencies")[SDK_NAME]),
    manifest: manifest.source,
  };
}

/** Rejects with a `DiagnosticError` when the package's peer range asks for a later SDK than the host's. */
export async function checkSdkRange({ name, version, sdkRange, manifest }: CfgPackage): Promise<void> {
  if (sdkRange === undefined) return;
  const { needsLaterThan } = await import("./version-range.js");
  if (!needsLaterThan(sdkRange, sdkVersion)) return;
  const named = version === undefined ? name : `${name} ${version}`;
  throw new DiagnosticError({
    code: "sdk-version",
    message: `${named} needs ${SDK_NAME} ${sdkRange}, but this cfg has ${sdkVersion}`,
    spans: [spanOfKey(manifest, "peerDependencies", SDK_NAME)],
    help: `upgrade cfg, or install an earlier version of ${name}`,
  });
}

function checkedCfgField({ fields: { cfg }, source }: Manifest): CfgField {
  function refuse(message: string, keys: string[], help?: string): never {
    throw new DiagnosticError({ code: "invalid-package", message, spans: [spanOfKey(source, "cfg", ...keys)], help });
  }

  if (!isRecord(cfg)) refuse("`cfg` must be an object", [], 'write, for example, "cfg": { "module": "net" }');
  // Other keys may mean something to a later release, so they are refused only when nothing else is there.
  const known = ["module", "plugins", "kustomize"];
  const [first] = Object.keys(cfg);
  if (first !== undefined && !known.some((key) => key in cfg)) {
    refuse("`cfg` has none of `module`, `plugins` and `kustomize`", [first], didYouMean(first, known));
  }
  for (const key of ["module", "plugins"]) {
    if (key in cfg && typeof cfg[key] !== "string") refuse(`\`cfg.${key}\` must be a string`, [key]);
  }
  const { kustomize = {} } = cfg;
  const example = 'write "kustomize": { "<apiVersion>/<Kind>": "./file.js" }';
  if (!isRecord(kustomize)) refuse("`cfg.kustomize` must be an object", ["kustomize"], example);
  for (const [key, file] of Object.entries(kustomize)) {
    if (!key.includes("/") || typeof file !== "string") {
      refuse(`\`${key}\` in \`cfg.kustomize\` does not pair a plugin with its file`, ["kustomize", key], example);
    }
  }
  return cfg;
}

/** JSON.parse keeps no positions, so each key is searched for in the text, after the one before it. */
function spanOfKey(source: SourceFile, ...keys: string[]): Span {
  let [start, end] = [0, 0];
  for (const key of keys.map((each) => JSON.stringify(each))) {
    const found = source.text.indexOf(key, end);
    if (found >= 0) [start, end] = [found, found + key.length];
  }
  return { source, start, end };
}

function textOrNothing(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}
