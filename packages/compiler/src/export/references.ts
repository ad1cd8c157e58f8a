import { createHash } from "node:crypto";
import { type Dict, isDict, isList, isReference, type Reference, type Value } from "@cfg/core-types";
import { Instance } from "../evaluation/instance.js";
import { holds } from "../evaluation/nested-values.js";
import { jsonOf } from "./json.js";

const OID_NAMESPACE = Buffer.from("6ba7b8129dad11d180b400c04fd430c8", "hex");

function dictOf(entries: Readonly<Record<string, Value>>): Dict {
  return new Map(Object.entries(entries));
}

/** The text that an id is the digest of: Python's JSON, with sorted keys and only ASCII. */
function canonicalJson(value: Value): string {
  if (isList(value)) return `[${value.map(canonicalJson).join(", ")}]`;
  if (isDict(value)) {
    const keys = [...value.keys()].sort();
    return `{${keys.map((key) => `${canonicalJson(key)}: ${canonicalJson(value.get(key) as Value)}`).join(", ")}}`;
  }
  return jsonOf(value, () => "null").replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** The version 3 UUID whose name is the MD5 of the item. */
function idOf(item: Dict): string {
  const name = createHash("md5").update(canonicalJson(item)).digest();
  const bytes = createHash("md5").update(OID_NAMESPACE).update(name).digest();
  bytes[6] = (bytes[6]! & 0x0f) | 0x30;
  bytes[8] = (bytes[8]! & 0x3f) | 0x80;
  return bytes.toString("hex").replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

function sortedById(items: ReadonlyMap<string, Dict>): Dict[] {
  return [...items.keys()].sort().map((id) => items.get(id)!);
}

/** Collects what a deployer needs to fill in the references of one resource. */
export class ResourceReferences {
  private readonly referenceById = new Map<string, Dict>();
  private readonly mutatorById = new Map<string, Dict>();

  /** @param idOfInstance Gives the id of a resource that is a reference's argument. */
  constructor(
    private readonly resourceId: string,
    private readonly idOfInstance: (instance: Instance) => string,
  ) {}

  get references(): Dict[] {
    return sortedById(this.referenceById);
  }

  get mutators(): Dict[] {
    return sortedById(this.mutatorById);
  }

  /** A field's value with null for each reference, for which a mutator is noted. */
  extract(value: Value, path: string): Value {
    return replaceReferences(value, path, (reference, destination) => {
      const args = [
        dictOf({ type: "resource", name: "resource", id: this.resourceId }),
        dictOf({ type: "reference", name: "value", id: this.add(reference) }),
        dictOf({ type: "literal", name: "destination", value: destination }),
      ];
      const mutator = dictOf({ type: "core::Replace", args });
      this.mutatorById.set(idOf(mutator), mutator);
    });
  }

  private add({ type, args }: Reference): string {
    const item = dictOf({ type, args: Array.from(args, ([name, value]) => this.argument(name, value)) });
    const id = idOf(item);
    this.referenceById.set(id, new Map(item).set("id", id));
    return id;
  }

  private argument(name: string, value: Value): Dict {
    if (isReference(value)) return dictOf({ type: "reference", name, id: this.add(value) });
    if (value instanceof Instance) return dictOf({ type: "resource", name, id: this.idOfInstance(value) });
    if (!holds(value, isReference)) return dictOf({ type: "literal", name, value });
    const references = new Map<string, Value>();
    const plain = replaceReferences(value, "$", (reference, path) =>
      references.set(path, this.argument(path, reference)),
    );
    return dictOf({ type: "mjson", name, value: plain, references });
  }
}

function replaceReferences(value: Value, path: string, note: (reference: Reference, path: string) => void): Value {
  if (isList(value)) return value.map((item, at) => replaceReferences(item, `${path}[${String(at)}]`, note));
  if (isDict(value)) {
    const step = (key: string): string => `${path}.'${key.replace(/['\\]/g, "\\$&")}'`;
    return new Map(Array.from(value, ([key, item]) => [key, replaceReferences(item, step(key), note)]));
  }
  if (!isReference(value)) return value;
  note(value, path);
  return null;
}
