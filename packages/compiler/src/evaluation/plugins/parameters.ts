import { type Dict, didYouMean, isList, isUnknown, type List, type Span, type Value } from "@cfg/core-types";
import { countOf } from "@cfg/core-types/internal";
import type { BoundArgument } from "../../binding/code.js";
import type { BoundParameter, BoundPlugin, Type } from "../../binding/schema.js";
import { typeName } from "../../binding/types.js";
import { ModelError } from "../../report.js";
import { type Arguments, writtenArgument } from "../arguments.js";
import type { Run } from "../run.js";
import { findInItems, findMismatch, mismatchError } from "../type-check.js";
import { GuardedDict, plainDict, unguarded } from "./guarded.js";
import { CodecRefusal } from "./results.js";

/** The arguments of a call by parameter; undefined where the fallback applies. Catch-alls hold a list or a dict. */
export type Binding = (Value | undefined)[];

/** A plugin's parameters and result, as a model's author reads them. */
export function signatureText({ name, parameters, returns }: BoundPlugin): string {
  const texts = parameters.map(parameterText);
  const firstByName = parameters.findIndex(({ form }) => form !== "ordinary");
  if (parameters[firstByName]?.form === "keywordOnly") texts.splice(firstByName, 0, "*");
  return `${name}(${texts.join(", ")}) -> ${typeName(returns)}`;
}

export function parameterText({ name, form, type, fallback }: BoundParameter): string {
  const stars = form === "rest" ? "*" : form === "keywords" ? "**" : "";
  const value = typeof fallback?.value === "bigint" ? String(fallback.value) : JSON.stringify(fallback?.value ?? null);
  return `${stars}${name}: ${typeName(type)}${fallback === undefined ? "" : ` = ${value}`}`;
}

function wrongArguments(plugin: BoundPlugin, problem: string, span: Span, help?: string): ModelError {
  const signature = `its signature is ${signatureText(plugin)}`;
  const advice = help === undefined ? { help: signature } : { help, notes: [signature] };
  return new ModelError("wrong-arguments", `\`${plugin.name}\` ${problem}`, [span], advice);
}

/** Positional arguments bind first, wherever they are written. */
export function bindArguments(plugin: BoundPlugin, args: Arguments, span: Span): Binding {
  const { positional, keywords } = args;
  const { parameters } = plugin;
  const binding: Binding = new Array<undefined>(parameters.length);
  let taken = 0;
  for (let at = 0; at < parameters.length; at++) {
    const { form } = parameters[at]!;
    if (form === "ordinary") binding[at] = positional[taken++];
    else if (form === "rest") binding[at] = positional.slice(taken, (taken = Math.max(taken, positional.length)));
    else if (form === "keywords") binding[at] = new Map<string, Value>();
  }
  if (positional.length > taken) {
    const most = countOf(taken, "positional argument");
    throw wrongArguments(
      plugin,
      `takes at most ${most}, not ${String(positional.length)}`,
      writtenArgument(args, taken)?.value.span ?? span,
    );
  }
  if (keywords.size > 0) bindKeywords(plugin, args, binding, span);
  for (let at = 0; at < parameters.length; at++) {
    const { name, fallback } = parameters[at]!;
    if (binding[at] !== undefined || fallback !== undefined) continue;
    throw wrongArguments(plugin, `needs a value for \`${name}\``, span);
  }
  return binding;
}

function bindKeywords(plugin: BoundPlugin, args: Arguments, binding: Binding, span: Span): void {
  const { parameters } = plugin;
  const names = parameters.map(({ name, form }) => (form === "ordinary" || form === "keywordOnly" ? name : undefined));
  const placeOf = (name: string): Span => {
    const argument = writtenArgument(args, name);
    return argument?.nameSpan ?? argument?.value.span ?? span;
  };
  for (const [name, value] of args.keywords) {
    const at = names.indexOf(name);
    if (binding[at] !== undefined)
      throw wrongArguments(plugin, `is given \`${name}\` by position and by name`, placeOf(name));
    if (at >= 0) binding[at] = value;
    else if (parameters.at(-1)?.form === "keywords") (binding.at(-1) as Map<string, Value>).set(name, value);
    else {
      const help = didYouMean(
        name,
        names.filter((each) => each !== undefined),
      );
      throw wrongArguments(plugin, `has no parameter \`${name}\``, placeOf(name), help);
    }
  }
}

function argumentName(plugin: BoundPlugin, { name }: BoundParameter): (path: string) => string {
  return (path) => `the argument \`${name}${path}\` of \`${plugin.name}\``;
}

/** The argument that gave a parameter its value. For a catch-all, `item` is the place in it of the value that is meant. */
function argumentFor(
  plugin: BoundPlugin,
  args: Arguments,
  at: number,
  item?: string | number,
): BoundArgument | undefined {
  const { form, name } = plugin.parameters[at]!;
  if (form === "ordinary" || form === "keywordOnly")
    return writtenArgument(args, form === "ordinary" && at < args.positional.length ? at : name);
  return item === undefined ? undefined : writtenArgument(args, typeof item === "number" ? at + item : item);
}

export function checkArguments(run: Run, plugin: BoundPlugin, args: Arguments, binding: Binding, span: Span): void {
  for (let at = 0; at < binding.length; at++) {
    const given = binding[at];
    if (given === undefined) continue;
    const parameter = plugin.parameters[at]!;
    const { form, type } = parameter;
    const mismatch =
      form === "rest" || form === "keywords"
        ? findInItems(run, given as List | Dict, type, "plain")
        : findMismatch(run, given, type, "plain");
    if (mismatch === undefined) continue;

    const argument = argumentFor(plugin, args, at, mismatch.path[0]);
    const spans = [argument?.value.span ?? span];
    throw mismatchError("wrong-type", argumentName(plugin, parameter), mismatch, spans, argument?.spread === false);
  }
}

/** The object that the handler gets. */
export function viewArguments(
  run: Run,
  plugin: BoundPlugin,
  call: Arguments,
  binding: Binding,
  span: Span,
): Record<string, unknown> {
  const args: Record<string, unknown> = {};
  for (let at = 0; at < binding.length; at++) {
    const given = binding[at];
    const parameter = plugin.parameters[at]!;
    const { name, form, type, fallback } = parameter;
    try {
      if (given === undefined) args[name] = fallback!.value;
      else args[name] = form === "rest" || form === "keywords" ? viewEach(run, given, type) : viewOne(run, given, type);
    } catch (thrown) {
      if (!(thrown instanceof CodecRefusal)) throw thrown;
      throw new ModelError("wrong-type", thrown.describe(argumentName(plugin, parameter)), [
        argumentFor(plugin, call, at)?.value.span ?? span,
      ]);
    }
  }
  return args;
}

function viewEach(run: Run, given: Value, type: Type): object {
  if (isList(given)) return Object.freeze(given.map((each) => viewOne(run, each, type)));
  const entries = Array.from(given as Dict, ([key, each]) => [key, viewOne(run, each, type)] as const);
  return type.kind === "exact" ? new GuardedDict(entries) : plainDict(entries);
}

/** An argument that is itself unknown only gets here for a plugin that accepts unknowns. */
function viewOne(run: Run, value: Value, type: Type): unknown {
  if (typeof value === "string" ? type.kind === "string" : isUnknown(value)) return value;
  return unguarded(run.plugins.plain.of(value, type));
}
