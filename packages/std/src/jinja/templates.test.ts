import { PluginException, Reference, Unknown, UnknownException, UnsetException, type Value } from "@cfg/plugin-sdk";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { TemplateError, type TemplateHost, Templates } from "./index.js";

const LIMITS = { nesting: 50, "int-bits": 1000, "list-length": 1000, "text-length": 10_000 };

const LIBRARY: Record<string, string> = {
  base: "[{% block a %}A{% endblock %}|{% block b %}B{{ t | default(0) }}{% endblock %}]",
  middle: '{% extends "base" %}{% block a %}M{% endblock %}',
  form: "{% block field required %} {% endblock %}",
  part: "{{ v | default('none') }}{% set w = 1 %}",
  macros:
    "T{% set x = 7 %}{% set _own = 1 %}{% macro m(a) %}<{{ a }}{{ x }}>{% endmacro %}{% macro see() %}{{ n | default('-') }}{% endmacro %}",
  broken: "one\n{{ absent }}",
  again: '{% include "main" %}',
  child: '{% extends "main" %}',
};

const row = (k: string, v: number) => new Map<string, Value>(Object.entries({ k, v }));
const VARIABLES = new Map<string, Value>(
  Object.entries({
    n: 3,
    rows: [row("A", 1), row("b", 2), row("a", 3)],
    partly: ["known", new Unknown()],
    secrets: [new Reference("std::Environment", "string", new Map())],
  }),
);

const HOST: TemplateHost = {
  variable: (name) => VARIABLES.get(name),
  attribute: () => undefined,
  progress: (make) => make(),
  hasFilter: (name) => name === "demo.echo",
  callFilter: (_, args, keywords) => [...args, ...keywords.values()],
};

function render(text: string, host: Partial<TemplateHost> = {}) {
  const texts = new Map(Object.entries({ ...LIBRARY, main: text }));
  const load = (path: string) => (texts.has(path) ? { path, text: texts.get(path)! } : { reason: `no ${path}` });
  return new Templates(load, LIMITS).render("main", { ...HOST, ...host });
}

function failure(text: string, host?: Partial<TemplateHost>) {
  try {
    render(text, host);
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    const places = error.spans.map(({ source, start }) => {
      const lines = source.text.slice(0, start).split("\n");
      return `${source.path}:${lines.length}:${lines.at(-1)!.length + 1}`;
    });
    return { message: error.message, help: error.help, places };
  }
  throw new Error("the template was rendered");
}

// The expected texts are what Jinja2 3.1 gives.
describe("rendering", () => {
  it.each([
    ["a\r\nb\r\n\r\n", "a\nb\n"],
    ["a  {%- raw %} {{ b }} {% endraw -%} x {#- c #} y {{- 1 -}} z", "a {{ b }} x y1z"],
    [
      "{% set ns = namespace(done=0) %}{% for x in [1, 2, 3] if not ns.done %}{{ x }}{% set ns.done = x == 2 %}{% endfor %}",
      "12",
    ],
    ["{% set x = 1 %}{% for i in [1, 2] %}{{ x }}{% set x = x + 1 %}{{ x }}{% endfor %}{{ x }}", "12121"],
    [
      '{% for i in "abc" if i != "b" %}{{ loop.index, loop.last, loop.revindex, loop.cycle(5, 6) }}{% endfor %}',
      "(1, False, 2, 5)(2, True, 1, 6)",
    ],
    ["{% for i in [[[]], []] recursive %}{{ loop.depth }}({{ loop(i) }}){% else %}-{% endfor %}", "1(2(-))1(-)"],
    ["{% set a, (b, c) = 1, (2, 3) %}{% with a = 5, d = a %}{{ a, d }}{% endwith %}{{ a, b, c }}", "(5, 1)(1, 2, 3)"],
    ['{% set x | upper | trim %} a {% endset %}{% filter replace("A", "b") %}{{ x }}{% endfilter %}', "b"],
    [
      '{% macro m(a, b=a) %}{{ a }}{{ b }} {% endmacro %}{{ m(1) }}{{ m(b=3, a=4) }}{{ m(*[5], **{"b": 6}) }}',
      "11 43 56 ",
    ],
    [
      "{% macro m(a) %}{{ varargs }}{{ kwargs }}{{ caller(a) }}{% endmacro %}{% call(x) m(1, 2, k=3) %}{{ x }}{% endcall %}",
      "(2,){'k': 3}1",
    ],
    [
      '{% autoescape true %}{% set x %}<b>{{ "<" }}{% endset %}{{ x }}{{ "&" ~ x }}{% endautoescape %}{{ "<" }}',
      "<b>&lt;&amp;<b>&lt;<",
    ],
    ['{% extends "base" %}{% set t = 1 %}dropped{% block a %}c{{ super() }}{{ self.b() }}{% endblock %}', "[cAB1|B1]"],
    ['kept{% extends "middle" %}{% block a %}{{ super() }}{{ super.super() }}{% endblock a %}', "kept[MA|B0]"],
    ['{% if n > 5 %}{% extends "base" %}{% endif %}x{% block a %}y{% endblock %}', "xy"],
    ['{% extends "form" %}{% block field %}filled{% endblock %}', "filled"],
    [
      "{% for i in [1] %}{% block a %}{{ i is defined }}{% endblock %}{% block b scoped %}{{ i }}{% endblock %}{% endfor %}",
      "False1",
    ],
    ['{% set v = 1 %}{% include "part" %}{% include ["no", "part"] without context %}{{ w is defined }}', "1noneFalse"],
    ['{% import "macros" as lib %}{{ lib.m(1) }}{{ lib.x }}{{ lib._own is defined }}{{ lib }}', "<17>7FalseT"],
    [
      '{% from "macros" import see %}{% from "macros" import see as seeing with context %}{{ see() }}{{ seeing() }}',
      "-3",
    ],
    ["{% if false %}{{ 1 | nope }}{% endif %}fine", "fine"],
    ['{% set g = [1, 2, 3] | select %}{{ g | first }}{{ g | list }}{{ g | list }}{{ "true" if g }}', "1[2, 3][]true"],
    [
      '{% set l = [3, 1, 2] %}{{ l.sort() }}{{ l.pop() }}{% set _ = l.insert(-1, 9), l.extend("a"), l.remove(1) %}{{ l }}',
      "None3[9, 2, 'a']",
    ],
    [
      '{% set d = {} %}{% set _ = d.setdefault("a", []).append(1), d.update([(1, 2)], b=3) %}{{ d.popitem(), d.items() }}',
      "(('b', 3), dict_items([('a', [1]), (1, 2)]))",
    ],
  ])("statements: %j", (text, expected) => {
    expect(render(text)).toBe(expected);
  });

  it.each([
    ["-2 ** 2, -n | abs, 2 ** 3 ** 2, 1 ~ 2 * 3, not 1 in [1], 1 < 2 < 2", "(4, 3, 64, '16', False, False)"],
    [
      "7 / 2, 4 / 2, -7 // 2, 7.5 // 2, -7 % 3, 10 ** 20 + 1, 1e16, 0x1_0",
      "(3.5, 2.0, -4, 3.0, 2, 100000000000000000001, 1e+16, 16)",
    ],
    ['{1: "a", 1.0: "b", true: "c", (1, 2): none}, {(1, 2): 3}[1, 2]', "({1: 'c', (1, 2): None}, 3)"],
    ['[1] + [2], (1,) * 2, "ab" * 2, [1, 2] < [1, 3], "\\uffff" < "😀"', "([1, 2], (1, 1), 'abab', True, True)"],
    ['"a😀c"[1], "abcd"[::-2], [[1, 2]].0.1, range(10)[2:8:3], range(3)[-1]', "('😀', 'db', 2, range(2, 8, 3), 2)"],
    [
      '"%+05d %#x %-3s| %.2s %c %e %r %*d%%" % (3, 255, "a", "abc", 65, 1.5, "x", 3, 2)',
      "+0003 0xff a  | ab A 1.500000e+00 'x'   2%",
    ],
    ['"{0!r:>5}{x[1][a]:{w}.1f}{{}}".format("a", x=[1, {"a": 2}], w=5)', "  'a'  2.0{}"],
    [
      '"a b  c".rsplit(none, 1), "a-b-c".rpartition("-"), "a\\r\\nb".splitlines(true)',
      "(['a b', 'c'], ('a-b', '-', 'c'), ['a\\r\\n', 'b'])",
    ],
    [
      '"it\'s ßx".title(), "aB".swapcase(), "-5".zfill(4), "a".center(4, "*"), "a\\tb".expandtabs(4)',
      "(\"It'S Ssx\", 'Ab', '-005', '*a**', 'a   b')",
    ],
    ['"é😀b".find("b"), "aaa".count("aa"), "ab".endswith(("x", "b")), "ab".removeprefix("a")', "(2, 1, True, 'b')"],
    [
      '"abc".translate("".maketrans("ab", "xy", "c")), "é".encode(), "é".encode().decode()',
      "('xy', b'\\xc3\\xa9', 'é')",
    ],
    [
      '2.675 | round(2), 25 | round(-1), 2.1 | round(0, "ceil"), "0x1f" | int(base=0), "x" | float',
      "(2.67, 20, 3.0, 31, 0.0)",
    ],
    ["([0.1] * 10) | sum, [[1], [2]] | sum(start=[]), 1536 | filesizeformat(true)", "(1.0, [1, 2], '1.5 KiB')"],
    [
      'rows | groupby("k") | map(attribute="grouper") | list, rows | max(attribute="v")',
      "(['A', 'b'], {'k': 'a', 'v': 3})",
    ],
    ['rows | unique(attribute="k") | sort(attribute="k,v", reverse=true) | join(",", "v")', "2,1"],
    ['rows | selectattr("v", ">", 1) | map(attribute="z", default=0) | list', "[0, 0]"],
    [
      "range(5) | batch(2, 0) | list, range(5) | slice(3, 0) | list",
      "([[0, 1], [2, 3], [4, 0]], [[0, 1], [2, 3], [4, 0]])",
    ],
    [
      '{"b": 1, "A": 2} | dictsort, {"b": 1} | items | list, {"items": 1} | attr("items") is callable',
      "([('A', 2), ('b', 1)], [('b', 1)], True)",
    ],
    [
      '"a well-known e-mail--yes supercalifragilistic" | wordwrap(9)',
      "a well-\nknown\ne-mail--\nyes super\ncalifragi\nlistic",
    ],
    ['"a\\n\\nb" | indent(2, true), "one two three four" | truncate(10, leeway=0)', "('  a\\n\\n  b', 'one...')"],
    ['{"b": "<é>", "a": [1.0, none]} | tojson(1)', '{\n "a": [\n  1.0,\n  null\n ],\n "b": "\\u003c\\u00e9\\u003e"\n}'],
    [
      '{"z": range(3) | list, "a": {"b": "word " * 15, "c": (1,)}} | pprint',
      "{'a': {'b': 'word word word word word word word word word word word word word '\n            'word word ',\n       'c': (1,)},\n 'z': [0, 1, 2]}",
    ],
    [
      '"<" | e + "<", "<" | e | e, "<" | e | forceescape, ("%s" | safe) % "<"',
      "(Markup('&lt;&lt;'), Markup('&lt;'), Markup('&amp;lt;'), Markup('&lt;'))",
    ],
    [
      '"<p>a <!-- <b> --> &amp;&#65;\\n b</p>" | striptags, {"a": "<", "b": none} | xmlattr',
      "('a &A b', ' a=\"&lt;\"')",
    ],
    ['"a b/é" | urlencode, {"a b": "c/d", "e": 1} | urlencode', "('a%20b/%C3%A9', 'a+b=c%2Fd&e=1')"],
    [
      '"(www.example.org/a_(b)), a@example.org" | urlize',
      '(<a href="https://www.example.org/a_(b)" rel="noopener">www.example.org/a_(b)</a>), <a href="mailto:a@example.org">a@example.org</a>',
    ],
    [
      '1 is number, 1.0 is integer, {} is sequence, "upper" is filter, 6 is divisibleby 3, n is not in [3]',
      "(True, False, True, True, True, False)",
    ],
  ])("expressions: %s", (expression, expected) => {
    expect(render(`{{ ${expression} }}`)).toBe(expected);
  });

  it("loads a template once for many renderings", () => {
    const load = vi.fn((path: string) => ({ path, text: "{{ n }}" }));
    const templates = new Templates(load, LIMITS);
    expect([1, 2].map((n) => templates.render("page", { ...HOST, variable: () => n }))).toEqual(["1", "2"]);
    expect(load).toHaveBeenCalledOnce();
  });
});

describe("the model", () => {
  it("is read only where a template gets to", () => {
    expect(render("{{ partly[0] }} {{ partly | length }} {{ partly | first }}{{ partly[1] if false }}")).toBe(
      "known 2 known",
    );
  });

  it.each(["partly[1] is defined", "partly", "partly | join", "partly | tojson", "'x' in partly"])(
    "signals the unknown in %s",
    (expression) => {
      expect(() => render(`{{ ${expression} }}`)).toThrow(UnknownException);
    },
  );

  it("refuses to print a reference", () => {
    expect(failure("{{ secrets }}").message).toContain("std::Environment");
  });

  it.each(["rows.append(1)", "rows[0].update(k=1)", "(rows | first).pop('k')", "([rows] | demo.echo)[0][0].clear()"])(
    "is not changed by %s",
    (expression) => {
      expect(failure(`{{ ${expression} }}`).message).toContain("cannot change");
    },
  );

  it("gives copies that can be changed", () => {
    expect(render("{% set all = rows | list %}{% set _ = all.append(1) %}{{ all | length }}{{ rows | length }}")).toBe(
      "43",
    );
  });

  it("hides JavaScript's properties", () => {
    const probes = [
      "''.constructor",
      "{}.__proto__",
      "[].length",
      "range.call",
      "(1,).items",
      "namespace().entries",
      "constructor",
    ];
    expect(render(`{{ [${probes.join()}] | select("defined") | list }}`)).toBe("[]");
  });

  it("hands a plugin lists for tuples and generators, and its keywords", () => {
    expect(render("{{ (1, 2) | demo.echo([0, 3] | select, k='<' | safe) }}")).toBe("[[1, 2], [3], '<']");
  });

  it.each([new UnsetException(), new TypeError("a crash")])("lets the host's %s pass untouched", (error) => {
    const variable = () => {
      throw error;
    };
    expect(() => render("{% for a in [1] %}{{ later | default(1) }}{% endfor %}", { variable })).toThrow(
      expect.toSatisfy((thrown) => thrown === error),
    );
  });

  it("gives a plugin's refusal its place", () => {
    const callFilter = () => {
      throw new PluginException("no");
    };
    expect(failure("\n{{ 1 | demo.echo }}", { callFilter })).toMatchObject({ message: "no", places: ["main:2:8"] });
  });
});

describe("errors", () => {
  it.each([
    ["a\r\nb {{ absent }}", "`absent` is undefined", "main:2:6"],
    ["{% if 0 %}\n{% elif absent %}{% endif %}", "`absent` is undefined", "main:2:9"],
    ["{{ rows[0].name }}", "a dict has no key 'name'", "main:1:4"],
    ["{{ [\n1 + 'a'] }}", "`+` does not take an int and a string", "main:2:1"],
    ["{{ 1 // 0 }}", "division by zero", "main:1:4"],
    ["{% for a in [] %}{{ a | nope }}{% endfor %}", "there is no filter `nope`", "main:1:25"],
    ["{% for a, b in [[1]] %}{% endfor %}", "expected 2 values to unpack, found 1", "main:1:4"],
    ["{% macro m(a) %}{% endmacro %}{{ m(b=1) }}", "the macro `m` takes no `b`", "main:1:34"],
    ['{% include ["x", "y"] %}', "no x; no y", "main:1:4"],
    ["\n{% if 1 %}", "this `if` is never closed by `{% endif %}`", "main:2:4"],
    ["{% if 1 %}{% endfor %}", "unexpected `endfor`", "main:1:14"],
    ["{% break %}", "there is no tag `break`", "main:1:4"],
    ["{{ (1 }}", "expected `)`, found `}`", "main:1:7"],
    ["{{ 'a }}", "this string is never closed", "main:1:4"],
    ["{% block a %}{% endblock %}{% block a %}{% endblock %}", "two blocks are named `a`", "main:1:31"],
  ])("%j", (text, message, place) => {
    expect(failure(text)).toMatchObject({ message, places: [place] });
  });

  it("shows the way to a fault in another template", () => {
    expect(failure('{% macro m() %}{% include "broken" %}{% endmacro %}\n{{ m() }}').places).toEqual([
      "broken:2:4",
      "main:1:19",
      "main:2:4",
    ]);
  });

  it("refuses a required block that is not filled", () => {
    expect(failure('{% extends "form" %}').places).toEqual(["form:1:4", "main:1:4"]);
  });

  it("suggests the nearest name", () => {
    expect(failure("{{ 1 | uper }}").help).toBe("did you mean `upper`?");
    expect(failure("{% set colour = 1 %}{{ color }}").help).toBe("did you mean `colour`?");
  });

  it.each([
    ['{% include "again" %}', /main → again → main|again → main → again/],
    ['{% extends "child" %}', /main → child → main/],
    ["{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", /m\(\) → m\(\)/],
  ])("names the cycle in %s", (text, cycle) => {
    expect(failure(text).message).toMatch(cycle);
  });

  it.each([
    [`{{ ${"(".repeat(60)}1${")".repeat(60)} }}`, "nesting"],
    ["{% if 1 %}".repeat(60), "nesting"],
    ["{{ range(1001) }}", "list-length"],
    ["{{ [1] * 1001 }}", "list-length"],
    ["{% for a in range(99) %}{% for b in range(99) %}{% endfor %}{% endfor %}", "list-length"],
    ["{{ 'a' * 10 ** 12 }}", "text-length"],
    ["{{ 'a'.ljust(10 ** 12) }}", "text-length"],
    ["{% for a in range(999) %}twenty characters...{% endfor %}", "text-length"],
    ["{{ 2 ** 999 * 2 ** 999 }}", "int-bits"],
  ])("holds template %# to its limit", (text, limit) => {
    expect(failure(text).help).toContain(`--limit ${limit}=`);
  });

  it("lets a template reach its limit", () => {
    expect(render("{{ range(1000) | length }} {{ ('a' * 10000) | length }}")).toBe("1000 10000");
  });

  it.each(["{% set l = [] %}{{ l.append(l) }}{{ l }}", `{{ 1${" + 1".repeat(50_000)} }}`])(
    "survives endless depth",
    (text) => {
      expect(failure(text).message).toBe("this is too large or too deep");
    },
  );
});

describe("any text", () => {
  const words = (text: string) => fc.constantFrom(...text.split(" "));
  const atom = words(
    `n rows loop self a 0 1 2.5 'a' "%s" none true [] {} ( ) [ ] { } , : . | ~ + - * ** / // % == < = in not is if else and or ` +
      "range dict items first sort map join format upper defined odd recursive import as with context",
  );
  const inside = fc.array(atom, { maxLength: 8 }).map((atoms) => atoms.join(" "));
  const tag = words(
    "if elif else endif for endfor set endset macro endmacro call endcall filter endfilter block endblock with endwith include extends from raw endraw",
  );
  const piece = fc.oneof(
    inside.map((text) => `{{ ${text} }}`),
    fc.tuple(tag, inside).map(([name, text]) => `{% ${name} ${text} %}`),
    words("{{ }} {% %} {# #} {%- -%} ' \\ \n é \ud800"),
    fc.string(),
  );

  it("renders, or fails at a place inside it", () => {
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 4 }), (pieces) => {
        try {
          return typeof render(pieces.join("")) === "string";
        } catch (error) {
          if (!(error instanceof TemplateError)) throw error;
          return error.spans.every(({ source, start, end }) => start >= 0 && start <= end && end <= source.text.length);
        }
      }),
      { seed: 1, numRuns: 5000 },
    );
  });

  it("stays as it is inside raw", () => {
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const text = pieces.join("");
        fc.pre(!text.includes("endraw"));
        return render(`{% raw %}${text}{% endraw %}`) === text;
      }),
      { seed: 1 },
    );
  });
});
