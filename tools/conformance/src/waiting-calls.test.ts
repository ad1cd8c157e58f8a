import { plugin, type Value } from "@cfg/plugin-sdk";
import { compileModel, expectNoDiagnostics, inlineModule } from "@cfg/testing";
import { describe, expect, it } from "vitest";

const SIZE = 200;
const NUMBERS = Array.from({ length: SIZE }, (_, at) => at + 1);

const LINKS = `
entity Link:
    int number
    int weight
end
index Link(number)
implement Link using std::none`;

async function compileCounting(main: string, templates: Record<string, string> = {}) {
  const counts = { seen: 0, later: 0, total: 0, running: 0, mostRunning: 0 };
  const plugins = {
    seen: plugin({ params: { value: "any" } }, ({ value }) => (counts.seen++, value)),
    later: plugin({ params: { n: "int" }, returns: "int" }, async ({ n }) => {
      counts.later++;
      counts.mostRunning = Math.max(counts.mostRunning, ++counts.running);
      await Promise.resolve();
      counts.running--;
      return n + 1;
    }),
    after: plugin({ params: { link: "Link" }, returns: "int" }, ({ link }) => (link.weight as number) + 1),
    total: plugin({ params: { links: "Link[]" }, returns: "int" }, ({ links }) => {
      counts.total++;
      return links.reduce((sum, link) => sum + (link.weight as number), 0);
    }),
    each_later: plugin({ params: { size: "int" } }, ({ size }, context) => {
      context.print("start");
      const results = context.progress(NUMBERS, (): Value[] => []);
      while (results.length < size) {
        counts.seen++;
        results.push(context.call("demo::later", [results.length]));
        context.print(String(results.length));
      }
      return results;
    }),
    each_or_null: plugin({ params: { size: "int", caught: "int" } }, ({ size, caught }, context) => {
      const results = context.progress(NUMBERS, (): Value[] => []);
      while (results.length < size) {
        try {
          results.push(context.call("demo::later", [results.length]));
        } catch (error) {
          if (results.length !== caught) throw error;
          results.push(null);
        }
      }
      return results;
    }),
  };
  const result = await compileModel({
    main: `import demo\n${main}`,
    files: Object.fromEntries(Object.entries(templates).map(([name, text]) => [`templates/${name}`, text])),
    modules: [inlineModule("demo", { model: LINKS, plugins })],
  });
  expectNoDiagnostics(result);
  return { ...counts, output: result.output };
}

describe("a template does no work twice for an async filter", () => {
  const PRINT = 'std::print(std::template("/main"))';
  const CALL = "{{ i | demo.seen | demo.later }} ";
  const loop = (body: string) => `{% for i in range(${SIZE}) %}${body}{% endfor %}`;

  it.each([
    ["in a loop", loop(CALL)],
    ["in an include", loop('{% include "/call" %}')],
    ["in a macro", `{% macro call(i) %}${CALL}{% endmacro %}${loop("{{ call(i) }}")}`],
    ["in a template that is a filter", '{{ "/loop" | std.template }}'],
    ["in `map`", `{{ range(${SIZE}) | map("demo.seen") | map("demo.later") | join(" ") }} `],
    [
      "that takes the result before",
      `{% set last = namespace(n=0) %}${loop("{% set last.n = last.n | demo.seen | demo.later %}{{ last.n }} ")}`,
    ],
  ])("%s", async (_, main) => {
    const outcome = await compileCounting(PRINT, { main, call: CALL, loop: loop(CALL) });

    expect(outcome).toMatchObject({ seen: SIZE, later: SIZE, mostRunning: 1, output: [`${NUMBERS.join(" ")} `] });
  });

  it("and prints each line once", async () => {
    const { output } = await compileCounting('std::template("/main")', {
      main: loop("{{ i | demo.later | std.print }}"),
    });

    expect(output).toEqual(NUMBERS.map(String));
  });
});

it("a plugin goes on from its progress, and keeps what it has printed", async () => {
  const outcome = await compileCounting(`demo::each_later(${SIZE})`);

  expect(outcome).toMatchObject({ seen: 2 * SIZE, later: SIZE, output: ["start", ...NUMBERS.map(String)] });
});

it.each([1, 2])("a `catch` around the wait for item %i cannot spoil a plugin's progress", async (caught) => {
  const outcome = await compileCounting(`std::print(demo::each_or_null(3, ${caught}))`);

  expect(outcome).toMatchObject({ later: 3, output: ["[1, 2, 3]"] });
});

describe.each([
  ["calls that read an instance", "demo::after(previous)"],
  ["async calls", "demo::later(previous.weight)"],
  ["templates", 'int(std::template("/after", link=previous))'],
])("attributes that a chain of %s sets", (_, weight) => {
  const SUM = String((SIZE * (SIZE + 1)) / 2);
  const after = "{{ link.weight + 1 }}";
  const chain = (result: string) => `
    links = [demo::Link(number=n) for n in std::sequence(${SIZE})]
    std::print(${result})
    for n in std::sequence(${SIZE - 1}):
        link = demo::Link[number=n + 1]
        previous = demo::Link[number=n]
        link.weight = ${weight}
    end
    first = demo::Link[number=0]
    first.weight = 1`;

  it("are read by a plugin in few attempts", async () => {
    const { total, output } = await compileCounting(chain("demo::total(links)"), { after });

    expect(output).toEqual([SUM]);
    expect(total).toBeLessThan(12);
  });

  it("are read by a template in one pass", async () => {
    const main = "{% for link in links %}{{ (link | demo.seen).weight }} {% endfor %}";
    const outcome = await compileCounting(chain('std::template("/main")'), { after, main });

    expect(outcome).toMatchObject({ seen: SIZE, output: [`${NUMBERS.join(" ")} `] });
  });

  it("are read by a filter that has taken a generator's items", async () => {
    const main = '{{ links | map("demo.seen") | sum(attribute="weight") }}';
    const outcome = await compileCounting(chain('std::template("/main")'), { after, main });

    expect(outcome).toMatchObject({ seen: SIZE, output: [SUM] });
  });
});
