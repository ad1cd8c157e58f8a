import { bitLength, didYouMean, type Instance, isInstance, nearestDouble, type Numeric } from "@cfg/plugin-sdk/values";
import { dictMethods, listMethods, sequenceMethods } from "./collection-methods.js";
import { getKey } from "./dicts.js";
import { itemAt } from "./indexing.js";
import { toList } from "./iteration.js";
import { type Native, nativeTable } from "./natives.js";
import { truncate } from "./numbers.js";
import { Bytes, Range } from "./objects.js";
import { isWhole } from "./operators.js";
import { bytesMethods, stringMethods } from "./string-methods.js";
import { escapeHtml, repr } from "./text.js";
import {
  describe,
  isNumeric,
  isPyDict,
  Markup,
  PyFunction,
  PyObject,
  type PyValue,
  type Runtime,
  stringOf,
  Tuple,
  Undefined,
} from "./values.js";

const numberMethods = /* @__PURE__ */ nativeTable<Numeric>(() => ({
  "is_integer()": (_, number): PyValue => isWhole(number) || Number.isInteger(nearestDouble(number)),
  "bit_length()": (_, number): PyValue => bitLength(BigInt(truncate(number))),
}));

/** Jinja's `target.name`: an attribute or method, else the item of that name. */
export function readAttribute(target: PyValue, name: string, runtime: Runtime): PyValue {
  if (isInstance(target)) return readInstance(target, name, runtime);
  let value = attributeOf(target, name, runtime);
  if (value === undefined && isPyDict(target)) value = getKey(target, name);
  return value === undefined ? absent(target, name) : value;
}

/** Jinja's `target[key]`: an item, else the attribute or method of that name. */
export function readItem(target: PyValue, key: PyValue, runtime: Runtime): PyValue {
  if (target instanceof Undefined) target.fail();
  const name = stringOf(key);
  if (name !== undefined && isInstance(target)) return readInstance(target, name, runtime);
  let value = isPyDict(target) ? getKey(target, key) : isWhole(key) ? itemAt(target, Number(key)) : undefined;
  if (value === undefined && name !== undefined) value = attributeOf(target, name, runtime);
  return value === undefined ? absent(target, key) : value;
}

/** Jinja's `attr` filter, which never gives an item. */
export function readAttributeOnly(target: PyValue, name: string, runtime: Runtime): PyValue {
  if (!isPyDict(target)) return readAttribute(target, name, runtime);
  return attributeOf(target, name, runtime) ?? new Undefined(() => `a dict has no attribute ${repr(name)}`);
}

function readInstance(instance: Instance, name: string, runtime: Runtime): PyValue {
  const value = runtime.attributeOf(instance, name);
  return value === undefined ? unset(instance, name) : value;
}

function unset(instance: Instance, name: string): Undefined {
  return new Undefined(() => `${repr(instance)} has no value for ${repr(name)}`, false);
}

function absent(target: PyValue, key: PyValue): Undefined {
  const part = isPyDict(target) ? "key" : typeof key === "string" ? "attribute" : "item";
  const keys = (): string[] => (isPyDict(target) ? [...target.keys()].filter((one) => typeof one === "string") : []);
  return new Undefined(
    () => (key instanceof Undefined ? key.fail() : `${describe(target)} has no ${part} ${repr(key)}`),
    true,
    () => (typeof key === "string" ? didYouMean(key, keys()) : undefined),
  );
}

function attributeOf(target: PyValue, name: string, runtime: Runtime): PyValue | undefined {
  const bound = <Self>(methods: ReadonlyMap<string, Native<Self>>, self: Self): PyFunction | undefined => {
    const method = methods.get(name);
    return method && new PyFunction((args, keywords) => method(runtime, self, args, keywords));
  };
  if (isPyDict(target)) return bound(dictMethods(), target);
  if (typeof target === "string") return bound(stringMethods(), target);
  if (Array.isArray(target)) return bound(listMethods(), target);
  if (isNumeric(target)) return bound(numberMethods(), target);
  if (!(target instanceof PyObject)) return undefined;
  if (target instanceof Undefined) target.fail();
  if (target instanceof Markup) return markupMethod(name, bound(stringMethods(), target.text));
  if (target instanceof Bytes) return bound(bytesMethods(), target);
  const own = target.attribute?.(name);
  if (own !== undefined || !(target instanceof Tuple || target instanceof Range)) return own;
  return bound(sequenceMethods(), target instanceof Tuple ? target.items : target.iterate());
}

/** A string's method as markup has it: text that is put in gets escaped, and text that comes out is markup. */
function markupMethod(name: string, method: PyFunction | undefined): PyFunction | undefined {
  if (!method) return undefined;
  const escaped = (value: PyValue): PyValue => (stringOf(value) === undefined ? value : escapeHtml(value));
  const marked = (value: PyValue): PyValue => (typeof value === "string" ? new Markup(value) : value);
  const argument = (value: PyValue, position: number): PyValue => {
    if (name === "join") return toList(value).map(escapeHtml);
    return name === "format" || (name === "replace" && position === 1) ? escaped(value) : value;
  };
  return new PyFunction((args, keywords) => {
    const named = new Map(Array.from(keywords, ([keyword, value]) => [keyword, argument(value, 0)]));
    const result = method.call(args.map(argument), named);
    return Array.isArray(result) ? result.map(marked) : marked(result);
  });
}
