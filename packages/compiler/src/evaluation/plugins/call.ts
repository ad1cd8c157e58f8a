import { delimiter, join } from "node:path";
import { flattened, isDiagnosticError, isUnknown, labelled, type Span, Unknown, type Value } from "@cfg/core-types";
import { checkHeap } from "@cfg/core-types/internal";
import { isPluginException, UnknownException, UnsetException } from "@cfg/plugin-sdk";
import { declarationSiteOf, isThrownByHost } from "@cfg/plugin-sdk/internal";
import type { BoundPlugin } from "../../binding/schema.js";
import { ModelError } from "../../report.js";
import type { Arguments } from "../arguments.js";
import { Cell, type Result } from "../cell.js";
import type { Frame } from "../frame.js";
import { findMismatch, mismatchError } from "../type-check.js";
import { Attempt, type Progress } from "./attempt.js";
import { bindArguments, type Binding, checkArguments, viewArguments } from "./parameters.js";
import { CodecRefusal, FieldMismatch, Unmarshaller, isPlainly } from "./results.js";

/** How an attempt ended. */
export type Outcome = { readonly returned: unknown } | { readonly thrown: unknown };

/**
 * Calls a plugin whose arguments have their values.
 * @param caller The attempt of the plugin that makes this call, if it is not the model itself.
 */
export function callPlugin(plugin: BoundPlugin, args: Arguments, frame: Frame, span: Span, caller?: Attempt): Result {
  const { run } = frame;
  const { acceptsUnknown, commands, deprecation, pure = false } = plugin.declaration;
  const cached = pure ? run.plugins.cache.get(plugin, args) : undefined;
  if (cached !== undefined) return cached;

  checkHeap(span);
  if (!pure) run.plugins.uncacheableCalls++;
  const binding = bindArguments(plugin, args, span);
  checkArguments(run, plugin, args, binding, span);
  if (
    !acceptsUnknown &&
    (args.positional.some(isUnknown) || (args.keywords.size > 0 && [...args.keywords.values()].some(isUnknown)))
  ) {
    return new Unknown();
  }
  if (run.replayedCalls !== undefined && !pure) return run.replayedCalls.answer(plugin, args);
  if ((commands.length > 0 || deprecation !== undefined) && run.plugins.isFirstCall(plugin))
    announce(plugin, frame, span);
  return new Call(plugin, args, binding, frame, span, caller?.of).attempt(caller);
}

function announce({ name, namespace, declaration }: BoundPlugin, { run }: Frame, span: Span): void {
  const { commands, deprecation } = declaration;
  const { env, fileSystem } = run.host;
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => folder !== "");
  const missing = commands.find(
    (command) => !folders.some((folder) => fileSystem.stat(join(folder, command))?.executable),
  );
  if (missing !== undefined) {
    throw new ModelError("plugin-error", `\`${name}\` needs the program \`${missing}\`, which is not on the PATH`, [
      span,
    ]);
  }
  if (deprecation === undefined) return;
  const replacement =
    deprecation.replacedBy === undefined ? "" : ` It should be replaced by '${deprecation.replacedBy}'.`;
  const shortName = name.slice(namespace.name.length + "::".length);
  run.report.warn("deprecated", `Plugin '${shortName}' in module '${namespace.name}' is deprecated.${replacement}`, [
    span,
  ]);
}

function wentOnAfterMiss({ misses }: Attempt, outcome: Outcome): boolean {
  return misses > 1 || !("thrown" in outcome && outcome.thrown instanceof UnsetException);
}

/** The cell of a call's result. */
export class CallCell extends Cell {
  /** Why a call that a plugin made has failed. That plugin gets the error when it runs again and repeats the call. */
  failure: Error | undefined = undefined;
}

/** One call of a plugin. Its handler is attempted again each time that it has read something that was not there. */
export class Call {
  /** The results of the calls that its handler made and that must not be made twice, by plugin and arguments. */
  remembered: Map<string, Result> | undefined = undefined;
  /** How often it could go on only after a slot was closed on a guess. */
  guessesAwaited = 0;
  /** How often it has waited for the model. Waiting for an async call of its own does not count. */
  waits = 0;
  /** Set if its handler goes on where the attempt before had to stop. */
  progress: Progress | undefined = undefined;
  private result: CallCell | undefined = undefined;

  constructor(
    readonly plugin: BoundPlugin,
    readonly args: Arguments,
    private readonly binding: Binding,
    readonly frame: Frame,
    readonly span: Span,
    /** The call whose handler made this one. */
    readonly parent: Call | undefined,
  ) {}

  attempt(caller?: Attempt): Result {
    const { plugins } = this.frame.run;
    const attempt = new Attempt(this);
    const outer = plugins.enter(attempt);
    let outcome: Outcome;
    try {
      const args = viewArguments(this.frame.run, this.plugin, this.args, this.binding, this.span);
      const returned = plugins.execute(attempt, this.plugin.declaration.handler, args);
      if (returned instanceof Promise) return this.concludeLater(attempt, returned);
      outcome = { returned };
    } catch (thrown) {
      outcome = { thrown };
    } finally {
      plugins.enter(outer);
    }
    return this.conclude(attempt, outcome, caller);
  }

  retry(): void {
    this.deliver(() => this.attempt());
  }

  private concludeLater(attempt: Attempt, returned: Promise<unknown>): Cell {
    // A typedef may not wait, and whether it does must not depend on the calls before.
    attempt.isCacheable = false;
    this.frame.run.plugins.whenSettled(returned, (outcome) => {
      this.deliver(() => this.conclude(attempt, outcome));
    });
    return (this.result ??= new CallCell());
  }

  private deliver(proceed: () => Result): void {
    let result: Result = null;
    try {
      result = proceed();
    } catch (thrown) {
      if (this.parent === undefined || !isDiagnosticError(thrown)) throw thrown;
      this.result!.failure = thrown;
    }
    if (!(result instanceof Cell)) this.frame.run.agenda.resolve(this.result!, result);
  }

  private conclude(attempt: Attempt, outcome: Outcome, caller?: Attempt): Result {
    // Whatever the handler did after a read that failed is discarded, so a `catch` cannot spoil the result.
    if (attempt.missed !== undefined && wentOnAfterMiss(attempt, outcome)) this.progress = undefined;
    const result = attempt.missed ?? this.resultOf(attempt, outcome);
    if (result instanceof Cell) return this.retryAfter(result);
    attempt.commit(caller);
    // The call itself lives until all that are retried with it are done.
    this.progress?.states.clear();
    this.frame.run.plugins.record(attempt, result);
    return result;
  }

  /** Taking in the result may read from the model too, and then gives the cell that it missed. */
  private resultOf(attempt: Attempt, outcome: Outcome): Result {
    const { plugins } = this.frame.run;
    const outer = plugins.enter(attempt);
    try {
      if ("thrown" in outcome) throw outcome.thrown;
      return this.accept(outcome.returned);
    } catch (thrown) {
      if (attempt.missed !== undefined) return attempt.missed;
      if (thrown instanceof UnknownException) return attempt.unknownRead ?? new Unknown();
      attempt.commit(undefined);
      throw this.failure(thrown);
    } finally {
      plugins.enter(outer);
    }
  }

  private retryAfter(missed: Cell): Cell {
    this.result ??= new CallCell();
    this.result.needs = [missed];
    this.frame.run.plugins.retryAfter(missed, this);
    return this.result;
  }

  private accept(returned: unknown): Value {
    const { plugin, frame, span } = this;
    const { returns } = plugin;
    if (isPlainly(returned, returns)) return typeof returned === "string" ? flattened(returned) : returned;
    const value = new Unmarshaller(frame, span, plugin.namespace).value(returned, returns, false);
    const { positional, keywords } = this.args;
    frame.run.trace?.origins.noteResult(value, returned, [...positional, ...keywords.values()], span);
    const mismatch = findMismatch(frame.run, value, returns, "exact");
    if (mismatch === undefined) return value;
    throw mismatchError("wrong-result", this.resultName, mismatch, this.resultSpans());
  }

  private resultSpans(): Span[] {
    const declaration = this.frame.run.host.loader.spanOf(declarationSiteOf(this.plugin.declaration));
    return declaration === undefined ? [this.span] : [this.span, labelled(declaration, "the plugin")];
  }

  private get resultName(): (path: string) => string {
    return (path) => `${path === "" ? "" : `\`${path}\` of `}the result of \`${this.plugin.name}\``;
  }

  private failure(thrown: unknown): Error {
    const { plugin, span, frame } = this;
    if (isDiagnosticError(thrown)) return thrown;
    if (thrown instanceof CodecRefusal)
      return new ModelError("wrong-result", thrown.describe(this.resultName), this.resultSpans());
    if (thrown instanceof FieldMismatch)
      return mismatchError("wrong-result", this.resultName, thrown.mismatch, this.resultSpans());
    if (!isPluginException(thrown)) return frame.run.plugins.crash(`\`${plugin.name}\``, thrown, [span]);
    const spans = thrown.spans.length === 0 ? [span] : [...thrown.spans, labelled(span, "called here")];
    // What the plugin throws itself is about the model. What is thrown at it, as for a misspelt attribute, is about its code.
    const line = isThrownByHost(thrown) ? frame.run.host.loader.spanOf(thrown) : undefined;
    if (line !== undefined) spans.push(labelled(line, "in the plugin"));
    return new ModelError("plugin-error", `${plugin.name}: ${thrown.message}`, spans, { help: thrown.help });
  }
}
