import { DiagnosticError, labelled } from "@cfg/core-types";
import { describeNode, isNull, newList, newMap, spanOf, type MapNode, type YamlNode } from "../yaml/index.js";
import { itemFor } from "./field-path.js";
import { findFields, keysFrom, slotsIn, type Slot } from "./find-fields.js";
import { parsePath, type Path, type PathStep } from "./parse-path.js";

/** The node at a path, whose steps match exactly. For a path with `*`, a new list of the nodes that it finds. */
export function getPath(root: MapNode, path: Path): YamlNode | undefined {
  const steps = stepsOf(path);
  const nodes = findFields(root, steps).map(({ node }) => node!);
  return picksMany(root, steps) ? newList(nodes) : nodes[0];
}

/** Whether a path has a `*` that is not the key of a map. */
function picksMany(root: MapNode, steps: readonly PathStep[]): boolean {
  return steps.some((step, position) => {
    if (step.kind !== "every") return false;
    const holder = position === 0 ? root : findFields(root, steps.slice(0, position))[0]?.node;
    return holder?.kind !== "map";
  });
}

/** Removes the fields or items at a path, and says whether there were any. */
export function deletePath(root: MapNode, path: Path): boolean {
  const found = findFields(root, stepsOf(path));
  // Backwards, so that the indexes of the other items stay right.
  for (const slot of found.reverse()) {
    if ("map" in slot) slot.map.delete(slot.key);
    else slot.list.items.splice(slot.key, 1);
  }
  return found.length > 0;
}

/** Puts a node at a path, and creates the maps, lists and items that are missing on the way. */
export function setPath(root: MapNode, path: Path, value: YamlNode): void {
  try {
    new PathWriter(root, path, value).write(root, 0);
  } catch (error) {
    // A stack trace has ten frames, so one taken deep in a long path would not reach the plugin's line.
    Error.captureStackTrace(error as Error);
    throw error;
  }
}

const STRING_MAP = /(?:^|\.)(?:metadata\.(?:labels|annotations)|matchLabels|nodeSelector)$/;
const DATA_MAP = /^(?:ConfigMap|Secret) (?:data|stringData|binaryData)$/;

class PathWriter {
  readonly #steps: readonly PathStep[];
  #writes = 0;

  constructor(
    private readonly root: MapNode,
    private readonly path: Path,
    private readonly value: YamlNode,
  ) {
    this.#steps = stepsOf(path);
  }

  write(holder: YamlNode, position: number): void {
    for (const slot of this.#slotsIn(holder, position)) {
      if (slot.next === this.#steps.length) {
        put(slot, this.#writes++ === 0 ? this.value : this.value.clone());
      } else if (slot.node !== undefined && !isNull(slot.node)) {
        this.write(slot.node, slot.next);
      } else if (!this.#steps.slice(slot.next).some(({ kind }) => kind === "every")) {
        // It is filled before it is put in, so that an error leaves nothing behind.
        const created = this.#create(position, slot.next);
        this.write(created, slot.next);
        put(slot, created);
      }
    }
  }

  #slotsIn(holder: YamlNode, position: number): Slot[] {
    const step = this.#steps[position]!;
    // On the way to a field, `-` is the last item, as it is for `get`.
    if (holder.kind === "list" && step.kind === "last" && position === this.#steps.length - 1) {
      return [{ list: holder, key: holder.items.length, node: undefined, next: position + 1 }];
    }
    const slots = slotsIn(holder, this.#steps, position);
    if (slots === undefined) throw this.#mismatch(holder, position);
    return slots.map((slot) => this.#writable(slot, position));
  }

  #writable(slot: Slot, position: number): Slot {
    const step = this.#steps[position]!;
    if ("list" in slot) {
      const { length } = slot.list.items;
      if (Number.isInteger(slot.key) && slot.key >= 0 && slot.key <= length) return slot;
      const help = `write \`-\` to append, or \`["${step.text}"]\` for the key of a map`;
      throw pathError(this.path, `the index ${step.text} is past the end of a list of ${String(length)}`, help);
    }

    const leadsOn = slot.node !== undefined && slot.node.kind !== "scalar";
    if (leadsOn || slot.next === this.#steps.length || !this.#holdsStrings(position)) return slot;
    const keys = keysFrom(this.#steps, position);
    const key = keys.at(-1)!;
    return { map: slot.map, key, node: slot.map.get(key), next: position + keys.length };
  }

  /** Whether the steps before `position` lead to a map of strings, in which a dot can only be part of a key. */
  #holdsStrings(position: number): boolean {
    const path = this.#textBefore(position);
    return STRING_MAP.test(path) || DATA_MAP.test(`${this.root.getText("kind") ?? ""} ${path}`);
  }

  #create(position: number, next: number): YamlNode {
    const step = this.#steps[position]!;
    if (step.kind === "match") return itemFor(step, isPortNumber(step) ? "untyped" : "string", this.value);
    const isMap = this.#steps[next]!.kind === "key" || this.#holdsStrings(next);
    return isMap ? newMap(this.value) : newList([], this.value);
  }

  #textBefore(position: number): string {
    return this.#steps.slice(0, position).map(stepText).join(".");
  }

  #mismatch(node: YamlNode, position: number): DiagnosticError {
    const step = this.#steps[position]!;
    const where = position === 0 ? "the resource" : `\`${this.#textBefore(position)}\``;
    const needs = step.kind === "key" ? "a map" : "a list";
    const span = spanOf(node);
    return new DiagnosticError({
      code: "invalid-field-path",
      message: `the path \`${pathText(this.path)}\` does not fit: ${where} is ${describeNode(node)}, and \`${stepText(step)}\` needs ${needs}`,
      spans: span === undefined ? [] : [labelled(span, "the value there")],
      help: MISFIT_HELP[node.kind]?.(step),
    });
  }
}

const MISFIT_HELP: Partial<Record<YamlNode["kind"], (step: PathStep) => string>> = {
  list: () => "pick an item by its position or as `[name=value]`, or all of them with `*`",
  map: ({ text }) => `if that is a key, write \`[${JSON.stringify(text)}]\``,
};

/** Of the keys that tell the items of Kubernetes' lists apart, only ports are numbers. */
function isPortNumber({ key, value }: { readonly key: string; readonly value: string }): boolean {
  return /^(?:port|containerPort)$/.test(key) && /^[1-9]\d*$/.test(value);
}

function put(slot: Slot, value: YamlNode): void {
  if ("map" in slot) slot.map.set(slot.key, value);
  else slot.list.items[slot.key] = value;
}

function stepsOf(path: Path): PathStep[] {
  const steps = parsePath(path);
  if (steps.length === 0 || steps.some(({ kind }) => kind === "empty")) throw pathError(path, "a step is empty");
  return steps;
}

function stepText({ kind, text }: PathStep): string {
  return kind === "match" ? `[${text}]` : text;
}

function pathText(path: Path): string {
  return typeof path === "string" ? path : JSON.stringify(path);
}

function pathError(path: Path, reason: string, help?: string): DiagnosticError {
  const message = `in the path \`${pathText(path)}\`, ${reason}`;
  return new DiagnosticError({ code: "invalid-field-path", message, spans: [], help });
}
