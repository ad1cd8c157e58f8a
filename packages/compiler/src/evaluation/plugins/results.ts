import {
  decode,
  isInstance,
  isReference,
  isUnknown,
  isWholeFloat,
  Reference,
  type Refusal,
  type Span,
  toFloat,
  toInt,
  typeText,
  type Value,
} from "@cfg/core-types";
import { type DataclassDeclaration, declarationOfRecord } from "@cfg/dataclass";
import type { Namespace } from "../../binding/namespace.js";
import type { Attribute, Entity, Field, Type } from "../../binding/schema.js";
import { ANY_TYPE, declaredType } from "../../binding/types.js";
import { instantiate } from "../construct.js";
import type { Frame } from "../frame.js";
import { Instance } from "../instance.js";
import { findMismatch, type Mismatch, pathText } from "../type-check.js";
import { newList } from "./new-list.js";
import { instanceBehind } from "./proxies.js";

/** A value that an io-ts codec refused, or that the model has no counterpart for. */
export class CodecRefusal extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }

  /** Continues a sentence that has just named the value. */
  describe(name: (path: string) => string): string {
    const { path, expected, actual, message } = this.refusal;
    const found = typeof actual === "string" ? JSON.stringify(actual) : describeForeign(actual);
    return `${name(pathText(path))} must be ${expected}, but it is ${found}${message === undefined ? "" : `: ${message}`}`;
  }
}

/** A field of a returned dataclass value that its entity's attribute does not take. */
export class FieldMismatch extends Error {
  constructor(readonly mismatch: Mismatch) {
    super("a field of a dataclass value does not fit its attribute");
  }
}

function describeForeign(value: unknown): string {
  if (value === undefined) return "missing";
  if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
  if (typeof value === "number" || typeof value === "bigint" || typeof value === "boolean") return String(value);
  if (value === null) return "null";
  const name =
    (Object.getPrototypeOf(value) as { constructor?: { name?: string } } | null)?.constructor?.name ?? "Object";
  return Array.isArray(value) ? "a list" : name === "Object" ? "a dict" : `a ${name}`;
}

/** The types that a value could be meant as: the type itself, or the members of a union. */
function alternatives(type: Type): Type[] {
  if (type.kind === "nullable" || type.kind === "codec") return alternatives(type.of);
  if (type.kind === "typedef") return alternatives(type.base);
  return type.kind === "union" ? type.members.flatMap(alternatives) : [type];
}

/** The type of a list's or dict's items, from all the alternatives that are such a collection. */
function itemTypeOf(type: Type, kind: "list" | "dict", key?: string): Type {
  if (type.kind === "list" && kind === "list") return type.of;
  const members = alternatives(type).flatMap((each) => {
    if (each.kind !== kind) return [];
    return (each.kind === "dict" && key !== undefined ? each.fields?.get(key) : undefined) ?? each.of;
  });
  return members.length > 1 ? { kind: "union", members } : (members[0] ?? ANY_TYPE);
}

/** Whether a result is a string, a bool or an int as the model has them, and of just that type. Most are. */
export function isPlainly(given: unknown, { kind }: Type): given is string | boolean | number {
  if (typeof given === "number") return kind === "int" && Number.isSafeInteger(given) && !Object.is(given, -0);
  return typeof given === "string" ? kind === "string" : typeof given === "boolean" && kind === "bool";
}

/** Turns what a plugin gives into values of the model. The caller checks the outcome against the type. */
export class Unmarshaller {
  private readonly path: (string | number)[] = [];

  /** @param namespace The plugin's, in which a reference may name a dataclass. */
  constructor(
    private readonly frame: Frame,
    private readonly span: Span,
    private readonly namespace: Namespace,
  ) {}

  /** The declared type says what a whole number is: a float only where no int would do. */
  value(given: unknown, type: Type, isExact: boolean): Value {
    if (type.kind === "exact") return this.value(given, type.of, true);
    if (type.kind === "codec" && !isUnknown(given)) return this.encoded(given, type, isExact);
    if (type.kind === "nullable" && given !== null && given !== undefined) return this.value(given, type.of, isExact);
    switch (typeof given) {
      case "string":
      case "boolean":
        return given;
      case "undefined":
        return null;
      case "bigint":
        return toInt(given);
      case "number":
        if (!Number.isInteger(given)) return given;
        return !isExact && this.isFloat(given, type) ? toFloat(given) : toInt(given);
      case "object":
        return given === null ? null : this.object(given, type, isExact);
      default:
        throw this.refusal(given, "a value of the model");
    }
  }

  private isFloat(whole: number, type: Type): boolean {
    // Such a number has lost digits, so it cannot be trusted as an exact int.
    if (!Number.isSafeInteger(whole)) return true;
    if (type.kind === "int") return false;
    const kinds = alternatives(type).map(({ kind }) => kind);
    return kinds.includes("float") && !kinds.some((kind) => kind === "int" || kind === "number" || kind === "any");
  }

  private encoded(given: unknown, { codec, of }: Type & { kind: "codec" }, isExact: boolean): Value {
    if (codec.is(given)) return this.value(codec.encode(given), of, isExact);
    const decoded = decode(codec, given);
    if (!("refusal" in decoded)) throw this.refusal(given, codec.name);
    throw new CodecRefusal({ ...decoded.refusal, path: [...this.path, ...decoded.refusal.path] });
  }

  private object(given: object, type: Type, isExact: boolean): Value {
    const { run } = this.frame;
    const instance = instanceBehind(given);
    if (instance instanceof Instance) return instance;
    const original = run.plugins.originals.get(given);
    if (original !== undefined && findMismatch(run, original, type, "exact") === undefined) return original;
    if (this.path.length >= run.limits.nesting) {
      this.path.length = 0;
      throw this.refusal(
        given,
        `nested at most ${String(run.limits.nesting)} deep (the limit \`nesting\`), without a cycle`,
      );
    }
    if (Array.isArray(given)) return this.list(given, itemTypeOf(type, "list"), isExact);
    if (isInstance(given)) return this.fail(given, "an instance of this compile");
    if (isUnknown(given) || isWholeFloat(given)) return given;
    if (isReference(given)) return this.reference(given);
    const declaration = declarationOfRecord(given);
    if (declaration !== undefined) return this.record(given, declaration);
    if (given instanceof Map) return this.dict(given, type, isExact);
    const prototype: unknown = Object.getPrototypeOf(given);
    const isPlain = prototype === null || Object.getPrototypeOf(prototype) === null;
    return isPlain ? this.dict(Object.entries(given), type, isExact) : this.fail(given, "a value of the model");
  }

  private item(step: string | number, given: unknown, type: Type, isExact: boolean): Value {
    if (isPlainly(given, type)) return given;
    this.path.push(step);
    const value = this.value(given, type, isExact);
    this.path.pop();
    return value;
  }

  private list(items: readonly unknown[], itemType: Type, isExact: boolean): Value[] {
    const list = newList<Value>(items.length);
    for (let at = 0; at < list.length; at++) list[at] = this.item(at, items[at], itemType, isExact);
    return list;
  }

  private dict(entries: Iterable<[unknown, unknown]>, type: Type, isExact: boolean): Map<string, Value> {
    const dict = new Map<string, Value>();
    for (const [key, item] of entries) {
      if (typeof key !== "string") throw this.refusal(key, "a dict whose keys are strings");
      // As in JSON, a key without a value is an absent key.
      if (item !== undefined) dict.set(key, this.item(key, item, itemTypeOf(type, "dict", key), isExact));
    }
    return dict;
  }

  private record(given: object, declaration: DataclassDeclaration): Instance {
    const entity =
      this.frame.run.program.records.get(declaration) ?? this.fail(given, "a dataclass that is paired with an entity");
    return this.instance(entity, ({ name, member }) => {
      const declared = entity.pairing!.fields.get(name)!;
      const type = declared.kind === "any" ? member.type : declared;
      const value = this.item(name, (given as Record<string, unknown>)[name], type, false);
      const mismatch = findMismatch(this.frame.run, value, member.type, "attribute");
      if (mismatch === undefined) return value;
      throw new FieldMismatch({ ...mismatch, path: [...this.path, name, ...mismatch.path] });
    });
  }

  /** A reference to a dataclass becomes an instance, with a reference for each attribute. */
  private reference(given: Reference): Value {
    const reference = new Reference(
      given.type,
      given.target,
      this.dict(given.args as Map<string, Value>, ANY_TYPE, true),
    );
    const entity = this.namespace.findForPlugin("entity", given.target);
    if (entity?.pairing === undefined) return reference;
    return this.instance(entity, ({ name, member }) => {
      const args = new Map<string, Value>([
        ["attribute_name", name],
        ["reference", reference],
      ]);
      return new Reference("core::AttributeReference", typeText(declaredType(member.type, "base")), args);
    });
  }

  private instance(entity: Entity, valueOf: (field: Field<Attribute>) => Value): Instance {
    const { frame, span } = this;
    const attributes = [...entity.fields.values()].filter(
      (field): field is Field<Attribute> => field.kind === "attribute",
    );
    return instantiate(
      frame,
      entity,
      attributes.map((field) => ({ field, value: valueOf(field), span })),
      [],
      span,
    );
  }

  private refusal(actual: unknown, expected: string): CodecRefusal {
    return new CodecRefusal({ path: [...this.path], expected, actual, message: undefined });
  }

  private fail(actual: unknown, expected: string): never {
    throw this.refusal(actual, expected);
  }
}
