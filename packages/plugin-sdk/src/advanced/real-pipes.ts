import { existsSync } from "node:fs";
import { constants } from "node:os";
import type { Ending } from "./supervise-process.js";

const SHELL = "/bin/sh";

/** What the shell calls itself when it cannot start the program. */
const STARTER = "cfg-start";

/**
 * Node connects a child by sockets, which cannot be opened as `/dev/stdin` and fail a test for a pipe. Only a shell can
 * make real pipes, so one stands between. The program is its `"$@"`, and nothing of it is parsed. On descriptor 3 the
 * script says the program's process id, its exit status, and when all of its stdout has been passed on. The
 * traps make the shells outlast a signal, so that they are there to wait for the program.
 */
const SCRIPT = `
trap : INT TERM
{ { { trap : INT TERM
      command -p cat 2>/dev/null | ${SHELL} -c 'echo "pid $$" >&3; exec "$@" 3>&- 4>&-' ${STARTER} "$@"
      echo "status $?" >&3
    } | command -p cat >&4
    echo done >&3
  } 2>&1 | command -p cat >&2
} 4>&1`;

type Environment = Readonly<Record<string, string | undefined>>;

/** The command line that runs a program between real pipes. Without a shell, that is the program's own. */
export function withRealPipes(command: string, args: readonly string[], environment: Environment): [string, string[]] {
  if (process.platform === "win32" || !existsSync(SHELL)) return [command, [...args]];

  // A shell drops the variables whose names it could not use itself.
  const dropped = Object.entries(environment).filter(
    ([name, value]) => !/^[a-z_]\w*$/i.test(name) && value !== undefined,
  );
  const restore = dropped.length === 0 ? [] : ["/usr/bin/env", "--", ...dropped.map((pair) => pair.join("="))];
  return [SHELL, ["-c", SCRIPT, SHELL, ...restore, command, ...args]];
}

/** What the shell script has reported so far. */
export class PipeReports {
  #text = "";

  add(text: string): void {
    this.#text += text;
  }

  get pid(): number | undefined {
    return this.#number("pid");
  }

  get isDone(): boolean {
    return this.#text.endsWith("done\n");
  }

  /** How the program ended, if it has. */
  ending(stderr: string): Ending | undefined {
    const status = this.#number("status");
    if (status === undefined) return undefined;
    if ((status === 126 || status === 127) && stderr.startsWith(`${STARTER}: `)) {
      return { kind: "no-start", code: status === 126 && /denied|directory$/m.test(stderr) ? "EACCES" : "ENOENT" };
    }
    const signal = Object.entries(constants.signals).find(([, number]) => number === status - 128)?.[0];
    return signal === undefined ? { kind: "exit", code: status } : { kind: "signal", signal };
  }

  #number(word: string): number | undefined {
    const digits = new RegExp(`^${word} (\\d+)\n`, "m").exec(this.#text)?.[1];
    return digits === undefined ? undefined : Number(digits);
  }
}
