import type { DiagnosticError } from "@cfg/core-types";
import { describeNode, newList, newMap, newScalar, type Origin, type YamlNode } from "../yaml/index.js";
import { errorAt } from "../yaml/report.js";

/** One step of a path. `text` is the step as written. */
export type Step =
  | { readonly kind: "key" | "last" | "every"; readonly text: string }
  | { readonly kind: "index"; readonly text: string; readonly index: number }
  /** `[key=value]`, or `[=value]` for a list of scalars. */
  | { readonly kind: "match"; readonly text: string; readonly key: string; readonly value: string };

/** Cuts a path at its dots, except in `a\.b`, `[a.b]` and `[key=a.b]`. */
export function splitPath(path: string): string[] {
  const pieces = path.replace(/^\./, "").split(/(?<!\\)\./);
  const parts: string[] = [];
  for (let index = 0; index < pieces.length; index++) {
    let part = pieces[index]!;
    if (part.startsWith("[") && !part.endsWith("]")) {
      while (!part.endsWith("]") && index + 1 < pieces.length) part += `.${pieces[++index]!}`;
      if (!part.includes("=")) part = part.replace(/^[[\]]+|[[\]]+$/g, "");
    }
    parts.push(part.replaceAll("\\.", "."));
  }
  return parts;
}

/** A path as written, with its place, which together make its errors. */
export class FieldPath {
  readonly steps: readonly Step[];

  constructor(
    readonly text: string,
    readonly origin: Origin,
    parts: readonly string[] = splitPath(text),
  ) {
    this.steps = parts.map((part) => this.stepOf(part));
  }

  /** The error for a step that does not fit the node that it starts from. */
  mismatch(position: number, node: YamlNode): DiagnosticError {
    const step = this.steps[position]!;
    const before = this.steps.slice(0, position).map(({ text }) => text);
    const where = before.length === 0 ? "the resource" : `\`${before.join(".")}\``;
    const needs = step.kind === "key" || step.kind === "last" ? "a map" : "a list";
    return errorAt(
      "invalid-field-path",
      `the path \`${this.text}\` does not fit: ${where} is ${describeNode(node)}, and \`${step.text}\` needs ${needs}`,
      this.origin,
      {
        related: [node, "the value there"],
        help: node.kind === "list" ? "pick an item by its position, or as `[name=value]`" : undefined,
      },
    );
  }

  /** The error for a path that is wrong whatever the resource. */
  malformed(reason: string, help?: string): DiagnosticError {
    return errorAt("invalid-field-path", `in the path \`${this.text}\`, ${reason}`, this.origin, { help });
  }

  private stepOf(text: string): Step {
    if (/^\+?\d+$/.test(text)) return { kind: "index", text, index: Number(text) };
    if (text === "-" || text === "*") return { kind: text === "-" ? "last" : "every", text };
    if (!text.startsWith("[") || !text.endsWith("]")) return { kind: "key", text };
    const equals = text.indexOf("=");
    if (equals >= 0) return { kind: "match", text, key: text.slice(1, equals), value: text.slice(equals + 1, -1) };
    const help = `write \`[key=value]\` to pick an item, or \`${text.slice(1, -1)}\` without brackets`;
    throw this.malformed(`\`${text}\` has brackets but neither \`=\` nor a dot`, help);
  }
}

/** The empty node that a missing field starts as, given the step that follows it. */
export function nodeBefore(next: Step, origin: Origin): YamlNode {
  return next.kind === "index" || next.kind === "match" ? newList([], origin) : newMap(origin);
}

/** The item that a `[key=value]` step stands for. */
export function itemFor(
  { key, value }: { readonly key: string; readonly value: string },
  type: "untyped" | "string",
  origin: Origin,
): YamlNode {
  const scalar = newScalar(value, type, origin);
  if (key === "") return scalar;
  const item = newMap(origin);
  item.append(key, scalar);
  return item;
}

/** The position of the item that a step picks exactly, or -1. */
export function positionOf(items: readonly YamlNode[], step: Step): number {
  if (step.kind === "index") return step.index < items.length ? step.index : -1;
  if (step.kind !== "match") return items.length - 1;
  return items.findIndex((item) => {
    const field = step.key === "" ? item : item.kind === "map" ? item.get(step.key) : undefined;
    return field?.kind === "scalar" && field.text === step.value;
  });
}
