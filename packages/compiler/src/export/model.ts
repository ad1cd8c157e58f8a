import type { Diagnostic, GenericEntity, Span, Value } from "@cfg/core-types";
import { checkHeap, joinOutput } from "@cfg/core-types/internal";
import { diagnosticToJson, isUnknown } from "@cfg/core-types";
import type { Inputs } from "@cfg/plugin-sdk/host";
import { ANY_TYPE } from "../binding/types.js";
import { Poison } from "../evaluation/plugins/guarded.js";
import { instanceBehind } from "../evaluation/plugins/proxies.js";
import type { Run } from "../evaluation/run.js";
import type { Trace } from "../evaluation/tracing/trace.js";
import { jsonLines } from "./json.js";
import { mainVariables, modelJsonMembers } from "./model-json.js";

/** Which of a plugin's two views to see values in. */
export type ValueView = "plain" | "exact";

/**
 * A compiled model. Its values read as they do in a plugin, so reading an unknown inside one throws.
 * @sealed
 */
export interface Model {
  /** The variables at the top of `main.cf`. */
  variables(view?: ValueView): Readonly<Record<string, unknown>>;
  /** The instances of the entity of this qualified name and of its children, in the order of construction. */
  instancesOf(entity: string, view?: ValueView): GenericEntity[];
  /** Where an instance was constructed or, given a field, where that was set. */
  originOf(instance: GenericEntity, field?: string): Span;
}

/**
 * What a compile gives.
 * @sealed
 */
export interface CompileResult {
  readonly diagnostics: readonly Diagnostic[];
  /** The lines that the model printed and its plugins logged. */
  readonly output: readonly string[];
  /** Undefined if there was an error. */
  readonly model: Model | undefined;
  /** The resources as a JSON array, if they were asked for and there was no error. */
  readonly resources: string | undefined;
  /** What the compile read. */
  readonly inputs: Inputs;
}

/** What cfg's own modules can ask of a model besides. */
export interface TracedModel extends Model {
  readonly trace: Trace | undefined;
  /** An attribute's value as the evaluator holds it, which is what the trace knows. */
  attributeOf(instance: GenericEntity, attribute: string): Value;
}

export class CompleteModel implements TracedModel {
  constructor(readonly run: Run) {}

  get trace(): Trace | undefined {
    return this.run.trace;
  }

  variables(view: ValueView = "plain"): Record<string, unknown> {
    const { plugins } = this.run;
    const entries = Array.from(mainVariables(this.run), ([name, value]): [string, unknown] => {
      const seen = isUnknown(value) ? value : plugins[view].withReferences.of(value, ANY_TYPE);
      // What is left is an int beyond a number's range, which can as well be given as the bigint that it is.
      return [name, seen instanceof Poison ? value : seen];
    });
    return Object.fromEntries(entries);
  }

  instancesOf(name: string, view: ValueView = "plain"): GenericEntity[] {
    const { program, instances, plugins } = this.run;
    const entity = program.entities.get(name);
    if (entity === undefined) return [];
    return instances
      .filter((each) => each.entity.lineage.has(entity))
      .map((each) => plugins[view].proxy(each) as GenericEntity);
  }

  originOf(proxy: GenericEntity, field = ""): Span {
    const { origins, entity, span } = instanceBehind(proxy)!;
    return origins?.[entity.fields.get(field)?.index ?? -1] ?? span;
  }

  attributeOf(proxy: GenericEntity, attribute: string): Value {
    const { values, entity } = instanceBehind(proxy)!;
    return values[entity.fields.get(attribute)!.index] as Value;
  }
}

/** The JSON that `cfg compile --format json` prints. Without a model it has only `output` and `diagnostics`. */
export function resultToJson({ output, model, diagnostics }: Omit<CompileResult, "resources" | "inputs">): string {
  const members = [
    `"output": ${jsonLines(
      output.map((line) => {
        checkHeap();
        return JSON.stringify(line);
      }),
      "  ",
    )}`,
    ...(model instanceof CompleteModel ? modelJsonMembers(model.run) : []),
    `"diagnostics": ${jsonLines(
      diagnostics.map((each) => JSON.stringify(diagnosticToJson(each))),
      "  ",
    )}`,
  ];
  return `{\n  ${joinOutput(members, ",\n  ")}\n}\n`;
}
