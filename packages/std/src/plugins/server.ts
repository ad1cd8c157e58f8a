// cfg has no server. These plugins let a model that was written for one compile all the same.
import { exact, optional, plugin, Unknown } from "@cfg/plugin-sdk";
import { refuse } from "../refusals.js";

export const getfact = plugin(
  {
    doc: "The default, or unknown if that is null: there is no server to hold facts.",
    params: { resource: exact("any"), fact_name: "string", default_value: optional(exact("any"), null) },
    returns: exact("any"),
    pure: true,
  },
  ({ default_value }) => default_value ?? new Unknown(),
);

export const environment = plugin(
  { doc: "The id of the environment. An error if none is configured.", returns: "string", pure: true },
  (_, { environmentId }) => environmentId ?? refuse("no environment is configured for this compile"),
);

export const environment_name = plugin(
  { doc: "Unknown: there is no server to name the environment.", returns: "string", pure: true },
  () => new Unknown(),
);

export const environment_server = plugin({ doc: "An error: there is no server.", returns: "string", pure: true }, () =>
  refuse("cfg compiles without a server, so there is no server's name to give"),
);

export const server_port = plugin(
  { doc: "8888, the port of an unconfigured server.", returns: "int", pure: true },
  () => 8888,
);

export const server_ssl = plugin(
  { doc: "False, as for an unconfigured server.", returns: "bool", pure: true },
  () => false,
);

export const server_ca = plugin(
  { doc: "The empty text, as for an unconfigured server.", returns: "string", pure: true },
  () => "",
);

export const server_token = plugin(
  {
    doc: "The empty text: there is no server to issue a token.",
    params: { client_types: optional("string[]", ["agent"]) },
    returns: "string",
    pure: true,
  },
  () => "",
);
