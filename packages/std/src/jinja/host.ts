import type { Instance, SourceFile, Value } from "@cfg/plugin-sdk";

/** Why there is no template of some name. */
export interface Absence {
  readonly reason: string;
}

/** Gives the text of a template by its name. */
export type TemplateLoader = (name: string) => SourceFile | Absence;

/** What one rendering sees of the model. Its signals, and any error that is not deliberate, pass through the engine. */
export interface TemplateHost {
  /** What a name means that the template has not set itself. */
  variable(name: string): Value | undefined;
  /** Undefined if the entity lacks the name, or an optional relation is empty. */
  attribute(instance: Instance, name: string): Value | undefined;
  /** Whether the host has a filter of this dotted name. */
  hasFilter(name: string): boolean;
  /** The piped value is the first argument. */
  callFilter(name: string, args: readonly Value[], keywords: ReadonlyMap<string, Value>): Value;
  /** What `make` gave before the rendering had to wait, if it had to. */
  progress<State>(make: () => State): State;
}
