import type { Diagnostic, Span } from "@cfg/core-types";

export const AWAIT_HELP = "a plugin must await the work that it starts: write `for … of`, not `forEach(async …)`";

/** The warning that a host has stopped waiting for plugin code, which `who` names. */
export function unfinishedWork(who: string, spans: readonly Span[]): Diagnostic {
  return {
    severity: "warning",
    code: "plugin-unfinished",
    message: `${who} has left a timer, a request or a process running, and cfg does not wait to see whether that fails`,
    spans,
    help: "await it, end it before the plugin returns, or call its `unref()`",
  };
}

/** The error for a `process.exitCode` that says failure, which is then reset. For a host that owns its process or thread. */
export function takeExitCode(): Diagnostic[] {
  const { exitCode } = process;
  if (Number(exitCode ?? 0) === 0) return [];
  process.exitCode = undefined;
  const message = `plugin code set \`process.exitCode\` to ${String(exitCode)}`;
  const help = "to fail with a message and a line, throw an error";
  return [{ severity: "error", code: "plugin-exit-code", message, spans: [], help }];
}
