import type { SourceFile } from "@cfg/core-types";
import { markSecretPatch, markValuesFile, secretsOf } from "@cfg/core-types/internal";
import { decodeYaml, spanOf, type Origin } from "@cfg/resources";
import type { Loader } from "./loader.js";
import { nodeOf, withPlace } from "./places.js";
import type { KustomizeContext } from "./plugin.js";
import type { Session } from "./session.js";

export const HOST = Symbol.for("cfg.plugin-host");

/** What a builtin uses beyond the ordinary context: the session, origins, and warnings with codes. */
export class PluginHost {
  constructor(
    readonly session: Session,
    readonly loader: Loader,
    /** Where the plugin was configured. */
    readonly origin: Origin,
  ) {}

  /** Where a part of the configuration was written: `at(config.literals, 2)`. Failing that, where the whole was. */
  at(value: object | undefined, ...path: readonly (string | number)[]): Origin {
    return (value && nodeOf(value, ...path)) ?? this.origin;
  }

  /** The bytes of a file or URL. `origin` is where its path was written. */
  async loadBytes(path: string, origin: Origin): Promise<Uint8Array> {
    try {
      return await this.loader.load(path);
    } catch (thrown) {
      throw withPlace(thrown, origin);
    }
  }

  /** The text of a YAML file or URL. `origin` is where its path was written. */
  async loadYaml(path: string, origin: Origin): Promise<SourceFile> {
    return decodeYaml(this.nameOf(path), await this.loadBytes(path, origin));
  }

  /** How messages write a path. */
  nameOf(path: string): string {
    return this.loader.nameOf?.(path) ?? path;
  }

  /** Marks a value as secret, so that cfg masks it wherever it would show it. A Secret's data needs no mark. */
  markSecret(value: string): void {
    secretsOf(this.session).add(value);
  }

  /** Marks a file, or the YAML at an origin, as a patch for a Secret, so that no message quotes its values. */
  markSecretPatch(input: SourceFile | Origin): void {
    if ("path" in input) markSecretPatch(input);
    else if (input.file !== undefined) markSecretPatch(input.file, input.offset);
  }

  /**
   * Marks as secret what a Helm chart's values hold under keys such as `password`. They are a whole file, or the
   * `valuesInline` at an origin.
   */
  markChartValues(input: SourceFile | Origin): void {
    const source = "path" in input ? input : input.file;
    if ("path" in input) markValuesFile(input);
    if (source !== undefined) secretsOf(this.session).addFile(source);
  }

  /** Reports a warning with a code of its own, once for each place. */
  warn(origin: Origin, code: string, message: string, help: string): void {
    this.session.warn({ code, message, span: spanOf(origin), help });
  }
}

/** What a plugin needs to do all that a builtin does: the build's flags and limits, places, warnings with codes. */
export function hostOf(context: KustomizeContext): PluginHost {
  return (context as KustomizeContext & { readonly [HOST]: PluginHost })[HOST];
}
