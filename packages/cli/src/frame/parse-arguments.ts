import { parseArgs, type ParseArgsConfig } from "node:util";
import { didYouMean } from "@cfg/core-types";
import { UsageError, type Flag, type Flags, type FlagValues } from "../command.js";

/** What the help calls a flag's value, or `undefined` for a switch. */
export function valueName({ value, choices }: Flag): string | undefined {
  return choices?.join("|") ?? value;
}

/** Splits a command's arguments into its operands and the values of its flags. */
export function parseArguments<F extends Flags>(
  args: readonly string[],
  flags: F,
): { operands: string[]; values: FlagValues<F> } {
  const options: ParseArgsConfig["options"] = {};
  const values: Record<string, boolean | string | string[] | undefined> = {};
  for (const [name, flag] of Object.entries(flags)) {
    const isSwitch = valueName(flag) === undefined;
    options[name] = { type: isSwitch ? "boolean" : "string", ...(flag.short ? { short: flag.short } : {}) };
    values[name] = isSwitch ? false : flag.repeatable ? [] : undefined;
  }

  // Not strict: the messages are ours, and a switch may be written `--flag=true`, as for kustomize.
  const { positionals, tokens } = parseArgs({ args: [...args], options, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value } = token;
    if (!Object.hasOwn(flags, name)) {
      const known = Object.keys(flags).map((each) => `--${each}`);
      throw new UsageError(`unknown flag \`${rawName}\``, didYouMean(rawName, known));
    }
    const earlier = values[name];
    if (typeof earlier === "boolean") values[name] = switchValue(rawName, value);
    else if (Array.isArray(earlier)) earlier.push(checkedValue(rawName, flags[name]!, value));
    else values[name] = checkedValue(rawName, flags[name]!, value);
  }
  return { operands: positionals, values: values as FlagValues<F> };
}

function switchValue(written: string, value = "true"): boolean {
  if (/^(true|t|1)$/i.test(value)) return true;
  if (/^(false|f|0)$/i.test(value)) return false;
  throw new UsageError(`\`${written}\` is true or false, not \`${value}\``);
}

function checkedValue(written: string, flag: Flag, value: string | undefined): string {
  if (value === undefined) throw new UsageError(`\`${written}\` needs a value: ${String(valueName(flag))}`);
  if (flag.choices?.includes(value) === false) {
    const message = `\`${written}\` is one of ${flag.choices.join(", ")}, not \`${value}\``;
    throw new UsageError(message, didYouMean(value, flag.choices));
  }
  return value;
}

/** Checks the operands against those that a command declares. */
export function checkOperands(given: readonly string[], declared: readonly string[]): void {
  const missing = declared[given.length];
  if (missing !== undefined && !missing.startsWith("[")) throw new UsageError(`${missing} is missing`);
  const extra = given[declared.length];
  const takesAnyNumber = declared.at(-1)?.includes("…") === true;
  if (extra !== undefined && !takesAnyNumber) throw new UsageError(`unexpected argument \`${extra}\``);
}
