import { formatDiagnostic, isDiagnosticError } from "@cfg/core-types";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeYaml, printYaml, readDocuments, readResources, readYaml11, toPlain, type MapNode } from "./index.js";
import { failureOf, fileOf, mapOf, placeOf, warningsOf } from "./test-support.js";

const read = (text: string) => readDocuments(fileOf(text)).map((node) => toPlain(node));

describe("syntax", () => {
  test.each([
    ["a:\n- 1\n-\n- - x\n  - y\n- k: v\n  l: w\nb:", { a: [1, null, ["x", "y"], { k: "v", l: "w" }], b: null }],
    ["a: one\n  two\n\n  three # note", { a: "one two\nthree" }],
    ["a: 'it''s \nfine'", { a: "it's fine" }],
    ['a: "\\\'\\x41\\u00e9\\t\\\n   b"#note', { a: "'Aé\tb" }],
    ["a: [1,\n2, b: c,\n]", { a: [1, 2, { b: "c" }] }],
    ['a: {b:, "c":1, ? d : e}', { a: { "b:": "", c: 1, d: "e" } }],
    ["a: |\n  x\n   y\n\nb: |+\n  x\n\nc: |-\n  x\nd: |2\n    x", { a: "x\n y\n", b: "x\n\n", c: "x", d: "  x" }],
    ["a: >\n  x\n  y\n\n  z\n", { a: "x y\nz\n" }],
    ["a: |\n  \tx\n  y\n", { a: "\tx\ny\n" }],
    ["? a\n: - b\n'c d': e", { a: ["b"], "c d": "e" }],
    ["a: !!str 1\nb: !!int '2'\nc: !Ref 3\nd: !!binary cGVhcg==", { a: "1", b: 2, c: "3", d: "pear" }],
    ["a: &x {p: 1, q: 1}\nb: {q: 2, <<: [*x, {p: 3, r: 3}]}", { a: { p: 1, q: 1 }, b: { p: 1, q: 2, r: 3 } }],
    ["\uFEFFa: |\r\n  x\r\n\t\r\nb:\t1\r\n", { a: "x\n", b: 1 }],
    ["a: {80: x, 0x10: y}", { a: { "80": "x", "16": "y" } }],
  ])("reads %j", (text, value) => {
    expect(read(text)).toEqual([value]);
  });

  test("cuts at --- lines and skips empty documents", () => {
    expect(read("---\na: 1\n--- # two\n---\nnull\n---\n{}\n---\nb: 2\n...\n")).toEqual([{ a: 1 }, { b: 2 }]);
  });

  test("takes __proto__ for an ordinary key", () => {
    expect(Object.entries(read("__proto__: {a: 1}")[0]!)).toEqual([["__proto__", { a: 1 }]]);
  });

  test.each([
    ["a: b: c", "yaml-syntax", "1:5", "second `:`"],
    ["a: 1\n  b: 2", "yaml-syntax", "2:3", "already has a value"],
    ["a:\n    b: 1\n  c: 2", "yaml-syntax", "3:3", "indentation"],
    ["a:\n\tb: 1", "yaml-syntax", "2:1", "tab"],
    ["a: 1\nb\nc: 2", "yaml-syntax", "2:1", "expected a key"],
    ["a: 1\n- b", "yaml-syntax", "2:1", "list item"],
    ["a: 'x\nb: 1", "yaml-syntax", "1:4", "never closed"],
    ["a: [x\n", "yaml-syntax", "1:4", "never closed"],
    ["a: [x?y]", "yaml-syntax", "1:6", "expected `,`"],
    ['a: "\\/"', "yaml-syntax", "1:5", "escape"],
    ['a: "\\ud83d\\ude00"', "yaml-syntax", "1:5", "Unicode"],
    ["a: 1\n--- b\n", "yaml-syntax", "2:5", "comment"],
    ["a: \x01", "yaml-encoding", "1:4", "U+0001"],
    ["a: {{ name }}", "invalid-key", "1:4", "`{{`"],
    ["[a]: b", "invalid-key", "1:1", "cannot be a key"],
    ["a: 1\n<<<<<<< HEAD\nb: 2", "yaml-syntax", "2:1", "merge conflict"],
    ["a: {true: 1}", "invalid-key", "1:5", "boolean"],
    ["a: &x 1\n---\nb: *x", "yaml-alias", "3:4", "no anchor"],
    ["a: &x [*x]", "yaml-alias", "1:8", "its own anchor"],
    ["a: 1\nb: 2\na: 3", "duplicate-key", "3:1", "twice"],
    ["a: .inf", "invalid-scalar", "1:4", "infinite"],
  ])("refuses %j", (text, code, place, words) => {
    const failure = failureOf(() => read(text));
    expect(failure).toMatchObject({ code, at: `test.yaml:${place}` });
    expect(failure.message).toContain(words);
  });

  test.each(["a: 1\n...\nb: 2", '{"a": 1}\n{"b": 2}', "  a: 1\nb: 2"])("warns of what it ignores in %j", (text) => {
    expect(warningsOf((warn) => readDocuments(fileOf(text), { warn }))).toMatchObject([{ code: "ignored-text" }]);
  });

  test("drops a quoted merge key, with a warning", () => {
    const text = 'a: {"<<": {b: 1}, c: 2}';
    expect(read(text)).toEqual([{ a: { c: 2 } }]);
    expect(warningsOf((warn) => readDocuments(fileOf(text), { warn }))).toMatchObject([{ code: "quoted-merge-key" }]);
  });

  test("answers any text with documents or a diagnostic", () => {
    const tokens = [
      ...Array.from("ab1-?:,[]{}'\"\\#|>&*!%@ \t\n\r\u2028é"),
      ": ",
      "- ",
      "\n  ",
      "---",
      "...",
      "<<",
      "&a ",
      "*a",
      "|2+",
    ];
    const texts = fc.array(fc.constantFrom(...tokens), { maxLength: 30, size: "max" }).map((parts) => parts.join(""));
    const property = fc.property(texts, (text) => {
      for (const action of [() => read(text), () => readYaml11(fileOf(text))]) {
        try {
          action();
        } catch (error) {
          expect(isDiagnosticError(error) && formatDiagnostic(error.diagnostic)).toContain("test.yaml");
        }
      }
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});

describe("secrets", () => {
  const secret = "kind: Secret\nmetadata:\n  name: db\nstringData:\n";

  test.each(["  key: hunter2: x", '  key: "hunter2', "  key: *hunter2", "  key: !!int hunter2", "hunter2"])(
    "no message quotes %j",
    (line) => {
      expect(formatDiagnostic(failureOf(() => read(secret + line)))).not.toContain("hunter2");
    },
  );

  test("nor a generator's pair under a misspelt field", () => {
    const text = "secretGenerator:\n- literal: !!int A=hunter2";
    expect(formatDiagnostic(failureOf(() => read(text)))).not.toContain("hunter2");
  });

  test("other documents of the file are quoted", () => {
    expect(formatDiagnostic(failureOf(() => read(`${secret}  a: b\n---\ndata: x: y`)))).toContain("data: x: y");
  });
});

describe("limits", () => {
  test("refuses an alias bomb, naming the file and the limit", () => {
    const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
    const bomb = fileOf(["a0: &a0 x", ...levels].join("\n"));
    const failure = failureOf(() => readDocuments(bomb, { limits: { "yaml-alias-nodes": 1000 } }));
    expect(failure.message).toMatch(/test\.yaml.*yaml-alias-nodes/);
    expect(failure.help).toContain("--limit yaml-alias-nodes=");
  });

  test("counts a long text as many nodes", () => {
    const copies = fileOf(`a: &a ${"x".repeat(64_000)}\nb: [*a, *a]`);
    expect(failureOf(() => readDocuments(copies, { limits: { "yaml-alias-nodes": 1500 } })).code).toBe("yaml-limit");
  });

  test.each([
    ["yaml-alias-nodes", 6, "a: &a [x, y]\nb: [*a, *a]"],
    ["yaml-alias-nodes", 3, "a: &a {x: y, z: y}\nb: *a"],
    ["yaml-alias-nodes", 6, `a: &a {${"k".repeat(128)}: ${"v".repeat(128)}}\nb: *a`],
    ["yaml-depth", 5, "a: &a [[x]]\nb: [[*a]]"],
    ["yaml-depth", 5, "a: &a {x: {y: z}}\nb: [[*a]]"],
  ])("reads aliases with `%s` at %d, and not below: %#", (limit, needed, text) => {
    expect(readDocuments(fileOf(text), { limits: { [limit]: needed } })).toHaveLength(1);
    expect(failureOf(() => readDocuments(fileOf(text), { limits: { [limit]: needed - 1 } })).message).toContain(limit);
  });

  test("refuses deep nesting until the limit is raised, and never overflows the stack", () => {
    const nested = (depth: number) => fileOf("[".repeat(depth) + "1" + "]".repeat(depth));
    expect(failureOf(() => readDocuments(nested(501))).code).toBe("yaml-limit");
    expect(readDocuments(nested(501), { limits: { "yaml-depth": 600 } })).toHaveLength(1);
    expect(failureOf(() => readDocuments(nested(100_000), { limits: { "yaml-depth": 1e9 } })).code).toBe("yaml-limit");
  });

  test("takes scalars of ten megabytes in every style", () => {
    const words = "word ".repeat(2_000_000).trim();
    for (const written of [words, `"${words}"`, `|-\n ${words}`, "1".repeat(10_000_000) + "x"]) {
      expect(printYaml(mapOf(`a: ${written}`)).length).toBeGreaterThan(10_000_000);
    }
  });
});

describe("origins", () => {
  test("nodes and keys know their place, whatever the line ends", () => {
    const [, second] = readDocuments(fileOf("a: 1\r\n---\r\nb:\r\n  - 'x'\r\n")) as MapNode[];
    expect(placeOf(second!.entry("b"))).toBe("test.yaml:3:1");
    expect(placeOf(second!.getList("b")!.items[0])).toBe("test.yaml:4:5");
  });

  test.each([
    ["patch: |\n    a: 1\n\n    b: 2\n", "4:8"],
    ["patch: >-\n  {a: 1,\n  b: 2}\n", "3:6"],
    ['patch: "a: \\"1\\"\\nb: 2"', "1:22"],
    ["patch: '{a: ''1'', b: 2}'", "1:23"],
  ])("text inside %j maps to the enclosing file", (text, place) => {
    const inline = mapOf(text).get("patch")!;
    const [patch] = inline.kind === "scalar" ? (readDocuments(inline) as MapNode[]) : [];
    expect(placeOf(patch!.get("b"))).toBe(`test.yaml:${place}`);
  });

  test("so does a syntax error in it", () => {
    const inline = mapOf("x: 1\npatch: |\n  a: 1\n  b: c: d\n").get("patch")!;
    expect(failureOf(() => inline.kind === "scalar" && readDocuments(inline)).at).toBe("test.yaml:4:7");
  });
});

describe("bytes", () => {
  test("UTF-16 with a byte order mark reads like UTF-8", () => {
    const little = Buffer.from("\uFEFFa: é", "utf16le");
    expect(decodeYaml("f", little).text).toBe("a: é");
    expect(decodeYaml("f", Buffer.from(little).swap16()).text).toBe("a: é");
  });

  test("invalid UTF-8 is refused at its line", () => {
    const failure = failureOf(() => decodeYaml("f", Buffer.from("a: 1\nb: é", "latin1")));
    expect(failure).toMatchObject({ code: "yaml-encoding", at: "f:2:4" });
  });
});

describe("resources", () => {
  const item = (name: string) => `{kind: A, metadata: {name: ${name}}}`;
  const names = (text: string) => readResources(fileOf(text)).map((map) => map.getMap("metadata")!.getText("name"));

  test("the items of lists come last, recursively", () => {
    const lists = `kind: AList\nitems: [{kind: List, items: [${item("c")}]}, ${item("b")}]`;
    expect(names(`${lists}\n---\n${item("a")}\n---\nkind: BList\nitems:`)).toEqual(["a", "b", "c"]);
  });

  test.each(["word", "metadata: {name: a}", "kind: A", "kind: AList\nitems: 1"])("%j is none", (text) => {
    expect(failureOf(() => names(text)).code).toBe("not-a-resource");
  });
});

describe("YAML 1.1", () => {
  test("has more booleans, no dates, string keys and a last key that wins", () => {
    const text =
      "%YAML 1.1\n---\na: [yes, Off, 'no', !!str on, 2001-01-01, 0x10]\n1: x\ny: z\nb: 1\nb: 2\nc: {k: 1, <<: {k: 2}}";
    expect(toPlain(readYaml11(fileOf(text))!)).toEqual({
      a: [true, false, "no", "on", "2001-01-01", 16],
      "1": "x",
      true: "z",
      b: 2,
      c: { k: 2 },
    });
  });

  test("finds no document in comments", () => {
    expect(readYaml11(fileOf("# nothing\n"))).toBeUndefined();
  });
});
