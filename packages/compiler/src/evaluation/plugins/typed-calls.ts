import type { Dict, List, Value } from "@cfg/core-types";
import { type Plugin, PluginException } from "@cfg/plugin-sdk";
import type { BoundParameter, BoundPlugin } from "../../binding/schema.js";
import type { Arguments } from "../arguments.js";
import type { Run } from "../run.js";
import type { Unmarshaller } from "./results.js";

/** The plugin that a loaded namespace makes of this declaration. */
export function boundPluginOf({ program }: Run, declared: Plugin): BoundPlugin {
  for (const plugin of program.plugins.values()) if (plugin.declaration === declared) return plugin;
  throw new PluginException("it calls a plugin that no loaded namespace exports", {
    help: "export that plugin from a namespace's plugin file, and import the namespace in the model",
  });
}

/** The arguments of a call, from an object such as the plugin's handler takes. */
export function argumentsFor(
  plugin: BoundPlugin,
  given: Readonly<Record<string, unknown>>,
  unmarshaller: Unmarshaller,
): Arguments {
  const take = (value: unknown, { type }: BoundParameter): Value => unmarshaller.value(value, type, false);
  const positional: Value[] = [];
  const keywords = new Map<string, Value>();
  const hasRest = plugin.parameters.some(({ form, name }) => form === "rest" && given[name] !== undefined);

  for (const [name, value] of Object.entries(given)) {
    const parameter = plugin.parameters.find((each) => each.name === name);
    if (parameter === undefined) throw new PluginException(`\`${plugin.name}\` has no parameter \`${name}\``);
    if (value === undefined) continue;

    if (parameter.form === "keywords") {
      const dict = unmarshaller.value(value, { kind: "dict", of: parameter.type }, false) as Dict;
      for (const [key, item] of dict) keywords.set(key, item);
    } else if (parameter.form === "keywordOnly" || !(hasRest || parameter.form === "rest")) {
      keywords.set(name, take(value, parameter));
    }
  }

  // The remaining positions can only be reached past a value for each ordinary parameter.
  for (const parameter of hasRest ? plugin.parameters : []) {
    const { name, form, type, fallback } = parameter;
    const value = given[name] === undefined ? fallback?.value : given[name];
    if (form === "ordinary") positional.push(take(value, parameter));
    else if (form === "rest")
      positional.push(...(unmarshaller.value(value, { kind: "list", of: type }, false) as List));
  }
  return { positional, keywords };
}
