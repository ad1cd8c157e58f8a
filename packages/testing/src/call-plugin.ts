import { defaultLimits } from "@cfg/compiler";
import { didYouMean, isUnknown, type ModelType, Unknown } from "@cfg/core-types";
import { type Context, type Parameter, type Plugin, UnknownException } from "@cfg/plugin-sdk";
import { PluginSupervisor } from "@cfg/plugin-sdk/internal";
import { checkValue } from "./check-value.js";
import { frozen } from "./frozen.js";
import { PROJECT, projectFiles } from "./inline-text.js";

/** What a call of a plugin gave. */
export interface PluginCall<Result> {
  readonly result: Result;
  /** The lines that it printed or logged. */
  readonly output: readonly string[];
  /** What it passed to `context.warn`. */
  readonly warnings: readonly string[];
}

type Finalizer = Parameters<Context["onFinish"]>[0];

/**
 * Calls one plugin without a model. Arguments go by name, and fallbacks apply. The promise is rejected with whatever
 * the plugin throws, and with a `TypeError` if an argument or the result does not fit its type.
 *
 * @param context Takes the place of parts of the context, which has no files, variables or other plugins.
 * @example
 * const { result } = await callPlugin(pad, { text: "7" });
 */
export async function callPlugin<Arguments, Result>(
  plugin: Plugin<Arguments, Result>,
  args: NoInfer<{ readonly [Name in keyof Arguments]?: Arguments[Name] | Unknown }> = {},
  context: Partial<Context> = {},
): Promise<PluginCall<Result>> {
  const [output, warnings, finalizers] = [[] as string[], [] as string[], new Set<Finalizer>()];
  const bound = bind(plugin.parameters, args);
  const unknown = { result: new Unknown() as Result, output, warnings };
  if (!plugin.acceptsUnknown && plugin.parameters.some((each) => isGivenUnknown(each, bound[each.name])))
    return unknown;

  const print = (line: string): void => void output.push(line);
  const whole: Context = {
    ...emptyContext(),
    print,
    warn: (message) => void warnings.push(message),
    onFinish: (finalizer) => void finalizers.add(finalizer),
    ...context,
  };
  const capture = new PluginSupervisor();
  try {
    const result = await capture.runToEnd(print, () => plugin.handler(bound as Arguments, whole));
    checkValue(result ?? null, plugin.returns, "the result");
    return { result, output, warnings };
  } catch (thrown) {
    if (thrown instanceof UnknownException) return unknown;
    throw thrown;
  } finally {
    try {
      for (const finalizer of finalizers) await capture.run(print, finalizer);
    } finally {
      capture.release();
    }
  }
}

function bind(parameters: readonly Parameter[], args: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const names = parameters.map(({ name }) => name);
  const stray = Object.keys(args).find((name) => !names.includes(name));
  if (stray !== undefined) {
    const help = didYouMean(stray, names);
    throw new TypeError(`the plugin has no parameter \`${stray}\`${help === undefined ? "" : `; ${help}`}`);
  }
  const entries = parameters.map((parameter): [string, unknown] => {
    const given = Object.hasOwn(args, parameter.name) ? args[parameter.name] : undefined;
    if (given === undefined) return [parameter.name, whenLeftOut(parameter)];
    checkValue(given, typeOfArgument(parameter), `the argument \`${parameter.name}\``);
    return [parameter.name, frozen(given)];
  });
  return Object.fromEntries(entries);
}

function whenLeftOut({ name, form, type, fallback }: Parameter): unknown {
  if (form === "rest") return frozen([]);
  if (form === "keywords") return type.kind === "exact" ? new Map() : frozen({});
  if (fallback === undefined) throw new TypeError(`the plugin needs a value for \`${name}\``);
  return fallback.value;
}

function typeOfArgument({ form, type }: Parameter): ModelType {
  if (form === "rest") return { kind: "list", of: type };
  return form === "keywords" && type.kind !== "exact" ? { kind: "dict", of: type } : type;
}

function isGivenUnknown({ form }: Parameter, value: unknown): boolean {
  if (isUnknown(value)) return true;
  if (form !== "rest" && form !== "keywords") return false;
  return (value instanceof Map ? [...value.values()] : Object.values(value as object)).some(isUnknown);
}

function emptyContext(): Omit<Context, "print" | "warn" | "onFinish"> {
  const lacking = (member: string) => (): never => {
    throw new TypeError(`callPlugin has no \`context.${member}\`: pass one, or use compileModel`);
  };
  return {
    location: { file: "main.cf", line: 1, column: 1 },
    namespace: "__config__",
    env: {},
    environmentId: undefined,
    projectDirectory: PROJECT,
    fileSystem: projectFiles({}),
    limits: defaultLimits,
    signal: undefined,
    moduleDirectory: () => undefined,
    dataDirectory: lacking("dataDirectory"),
    variable: () => undefined,
    entity: () => undefined,
    resourceId: () => undefined,
    hasPlugin: () => false,
    call: lacking("call"),
    callPlugin: lacking("callPlugin"),
    readFile: lacking("readFile"),
    renderTemplate: lacking("renderTemplate"),
    shared: emptyStore(),
    progress: emptyStore(),
  };
}

function emptyStore(): Context["shared"] {
  const values = new Map<object | symbol, unknown>();
  return <Kept>(key: object | symbol, make: () => Kept): Kept => {
    if (!values.has(key)) values.set(key, make());
    return values.get(key) as Kept;
  };
}
