import type { Checked } from "@cfg/core-types";
import type { Resource, Resources } from "@cfg/resources";
import type { Promisable, Simplify } from "type-fest";
import { declarationSite } from "../functions/declaration-site.js";
import { parameterOf, type ArgumentOf, type Parameter, type ParameterSpec } from "../types/parameters.js";
import type { Loader } from "./loader.js";
import type { ReportOptions } from "./report.js";

const KUSTOMIZE_PLUGIN = Symbol.for("cfg.kustomize-plugin");

/**
 * The context that a generator, transformer or validator is called with.
 * @sealed
 */
export interface KustomizeContext extends Pick<Loader, "root" | "read" | "load"> {
  /** The configuration's `metadata.name`. */
  readonly name: string;
  /** The configuration's `metadata.namespace`. */
  readonly namespace: string | undefined;
  /** Reports a warning, at the resource if one is given, or at the field of it that `options.path` names. */
  readonly warn: (message: string, resource?: Resource, options?: ReportOptions) => void;
  /** Reports an error. The plugin goes on, so that it can report more, and the build fails when it returns. */
  readonly error: (message: string, resource?: Resource, options?: ReportOptions) => void;
}

export type ConfigSpecs = Readonly<Record<string, ParameterSpec>>;

/** The configuration that a plugin's functions get for the declared keys. */
export type ConfigOf<Specs> = Simplify<{ readonly [Key in keyof Specs]: ArgumentOf<Specs[Key]> }>;

/** What a kustomize plugin is called, and what its configuration holds. */
export interface KustomizeDeclaration<Specs extends ConfigSpecs = ConfigSpecs> {
  readonly apiVersion: string;
  readonly kind: string;
  readonly doc?: string;
  /** The keys besides `apiVersion`, `kind` and `metadata`, each with its type. */
  readonly config?: { readonly [Key in keyof Specs]: Checked<Specs[Key]> };
  /** What each key means. */
  readonly keyDocs?: { readonly [Key in keyof NoInfer<Specs>]?: string };
  /** What an undeclared key is, at any depth. The default is an error. */
  readonly unknownKeys?: "error" | "warn";
  /** Reads as kustomize's builtins do: keys match in any letter case, and a null item is an empty one. */
  readonly lenient?: boolean;
}

/** What a plugin does. It has any of the three, and each may be async. */
export interface KustomizeHandlers<Config> {
  /** Makes resources, as plain objects or `Resource`s. */
  generate?(config: Config, context: KustomizeContext): Promisable<Iterable<object>>;
  /** Changes, adds and removes resources. */
  transform?(resources: Resources, config: Config, context: KustomizeContext): Promisable<void>;
  /** Reports on resources, and changes nothing. */
  validate?(resources: Resources, config: Config, context: KustomizeContext): Promisable<void>;
}

/** The name of one of a plugin's functions. */
export type Role = keyof KustomizeHandlers<unknown>;

/** A declared generator, transformer or validator. A plugin's file exports it as `KustomizePlugin`. */
export interface KustomizePluginDefinition<Config = unknown, Roles extends Role = never> {
  readonly [KUSTOMIZE_PLUGIN]: true;
  readonly apiVersion: string;
  readonly kind: string;
  readonly doc: string | undefined;
  readonly keys: readonly (Parameter & { readonly doc: string | undefined })[];
  readonly unknownKeys: "error" | "warn";
  readonly lenient: boolean;
  readonly handlers: KustomizeHandlers<Config> & Record<Roles, unknown>;
}

/**
 * Declares a generator, transformer or validator.
 *
 * @example
 * export const KustomizePlugin = kustomizePlugin(
 *   { apiVersion: "acme.example/v1", kind: "Scale", config: { replicas: "int" } },
 *   {
 *     transform(resources, { replicas }) {
 *       for (const each of resources.select({ kind: "Deployment" })) each.set("spec.replicas", replicas);
 *     },
 *   },
 * );
 */
export function kustomizePlugin<const Specs extends ConfigSpecs = Record<string, never>, Roles extends Role = Role>(
  declaration: KustomizeDeclaration<Specs>,
  handlers: NoInfer<KustomizeHandlers<ConfigOf<Specs>>> & Record<Roles, unknown>,
): KustomizePluginDefinition<ConfigOf<Specs>, Roles> {
  const { apiVersion, kind, doc, config = {}, keyDocs, unknownKeys = "error", lenient = false } = declaration;
  if (!apiVersion || !kind) throw new TypeError("a kustomize plugin needs an `apiVersion` and a `kind`");
  const keys = Object.entries<ParameterSpec>(config).map(([name, spec]) => ({
    ...parameterOf(name, spec),
    doc: keyDocs?.[name],
  }));
  const plugin = { [KUSTOMIZE_PLUGIN]: true as const, apiVersion, kind, doc, keys, unknownKeys, lenient, handlers };
  if (rolesOf(plugin).length === 0)
    throw new TypeError(`${kind} needs one of \`generate\`, \`transform\` and \`validate\``);
  return { ...declarationSite(), ...plugin };
}

/** Whether a value is a kustomize plugin, declared with any copy of the SDK. */
export function isKustomizePlugin(value: unknown): value is KustomizePluginDefinition {
  return typeof value === "object" && value !== null && KUSTOMIZE_PLUGIN in value;
}

/** The functions that a plugin has. */
export function rolesOf({ handlers }: KustomizePluginDefinition): Role[] {
  return (["generate", "transform", "validate"] as const).filter((role) => typeof handlers[role] === "function");
}
