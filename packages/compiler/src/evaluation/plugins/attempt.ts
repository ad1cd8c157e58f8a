import {
  type Dict,
  didYouMean,
  type Instance as InstanceValue,
  isUnknown,
  locate,
  type Location,
  type Unknown,
  type Value,
} from "@cfg/core-types";
import { type RunningCode, SHARED_SECRETS } from "@cfg/core-types/internal";
import { type Context, type EntityDescription, type Limits, type Plugin, PluginException } from "@cfg/plugin-sdk";
import type { FileSystem } from "@cfg/plugin-sdk/host";
import { AWAIT_HELP, type CallOwner } from "@cfg/plugin-sdk/internal";
import type { BoundPlugin } from "../../binding/schema.js";
import { ANY_TYPE } from "../../binding/types.js";
import { type Arguments, NO_KEYWORDS } from "../arguments.js";
import { Cell } from "../cell.js";
import { lateFailuresOf } from "../late-failures.js";
import type { Run } from "../run.js";
import { type Call, CallCell, callPlugin } from "./call.js";
import { argumentsKey, refuseEndlessCalls } from "./endless-calls.js";
import { describeEntity } from "./entity-description.js";
import { unguarded } from "./guarded.js";
import { instanceBehind } from "./proxies.js";
import { resourceIdOf } from "./resource-id.js";
import { Unmarshaller } from "./results.js";
import { argumentsFor, boundPluginOf } from "./typed-calls.js";

/** Prints a line or reports a warning. */
type Message = () => void;

/** What lasts from one attempt of a call to the next, for a handler that uses `context.progress`. */
export interface Progress {
  readonly states: Map<object | symbol, unknown>;
  readonly messages: Message[];
}

/** One run of a plugin's handler, and its context. Its messages count only if it gets to the end. */
export class Attempt implements Context, CallOwner {
  /** The first thing that it read and that was not there. */
  missed: Cell | undefined = undefined;
  /** How many of its reads failed. More than one means that it caught the first one's exception. */
  misses = 0;
  /** The unknown that it read last, which is its result if it lets the exception through. */
  unknownRead: Unknown | undefined = undefined;
  /** False if it is async, or has used a part of the context that differs between calls or has an effect. */
  isCacheable = true;
  private messages: Message[] | undefined = undefined;
  /** From its first use of `progress` on, its messages are not repeated by the next attempt, and so have to last. */
  private keepsProgress = false;
  private isCommitted = false;
  private readonly run: Run;

  constructor(readonly of: Call) {
    this.run = of.frame.run;
  }

  /** Makes its lines and warnings part of the compile's, or of the attempt that called it. */
  commit(caller: Attempt | undefined): void {
    this.isCommitted = true;
    if (this.messages === undefined && !this.keepsProgress) return;
    for (const message of [...(this.messages ?? []), ...(this.of.progress?.messages ?? [])]) {
      if (caller === undefined) message();
      else caller.addMessage(message);
    }
  }

  /** An attempt that was abandoned is made again, so only the later one's failures count. */
  failedLate(thrown: unknown): boolean {
    return this.missed !== undefined || this.lateFailures().failedLate(thrown);
  }

  leftUnfinished(): void {
    if (this.missed === undefined) this.lateFailures().leftUnfinished();
  }

  describe(): RunningCode {
    return { name: `\`${this.of.plugin.name}\``, spans: [this.of.span] };
  }

  get location(): Location {
    this.isCacheable = false;
    return locate(this.of.span);
  }

  get namespace(): string {
    this.isCacheable = false;
    return this.of.frame.scope.namespace.name;
  }

  get env(): Context["env"] {
    return this.run.host.env;
  }

  get environmentId(): string | undefined {
    return this.run.host.environmentId;
  }

  get projectDirectory(): string {
    return this.run.host.directory;
  }

  get fileSystem(): FileSystem {
    this.isCacheable = false;
    return this.run.host.fileSystem;
  }

  get limits(): Limits {
    return this.run.limits;
  }

  get signal(): AbortSignal | undefined {
    return this.run.host.signal;
  }

  moduleDirectory(module: string): string | undefined {
    return this.run.program.moduleDirectories.get(module);
  }

  dataDirectory(): string {
    this.isCacheable = false;
    return this.run.host.dataDirectories.of(this.of.plugin.namespace.name);
  }

  variable(name: string): Value | undefined {
    this.isCacheable = false;
    const { frame } = this.of;
    const { scope, self } = frame;
    const { plugins } = this.run;
    const local = scope.local(name);
    if (local === undefined && self !== undefined) {
      if (name === "self") return this.seen(self);
      const field = self.entity.fields.get(name);
      if (field !== undefined) return plugins.exact.proxies.readField(self, field) as Value | undefined;
    }
    const variable = local ?? scope.namespace.scope.variables.get(name);
    return variable && this.seen(plugins.required(frame.read(variable)));
  }

  entity(name: string): EntityDescription | undefined {
    const entity = this.run.program.entities.get(name);
    return entity && describeEntity(entity);
  }

  resourceId(instance: InstanceValue): string | undefined {
    return resourceIdOf(this.run, instanceBehind(instance)!);
  }

  hasTypedef(name: string): boolean {
    return name.includes("::") && this.of.plugin.namespace.findForPlugin("typedef", name) !== undefined;
  }

  hasPlugin(name: string): boolean {
    return this.run.program.plugins.has(name);
  }

  call(name: string, positional: readonly Value[], keywords: Dict = NO_KEYWORDS): Value {
    const { run, of: call } = this;
    const { plugins } = run.program;
    const plugin = plugins.get(name);
    if (plugin === undefined)
      throw new PluginException(`there is no plugin \`${name}\``, { help: didYouMean(name, plugins.keys()) });
    const unmarshaller = new Unmarshaller(call.frame, call.span, call.plugin.namespace);
    const take = (given: Value): Value => unmarshaller.value(given, ANY_TYPE, true);
    const args = {
      positional: positional.map(take),
      keywords: keywords.size === 0 ? keywords : (take(keywords) as Dict),
    };
    return this.seen(this.resultOf(plugin, args));
  }

  callPlugin<Given, Result>(declared: Plugin<Given, Result>, given: Partial<Given>): Exclude<Result, Unknown> {
    const { run, of: call } = this;
    const plugin = boundPluginOf(run, declared);
    const args = argumentsFor(plugin, given, new Unmarshaller(call.frame, call.span, call.plugin.namespace));
    return unguarded(run.plugins.plain.of(this.resultOf(plugin, args), plugin.returns)) as Exclude<Result, Unknown>;
  }

  readFile(path: string): string {
    return this.call("std::source", [this.fromOwnModule(path)]) as string;
  }

  renderTemplate(path: string, variables: Readonly<Record<string, unknown>> = {}): string {
    return this.call("std::template", [this.fromOwnModule(path)], new Map(Object.entries(variables)) as Dict) as string;
  }

  /** `std` would take `./` for the module of the call, which a plugin's author cannot know. */
  private fromOwnModule(path: string): string {
    const [module] = this.of.plugin.namespace.name.split("::");
    return path.startsWith("./") ? module! + path.slice(1) : path;
  }

  private resultOf(plugin: BoundPlugin, args: Arguments): Value {
    this.isCacheable = false;
    const { run, of: call } = this;
    const key = (): string => plugin.name + argumentsKey(run, args);

    let result = call.remembered?.get(key());
    if (result === undefined) {
      refuseEndlessCalls(plugin, args, call);
      const instancesBefore = run.instances.length;
      result = callPlugin(plugin, args, call.frame, call.span, this);
      if (result instanceof Cell || run.instances.length > instancesBefore)
        (call.remembered ??= new Map()).set(key(), result);
    }
    if (result instanceof CallCell && result.failure !== undefined) throw result.failure;
    return run.plugins.required(result);
  }

  print(line: string): void {
    if (this.isCommitted) this.run.output.push(line);
    else this.addMessage(() => this.run.output.push(line));
  }

  warn(message: string): void {
    if (this.isCommitted) {
      this.reportLate(message);
      return;
    }
    this.addMessage(() => {
      this.run.plugins.warnOnce(`${this.of.plugin.name}: ${message}`, this.of.span);
    });
  }

  onFinish(finalizer: () => void | Promise<void>): void {
    this.isCacheable = false;
    this.run.host.finalizers.add(finalizer);
  }

  shared<Shared>(key: object | symbol, make: () => Shared): Shared {
    this.isCacheable = false;
    const { shared } = key === SHARED_SECRETS ? this.run.host : this.run;
    if (!shared.has(key)) shared.set(key, make());
    return shared.get(key) as Shared;
  }

  progress<State>(key: object | symbol, make: () => State): State {
    const { states } = (this.of.progress ??= { states: new Map(), messages: [] });
    this.keepsProgress = true;
    if (!states.has(key)) states.set(key, make());
    return states.get(key) as State;
  }

  /** What comes after a read that failed is discarded. */
  private addMessage(message: Message): void {
    this.isCacheable = false;
    if (this.missed !== undefined) return;
    if (this.keepsProgress) this.of.progress!.messages.push(message);
    else (this.messages ??= []).push(message);
  }

  private lateFailures(): CallOwner {
    return lateFailuresOf(this.run.host, `\`${this.of.plugin.name}\``, [this.of.span]);
  }

  /** Even a warning is an error when it comes late, since the next one may come too late to be seen. */
  private reportLate(warning: string): void {
    const { plugin, span } = this.of;
    const message = `${plugin.name}: ${warning} (reported after the plugin had returned)`;
    this.run.host.lateDiagnostics.set(message, {
      severity: "error",
      code: "plugin-late-report",
      message,
      spans: [span],
      help: AWAIT_HELP,
    });
  }

  private seen(value: Value): Value {
    const { plugins } = this.run;
    return isUnknown(value) ? plugins.signalUnknown(value) : (unguarded(plugins.exact.of(value, ANY_TYPE)) as Value);
  }
}
