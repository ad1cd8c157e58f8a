import { dict, exact, keywords, list, optional, orReference, plugin, rest, union } from "@cfg/plugin-sdk";
import { nestedText } from "@cfg/plugin-sdk/values";
import { readField } from "../fields.js";
import * as python from "../jinja/python/index.js";
import { checkSize, refusingBadValues } from "../refusals.js";

export const upper = plugin(
  { doc: "The text in upper case.", params: { string: "string" }, returns: "string", pure: true },
  ({ string }) => string.toUpperCase(),
);

export const lower = plugin(
  { doc: "The text in lower case.", params: { string: "string" }, returns: "string", pure: true },
  ({ string }) => string.toLowerCase(),
);

export const capitalize = plugin(
  {
    doc: "The first character in upper case and all others in lower case.",
    params: { string: "string" },
    returns: "string",
    pure: true,
  },
  ({ string }) => python.capitalize(string),
);

export const length = plugin(
  { doc: "The number of code points.", params: { value: "string" }, returns: "int", pure: true },
  ({ value }) => python.textLength(value),
);

export const limit = plugin(
  {
    doc: "The first `length` characters. A negative length drops that many from the end.",
    params: { string: "string", length: exact("int") },
    returns: "string",
    pure: true,
  },
  ({ string, length }) => python.sliceText(string, 0, Number(length)),
);

export const replace = plugin(
  {
    doc: "Replaces every occurrence of `old`, taken literally.",
    params: { string: "string", old: "string", new: "string" },
    returns: "string",
    pure: true,
  },
  ({ string, old, new: replacement }, { limits }) => {
    const growth = replacement.length - old.length;
    const matches = growth <= 0 ? 0 : old === "" ? string.length + 1 : string.split(old).length - 1;
    checkSize(string.length + matches * growth, limits, "text-length", "characters in one text");
    return python.replace(string, old, replacement);
  },
);

export const split = plugin(
  {
    doc: "The parts between occurrences of `delim`, empty ones too.",
    params: { string_list: "string", delim: "string" },
    returns: exact("string[]"),
    pure: true,
  },
  ({ string_list, delim }) => refusingBadValues(() => python.split(string_list, delim)),
);

export const hostname = plugin(
  { doc: "The text before the first dot.", params: { fqdn: "string" }, returns: "string", pure: true },
  ({ fqdn }) => fqdn.split(".", 1)[0]!,
);

export const unique_file = plugin(
  {
    doc: "The MD5 of the seed, in hexadecimal, between prefix and suffix. `length` has no effect.",
    params: { prefix: "string", seed: "string", suffix: "string", length: optional(exact("int"), 20) },
    returns: "string",
    pure: true,
  },
  // Importing crypto at the top would cost every start of cfg.
  ({ prefix, seed, suffix }) => prefix + process.getBuiltinModule("node:crypto").hash("md5", seed) + suffix,
);

export const format = plugin(
  {
    doc: "Fills the fields of a text as Python's `str.format` does: `{}`, `{0}`, `{name.attribute:>8}`.",
    params: { __string: "string", args: rest(exact("any")), kwargs: keywords(exact("any")) },
    returns: "string",
    pure: true,
  },
  ({ __string, args, kwargs }) =>
    refusingBadValues(() =>
      python.braceFormat(__string, args.map(python.fromModel), kwargs as ReadonlyMap<string, python.PyValue>, {
        attributeOf: (instance, name) => python.fromModel(readField(instance, name)),
      }),
    ),
);

export const is_base64_encoded = plugin(
  {
    doc: "Whether the text is base64 in the standard alphabet, with exact padding and no white space.",
    params: { s: "string" },
    returns: "bool",
    pure: true,
  },
  ({ s }) => s.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(s),
);

export const json_dumps = plugin(
  {
    doc: "The value as one line of ASCII JSON, with keys in their order.",
    params: { obj: exact("any") },
    returns: "string",
    pure: true,
  },
  ({ obj }) => refusingBadValues(() => python.writeJson(python.fromModel(obj))),
);

export const json_loads = plugin(
  {
    doc: "The value of a JSON text. Ints stay exact and apart from floats, and nested lists stay nested.",
    params: { s: "string" },
    returns: exact("any"),
    pure: true,
  },
  ({ s }, { limits }) => refusingBadValues(() => python.readJson(s, limits.nesting)),
);

export const print = plugin(
  {
    doc: "Adds a line to the compile's output. An unknown prints nothing.",
    params: { message: exact(union(list(orReference("any")), dict(orReference("any")), orReference("any"))) },
    returns: "null",
    pure: true,
  },
  ({ message }, context) => {
    context.print(typeof message === "string" ? message : message === null ? "None" : nestedText(message));
    return null;
  },
);
