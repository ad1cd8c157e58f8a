import fc from "fast-check";
import * as t from "io-ts";
import { describe, expect, it } from "vitest";
import { KIND, Reference } from "../values/value.js";
import { codecOfType, decode, float, int } from "./codecs.js";
import { typeText } from "./model-type.js";
import {
  dict,
  dynamicProxy,
  exact,
  list,
  MODEL_TYPE,
  modelType,
  modelTypeOf,
  nullable,
  orReference,
  reference,
  type TypeSpec,
  union,
} from "./spec.js";
import { parseTypeString } from "./type-string.js";

class Disk {
  static readonly [MODEL_TYPE] = { kind: "dataclass", name: "Disk", record: Disk } as const;
  readonly label = "boot";
}

describe("a type string", () => {
  it.each(["int", "dict[int[]]?", "dict[std::Host?][]", "list", "dict", "net::vlan::id"])(
    "%s reads back as written",
    (text) => {
      expect(typeText(parseTypeString(text))).toBe(text);
    },
  );

  it.each(["", "int[", "int??", "dict[]]", "dict[int", "list[int]", "a b", "Net::host", "std::", "string|int"])(
    "'%s' is refused",
    (text) => {
      expect(() => parseTypeString(text)).toThrow(`'${text}' is not a model type`);
    },
  );

  it("tells built-in types from the names of typedefs and entities", () => {
    const kinds = ["null", "list", "dict", "port", "Host"].map((text) => parseTypeString(text).kind);
    expect(kinds).toEqual(["null", "list", "dict", "named", "named"]);
  });

  it.each(["any", "string", "int", "float", "number", "bool", "null"])("%s has no item type", (kind) => {
    expect(parseTypeString(kind)).toEqual({ kind });
  });

  it("nests a hundred deep, and no deeper", () => {
    expect(parseTypeString(`int${"[]".repeat(100)}`).kind).toBe("list");
    expect(() => parseTypeString(`int${"[]".repeat(101)}`)).toThrow("is not a model type");
  });

  it("is parsed or refused, whatever its text", () => {
    const pieces = fc.constantFrom("int", "dict[", "]", "[]", "?", "::", "A", " ", "[", "list");
    fc.assert(
      fc.property(fc.array(pieces, { maxLength: 8 }), (parts) => {
        let type;
        try {
          type = parseTypeString(parts.join(""));
        } catch (error) {
          expect(error).toBeInstanceOf(TypeError);
          return;
        }
        expect(parseTypeString(typeText(type))).toEqual(type);
      }),
      { seed: 2, numRuns: 500 },
    );
    expect(() => parseTypeString(`int${"[]".repeat(100_000)}`)).toThrow(TypeError);
  });
});

describe("a codec", () => {
  const decodeAs = (type: string, value: unknown) => decode(codecOfType(parseTypeString(type)), value);

  const INSTANCE = { [KIND]: "instance" };
  const REFERENCE = new Reference("a::B", "int", new Map());

  it.each<[text: string, spec: TypeSpec, taken: unknown[], refused: unknown[]]>([
    ["any", "any", [1, null], []],
    ["string", "string", [""], [1]],
    ["int", "int", [1], [1.5, 2 ** 53, "1"]],
    ["float", "float", [1, 1.5], ["1"]],
    ["number", "number", [1, 1.5], [true]],
    ["bool", "bool", [false], [0]],
    ["null", "null", [null], [undefined]],
    ["Host", "Host", [INSTANCE], [{}]],
    ["net::Host", dynamicProxy("net::Host"), [INSTANCE], [{}]],
    ["net::ipV4", "net::ipV4", ["left to the compiler"], []],
    ["Disk[]", list(Disk), [[new Disk()]], [[{ label: "boot" }], new Disk()]],
    ["dict[int]", dict("int"), [{ a: 1 }], [{ a: "1" }, [1], null]],
    ["int | string", union("int", "string"), [1, "a"], [null]],
    ["Reference[int]", reference("int"), [REFERENCE], [1]],
    ["int", exact("int"), [1], ["1"]],
    ["int?", modelType("int?"), [1, null], ["1"]],
    ['"a"', t.literal("a"), ["a"], ["b"]],
  ])("of %s takes only its own values", (text, spec, taken, refused) => {
    const codec = codecOfType(modelTypeOf(spec));
    expect(typeText(modelTypeOf(spec))).toBe(text);
    expect([...taken, ...refused].filter((value) => "value" in decode(codec, value))).toEqual(taken);
    expect([...taken, ...refused].filter((value) => codec.is(value))).toEqual(taken);
  });

  it.each<[t.Mixed, unknown, (string | number)[], string]>([
    [int, "1", [], "int"],
    [codecOfType({ kind: "float" }), "1", [], "float"],
    [t.union([t.null, t.array(int)]), ["1"], [0], "int"],
    [t.intersection([t.type({ a: int }), t.type({ b: t.string })]), {}, ["a"], "int"],
  ])("reports the first of the deepest faults: %#", (codec, value, path, expected) => {
    expect(decode(codec, value)).toMatchObject({ refusal: { path, expected } });
  });

  const [A, B] = [t.type({ a: int }), t.partial({ b: t.string })];

  it.each<[shape: string, codec: t.Mixed, isKept: boolean, keys?: string[]]>([
    ["string[]", t.array(t.string), false],
    ["string[]", t.readonly(t.array(t.string)), false],
    ["dict[bool]", t.record(t.string, t.boolean), false],
    ["dict[bool]", t.record(t.keyof({ a: null }), t.boolean), true],
    ["number", t.Int, true],
    ["any", t.literal("a"), true],
    ["dict", t.exact(A), true, ["a"]],
    ["dict", t.intersection([A, B, t.UnknownRecord]), true, ["a", "b"]],
    ["any", t.intersection([A, t.string]), true],
  ])("has the shape %s: %#", (shape, codec, isKept, keys) => {
    const type = modelTypeOf(codec);
    const shown = type.kind === "codec" ? type.of : type;
    expect([typeText(shown), type.kind === "codec"]).toEqual([shape, isKept]);
    expect(shown.kind === "dict" && shown.fields ? [...shown.fields.keys()] : undefined).toEqual(keys);
  });

  it("gives the path to the wrong item", () => {
    expect(decodeAs("dict[int[]]?", { ports: [80, 1.5] })).toEqual({
      refusal: { path: ["ports", 1], expected: "int", actual: 1.5, message: undefined },
    });
  });

  it("that was made of a type gives that type back", () => {
    const type = parseTypeString("net::Host");
    expect(modelTypeOf(codecOfType(type))).toEqual(type);
  });

  it("keeps __proto__ as a key", () => {
    const { value } = decodeAs("dict[int[]]", JSON.parse('{"__proto__": [1]}')) as { value: object };
    expect(Object.entries(value)).toEqual([["__proto__", [1]]]);
  });

  it("becomes a model type, and is kept only where it says more", () => {
    expect(modelTypeOf(t.readonlyArray(t.union([t.string, int])))).toEqual({
      kind: "list",
      of: { kind: "union", members: [{ kind: "string" }, { kind: "int" }] },
    });
    expect(modelTypeOf(t.type({ ratio: float }))).toMatchObject({
      kind: "codec",
      of: { kind: "dict", fields: new Map([["ratio", { kind: "float" }]]) },
    });
  });
});

it("writes composed types for people", () => {
  expect(typeText(modelTypeOf(nullable(orReference("string"))))).toBe("(Reference[string] | string)?");
  expect(() => modelTypeOf(undefined as never)).toThrow("found undefined");
});

it("makes a proxy only of an entity", () => {
  expect(modelTypeOf(dynamicProxy("net::Host"))).toEqual({ kind: "named", name: "net::Host", asProxy: true });
  expect(() => dynamicProxy("Host[]")).toThrow("takes the name of an entity");
});
