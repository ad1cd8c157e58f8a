import { compileRe2 } from "../selectors/re2.js";
import { isNull, MapEntry, newMap, newScalar } from "../yaml/index.js";
import type { ListNode, MapNode, ScalarNode, YamlNode } from "../yaml/index.js";
import { scalarAsWritten } from "../yaml/print-as-written.js";
import { itemFor, nodeBefore, positionOf, type FieldPath, type Step } from "./field-path.js";

/** A node that a target path finds, and how to put another in its place. */
export interface TargetField {
  readonly node: YamlNode;
  readonly holder: MapNode | ListNode;
  readonly replace: (node: YamlNode) => void;
  /** Set if the path goes on past this scalar: the position of its next step. */
  readonly rest: number | undefined;
}

/** Finds the fields of a replacement's target path. With `createFor`, what is missing is made for that value. */
export class TargetFinder {
  private readonly found: TargetField[] = [];

  constructor(
    private readonly path: FieldPath,
    private readonly createFor: YamlNode | undefined,
  ) {}

  /** The fields that the steps from `position` find in `node`. */
  find(node: YamlNode, position: number): TargetField[] {
    const step = this.path.steps[position]!;
    if (isNull(node)) return this.found;
    if (step.kind === "key" || step.kind === "last") {
      if (node.kind !== "map") throw this.path.mismatch(position, node);
      this.findKey(node, step.text, position);
    } else {
      if (node.kind !== "list") throw this.path.mismatch(position, node);
      for (const index of this.pickItems(node, step, position)) {
        this.arrive(node.items[index]!, node, (item) => (node.items[index] = item), position + 1);
      }
    }
    return this.found;
  }

  private findKey(map: MapNode, key: string, position: number): void {
    if (key === "") throw this.path.malformed("a step is empty");
    if (this.createFor !== undefined && map.entry(key) === undefined) {
      const { file, offset } = this.path.origin;
      map.entries.push(new MapEntry(key, this.create(position, this.createFor), file, offset));
    }
    const entry = map.entry(key);
    if (entry !== undefined) this.arrive(entry.value, map, (value) => (entry.value = value), position + 1);
  }

  private pickItems({ items }: ListNode, step: Step, position: number): number[] {
    const { createFor, path } = this;
    if (step.kind === "index") {
      if (createFor !== undefined && step.index === items.length) items.push(this.create(position, createFor));
      if (step.index < items.length) return [step.index];
      throw path.malformed(`the index ${step.text} is past the end of a list of ${String(items.length)}`);
    }
    if (step.kind !== "match") return [...items.keys()];

    const pattern = compileRe2(step.value);
    if (pattern === undefined) throw path.malformed(`\`${step.value}\` is not a regular expression`);
    const picked = [...items.keys()].filter((index) => {
      const item = items[index]!;
      const field = step.key === "" ? item : item.kind === "map" ? item.get(step.key) : undefined;
      return field?.kind === "scalar" && pattern.test(scalarAsWritten(field));
    });
    if (picked.length === 0 && createFor !== undefined)
      picked.push(items.push(itemFor(step, "untyped", path.origin)) - 1);
    return picked;
  }

  /** A created scalar has no type, so the value's text decides it. */
  private create(position: number, value: YamlNode): YamlNode {
    const next = this.path.steps[position + 1];
    if (next !== undefined) return nodeBefore(next, value);
    return value.kind === "scalar" ? newScalar("", "untyped", value) : newMap(value);
  }

  private arrive(node: YamlNode, holder: MapNode | ListNode, replace: TargetField["replace"], next: number): void {
    if (next === this.path.steps.length) this.found.push({ node, holder, replace, rest: undefined });
    else if (node.kind !== "scalar") this.find(node, next);
    else if (holder.kind === "map") this.found.push({ node, holder, replace, rest: next });
    else if (!isNull(node)) throw this.path.mismatch(next, node);
  }
}

/** The string in which a path goes on, if its steps lead there when they are matched exactly, as a source's are. */
export function findEnclosingString(
  root: MapNode,
  path: FieldPath,
): { scalar: ScalarNode; holder: MapNode | ListNode; rest: number } | undefined {
  let holder: MapNode | ListNode = root;
  for (const [position, step] of path.steps.slice(0, -1).entries()) {
    if (step.kind === "every" || (step.kind === "key") !== (holder.kind === "map")) return undefined;
    const node: YamlNode | undefined =
      holder.kind === "map" ? holder.get(step.text) : holder.items[positionOf(holder.items, step)];
    if (node === undefined || isNull(node)) return undefined;
    if (node.kind === "scalar") return { scalar: node, holder, rest: position + 1 };
    holder = node;
  }
  return undefined;
}
