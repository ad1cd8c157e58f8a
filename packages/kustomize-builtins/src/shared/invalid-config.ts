import { errorAt, type DiagnosticError, type FieldSpec, type Origin, type PluginHost } from "@cfg/plugin-sdk/advanced";

/** The error for keys that do not fit together, or a value that a builtin does not take. */
export function invalidConfig(origin: Origin, message: string, help?: string): DiagnosticError {
  return errorAt(origin, "invalid-builtin-config", message, { help });
}

/** A transformer's field specs. It warns if there are none, since the transformer then does nothing. */
export function neededSpecs(
  specs: readonly FieldSpec[] | undefined,
  example: string,
  host: PluginHost,
): readonly FieldSpec[] {
  if (specs !== undefined) return specs;
  const help = `add \`fieldSpecs: [{path: ${example}, create: true}]\``;
  host.warn(host.origin, "no-field-specs", "this transformer has no `fieldSpecs`, so it changes nothing", help);
  return [];
}
