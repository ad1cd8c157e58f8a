import type { Span } from "@cfg/core-types";

const SIGNAL: unique symbol = Symbol.for("cfg.signal");

/** What a `PluginException` may say besides its message. */
export interface PluginExceptionOptions extends ErrorOptions {
  /** How to fix it. */
  readonly help?: string | undefined;
  /** Places in the plugin's own input, such as a template's line. The host adds the call. */
  readonly spans?: readonly Span[] | undefined;
}

/** A plugin's deliberate error. It is reported with its message and without a stack trace; subclasses are too. */
export class PluginException extends Error {
  readonly [SIGNAL] = "deliberate";
  readonly help: string | undefined;
  readonly spans: readonly Span[];

  constructor(message: string, options: PluginExceptionOptions = {}) {
    super(message, options);
    this.name = new.target.name;
    this.help = options.help;
    this.spans = options.spans ?? [];
  }
}

/**
 * The signal that a value is not there yet. The host notes the read and runs the plugin again when the value is
 * complete, so whatever a plugin does after catching this is discarded.
 */
export class UnsetException extends Error {
  override readonly name: string = "UnsetException";
  readonly [SIGNAL] = "unset";

  static override [Symbol.hasInstance](candidate: unknown): boolean {
    return signalOf(candidate) === "unset";
  }
}

/** The signal that a value inside an argument is unknown. Uncaught, it makes the call's result unknown. */
export class UnknownException extends Error {
  override readonly name: string = "UnknownException";
  readonly [SIGNAL] = "unknown";

  static override [Symbol.hasInstance](candidate: unknown): boolean {
    return signalOf(candidate) === "unknown";
  }
}

function signalOf(thrown: unknown): unknown {
  return (thrown as { [SIGNAL]?: unknown } | null | undefined)?.[SIGNAL];
}

/** Whether something thrown is a `PluginException`, of any copy of the SDK. */
export function isPluginException(thrown: unknown): thrown is PluginException {
  return signalOf(thrown) === "deliberate";
}
