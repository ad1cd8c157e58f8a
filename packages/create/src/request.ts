import { createInterface } from "node:readline";
import { problemWith } from "./names.js";

const KINDS = {
  module: "a model, a template and typed plugins",
  plugin: "a kustomize generator and a transformer",
  project: "a model, a kustomization and an overlay",
} as const;

/** What can be scaffolded. */
export type Kind = keyof typeof KINDS;

/** What to scaffold. */
export interface Request {
  readonly kind: Kind;
  /** The npm package's name, with or without a scope. */
  readonly name: string;
}

/** Where questions are asked. */
export interface Terminal {
  readonly input: NodeJS.ReadableStream;
  readonly output: NodeJS.WritableStream;
}

const CHOICES = "module, plugin or project";

function problemWithKind(kind: string): string | undefined {
  return Object.hasOwn(KINDS, kind) ? undefined : `\`${kind}\` is not ${CHOICES}`;
}

/** The request that a command line makes. What it leaves out is asked for, if there is a terminal. */
export async function completeRequest(
  operands: readonly string[],
  terminal?: Terminal,
): Promise<Request | { readonly problem: string }> {
  let [kind, name] = operands;
  const problem =
    (operands.length > 2 ? "give one kind and one name" : undefined) ??
    (kind === undefined ? undefined : problemWithKind(kind)) ??
    (name === undefined ? undefined : problemWith(name));
  if (problem !== undefined) return { problem };
  if (name === undefined && terminal !== undefined) [kind, name] = await askFor(kind, terminal);
  if (kind === undefined) return { problem: `say what to make (${CHOICES}), and its name` };
  return name === undefined ? { problem: `give the ${kind} a name` } : { kind: kind as Kind, name };
}

/** An answer is undefined if the input ends before it. */
async function askFor(given: string | undefined, { input, output }: Terminal): Promise<(string | undefined)[]> {
  // The terminal's own line editing is used, so that Ctrl-C stays a signal.
  const reader = createInterface({ input, terminal: false });
  const lines: AsyncIterator<string, undefined> = reader[Symbol.asyncIterator]();
  async function ask(question: string, check: (answer: string) => string | undefined): Promise<string | undefined> {
    for (;;) {
      output.write(question);
      const answer = (await lines.next()).value?.trim();
      const problem = answer === undefined ? undefined : check(answer);
      if (problem === undefined) return answer;
      if (answer !== "") output.write(`${problem}\n`);
    }
  }
  try {
    if (given === undefined) {
      for (const [kind, summary] of Object.entries(KINDS)) output.write(`  ${kind.padEnd(8)} ${summary}\n`);
    }
    const kind = given ?? (await ask("What do you want to make? ", problemWithKind));
    return kind === undefined ? [] : [kind, await ask("Its package name: ", problemWith)];
  } finally {
    reader.close();
  }
}
