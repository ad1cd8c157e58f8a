import { isDiagnosticError } from "@cfg/core-types";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readPieces, type InternalReadOptions } from "./documents.js";
import { fromPlain, printYaml, type MapNode, type Warning, type YamlNode } from "./index.js";
import { PrintedMap } from "./printed-map.js";
import { fileOf, placeOf } from "./test-support.js";

const HEAD = "spec:\n  versions:\n  - schema:\n      openAPIV3Schema:\n";
const TAIL = "    served: true\n";

function definitionOf(schema: string, indent = 8) {
  return HEAD + schema.replace(/^(?=.)/gm, " ".repeat(indent)) + TAIL;
}

function read(text: string, options: InternalReadOptions = { printsSchemas: true }) {
  return readPieces(fileOf(text), options).documents[0] as MapNode;
}

function schemaOf(root: MapNode) {
  const version = root.getMap("spec")?.getList("versions")?.items[0];
  return version?.kind === "map" ? version.getMap("schema")?.getMap("openAPIV3Schema") : undefined;
}

function isPrinted(map: MapNode | undefined) {
  return map instanceof PrintedMap && map.printed !== undefined;
}

function outlineOf(node: YamlNode): unknown {
  if (node.kind === "scalar") return [node.offset, node.text, node.type, node.style];
  if (node.kind === "list") return [node.offset, node.flow, node.items.map(outlineOf)];
  return [node.offset, node.flow, node.entries.map(({ key, offset, value }) => [key, offset, outlineOf(value)])];
}

/** All that a caller can see of a text: its output, its warnings and its nodes, or else its error and when that came. */
function outcomeOf(text: string, options: InternalReadOptions) {
  const warnings: Warning[] = [];
  const warn = (warning: Warning) => warnings.push(warning);
  let root: MapNode | undefined;
  try {
    root = read(text, { ...options, warn });
    return { yaml: printYaml(root, { warn }), warnings, nodes: outlineOf(root) };
  } catch (thrown) {
    if (!isDiagnosticError(thrown)) throw thrown;
    return { error: thrown.diagnostic, wasRead: root !== undefined, warnings };
  }
}

function expectSameOutcome(text: string, options: InternalReadOptions = {}) {
  expect(outcomeOf(text, { ...options, printsSchemas: true })).toEqual(outcomeOf(text, options));
}

const USUAL = `\
description: |-
  A widget.

    Indented: yes # and no comment
properties:
  size:
    default: {}
    description: A line that is long enough to be folded, since it goes past the eightieth column
    enum:
    - small
    - "on"
    maximum: 0x10
x-kubernetes-validations:
- message: 'too large'
  rule: self.size < 10
`;

describe("a schema that is printed without being parsed", () => {
  test.each([
    ["as a generator writes it", definitionOf(USUAL)],
    ["indented further", definitionOf(USUAL, 11)],
    ["with indented lists", definitionOf("required:\n  - a\n  - b: 1\n    c: 2\ntype: object\n")],
    ["with comments and blank lines", definitionOf("# a\na: # b\n\n  b: c # d\n\n# e\nd:\n  text on\n  two lines\n")],
    ["with Windows line ends", definitionOf(USUAL).replaceAll("\n", "\r\n")],
    ["at the end of a text without a last line break", `${HEAD}        a: |+\n          b\n\n        c: d`],
  ])("gives the same bytes and nodes %s", (_, text) => {
    expect(isPrinted(schemaOf(read(text)))).toBe(true);
    expectSameOutcome(text);
  });

  test.each([
    ["keys out of order", "b: 1\na: 2\n"],
    ["a repeated key", "a: 1\na: 2\n"],
    ["a key that needs quotes", "a: 1\nn: 2\n"],
    ["an anchor", "a: &x 1\nb: *x\n"],
    ["a missing value", "a:\nb: 1\n"],
    ["a value that is warned of", "a: >\n  b\n\n   c\n  d\n"],
    ["a value that cannot be printed", "a: .inf\n"],
    ["a line separator", "a: |\n  b\u2028          c\n"],
  ])("is parsed after all for %s", (_, schema) => {
    expect(isPrinted(schemaOf(read(definitionOf(schema))))).toBe(false);
    expectSameOutcome(definitionOf(schema));
  });

  test.each([5, 6, 7, 8, 9])("is held to a depth of %i like any other map", (depth) => {
    expectSameOutcome(definitionOf("a:\n  b:\n    c: {}\nd: 1\n"), { limits: { "yaml-depth": depth } });
  });

  test("is printed anew after an edit, which its copies do not see", () => {
    const root = read(definitionOf("type: object\n"));
    const copy = root.clone();
    schemaOf(root)!.set("title", fromPlain("edited"));

    expect(printYaml(root)).toBe(definitionOf("title: edited\ntype: object\n"));
    expect(printYaml(root.clone())).toBe(printYaml(root));
    expect(isPrinted(schemaOf(copy))).toBe(true);
    expect(printYaml(copy)).toBe(definitionOf("type: object\n"));
  });

  test("is printed anew at another indentation", () => {
    const version = read(definitionOf("a:\n  b: c\n")).getMap("spec")!.getList("versions")!.items[0]!;
    expect(printYaml(version)).toBe("schema:\n  openAPIV3Schema:\n    a:\n      b: c\nserved: true\n");
  });

  test("has nodes that know their lines", () => {
    const schema = schemaOf(read(`---\n${definitionOf("a: 1\nb: 2\n")}`));
    expect(placeOf(schema?.get("b"))).toBe("test.yaml:7:12");
  });

  const word = fc.constantFrom(..."a b10 b9 Z _x $ref x-y y no Null true 0 012 1e3 é : - # |".split(" "), "", "  ");
  const separator = fc.constantFrom(" ", " ", " ", "\n", "\n\n", "\n ", "\t", "");
  const text = fc.array(fc.tuple(word, separator), { maxLength: 40 }).map((parts) => parts.flat().join("").trim());
  const key = fc.constantFrom("a", "b9", "b10", "items", "item", "Z", "_x", "$ref", "x-y", "type");
  const { map } = fc.letrec((tie) => ({
    map: fc.dictionary(key, tie("value"), { minKeys: 1, maxKeys: 3 }),
    value: fc.oneof({ maxDepth: 4 }, word, text, fc.integer(), tie("map"), fc.array(tie("value"), { maxLength: 2 })),
  }));
  const printed = map.map((openAPIV3Schema) =>
    printYaml(fromPlain({ spec: { versions: [{ schema: { openAPIV3Schema }, served: true }] } })),
  );
  const slip = fc.record({
    place: fc.nat(),
    removed: fc.nat(2),
    added: fc.constantFrom(..." |  |\n|\n\n|\t| # c|: |- |'|\"|&a |*a|! |>|[|? |+|2|\r|\n---\n|\n...\n|".split("|")),
  });

  test("cannot be told from one that is parsed, whatever is typed into it", () => {
    let shortCuts = 0;
    const property = fc.property(printed, fc.array(slip, { maxLength: 2 }), fc.nat(3), (original, slips, shift) => {
      let changed = original.replace(/^ {8}/gm, " ".repeat(8 + shift));
      for (const { place, removed, added } of slips) {
        const at = changed.indexOf("Schema:") + (place % (changed.length - changed.indexOf("Schema:")));
        changed = changed.slice(0, at) + added + changed.slice(at + removed);
      }
      if (slips.length === 0 && isPrinted(schemaOf(read(changed)))) shortCuts++;
      expectSameOutcome(changed);
    });
    fc.assert(property, { seed: 7, numRuns: 1500 });
    expect(shortCuts).toBeGreaterThan(200);
  });
});
