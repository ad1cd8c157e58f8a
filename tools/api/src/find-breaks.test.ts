import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { beforeAll, expect, it } from "vitest";
import { suiteFolderWith } from "../../config/test-folders.js";
import { describeApi } from "./describe-api.js";
import { type Break, findBreaks } from "./find-breaks.js";

type Change = [title: string, released: string, current: string, broken?: string];

const fn = (signature: string) => `export declare function f${signature};`;
const taken = (members: string) => `export interface O { ${members} }\n${fn("(o: O): void")}`;
const given = (members: string) => `export interface O { ${members} }\n${fn("(): O")}`;
const classOf = (members: string) => `export declare class C { #own; ${members} }\n${fn("(c: C): C")}`;

const BREAKING: Change[] = [
  ["a name goes", "export const a = 1, b = 2;", "export const a = 1;", "b"],
  ["a constant changes", "export const a = 1;", "export const a = 2;", "a"],
  ["a class is only a type", "export class C {}", "class C {}\nexport type { C };", "C"],
  ["a parameter goes", fn("(a: string, b?: number): void"), fn("(a: string): void"), "f"],
  ["a parameter is required", fn("(a?: string): void"), fn("(a: string | undefined): void"), "f"],
  ["a parameter narrows", fn("(a: string | number): void"), fn("(a: string): void"), "f"],
  ["a result widens", fn("(): string"), fn("(): string | undefined"), "f"],
  ["a type guard goes", fn("(a: unknown): a is string"), fn("(a: unknown): boolean"), "f"],
  ["an overload goes", fn("(a: string): 1") + fn("(a: number): 2"), fn("(a: string): 1"), "f"],
  ["a constraint tightens", fn("<T>(a: T): T"), fn("<T extends string>(a: T): T"), "f"],
  ["a type parameter is added", "export type L<A> = A[];", "export type L<A, B> = (A | B)[];", "L"],
  ["a method goes", classOf("a(): void; b(): void;"), classOf("a(): void;"), "C.b"],
  ["a method turns private", classOf("a(): void;"), classOf("private a(): void;"), "C.a"],
  ["a method's parameter narrows", classOf("a(b: string | 1): void;"), classOf("a(b: string): void;"), "C.a"],
  ["a static member goes", classOf("static a: 1;"), classOf(""), "C.a"],
  ["a constructor needs more", classOf("constructor();"), classOf("constructor(a: 1);"), "C.constructor"],
  ["a field turns readonly", classOf("a: string;"), classOf("readonly a: string;"), "C.a"],
  ["a base class goes", "export class C extends Error {}", "export class C {}", "C"],
  ["an option goes", taken("a?: 1; b?: 2"), taken("a?: 1"), "O.b"],
  ["an option narrows", taken("a?: 1 | 2"), taken("a?: 1"), "O"],
  ["a required option is added", taken("a?: 1"), taken("a?: 1; b: 2"), "O"],
  ["a callback must give more", taken("a(): 1 | 2"), taken("a(): 1"), "O"],
  ["a result's member turns optional", given("readonly a: 1"), given("readonly a?: 1"), "O.a"],
  ["a union loses a member", 'export type K = "a" | "b";', 'export type K = "a";', "K"],
  ["a result's union grows", 'export type K = "a" | "b";', 'export type K = "a" | "b" | "c";', "K"],
  ["an unexported type changes", given("a: 1").replace("export ", ""), given("b: 1").replace("export ", ""), "f"],
];

const COMPATIBLE: Change[] = [
  ["a name is added", "export const a = 1;", "export const a = 1, b = 2;"],
  ["an optional parameter is added", fn("(a: string): void"), fn("(a: string, b?: number): void")],
  ["a parameter widens and is renamed", fn("<T>(a: T[]): T"), fn("<U>(b: Iterable<U>): U")],
  ["a result narrows", fn("(): string | undefined"), fn("(): string")],
  ["an overload is added", fn("(a: string): 1"), fn("(a: number): 2") + fn("(a: string): 1")],
  ["a class gains a method", classOf("a(): void;"), classOf("a(b?: 1): void; c(): void;")],
  ["an option is added, and one widens", taken("a?: 1"), taken("a?: 1 | 2; b?: 2")],
  ["a result gains a member", given("a: 1"), given("a: 1; b: 2")],
  ["a sealed parameter gains a member", taken("a: 1"), `/** @sealed */\n${taken("a: 1; b: 2")}`],
  ["a member moves to a base", given("a: 1"), `interface B { a: 1 }\nexport interface O extends B {}\n${fn("(): O")}`],
  [
    "an input's union grows",
    `export type K = 1 | 2;${fn("(k: K): void")}`,
    `export type K = 1 | 2 | 3;${fn("(k: K): void")}`,
  ],
  [
    "a text is reworded",
    'export const c = { a: "One way." } as const;',
    'export const c = { a: "The other." } as const;',
  ],
];

const changes = [...BREAKING, ...COMPATIBLE];
const root = suiteFolderWith();
const options = {
  strict: true,
  module: ts.ModuleKind.NodeNext,
  target: ts.ScriptTarget.ES2023,
  lib: ["lib.es2023.d.ts"],
  types: [],
};
const setup = { options, folders: [root] };

/** Each change is an entry, so that one program serves them all. Types are known by name, so each has its own. */
function reportsOf(side: 1 | 2) {
  mkdirSync(join(root, String(side)));
  const entries = changes.map((change, index) => {
    const file = join(root, String(side), `${index}.ts`);
    writeFileSync(file, change[side].replace(/\b[OKC]\b/g, `$&${index}`));
    return { name: `@cfg/${index}`, file };
  });
  return describeApi(entries, options).reports;
}

let breaks: Break[] = [];
beforeAll(() => void (breaks = findBreaks(reportsOf(1), reportsOf(2), setup)));

function brokenBy(title: string) {
  const entry = `@cfg/${changes.findIndex((change) => change[0] === title)} `;
  const subjects = breaks.map(({ subject }) => subject).filter((subject) => subject.startsWith(entry));
  return subjects.map((subject) => subject.slice(entry.length).replace(/\d+/, ""));
}

it.each(BREAKING)("fails when %s", (title, _released, _current, broken) => {
  expect(brokenBy(title)).toEqual([broken]);
});

it.each(COMPATIBLE)("passes when %s", (title) => {
  expect(brokenBy(title)).toEqual([]);
});

it("fails when an entry goes, or a namespace loses a name", () => {
  const released = new Map([
    ["@cfg/a", 'export namespace t {\n  export { int } from "@cfg/b";\n}'],
    ["@cfg/b", "export const int: 1;"],
  ]);
  const found = findBreaks(released, new Map([["@cfg/a", "export namespace t {\n}"]]), setup);
  expect(found.map(({ subject }) => subject)).toEqual(["@cfg/b", "@cfg/a t"]);
});

it("does not take a package that it cannot find for one that fits", () => {
  const reports = new Map([["@cfg/a", 'export const a: import("absent").A;']]);
  expect(() => findBreaks(reports, reports, setup)).toThrow("absent");
});
