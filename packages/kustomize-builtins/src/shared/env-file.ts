import { isUtf8 } from "node:buffer";
import { errorAt, type Origin, type PluginHost } from "@cfg/plugin-sdk/advanced";

/** One key of a ConfigMap or a Secret. */
export interface DataPair {
  readonly key: string;
  readonly value: string | Uint8Array;
  readonly origin: Origin;
}

/** kustomize stops reading an env file at a line of this many bytes, and reports nothing. */
const MAX_LINE_BYTES = 64 * 1024;
const LEADING_SPACE = /^[\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/;

/** The pairs of an env file, each with its line as its origin. No origin leads to a value: they may be secret. */
export function readEnvFile(path: string, bytes: Uint8Array, host: PluginHost): DataPair[] {
  // Latin-1 keeps one character for each byte.
  const rawLines = Buffer.from(bytes).toString("latin1").split("\n");
  const file = { path, text: "" };
  const pairs: DataPair[] = [];
  const remarks = new Map<string, ShellDifference & { origin: Origin; lines: number }>();
  for (const [index, raw] of rawLines.entries()) {
    const origin = { file, offset: file.text.length };
    if (raw.length >= MAX_LINE_BYTES) {
      const message = "this line is 64 KiB or longer, so it and the rest of the file are ignored";
      file.text += "…\n";
      host.warn(origin, "env-file-cut-off", message, "put the value in a file of its own, and list that under `files`");
      break;
    }
    const lineBytes = Buffer.from(raw, "latin1");
    if (!isUtf8(lineBytes)) {
      file.text += "…\n";
      throw errorAt(origin, "unreadable-file", `${path} is not UTF-8 text`, { help: "save it as UTF-8" });
    }
    const line = lineBytes
      .toString()
      .replace(index === 0 ? /^\uFEFF|\r$/g : /\r$/, "")
      .replace(LEADING_SPACE, "");
    const equals = line.indexOf("=");
    const isPair = line !== "" && !line.startsWith("#") && equals !== 0;
    file.text += isPair && equals > 0 ? `${line.slice(0, equals)}=…\n` : "…\n";
    const pair = equals < 0 ? { key: line, value: "" } : { key: line.slice(0, equals), value: line.slice(equals + 1) };
    let remark = isPair ? shellDifferenceIn(pair.key, equals < 0 ? undefined : pair.value) : undefined;
    if (/\r./.test(line)) remark = LONE_CARRIAGE_RETURN;
    if (remark !== undefined) {
      const first = remarks.get(remark.message) ?? { ...remark, origin, lines: 0 };
      remarks.set(remark.message, { ...first, lines: first.lines + 1 });
    }
    if (isPair) pairs.push({ ...pair, origin });
  }
  for (const { message, help, origin, lines } of remarks.values()) {
    const count = lines === 1 ? "" : ` (${lines} lines of this file are like that)`;
    host.warn(origin, "env-line-taken-literally", message + count, help);
  }
  return pairs;
}

interface ShellDifference {
  readonly message: string;
  readonly help: string;
}

const LONE_CARRIAGE_RETURN: ShellDifference = {
  message: "a carriage return alone does not end a line, so what follows it is part of this one",
  help: "save the file with LF or CRLF line ends",
};

/** Says how a shell would read a line differently from kustomize, if it would. */
function shellDifferenceIn(key: string, value: string | undefined): ShellDifference | undefined {
  if (value === undefined) {
    const help = "write `KEY=value` on one line; the environment is never read";
    return { message: "this line has no `=`, so it is a key with an empty value", help };
  }
  if (key.startsWith("export ")) return { message: "`export` stays part of the key", help: "remove it" };
  if (key !== key.trimEnd()) return { message: "the space before `=` stays part of the key", help: "remove it" };
  if (/^(["']).*\1$/s.test(value))
    return { message: "the quotes stay part of the value", help: "remove them, unless the value should hold them" };
  if (!/\s#\s/.test(value)) return undefined;
  return { message: "the comment stays part of the value", help: "put it on a line of its own" };
}
