import type { RunningCode } from "@cfg/core-types/internal";
import { UnknownException, UnsetException } from "../functions/exceptions.js";

/** Takes one message that plugin code logged, without its last line break. */
export type ConsoleSink = (message: string) => void;

/** Is told of what plugin code does after its call has ended. */
export interface CallOwner {
  /** The code threw where nothing could catch it. Returns whether that will be reported. */
  failedLate(thrown: unknown): boolean;
  /** The host has stopped waiting for work that the code started. */
  leftUnfinished(): void;
  /** Names the code, for a run that is stopped in the middle of it. */
  describe?(): RunningCode;
}

/** One call of plugin code, with all that it goes on to do. */
export class PluginCall {
  /** Whether the function that was called is still on the stack. */
  running = true;
  /** Set when the code calls `process.exit`. A `catch` inside the plugin does not undo that. */
  exit: Error | undefined = undefined;
  /** Set while the call's promise is pending. */
  reject: ((thrown: unknown) => void) | undefined = undefined;
  /** Once a call has failed, its further errors are not reported. */
  hasFailed = false;

  constructor(
    readonly sink: ConsoleSink,
    readonly owner: CallOwner | undefined,
    /** The capture that made the call. */
    readonly capture: object,
  ) {}

  /** Takes an error that the code could not throw to its caller, and says whether a host will report it. */
  fail(thrown: unknown): boolean {
    if (this.hasFailed) return true;
    if (this.reject === undefined) return this.owner?.failedLate(thrown) ?? false;

    // A read that has to wait rejects a promise that the plugin may yet await. The compiler has noted the read.
    if (thrown instanceof UnsetException || thrown instanceof UnknownException) return true;
    this.hasFailed = true;
    this.reject(thrown);
    return true;
  }
}
