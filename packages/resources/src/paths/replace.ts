import { isDiagnosticError } from "@cfg/core-types";
import { assignText, NO_ORIGIN, spanOf, toGoJson, typeOfPlain } from "../yaml/index.js";
import type { ListNode, MapNode, Origin, ReadOptions, ScalarNode, YamlNode } from "../yaml/index.js";
import { Budget } from "../yaml/limits.js";
import { printWithTrivia } from "../yaml/print-as-written.js";
import { readAsWritten } from "../yaml/read-as-written.js";
import { describeType, errorAt, warningAt } from "../yaml/report.js";
import { SharedScalarEdits } from "../yaml/shared-scalars.js";
import { FieldPath } from "./field-path.js";
import { helpForPath } from "./path-help.js";
import { nameOf, type FieldOptions } from "./source.js";
import { findEnclosingString, TargetFinder, type TargetField } from "./target-fields.js";

/**
 * Writes a replacement's value to every field that the paths of one target find in one resource. A path that finds
 * nothing is an error. Changed fields take the origin of `value`; `origin` is where the paths are written. A `sourceValue` is
 * an `untyped` scalar.
 */
export function replaceFields(
  root: MapNode,
  paths: readonly string[],
  value: YamlNode,
  options: FieldOptions & ReadOptions = {},
  origin: Origin = NO_ORIGIN,
): void {
  const replacer = new Replacer(root, value, options);
  for (const path of paths) replacer.replace(new FieldPath(path, origin));
  replacer.sharedEdits.report(root, options.warn, origin);
}

class Replacer {
  readonly sharedEdits = new SharedScalarEdits();
  private readonly budget: Budget;

  constructor(
    private readonly root: MapNode,
    private readonly value: YamlNode,
    private readonly options: FieldOptions & ReadOptions,
  ) {
    this.budget = new Budget(options.limits);
  }

  replace(path: FieldPath): void {
    if (path.steps.length > this.budget.maxDepth) throw this.budget.tooDeep(path.origin);
    const enclosing = findEnclosingString(this.root, path);
    if (enclosing !== undefined) {
      this.replaceInString(path, enclosing.scalar, enclosing.holder, enclosing.rest);
      return;
    }
    for (const field of this.find(path, this.root, 0)) this.write(path, field, this.options.delimiter ?? "");
  }

  private find(path: FieldPath, start: YamlNode, position: number): TargetField[] {
    const fields = new TargetFinder(path, this.options.create === true ? this.value : undefined).find(start, position);
    if (fields.length > 0) return fields;
    const canCreate = this.options.create !== true && !path.steps.some(({ kind }) => kind === "every");
    throw errorAt("field-not-found", `the target ${nameOf(this.root)} has no \`${path.text}\``, path.origin, {
      related: [this.root, "the target"],
      help:
        helpForPath(this.root, path.text) ??
        (canCreate ? "correct the path, or set `options: {create: true}` to add the field" : undefined),
    });
  }

  private write(path: FieldPath, { node, holder, replace, rest }: TargetField, delimiter: string): void {
    const { value } = this;
    if (node.kind === "scalar" && rest !== undefined) {
      this.passOverString(path, node, rest);
    } else if (node.kind === "scalar") {
      const text = value.kind === "scalar" ? value.text : "";
      this.assign(
        path,
        node,
        holder,
        delimiter === "" ? text : splice(node.text, delimiter, this.options.index ?? 0, text),
      );
      this.warnOfNewType(path, node);
    } else if (delimiter === "") {
      replace(this.budget.copy(value, path.steps.length, () => path.origin));
    } else {
      const message = `a delimiter cannot cut \`${path.text}\` of ${nameOf(this.root)}, which is a ${node.kind}`;
      throw errorAt("invalid-delimiter", message, path.origin);
    }
  }

  private assign(path: FieldPath, scalar: ScalarNode, holder: MapNode | ListNode, text: string): void {
    this.sharedEdits.note(scalar, holder.kind === "map" ? holder : undefined, text);
    assignText(scalar, text, this.value);
    // A field that is its own source doubles with each replacement.
    this.budget.charge(scalar, 0, () => path.origin);
  }

  /** Parses a string as YAML, sets the rest of the path in it, and writes it anew as JSON or YAML. */
  private replaceInString(path: FieldPath, scalar: ScalarNode, holder: MapNode | ListNode, rest: number): void {
    const { root, trivia } = readAsWritten(scalar, this.options);
    if (root === undefined || root.kind === "scalar") throw path.mismatch(rest, scalar);
    for (const field of this.find(path, root, rest)) this.write(path, field, "");

    const old = scalar.text.trim();
    if (!old.startsWith("{") && !old.startsWith("[")) {
      this.assign(path, scalar, holder, printWithTrivia(root, trivia).trim());
      return;
    }
    try {
      this.assign(
        path,
        scalar,
        holder,
        toGoJson(root, { indent: scalar.text.includes("\n") && scalar.text.includes("  ") }),
      );
    } catch (error) {
      if (!isDiagnosticError(error)) throw error;
      const help = "make the JSON hold a string there: a replacement keeps the type of its target";
      this.warnIgnored(path, `it would not be valid JSON (${error.message})`, help);
    }
  }

  /** kustomize finds a field inside a string that it reached by a pattern, and then changes a copy that it drops. */
  private passOverString(path: FieldPath, scalar: ScalarNode, rest: number): void {
    if (scalar.type === "null" && scalar.text !== "") {
      this.warnIgnored(path, "the path runs through a null", "write `{}` or `[]` in place of the null");
      return;
    }
    const { root } = readAsWritten(scalar, { limits: this.options.limits });
    if (root === undefined || root.kind === "scalar") throw path.mismatch(rest, scalar);
    const help = "lead the path to the string by positions or exact `[key=value]` steps";
    this.warnIgnored(path, "it lies inside a string that is reached by a pattern", help);
  }

  private warnIgnored(path: FieldPath, reason: string, help: string): void {
    const message = `\`${path.text}\` of ${nameOf(this.root)} is not replaced: ${reason}`;
    this.options.warn?.(warningAt("replacement-ignored", message, path.origin, help));
  }

  private warnOfNewType(path: FieldPath, target: ScalarNode): void {
    const { value, options } = this;
    if (options.warn === undefined || target.type !== "untyped" || target.style !== "plain") return;
    const wasString = value.kind === "scalar" && (value.type === "string" || value.style !== "plain");
    const type = typeOfPlain(target.text);
    // Annotations are turned back into strings at the end.
    if (!wasString || type === "string" || type === "timestamp" || path.text.startsWith("metadata.annotations."))
      return;
    const isPublic = type === "boolean" && spanOf(value)?.masked !== true;
    const message = `\`${path.text}\` of ${nameOf(this.root)} gets ${describeType(type)}, though the source is ${isPublic ? `the string "${target.text}"` : "a string"}`;
    const help = 'if it must stay a string, put the field in the target with a placeholder such as ""';
    options.warn(warningAt("replacement-changes-type", message, path.origin, help));
  }
}

/** A text with one piece replaced. A negative index puts the piece first, and one past the end puts it last. */
function splice(text: string, delimiter: string, index: number, piece: string): string {
  const pieces = text.split(delimiter);
  if (index < 0) pieces.unshift(piece);
  else pieces[Math.min(index, pieces.length)] = piece;
  return pieces.join(delimiter);
}
