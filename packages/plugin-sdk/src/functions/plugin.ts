import {
  ANY,
  type Checked,
  type Infer,
  type ModelType,
  modelTypeOf,
  type TypeSpec,
  type Unknown,
} from "@cfg/core-types";
import type { Promisable, Simplify } from "type-fest";
import type { ModelTypes } from "../types/model-types.js";
import { type ArgumentOf, type Parameter, parameterOf, type ParameterSpec } from "../types/parameters.js";
import type { Context } from "./context.js";
import { declarationSite } from "./declaration-site.js";
import { DECLARES } from "./declaration.js";

/** What a plugin takes and gives. */
export interface Signature<Params, Returns, AcceptsUnknown> {
  /** The plugin's name in the model; by default the name that it is exported under. */
  readonly name?: string;
  /** What it does, for `cfg plugins` and generated references. */
  readonly doc?: string;
  /** The parameters, positional in written order. */
  readonly params?: { readonly [Name in keyof Params]: Checked<Params[Name]> };
  /** The type of the result; by default `"any"`. */
  readonly returns?: Checked<Returns>;
  /** Runs the plugin even if an argument is unknown. Otherwise such a call's result is unknown. */
  readonly acceptsUnknown?: AcceptsUnknown;
  /** Programs that must be on the PATH when the plugin is called. */
  readonly commands?: readonly string[];
  /**
   * Promises that the handler has no effect but through its context, and that its result follows from its arguments and
   * its context alone. The compiler may then use a result again, or make a call that the model does not need.
   */
  readonly pure?: boolean;
}

/** A function for models, as `plugin` makes it. */
export interface Plugin<Arguments = never, Result = unknown> {
  readonly [DECLARES]: "plugin";
  readonly name: string | undefined;
  readonly doc: string | undefined;
  readonly parameters: readonly Parameter[];
  readonly returns: ModelType;
  readonly acceptsUnknown: boolean;
  readonly commands: readonly string[];
  /** Absent in a plugin that an earlier SDK made. */
  readonly pure?: boolean;
  readonly deprecation: { readonly replacedBy?: string } | undefined;
  readonly handler: (args: Arguments, context: Context) => Promisable<Result>;
}

export type ArgumentsOf<Params, Names, AcceptsUnknown> = Simplify<{
  readonly [Name in keyof Params]: ArgumentOf<Params[Name], Names> | (AcceptsUnknown extends true ? Unknown : never);
}>;

/** What the handler of a plugin may return. It appears in the declarations of packages that export plugins. */
export type ResultOf<Returns, Names> = Infer<Returns, Names, { exact: false; result: true }> | Unknown;

/** The `plugin` function, with the types of entities and typedefs that `Names` gives. */
export type PluginFactory<Names> = <
  const Params extends Readonly<Record<keyof Params, ParameterSpec>> = object,
  const Returns extends TypeSpec = "any",
  const AcceptsUnknown extends boolean = false,
>(
  signature: Signature<Params, Returns, AcceptsUnknown>,
  handler: NoInfer<
    (args: ArgumentsOf<Params, Names, AcceptsUnknown>, context: Context) => Promisable<ResultOf<Returns, Names>>
  >,
) => Plugin<ArgumentsOf<Params, Names, AcceptsUnknown>, ResultOf<Returns, Names>>;

function parametersOf(specs: Readonly<Record<string, ParameterSpec>>): Parameter[] {
  const parameters: Parameter[] = [];
  for (const [name, spec] of Object.entries(specs)) {
    const parameter = parameterOf(name, spec);
    const last = parameters.find(({ form }) => form === "keywords");
    if (last !== undefined) throw new TypeError(`'${last.name}' takes the remaining keywords, so it must be last`);
    const byNameOnly = parameters.find(({ form }) => form !== "ordinary");
    if (byNameOnly !== undefined && parameter.form === "rest") {
      throw new TypeError(`'${name}' takes the remaining positions, so it cannot follow '${byNameOnly.name}'`);
    }
    parameters.push(
      byNameOnly !== undefined && parameter.form === "ordinary" ? { ...parameter, form: "keywordOnly" } : parameter,
    );
  }
  return parameters;
}

function definePlugin(
  signature: Signature<Readonly<Record<string, ParameterSpec>>, TypeSpec, boolean>,
  handler: Plugin["handler"],
): Plugin {
  if (typeof handler !== "function") throw new TypeError("plugin() takes a signature and then a function");
  return {
    ...declarationSite(),
    [DECLARES]: "plugin",
    name: signature.name,
    doc: signature.doc,
    parameters: parametersOf(signature.params ?? {}),
    returns: signature.returns === undefined ? ANY : modelTypeOf(signature.returns),
    acceptsUnknown: signature.acceptsUnknown ?? false,
    commands: signature.commands ?? [],
    pure: signature.pure ?? false,
    deprecation: undefined,
    handler,
  };
}

/**
 * Declares a function that models and templates can call. The handler's types are inferred from the signature,
 * and it may be async.
 *
 * @example
 * export const pad = plugin(
 *   { params: { text: "string", width: optional("int", 3) }, returns: "string" },
 *   ({ text, width }) => text.padStart(width, "0"),
 * );
 */
export const plugin = definePlugin as unknown as PluginFactory<ModelTypes>;

/** The same plugin, with a warning, once in a compile, when it runs. */
export function deprecated<Declared extends Plugin>(
  declared: Declared,
  deprecation: { readonly replacedBy?: string } = {},
): Declared {
  return { ...declared, deprecation };
}
