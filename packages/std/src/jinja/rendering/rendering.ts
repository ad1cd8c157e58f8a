import { checkHeap } from "@cfg/plugin-sdk/advanced";
import type { Instance } from "@cfg/plugin-sdk";
import { didYouMean } from "@cfg/plugin-sdk/values";
import { type FilterRuntime, filters, tests } from "../builtins/index.js";
import { fail } from "../errors.js";
import type { Absence, TemplateHost } from "../host.js";
import { Journal } from "../journal.js";
import { checkLimit, type TemplateLimits } from "../limits.js";
import { isPyDict, isTruthy, type Keywords, type PyDict, type PyValue } from "../python/values.js";
import { ModelCollections, toModel } from "./model-values.js";
import type { Template } from "./scope.js";

/** One call of a template, with all that it includes. */
export class Rendering implements FilterRuntime {
  isAutoescaping = false;
  readonly journal = new Journal();
  private readonly borrowed = new ModelCollections();
  /** The templates, macros and recursive loops that are running, outermost first. */
  private running: string[] = [];
  private steps = 0;

  constructor(
    private host: TemplateHost,
    readonly limits: TemplateLimits,
    readonly findTemplate: (name: string) => Template | Absence,
  ) {}

  /** Prepares for a run from the top, which skips all that earlier runs have done. */
  restart(host: TemplateHost): void {
    this.host = host;
    this.running = [];
    this.isAutoescaping = false;
    this.journal.replay();
  }

  variable(name: string): PyValue | undefined {
    const value = this.host.variable(name);
    return value === undefined ? undefined : this.borrowed.borrow(value);
  }

  attributeOf(instance: Instance, name: string): PyValue | undefined {
    const value = this.host.attribute(instance, name);
    return typeof value !== "object" || value === null ? value : this.borrowed.borrow(value);
  }

  checkChangeable(collection: PyValue[] | PyDict): void {
    if (!this.borrowed.has(collection)) return;
    fail(
      `a template cannot change a ${isPyDict(collection) ? "dict" : "list"} of the model`,
      "change a `.copy()` of it",
    );
  }

  hasFilter(name: string): boolean {
    return filters().has(name) || this.host.hasFilter(name);
  }

  hasTest(name: string): boolean {
    return tests().has(name);
  }

  expectFilter(name: string): void {
    if (this.hasFilter(name)) return;
    const ofStd = this.host.hasFilter(`std.${name}`) ? `did you mean \`std.${name}\`?` : undefined;
    const help = name.includes(".") ? "a plugin is a filter once the model imports its namespace" : ofStd;
    fail(`there is no filter \`${name}\``, help ?? didYouMean(name, filters().keys()));
  }

  expectTest(name: string): void {
    if (!this.hasTest(name)) fail(`there is no test \`${name}\``, didYouMean(name, tests().keys()));
  }

  applyFilter(name: string, value: PyValue, args: readonly PyValue[], keywords: Keywords): PyValue {
    const builtin = filters().get(name);
    if (builtin) return builtin(this, value, args, keywords);
    this.expectFilter(name);
    const result = this.borrowed.borrow(
      this.host.callFilter(
        name,
        [value, ...args].map((argument) => toModel(argument, this.borrowed)),
        new Map(Array.from(keywords, ([keyword, argument]) => [keyword, toModel(argument, this.borrowed)])),
      ),
    );
    // The plugin may have handed on a collection of the model, yet its result is the template's to change.
    return Array.isArray(result) ? [...result] : isPyDict(result) ? new Map(result) : result;
  }

  applyTest(name: string, value: PyValue, args: readonly PyValue[], keywords: Keywords): boolean {
    this.expectTest(name);
    return isTruthy(tests().get(name)!(this, value, args, keywords));
  }

  /** Counts a loop's round or a call, so that a template that prints nothing cannot run for ever either. */
  step(): void {
    if (this.journal.isReplaying) return;
    checkHeap();
    checkLimit(this.limits, "list-length", ++this.steps, "loop rounds and calls in one template");
  }

  /** Runs something that can come back to itself. */
  nested<Result>(name: string, run: () => Result): Result {
    this.step();
    if (this.running.length >= this.limits.nesting && this.running.includes(name)) {
      const cycle = [...this.running.slice(this.running.lastIndexOf(name)), name].join(" → ");
      const help = "end the recursion with a condition, or raise the limit with --limit nesting=N";
      fail(`a cycle went over ${this.limits.nesting} levels deep: ${cycle}`, help);
    }
    this.running.push(name);
    const result = run();
    this.running.pop();
    return result;
  }

  withAutoescaping<Result>(isOn: boolean, run: () => Result): Result {
    const wasOn = this.isAutoescaping;
    this.isAutoescaping = isOn;
    const result = run();
    this.isAutoescaping = wasOn;
    return result;
  }
}
