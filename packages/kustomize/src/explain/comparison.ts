import { isDiagnosticError } from "@cfg/core-types";
import { isBookkeeping, printYaml, readDocuments, resolveKey, scalarToPlain, toPlain } from "@cfg/resources";
import type { FieldType, ListNode, MapEntry, MapNode, Origin, PlainValue, ScalarNode, YamlNode } from "@cfg/resources";
import { Field, type Cause, type Attribution, type Source } from "./field.js";
import { keyText, pairItems } from "./pairing.js";

/** What is known about the edit whose changes a comparison looks for. */
export interface EditContext {
  readonly cause: Cause;
  /** A number that is unique to this comparison. */
  readonly visit: number;
  /** The text to blame for a removal. */
  readonly origin: Origin | undefined;
  /** The text to blame for every new value, whatever its node says. */
  readonly author?: Origin | undefined;
  /** Where a plugin is configured. What it writes has this origin. */
  readonly plugin?: Origin | undefined;
  /** The copy that wrote a node, or that was made by the whole edit. */
  readonly copyInto: (node: YamlNode) => Omit<Attribution, "origin"> | undefined;
}

/** What the walk has learnt on its way down to a node. */
interface Position {
  readonly path: "root" | "metadata" | "annotations" | "identity" | "other";
  readonly type: FieldType | undefined;
  readonly inFlow: boolean;
  /** What a merge patch has here. */
  readonly patch: YamlNode | undefined;
  /** The text to blame for a removal here. */
  readonly remover: Origin | undefined;
  /** For an item of a list. */
  readonly keys?: readonly string[];
}

/** Compares a resource's tree with its fields, and notes in them what has changed. */
export class Comparison {
  constructor(private readonly edit: EditContext) {}

  run(root: Field, node: MapNode, type: FieldType | undefined, patch: MapNode | undefined): void {
    this.compare(root, node, node, { path: "root", type, inFlow: false, patch, remover: this.edit.origin });
  }

  /** `label` is the map's entry that holds the node, or else the node. */
  private compare(field: Field, node: YamlNode, label: Origin, at: Position): void {
    if (field.node !== undefined && field.node.kind !== node.kind) this.removeParts(field, at.remover);
    if (node.kind === "scalar") {
      this.compareScalar(field, node, at);
    } else {
      // A value that replaces one of another kind stands under the old key, which is not what made it.
      const maker = field.node === undefined ? label : node;
      if (field.node?.kind !== node.kind) field.created = { ...this.attribution(node, maker), time: this.edit.visit };
      field.seen = undefined;
      const size = node.kind === "map" ? this.compareMap(field, node, at) : this.compareList(field, node, at);
      const { value } = field;
      if (size > 0) {
        if (value !== undefined) this.write(field, undefined, this.attribution(node, label));
      } else if (value === undefined || field.node?.kind !== node.kind) {
        const attribution =
          field.node?.kind === node.kind ? this.removal(field, at.remover) : this.attribution(node, node);
        this.write(field, node.kind === "map" ? {} : [], attribution);
      }
    }
    field.node = node;
  }

  private compareScalar(field: Field, node: ScalarNode, { path, inFlow, patch }: Position): void {
    const { seen } = field;
    const looksSame = seen?.text === node.text && seen.type === node.type && seen.style === node.style;
    const hasMoved = seen?.offset !== node.offset || seen.file !== node.file;
    if (looksSame && !hasMoved && field.seenInFlow === inFlow && patch === undefined) return;
    field.seen = node.clone();
    field.seenInFlow = inFlow;
    const value = valueOf(node, inFlow);
    const isPlugins = this.edit.plugin !== undefined && isSamePlace(node, this.edit.plugin);
    if (value !== field.value) {
      this.write(field, value, this.attribution(node, field.seen));
      return;
    }
    const restating = patch?.kind === "scalar" ? patch : hasMoved && !isPlugins ? field.seen : undefined;
    if (restating === undefined) return;
    const attribution = this.attribution(node, restating);
    if (attribution.sources?.some(isSecret)) maskFrom(field, field.writes.length - 1);
    if (path !== "identity" && isInFile(restating)) field.restated = attribution;
  }

  private compareMap(field: Field, map: MapNode, at: Position): number {
    const children = (field.children ??= new Map<string, Field>());
    const inFlow = at.inFlow || map.flow;
    const patched = at.patch?.kind === "map" ? new Map(at.patch.entries.map((each) => [each.key, each])) : undefined;
    const remover = patched?.get("$patch") ?? at.remover;
    const plain: Position = { path: "other", type: undefined, inFlow, patch: undefined, remover };
    let size = 0;
    // Backwards, because the last of two equal keys wins.
    for (let index = map.entries.length - 1; index >= 0; index--) {
      const entry = map.entries[index]!;
      const key = keyOf(entry, at.path === "root");
      const path = pathBelow(at, key);
      let child = children.get(key);
      if (at.path === "annotations" && isBookkeeping(key)) continue;
      if (path === "annotations" && child?.node === undefined && holdsOnlyBookkeeping(entry.value)) continue;
      if (child === undefined) children.set(key, (child = new Field()));
      else if (child.visit === this.edit.visit) continue;
      child.visit = this.edit.visit;
      size++;
      const type = entry.value.kind === "scalar" ? undefined : at.type?.field(key);
      // A merge patch names its target's namespace, and cannot set it.
      const inPatch = at.path === "metadata" && key === "namespace" ? undefined : patched?.get(entry.key);
      const isPlain = path === "other" && type === undefined && inPatch === undefined;
      const below = isPlain ? plain : { path, type, inFlow, patch: inPatch?.value, remover: inPatch ?? remover };
      this.compare(child, entry.value, entry, below);
    }
    if (size === children.size) return size;
    for (const [key, child] of children) {
      if (child.visit !== this.edit.visit) this.remove(child, patched?.get(key) ?? remover, patched?.get(key)?.value);
    }
    return size;
  }

  private compareList(field: Field, { items, flow }: ListNode, at: Position): number {
    const keys = at.type?.mergeKeys?.length ? at.type.mergeKeys : NAME;
    const [key] = keys;
    const patchItems = at.patch?.kind === "list" ? at.patch.items : [];
    const patched = patchItems.length > 0 ? new Map(patchItems.map((item) => [keyText(item, key), item])) : undefined;
    patched?.delete(undefined);
    const old = field.items ?? [];
    field.itemKey = key;
    field.items = old;
    if (old.length !== items.length || old.some((item, index) => item.node !== items[index])) {
      const { partners, unpaired } = pairItems(old, items, keys);
      const returning = new Map(field.removedItems?.map((item) => [item.children?.get(key!)?.seen?.text, item]));
      returning.delete(undefined);
      const removed = new Set([...(field.removedItems ?? []), ...unpaired]);
      field.items = partners.map((partner, index) => {
        const name = keyText(items[index], key);
        const earlier = partner === undefined ? returning.get(name) : undefined;
        return partner ?? (earlier !== undefined && removed.delete(earlier) ? earlier : new Field());
      });
      old.forEach((item, index) => {
        if (!unpaired.has(item)) return;
        const inPatch = patched?.get(keyText(item.node, key));
        item.lastIndex = index;
        this.remove(item, inPatch ?? at.remover, inPatch);
      });
      field.removedItems = Array.from(removed);
    }
    const [type, inFlow] = [at.type?.items(), at.inFlow || flow];
    items.forEach((item, index) => {
      const patch = patched?.get(keyText(item, key));
      const below: Position = { path: "other", type, inFlow, patch, remover: patch ?? at.remover, keys };
      this.compare(field.items![index]!, item, item, below);
    });
    return items.length;
  }

  private remove(field: Field, remover: Origin | undefined, patch?: YamlNode): void {
    if (field.node === undefined) return;
    const origin = (patch?.kind === "map" ? patch.entry("$patch") : undefined) ?? remover;
    this.removeParts(field, origin);
    if (field.value !== undefined) this.write(field, undefined, this.removal(field, origin));
    field.node = undefined;
  }

  private removeParts(field: Field, remover: Origin | undefined): void {
    for (const part of field.parts) this.remove(part, remover);
    if (field.items === undefined) return;
    field.items.forEach((item, index) => (item.lastIndex = index));
    field.removedItems = [...(field.removedItems ?? []), ...field.items];
    field.items = undefined;
  }

  private write(field: Field, value: PlainValue | undefined, { cause, origin, sources }: Attribution): void {
    if (sources?.some(isSecret)) maskFrom(field, field.writes.length);
    field.writes.push({ value, cause, origin, sources, time: this.edit.visit });
    field.restated = undefined;
  }

  private attribution(node: YamlNode, written: Origin): Attribution {
    const { cause = this.edit.cause, sources } = this.edit.copyInto(node) ?? {};
    const own = isInFile(written) ? { file: written.file, offset: written.offset } : cause.origin;
    return { cause, sources, origin: this.edit.author ?? sources?.at(-1)?.origin ?? own };
  }

  /** Where no text asked for it, the removed text itself is the reason. */
  private removal(field: Field, origin: Origin | undefined): Attribution {
    const { cause } = this.edit;
    const own = field.writes.at(-1)?.origin ?? field.created?.origin;
    return { cause, origin: [origin, cause.origin].find((each) => each && isInFile(each)) ?? own };
  }
}

/** Outside the schema's keyed lists too, Kubernetes names the items of a list. */
const NAME = ["name"];

function pathBelow({ path, keys }: Position, key: string): Position["path"] {
  if (path === "root" && key === "metadata") return "metadata";
  if (path === "metadata" && key === "annotations") return "annotations";
  if (path === "root") return key === "apiVersion" || key === "kind" ? "identity" : "other";
  return (path === "metadata" ? key === "name" : keys?.includes(key)) ? "identity" : "other";
}

/** The build's notes on a resource are no fields of it, nor is a map that was made to hold them. */
function holdsOnlyBookkeeping(node: YamlNode): boolean {
  return node.kind === "map" && node.entries.length > 0 && node.entries.every(({ key }) => isBookkeeping(key));
}

/** The key as the output has it. */
export function keyOf(entry: MapEntry, isTop: boolean): string {
  return entry.keyType === "string" ? entry.key : orAsWritten(() => resolveKey(entry, isTop), entry.key);
}

function valueOf(scalar: ScalarNode, inFlow: boolean): PlainValue {
  return orAsWritten(() => {
    const value = scalarToPlain(scalar, inFlow);
    // Printing can still change a float, and this one character, as in kustomize.
    const mayChange = typeof value === "number" ? String(value) !== scalar.text : scalar.text.includes("\x85");
    return mayChange ? toPlain(readDocuments({ path: "", text: printYaml(scalar) })[0]!) : value;
  }, scalar.text);
}

/** What could not be printed is no error as long as a later step mends it. */
function orAsWritten<Value>(resolve: () => Value, text: string): Value | string {
  try {
    return resolve();
  } catch (thrown) {
    if (isDiagnosticError(thrown)) return text;
    throw thrown;
  }
}

/** Text that a program printed has a name in parentheses, and no line that a user could open. */
function isInFile({ file }: Origin): boolean {
  return file !== undefined && !(file.path.startsWith("(") && file.path.endsWith(")"));
}

export function isSamePlace(left: Origin, right: Origin): boolean {
  return left.offset === right.offset && left.file === right.file;
}

function isSecret({ secret }: Source): boolean {
  return secret;
}

function maskFrom(field: Field, index: number): void {
  field.secretFrom = Math.min(field.secretFrom, index);
}
