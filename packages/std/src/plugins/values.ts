import { deprecated, exact, isUnknown, optional, orReference, plugin } from "@cfg/plugin-sdk";
import * as python from "../jinja/python/index.js";
import { refuse, refusingBadValues } from "../refusals.js";
import { validate } from "../validation/index.js";

const anyValue = exact("any");

export const assert = plugin(
  {
    doc: "Fails the compile unless the expression is true.",
    params: { expression: "bool", message: optional("string", "") },
    returns: "null",
    pure: true,
  },
  ({ expression, message }) => (expression ? null : refuse(`Assertion error: ${message}`)),
);

export const inlineif = plugin(
  {
    doc: "`a` if the condition holds, else `b`. Unknown if either is.",
    params: { conditional: "bool", a: anyValue, b: anyValue },
    returns: anyValue,
    pure: true,
  },
  ({ conditional, a, b }) => (conditional ? a : b),
);

export const isset = plugin(
  { doc: "Whether the value is not null.", params: { value: anyValue }, returns: "bool", pure: true },
  ({ value }) => value !== null,
);

export const is_unknown = plugin(
  {
    doc: "Whether the value itself is unknown. A list that holds an unknown is not.",
    params: { value: exact(orReference("any")) },
    returns: "bool",
    acceptsUnknown: true,
    pure: true,
  },
  ({ value }) => isUnknown(value),
);

export const validate_type = plugin(
  {
    doc: 'Whether the value is valid for a type of pydantic or Python, such as `"pydantic.conint"` with `{"gt": 0}`.',
    params: { fq_type_name: "string", value: anyValue, validation_parameters: optional(exact("dict"), null) },
    returns: "bool",
    pure: true,
  },
  ({ fq_type_name, value, validation_parameters }) => validate(fq_type_name, value, validation_parameters),
);

export const equals = deprecated(
  plugin(
    {
      doc: "Fails the compile unless the two values are equal.",
      params: { arg1: anyValue, arg2: anyValue, desc: optional("string", null) },
      returns: "null",
      pure: true,
    },
    ({ arg1, arg2, desc }) =>
      refusingBadValues(() => {
        const [left, right] = [python.fromModel(arg1), python.fromModel(arg2)];
        if (python.equals(left, right)) return null;
        return refuse(`${python.str(left)} != ${python.str(right)}${desc === null ? "" : `: ${desc}`}`);
      }),
  ),
  { replacedBy: "the `==` binary operator" },
);

export const invert = deprecated(
  plugin({ doc: "The negation.", params: { value: "bool" }, returns: "bool", pure: true }, ({ value }) => !value),
  { replacedBy: "the `not` unary operator" },
);
