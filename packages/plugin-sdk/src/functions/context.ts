import type { Dict, Instance, Location, Unknown, Value } from "@cfg/core-types";
import type { FileSystem } from "../host/file-system.js";
import type { EntityDescription } from "./instances.js";
import type { Plugin } from "./plugin.js";

/**
 * What a plugin can ask about its call. The values that go through it are in the exact view, but for those of
 * `callPlugin` and `renderTemplate`.
 * @sealed
 */
export interface Context {
  /** Where the call stands. */
  readonly location: Location;
  /** The namespace of the file that holds the call; `__config__` for `main.cf`. */
  readonly namespace: string;
  /** The environment variables of the compile. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The id of the environment that the model is compiled for, if one is configured. */
  readonly environmentId: string | undefined;
  /** The project's folder, as an absolute path. */
  readonly projectDirectory: string;
  /** The files that the compile reads. In a test they may be in memory. */
  readonly fileSystem: FileSystem;
  /** The limits in force, by the names that `--limit` takes. */
  readonly limits: Limits;
  /** Aborts when the compile is cancelled. */
  readonly signal: AbortSignal | undefined;

  /** The folder of a module that the model loads; undefined for any other, and for a module without a folder. */
  moduleDirectory(module: string): string | undefined;
  /**
   * The project's folder `data/<the plugin's namespace>` on disk, which is made on demand. For a project in memory it is
   * a temporary folder, which is removed when the compile ends.
   */
  dataDirectory(): string;
  /**
   * What a bare name means at the call: a variable, or a field of the instance being implemented. Undefined if there
   * is none, or it is an empty optional relation. It waits, and signals unknowns, as reading a field does.
   */
  variable(name: string): Value | undefined;
  /** The entity of this qualified name. */
  entity(name: string): EntityDescription | undefined;
  /** The id, without a version, that an instance is exported under; undefined if no resource definition covers it. */
  resourceId(instance: Instance): string | undefined;
  /** Whether a loaded namespace has a typedef of this qualified name. A context without a model lacks it. */
  hasTypedef?(name: string): boolean;
  /** Whether a loaded namespace has a plugin of this qualified name. */
  hasPlugin(name: string): boolean;
  /**
   * Calls a plugin by its qualified name, as the model would at this place, and gives its result at once. If that
   * plugin is async, the caller is run again when the result is there. An unknown result is signalled.
   */
  call(name: string, positional: readonly Value[], keywords?: Dict): Value;
  /**
   * Calls a plugin that this file declares or imports, as `call` does. Arguments go by name, and both they and the
   * result have the types that the plugin declares.
   */
  callPlugin<Arguments, Result>(
    plugin: Plugin<Arguments, Result>,
    args: NoInfer<Partial<Arguments>>,
  ): Exclude<Result, Unknown>;
  /**
   * The text of a file below a `files` folder, as `std::source` gives it. The path starts with a module's name, with
   * `./` for the plugin's own module, or with `/` for the project.
   */
  readFile(path: string): string;
  /**
   * Renders a template below a `templates` folder, as `std::template` does. The path is as for `readFile`. Without
   * variables the template sees those at the call.
   */
  renderTemplate(path: string, variables?: Readonly<Record<string, unknown>>): string;
  /** Adds a line to the compile's output; once, even if the call runs again. */
  print(line: string): void;
  /** Reports a warning at the call. */
  warn(message: string): void;
  /** Runs a function at the end of the compile, after a failure too. A function that is given twice runs once. */
  onFinish(finalizer: () => void | Promise<void>): void;
  /**
   * The value that `make` first gave for this key. Use an object or symbol of your own as key. Keep a plugin's state
   * here: if the model has to be evaluated a second time, it starts anew, while a variable of the file does not.
   */
  shared<Shared>(key: object | symbol, make: () => Shared): Shared;
  /**
   * As `shared`, but for this call alone: the value lasts from an attempt that is abandoned to the next. A handler keeps
   * here what it has done so far, to go on from there. What it prints or warns of after calling this lasts too, so a step
   * should print only after its last read. All of it starts anew if the handler catches the `UnsetException`.
   */
  progress<State>(key: object | symbol, make: () => State): State;
}

/** The sizes past which a compile refuses its input. */
export interface Limits {
  /** Bytes in one file that is read. */
  readonly "file-size": number;
  /** Depth of expressions and blocks in a model or a template, and of a value. */
  readonly nesting: number;
  /** Bits in one int. */
  readonly "int-bits": number;
  /** Items in one range, or in one list or dict with all that it holds. */
  readonly "list-length": number;
  /** Characters in one string or rendered text, or in all the strings of one list or dict. */
  readonly "text-length": number;
  /** Length of a chain of instances, each made by an implementation of the one before. */
  readonly "instance-depth": number;
  /** Instances in one model. */
  readonly instances: number;
  /** Rounds of all the loops and comprehensions of one model together. */
  readonly "loop-rounds": number;
}
