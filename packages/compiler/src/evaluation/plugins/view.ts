import {
  decode,
  type Dict,
  isDict,
  isList,
  isUnknown,
  isWholeFloat,
  type List,
  type Unknown,
  type Value,
} from "@cfg/core-types";
import { PluginException } from "@cfg/plugin-sdk";
import type { Type } from "../../binding/schema.js";
import { ANY_TYPE } from "../../binding/types.js";
import { Instance } from "../instance.js";
import type { Run } from "../run.js";
import { holds } from "../nested-values.js";
import { findMismatch } from "../type-check.js";
import { GuardedDict, Poison, plainDict, sealed, unguarded } from "./guarded.js";
import { newList } from "./new-list.js";
import { InstanceProxies } from "./proxies.js";
import { CodecRefusal } from "./results.js";

/** From this size on, a list's or dict's view is kept, so that passing it in a loop is not quadratic. */
const WORTH_KEEPING = 16;

function refusing(message: string, help: string): Poison {
  return new Poison(() => {
    throw new PluginException(message, { help });
  });
}

const REFERENCE = refusing(
  "it read a reference, which has no value before deployment",
  "a plugin takes references where it declares orReference(type), or reads through allowReferences(instance)",
);
const BIG_INT = refusing("it read an int that a JavaScript number cannot hold", "the plugin can declare exact(type)");

/** Turns the model's values into what a plugin sees, in the plain or in the exact view. */
export class View {
  readonly proxies: InstanceProxies = new InstanceProxies(this);
  private readonly kept = new WeakMap<object, Map<Type, object>>();
  private referring: View | undefined;

  constructor(
    readonly run: Run,
    private readonly isExact: boolean,
    private readonly withoutReferences?: View,
  ) {}

  /** The same view, in which a reference can be read anywhere. */
  get withReferences(): View {
    return this.withoutReferences === undefined ? (this.referring ??= new View(this.run, this.isExact, this)) : this;
  }

  /** The view of a value that fits the type, or poison in its place. */
  of(value: Value, type: Type): unknown {
    if (type.kind === "any" && value instanceof Instance) return this.proxy(value);
    if (isUnknown(value)) return this.unknown(value);
    switch (type.kind) {
      case "exact":
        return this.run.plugins.exact.of(value, type.of);
      case "nullable":
        return value === null ? null : this.of(value, type.of);
      case "typedef":
        return this.of(value, type.base);
      case "union":
        return this.of(value, this.memberFor(value, type.members));
      case "codec": {
        const decoded = decode(type.codec, unguarded(this.of(value, type.of)));
        if ("refusal" in decoded) throw new CodecRefusal(decoded.refusal);
        return decoded.value;
      }
      default:
    }
    if (typeof value !== "object" || value === null)
      return typeof value === "bigint" && !this.isExact ? BIG_INT : value;
    if (value instanceof Instance)
      return type.kind === "entity" && type.asRecord ? this.record(value) : this.proxy(value);
    if (isList(value) || isDict(value)) return this.collection(value, type);
    if (isWholeFloat(value)) return this.isExact ? value : value.value;
    const takesReferences = type.kind === "reference" || (type.kind === "any" && type.takesReferences === true);
    return takesReferences || this.withoutReferences !== undefined ? value : REFERENCE;
  }

  /** One instance always has the same proxy, so that `===` tells whether two are one. */
  proxy(instance: Instance): object {
    const { proxies } = this.withoutReferences ?? this;
    return this.isExact
      ? (instance.exactProxy ??= new Proxy(instance, proxies))
      : (instance.plainProxy ??= new Proxy(instance, proxies));
  }

  private unknown(value: Unknown): Poison {
    return new Poison(() => this.run.plugins.signalUnknown(value));
  }

  private memberFor(value: Value, members: readonly Type[]): Type {
    return members.find((each) => findMismatch(this.run, value, each, "exact") === undefined) ?? ANY_TYPE;
  }

  private collection(value: List | Dict, type: Type): object {
    const isLarge = (isList(value) ? value.length : value.size) >= WORTH_KEEPING;
    const views = isLarge ? this.kept.get(value) : undefined;
    const kept = views?.get(type);
    if (kept !== undefined) return kept;
    const view = isList(value) ? this.list(value, type) : this.dict(value, type);
    if (isLarge) this.kept.set(value, (views ?? new Map<Type, object>()).set(type, view));
    return view;
  }

  private list(list: List, type: Type): object {
    const itemType = type.kind === "list" ? type.of : ANY_TYPE;
    const items = newList<unknown>(list.length);
    let hasPoison = false;
    for (let at = 0; at < items.length; at++) {
      const item = list[at] as Value;
      const view = this.of(item, itemType);
      // `instanceof` on a proxy would go through its trap for the prototype.
      hasPoison ||= !(item instanceof Instance) && view instanceof Poison;
      items[at] = view;
    }
    // An exact view without poison loses nothing, so its way back only saves copying it.
    if (hasPoison || !this.isExact || list.length >= WORTH_KEEPING) this.run.plugins.originals.set(items, list);
    return sealed(items, hasPoison);
  }

  private dict(dict: Dict, type: Type): object {
    const { of, fields } = type.kind === "dict" ? type : { of: ANY_TYPE, fields: undefined };
    const entries = Array.from(dict, ([key, item]) => [key, this.of(item, fields?.get(key) ?? of)] as const);
    const view = this.isExact ? new GuardedDict(entries) : plainDict(entries);
    this.run.plugins.originals.set(view, dict);
    return view;
  }

  /** The instance as a value of its entity's dataclass, or of the nearest ancestor's; without one, as a proxy. */
  private record(instance: Instance): object {
    const { entity } = instance;
    const pairing = entity.pairing ?? [...entity.lineage].find((each) => each.pairing !== undefined)?.pairing;
    if (pairing === undefined) return this.proxy(instance);
    const { plugins } = this.run;
    const fields = Array.from(pairing.fields, ([name, type]): [string, unknown] => {
      const value = plugins.read(instance, entity.fields.get(name)!) as Value;
      const problem = holds(value, isUnknown)
        ? "is unknown"
        : findMismatch(this.run, value, type, "plain") && "does not fit its field";
      if (problem === undefined) return [name, unguarded(plugins.plain.of(value, type))];
      throw new PluginException(`${instance.toString()} cannot become a dataclass value: \`${name}\` ${problem}`, {
        help: `the plugin can take it as dynamicProxy("${entity.shortName}")`,
      });
    });
    return new (pairing.record as unknown as new (values: object) => object)(Object.fromEntries(fields));
  }
}
