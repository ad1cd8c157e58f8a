// Models on which a careless compiler takes time that grows with the square of the size, and the cost of plugins.
import { PROJECT, repeat, type Files } from "./files.js";

/** A model that exports one resource, which holds the int that `result` gives. */
function model(statements: string, result: string): Files {
  const resource = `std::testing::NullResource(name="result", int_value=${result})`;
  return { "project.yml": PROJECT, "main.cf": `import std::testing\n${statements}\n${resource}\n` };
}

function withPlugin(declaration: string, statements: string, result: string): Files {
  return {
    ...model(`import work\n${statements}`, result),
    "libs/work/model/_init.cf": "",
    "libs/work/plugins/index.ts": `import { plugin } from "@cfg/plugin-sdk";\n\n${declaration}\n`,
  };
}

const GROUP = `\
entity Group:
end
entity Member:
    int number
    int weight
end
Group.members [0:] -- Member.group [1]
index Member(number)
implement Group using std::none
implement Member using std::none
group = Group()
`;

const TOTAL = `\
export const total = plugin({ params: { members: "std::Entity[]" }, returns: "int" }, ({ members }) =>
  members.reduce((sum, member) => sum + (member.weight as number), 0),
);`;

export function wideRelation(size: number): Files {
  const members = `for n in std::sequence(${size}):\n    Member(group=group, number=n, weight=1)\nend`;
  return model(GROUP + members, "std::count(group.members)");
}

/** Each round of a loop asks a long list for its length, and whether it has an item. */
export function membership(size: number): Files {
  const numbers = `numbers = std::sequence(${size})`;
  return model(numbers, "std::count([n for n in numbers if (std::len(numbers) - n) in numbers])");
}

/** Written last link first, so that every statement has to wait. */
export function chain(size: number): Files {
  return model(`${repeat(size, (n) => `v${size - n} = v${size - n - 1} + 1\n`)}v0 = 0`, `v${size}`);
}

/** Each weight follows from the one before, and the first from a relation's size, so the plugin meets them unset. */
export function lateReads(size: number): Files {
  const statements = `\
members = [Member(group=group, number=n) for n in std::sequence(${size})]
first = Member[number=0]
first.weight = std::count(group.members)
for n in std::sequence(${size - 1}):
    member = Member[number=n + 1]
    previous = Member[number=n]
    member.weight = previous.weight + 1
end`;
  return withPlugin(TOTAL, GROUP + statements, "work::total(members)");
}

export function asyncCalls(size: number): Files {
  const slow = `\
export const slow = plugin({ params: { n: "int" }, returns: "int" }, async ({ n }) => {
  await new Promise((resolve) => setTimeout(resolve, 50));
  return n;
});`;
  return withPlugin(slow, "", `std::count([work::slow(n) for n in std::sequence(${size})])`);
}

/** Each call waits for the one before, so the template has to wait once for each. */
export function asyncFilter(size: number): Files {
  const next = 'export const next = plugin({ params: { n: "int" }, returns: "int" }, async ({ n }) => n + 1);';
  const template = `\
{% set last = namespace(n=0) %}{% for _ in range(${size}) %}{% set last.n = last.n | work.next %}{{ last.n }}
{% endfor %}`;
  return { ...withPlugin(next, "", 'std::length(std::template("/numbers.j2"))'), "templates/numbers.j2": template };
}

/** A plugin sets each weight from the one before, while another plugin and a template read them all. */
export function chainedReads(size: number): Files {
  const plugins = `\
export const after = plugin({ params: { member: "std::Entity" }, returns: "int" }, ({ member }) =>
  (member.weight as number) + 1,
);
${TOTAL}`;
  const statements = `\
members = [Member(group=group, number=n) for n in std::sequence(${size})]
for n in std::sequence(${size - 1}):
    member = Member[number=n + 1]
    member.weight = work::after(Member[number=n])
end
first = Member[number=0]
first.weight = std::count(group.members)`;
  return {
    ...withPlugin(plugins, GROUP + statements, 'work::total(members) + std::length(std::template("/weights.j2"))'),
    "templates/weights.j2": "{% for member in members %}{{ member.weight }} {% endfor %}",
  };
}

/** The plugin removes the passwords of the run before, so that every one is new. */
export function newPasswords(size: number): Files {
  const forget = `\
import { rmSync } from "node:fs";

export const forget = plugin({ params: { n: "int" }, returns: "int" }, ({ n }, { projectDirectory }) => {
  rmSync(projectDirectory + "/data", { recursive: true, force: true });
  return n;
});`;
  const passwords = `[std::generate_password("id{{n}}") for n in std::sequence(work::forget(${size}))]`;
  return withPlugin(forget, "", `std::count(${passwords})`);
}

export function onePlugin(size: number): Files {
  const double = 'export const double = plugin({ params: { n: "int" }, returns: "int" }, ({ n }) => n * 2);';
  return withPlugin(double, "", `work::double(${size})`);
}

export function noPlugin(size: number): Files {
  return { ...model("import work", `${size} * 2`), "libs/work/model/_init.cf": "" };
}
