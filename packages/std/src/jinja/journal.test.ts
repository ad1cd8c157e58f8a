import { UnsetException, type Value } from "@cfg/plugin-sdk";
import { describe, expect, it } from "vitest";
import { TemplateError, type TemplateHost, Templates } from "./index.js";

const LIMITS = { nesting: 50, "int-bits": 1000, "list-length": 1000, "text-length": 10_000 };

const LIBRARY = {
  base: "{{ 0 | a.wait }}[{% block one %}{{ 1 | a.wait }}{% endblock %}{% block two %}{{ 2 | a.wait }}{% endblock %}]",
  part: "{% set own = [] %}{{ own.append(i) }}{{ own | a.wait }}",
  macros: "{% set n = 7 | a.wait %}{% macro show(x) %}{{ x | a.wait }}{{ n }}{% endmacro %}",
};

/** Renders with a host that makes the template wait once at each filter and each variable, or never. */
function render(text: string, waits: boolean) {
  const texts = new Map(Object.entries({ ...LIBRARY, main: text }));
  const templates = new Templates((path) => ({ path, text: texts.get(path)! }), LIMITS);
  const calls: Value[] = [];
  const awaited = new Set<unknown>();
  let progress: unknown;
  let asked = 0;

  function waitFor(key: unknown) {
    asked++;
    if (waits && awaited.size < awaited.add(key).size) throw new UnsetException("not yet");
  }
  const host: TemplateHost = {
    variable: (name) => (name.startsWith("late") ? (waitFor(name), name) : undefined),
    attribute: () => undefined,
    hasFilter: (name) => name === "a.wait",
    callFilter(_, [value = null]) {
      waitFor(calls.length);
      calls.push(structuredClone(value));
      return value;
    },
    progress: <State>(make: () => State) => (progress ??= make()) as State,
  };

  for (;;) {
    try {
      return { outcome: templates.render("main", host), calls, asked };
    } catch (error) {
      if (error instanceof TemplateError) return { outcome: [error.message, error.spans], calls, asked };
      if (!(error instanceof UnsetException)) throw error;
    }
  }
}

const XS = "{% set xs = [1, 2, 3] %}";
const POP = `${XS}{% macro pop() %}{{ xs.pop() }}{{ xs.pop() }}{{ xs.pop() }}{{ 0 | a.wait }}{% endmacro %}`;
const MAPPED = '{% set g = [3, 1, 2, 1] | map("a.wait") %}';

describe("a template that has to wait gives the same text or error, and makes the same calls", () => {
  it.each([
    "a{{ 1 | a.wait }}b{{ (2 | a.wait) + (3 | a.wait | a.wait) }}{{ late1 ~ late2 }}",
    "{% for i in range(3) %}{% for j in range(2) %}{{ loop.index }}{{ i | a.wait }}{% endfor %}{% endfor %}",
    "{% for i in range(3) %}{{ x is defined }}{% set x = i %}{% set i = i + 1 %}{{ i | a.wait }}{{ i }}{% endfor %}",
    "{% for i in range(6) if (i | a.wait) is odd %}{{ i }}{{ loop.last }}{{ loop.length | a.wait }}{% endfor %}",
    "{% for i in [0] if i | a.wait %}{% else %}{% set x = 1 %}{{ 2 | a.wait }}{{ x }}{% endfor %}",
    "{% for i in [[1, [2]], 3] recursive %}{{ loop(i) ~ late if i is iterable else i | a.wait }}{% endfor %}",
    "{% for i in [1, 1, 2] %}{{ loop.changed(i) ~ (i | a.wait) }}{% endfor %}",
    "{% set sep = joiner() %}{% set c = cycler(1, 2) %}{% for i in range(3) %}{{ sep() ~ c.next() ~ (i | a.wait) }}{% endfor %}",
    "{% set ns = namespace(n=1) %}{% for i in range(4) %}{% set ns.n = ns.n + (ns.n | a.wait) %}{% endfor %}{{ ns.n }}",
    `${XS}{{ [xs[-1], xs.pop(), 0 | a.wait, xs | length] }}{% for x in xs %}{{ xs.pop() | a.wait }}{% endfor %}`,
    `${POP}{% if xs %}{{ pop() }}{% else %}no{% endif %}`,
    `${POP}{{ xs and pop() }}`,
    `${POP}{{ pop() if xs else "no" }}`,
    `${POP}{{ [] != xs != pop() }}`,
    `${POP}{% print xs, pop() %}`,
    `${POP}{{ "{}{}{}{k}".format(*xs, k=pop()) }}`,
    "{% with x = 1 | a.wait %}{% set x = x + 1 %}{{ late }}{{ x }}{% endwith %}",
    "{% macro m(x, y=x | a.wait) %}{% set x = 5 %}{{ y | a.wait }}{{ x }}{{ caller() }}{% endmacro %}{% call m(1) %}{{ late }}{% endcall %}",
    "{% macro key(x) %}{{ -x | a.wait }}{% endmacro %}{% set xs = [2, 3, 1] %}{{ xs.sort(key=key) }}{{ xs }}",
    "{% set t | a.wait | upper | a.wait %}{% set x = 'x' %}{{ late }}{{ x }}{% endset %}{{ t }}",
    "{% autoescape true %}{% set x = '<' %}{{ x | a.wait }}{{ x }}{% endautoescape %}{{ '<' | a.wait }}",
    '{% for i in range(2) %}{% include "part" %}{% endfor %}',
    '{% import "macros" as m %}{% from "macros" import show %}{{ m.show(1) }}{{ show(2) }}',
    '{{ late }}{% extends "base" %}{% set x = 3 | a.wait %}{% block one %}{{ super() }}{{ x | a.wait }}{{ self.two() }}{% endblock %}',
    `${MAPPED}{{ g | select("odd") | map("a.wait") | unique | join }}`,
    `${MAPPED}{{ g | first }}{{ late }}{{ 2 in g }}{{ g | list }}{{ g | list }}`,
    `${MAPPED}{% set a, b, c, d = g %}{{ a }}{{ d }}`,
    `${MAPPED}{{ [g, [5] | map("a.wait")] | map("list") | list }}`,
    `${MAPPED}{{ g }}`,
    '{% for i in range(2) %}{% include "part" %}{{ 1 / (1 - i | a.wait) }}{% endfor %}',
    "{% for i in range(999) %}{{ i | a.wait }}{% endfor %}",
    "{% for i in range(1000) %}{{ i | a.wait }}{% endfor %}",
    "{% macro m(n) %}{{ m(n | a.wait) }}{% endmacro %}{{ m(1) }}",
  ])("%s", (text) => {
    const [waiting, direct] = [render(text, true), render(text, false)];

    expect([waiting.outcome, waiting.calls]).toEqual([direct.outcome, direct.calls]);
    expect(waiting.asked).toBeGreaterThan(direct.asked);
    expect(waiting.asked).toBeLessThanOrEqual(3 * direct.asked);
  });
});
