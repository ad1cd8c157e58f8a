import { type Context, deprecated, exact, optional, plugin, Unknown } from "@cfg/plugin-sdk";
import { markSecret, parseIntText } from "@cfg/plugin-sdk/values";
import { ensurePassword, findPassword, PASSWORD_FILE } from "../password-file.js";
import { checkSize, refuse } from "../refusals.js";

function environmentVariable({ env }: Context, name: string): string | undefined {
  return Object.hasOwn(env, name) ? env[name] : undefined;
}

export const get_env = plugin(
  {
    doc: "An environment variable, even an empty one; else the default; else unknown.",
    params: { name: "string", default_value: optional("string?", null) },
    returns: "string",
    pure: true,
  },
  ({ name, default_value }, context) => environmentVariable(context, name) ?? default_value ?? new Unknown(),
);

export const get_env_int = deprecated(
  plugin(
    {
      doc: "Like `get_env`, read as a decimal int.",
      params: { name: "string", default_value: optional(exact("int?"), null) },
      returns: exact("int"),
      pure: true,
    },
    ({ name, default_value }, context) => {
      const text = environmentVariable(context, name);
      if (text === undefined) return default_value ?? new Unknown();
      return parseIntText(text) ?? refuse(`the environment variable ${name} does not hold an int`);
    },
  ),
  { replacedBy: "int(std::get_env(...))" },
);

export const password = plugin(
  {
    doc: `The entry of this id in the project's \`${PASSWORD_FILE}\`.`,
    params: { pw_id: "string" },
    returns: "string",
  },
  ({ pw_id }, context) => {
    const help = `add a line \`${pw_id}=…\`, or use std::generate_password`;
    const found = findPassword(context, pw_id) ?? refuse(`${PASSWORD_FILE} has no password \`${pw_id}\``, help);
    return markSecret(context, found);
  },
);

export const generate_password = plugin(
  {
    doc: "Like `password`, but makes and saves a random one of letters and digits if there is none.",
    params: { pw_id: "string", length: optional("int", 20) },
    returns: "string",
  },
  ({ pw_id, length }, context) => {
    if (/[=\r\n]/.test(pw_id)) refuse("the id of a password cannot hold `=` or a line break");
    checkSize(length, context.limits, "text-length", "characters in one text");
    return markSecret(context, ensurePassword(context, pw_id, length));
  },
);

export const timestamp = plugin(
  { doc: "The Unix time, in whole seconds.", params: { dummy: optional(exact("any"), null) }, returns: "int" },
  () => Math.floor(Date.now() / 1000),
);
