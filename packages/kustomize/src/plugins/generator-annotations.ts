import { errorAt } from "@cfg/plugin-sdk/advanced";
import { GeneratorAnnotation } from "@cfg/plugin-sdk/internal";
import { annotationsOf, Bookkeeping, setAnnotation, stringifyAnnotations, type MapNode } from "@cfg/resources";

/** Turns the two annotations by which an external generator asks for a hash or a behavior into bookkeeping. */
export function obeyGeneratorAnnotations(root: MapNode): void {
  stringifyAnnotations(root);
  const annotations = annotationsOf(root);
  const needsHash = annotations?.getText(GeneratorAnnotation.needsHash) ?? "false";
  if (!/^(?:[01tTfF]|true|True|TRUE|false|False|FALSE)$/.test(needsHash)) {
    const message = `the annotation ${GeneratorAnnotation.needsHash} must be "true" or "false"`;
    throw errorAt(annotations?.get(GeneratorAnnotation.needsHash), "plugin-error", message);
  }
  const behavior =
    annotations?.getText(GeneratorAnnotation.behavior) ?? annotations?.getText(Bookkeeping.generatorBehavior) ?? "";
  annotations?.delete(GeneratorAnnotation.needsHash);
  annotations?.delete(GeneratorAnnotation.behavior);
  if (/^[1tT]/.test(needsHash)) setAnnotation(root, Bookkeeping.needsHashSuffix, "enabled");
  setAnnotation(
    root,
    Bookkeeping.generatorBehavior,
    ["create", "merge", "replace"].includes(behavior) ? behavior : "unspecified",
  );
}
