import { type Diagnostic, type Dict, didYouMean, isDict, type Value } from "@cfg/core-types";
import type { ModuleDefinition } from "@cfg/plugin-sdk";
import { fromPlain } from "@cfg/resources";
import { mergeDicts } from "./merge.js";
import { COMPILE_FLAGS, k8sModule } from "./module.js";
import { valueOfNode } from "./nodes.js";
import { partSpans } from "./part-spans.js";

/** What `k8s::value` reads during one compile. A name such as `image.tag` is a path through dicts, or a key as it stands. */
export class ModelValues {
  readonly #values: Dict;
  readonly #setNames: readonly string[];
  readonly #askedNames = new Set<string>();

  /**
   * @param dicts Merged in order.
   * @param texts The names and texts of `--set`, which win.
   */
  constructor(dicts: readonly Dict[] = [], texts: readonly (readonly [string, string])[] = []) {
    this.#values = texts.reduce((values, [name, text]) => withText(values, name, text), mergeDicts(dicts));
    this.#setNames = texts.map(([name]) => name);
  }

  get(name: string): Value | undefined {
    this.#askedNames.add(name);
    return lookUp(this.#values, name);
  }

  /** A suggestion for a name that has no value. */
  nearName(name: string): string | undefined {
    return didYouMean(name, namesIn(this.#values));
  }

  /** A `--set` that nothing read is likely misspelt, and the model has gone on with a default. */
  warnings(): Diagnostic[] {
    const asked = Array.from(this.#askedNames);
    const unused = this.#setNames.filter((name) => !asked.some((each) => name === each || name.startsWith(`${each}.`)));

    return Array.from(new Set(unused), (name) => ({
      severity: "warning",
      code: "unused-value",
      message: `\`--set\` gives \`${name}\`, which the model does not read`,
      spans: [],
      help: didYouMean(name, asked) ?? `a model reads it with k8s::value(${JSON.stringify(name)})`,
    }));
  }
}

/** The `k8s` module for one compile, with the maps of `--values` and the names and texts of `--set`. */
export function k8sWithValues(dicts: readonly Dict[], texts: readonly (readonly [string, string])[]): ModuleDefinition {
  return k8sModule(COMPILE_FLAGS, new ModelValues(dicts, texts));
}

/** The same for values that a program gives as plain data. */
export function k8sWithPlainValues(values: object): ModuleDefinition {
  return k8sWithValues([valueOfNode(fromPlain(values), undefined) as Dict], []);
}

/** The first step of a name and the rest, unless the dict has the whole name as a key. */
function split(dict: Dict, name: string): [string, string] | undefined {
  const dot = name.indexOf(".");
  return dot < 0 || dict.has(name) ? undefined : [name.slice(0, dot), name.slice(dot + 1)];
}

function lookUp(dict: Dict, name: string): Value | undefined {
  const steps = split(dict, name);
  if (steps === undefined) return dict.get(name);
  const inner = dict.get(steps[0]);
  return isDict(inner) ? lookUp(inner, steps[1]) : undefined;
}

function withText(dict: Dict, name: string, text: string): Dict {
  const steps = split(dict, name);
  const inner = steps && (dict.get(steps[0]) ?? new Map<string, Value>());
  // A path cannot go through a value that is not a dict, so there the whole name becomes one key.
  const entry: [string, Value] = steps && isDict(inner) ? [steps[0], withText(inner, steps[1], text)] : [name, text];
  return withEntry(dict, ...entry);
}

function withEntry(dict: Dict, key: string, value: Value): Dict {
  const changed = new Map(dict).set(key, value);
  partSpans.set(changed, new Map(Array.from(partSpans.get(dict) ?? []).filter(([each]) => each !== key)));
  return changed;
}

function namesIn(dict: Dict): string[] {
  return Array.from(dict).flatMap(([key, value]) => [
    key,
    ...(isDict(value) ? namesIn(value).map((name) => `${key}.${name}`) : []),
  ]);
}
