import type { Diagnostic } from "@cfg/core-types";
import { fromPlain, newMap, readDocuments, Resources, type MapNode } from "@cfg/resources";
import { createLoader, type Loader } from "./loader.js";
import { errorAt } from "./places.js";
import { rolesOf, type KustomizePluginDefinition, type Role } from "./plugin.js";
import { configure, runGenerator, runOnResources, type ConfiguredPlugin } from "./run-plugin.js";
import { Session, type SessionOptions } from "./session.js";

/** The options for a plugin that a program runs directly. */
export interface ConfigOptions extends SessionOptions {
  /** By default, one for the current folder. */
  readonly loader?: Loader | undefined;
}

/** A plugin that takes a configuration. A fault in that, or in the plugin's input, is thrown as a `DiagnosticError`. */
export interface Configurable {
  /** Takes the configuration, as YAML text or as an object. `apiVersion`, `kind` and `metadata` may be left out. */
  config(configuration: string | object, options?: ConfigOptions): void;
  /** What the plugin has reported since it was configured, besides what was thrown. */
  readonly diagnostics: readonly Diagnostic[];
}

/** A plugin that makes resources. */
export interface Generator {
  generate(): Promise<Resources>;
}

/** A plugin that changes resources in place. */
export interface Transformer {
  transform(resources: Resources): Promise<void>;
}

/** A plugin that checks resources, and rejects if it finds an error. */
export interface Validator {
  validate(resources: Resources): Promise<void>;
}

/** A plugin as a program runs it, with the methods of the roles that it declares. */
export type PluginInstance<Roles extends Role> = Configurable & Pick<Generator & Transformer & Validator, Roles>;

/** A plugin to configure and run, as a host does. Until `config` is called, its configuration is empty. */
export function instantiate<Config, Roles extends Role>(
  plugin: KustomizePluginDefinition<Config, Roles>,
): PluginInstance<Roles> {
  let session = new Session();
  let configured: ConfiguredPlugin | undefined;
  const current = (): ConfiguredPlugin => (configured ??= configure(plugin, newMap(), createLoader(), session));

  const methods: Record<Role, (resources: Resources) => Promise<unknown>> = {
    generate: async () => new Resources(await runGenerator(current()), session),
    transform: async (resources) => runOnResources(current(), "transform", resources),
    validate: async (resources) => runOnResources(current(), "validate", resources),
  };
  const configurable: Configurable = {
    config(configuration, options = {}): void {
      session = new Session(options);
      configured = configure(
        plugin,
        documentOf(configuration, session),
        options.loader ?? createLoader(options),
        session,
      );
    },
    get diagnostics(): Diagnostic[] {
      return session.diagnostics;
    },
  };
  const declared = rolesOf(plugin).map((role) => [role, methods[role]] as const);
  return Object.assign(configurable, Object.fromEntries(declared)) as unknown as PluginInstance<Roles>;
}

function documentOf(configuration: string | object, session: Session): MapNode {
  const [document = newMap(), second] =
    typeof configuration === "string"
      ? readDocuments({ path: "config.yaml", text: configuration }, session.readOptions)
      : [fromPlain(configuration)];
  if (document.kind === "map" && second === undefined) return document;
  throw errorAt(second ?? document, "config-wrong-type", "a configuration must be one map");
}
