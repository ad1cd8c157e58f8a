import { exact, list, modelTypeOf, orReference, type TypeSpec, union } from "@cfg/core-types";
import { describe, expect, it } from "vitest";
import { dataclassSource, entitySource } from "./corrections.js";
import { type DataclassFactory, declarationOf, declarationOfRecord, defineDataclass } from "./dataclass.js";
import { compareFields, storedType } from "./pairing.js";

const dataclass = defineDataclass as DataclassFactory<object>;

class Disk extends dataclass("Disk", { label: "string", flags: "string[]" }) {}

describe("a dataclass", () => {
  it("makes values that are frozen in depth, without freezing what it was given", () => {
    const flags = ["ssd"];
    const disk = new Disk({ label: "boot", flags });
    flags.push("later");
    expect(disk).toEqual({ label: "boot", flags: ["ssd"] });
    expect([Object.isFrozen(disk), Object.isFrozen(disk.flags)]).toEqual([true, true]);
    expect(declarationOfRecord(disk)?.name).toBe("Disk");
  });

  it("freezes a copy of each dict, and keeps other objects as they are", () => {
    const Host = dataclass("Host", { ports: "dict[int[]]", disk: Disk, extra: "any" });
    const given = { ports: { web: [80] }, disk: new Disk({ label: "a", flags: [] }), extra: new Map() };
    const host = new Host(given);
    given.ports.web.push(443);

    expect(host.ports).toEqual({ web: [80] });
    expect([host, host.ports, host.ports.web].every(Object.isFrozen)).toBe(true);
    expect(host.disk).toBe(given.disk);
    expect(host.extra).toBe(given.extra);
  });

  it("holds null, also within a list", () => {
    const Slot = dataclass("Slot", { size: "int?", sizes: "int?[]" });
    expect(new Slot({ size: null, sizes: [null] })).toEqual({ size: null, sizes: [null] });
  });

  it("declares its name and the types of its fields", () => {
    expect(declarationOf(dataclass("Port", { number: "int" }))).toEqual({
      name: "Port",
      fields: new Map([["number", modelTypeOf("int")]]),
    });
  });

  it("is told from other classes and values", () => {
    expect([Map, "Disk", null, undefined].map(declarationOf)).toEqual([undefined, undefined, undefined, undefined]);
    expect([{}, Object.create(null) as object].map(declarationOfRecord)).toEqual([undefined, undefined]);
  });

  it("is a type that names the class which extends it", () => {
    expect(modelTypeOf(Disk)).toEqual({ kind: "dataclass", name: "Disk", record: Disk });
  });

  it("refuses a missing or a stray field", () => {
    expect(() => new Disk({ label: "a" } as never)).toThrow("needs a value for 'flags'");
    expect(() => new Disk({ label: "a", flags: [], size: 1 } as never)).toThrow("has no field 'size'");
  });

  it.each(["D", "DiskV2", "Disk_2"])("may be named %s", (name) => {
    expect(dataclass(name, {}).name).toBe(name);
  });

  it.each(["disk", "myDisk", "std::Disk", "Disk 2", ""])("cannot be named %j, since no entity can", (name) => {
    expect(() => dataclass(name, {})).toThrow(`not "${name}"`);
  });
});

const fields = (specs: Record<string, TypeSpec>) =>
  new Map(Object.entries(specs).map(([name, spec]) => [name, modelTypeOf(spec)]));
const attribute = (type: string, base = type) => ({ type: modelTypeOf(type), baseType: modelTypeOf(base) });

describe("pairing", () => {
  it.each([
    ["any", "int[]?", true],
    [orReference("string"), "string", true],
    ["dict[int]", "dict", true],
    ["int", "int?", false],
    ["int?", "int", false],
    ["list", "int[]", false],
    ["float", "int", false],
    ["int?", "int?", true],
    ["int?", "string?", false],
    ["int[]", "int[]", true],
    ["list", "list", true],
    ["int[]", "string[]", false],
    ["int[]", "list", false],
    ["int[]", "int?", false],
    ["int[]", "int", false],
    [list(orReference("int")), "int[]", true],
    [exact("float"), "float", true],
    [union("int", "null"), "int?", true],
    [union("int", "string"), "int", false],
    ["port", "std::port", true],
    ["port", "std::export", false],
    ["net::port", "std::port", false],
    ["port", "int", false],
  ])("of the field %j with the attribute %s is %s", (field, type, fits) => {
    expect(compareFields(fields({ x: field }), new Map([["x", attribute(type)]])).length === 0).toBe(fits);
  });

  it("keeps the members of a union, without what only matters to the plugin", () => {
    expect(storedType(modelTypeOf(union(exact("int"), "string")))).toEqual(modelTypeOf(union("int", "string")));
  });

  it("takes a typedef by its name or by its base", () => {
    const attributes = new Map([["x", attribute("std::port", "int")]]);
    expect(["std::port", "int", "string"].map((type) => compareFields(fields({ x: type }), attributes).length)).toEqual(
      [0, 0, 1],
    );
  });

  it("names each difference, in the order of the fields' names", () => {
    const attributes = new Map([
      ["size", attribute("int")],
      ["label", attribute("string")],
      ["boot", attribute("bool")],
    ]);
    expect(compareFields(fields({ tags: "list", size: "float", label: "string" }), attributes)).toEqual([
      { field: "boot", message: "the dataclass has no field `boot`" },
      { field: "size", message: "`size` is int in the entity, but float in the dataclass" },
      { field: "tags", message: "the entity has no attribute `tags`" },
    ]);
  });

  it.each<[string, TypeSpec]>([
    ["int[]? x", "int[]?"],
    ["list x", "int?[]"],
    ["list x", "dict[]"],
    ["int? x", union("int", "null")],
    ["string x", orReference("string")],
    ["# x: no attribute can be any; choose a type", "any"],
    ["# x: no attribute can be any?; choose a type", "any?"],
    ["# x: no attribute can be int | string; choose a type", union("int", "string")],
    ["# x: no attribute can be Disk; choose a type", Disk],
  ])("corrects an entity with `%s` for the field %j", (line, spec) => {
    expect(entitySource("A", fields({ x: spec }))).toBe(`entity A extends std::Dataclass:\n    ${line}\nend`);
  });

  it("corrects a dataclass so that `__proto__` is a field like any other", () => {
    expect(dataclassSource("A", new Map([["__proto__", attribute("int")]]))).toContain('["__proto__"]: "int",');
  });

  it("prints both corrections with the fields sorted", () => {
    const attributes = new Map([
      ["size", attribute("int")],
      ["note", attribute("string?")],
    ]);
    expect(dataclassSource("Disk", attributes)).toBe(
      'export class Disk extends dataclass("Disk", {\n  note: "string?",\n  size: "int",\n}) {}',
    );
    expect(entitySource("Disk", fields({ size: "any", tags: "dict[int]?", grid: "int[][]" }), attributes)).toBe(
      "entity Disk extends std::Dataclass:\n    list[] grid\n    int size\n    dict? tags\nend",
    );
  });
});
