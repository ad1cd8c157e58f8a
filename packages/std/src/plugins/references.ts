import { exact, orReference, plugin, Reference, reference, type Value } from "@cfg/plugin-sdk";
import { refuse } from "../refusals.js";

export const create_environment_reference = plugin(
  {
    doc: "A reference to an environment variable of the agent that deploys.",
    params: { name: orReference("string") },
    returns: reference("string"),
    pure: true,
  },
  ({ name }) => new Reference("std::Environment", "string", new Map([["name", name]])),
);

export const create_int_reference = plugin(
  {
    doc: "A reference to a value, or to another reference, read as an int.",
    params: { value: exact(orReference("any")) },
    returns: reference("int"),
    pure: true,
  },
  ({ value }) => new Reference("std::IntReference", "int", new Map([["value", value]])),
);

export const create_fact_reference = plugin(
  {
    doc: "A reference to a fact of a resource.",
    params: { resource: exact("std::Resource"), fact_name: "string" },
    returns: reference("string"),
    pure: true,
  },
  ({ resource, fact_name }, context) => {
    const args = new Map<string, Value>([
      ["environment", context.environmentId ?? null],
      [
        "resource_id",
        context.resourceId(resource) ?? refuse("no resource definition covers this instance, so it has no facts"),
      ],
      ["fact_name", fact_name],
      ["mocked_facts", null],
    ]);
    return new Reference("std::FactReference", "string", args);
  },
);
