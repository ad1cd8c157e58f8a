import { dict, kustomizePlugin, optional } from "@cfg/plugin-sdk";
import { hostOf, looseString } from "@cfg/plugin-sdk/advanced";
import { BUILTIN, FIELD_SPECS_DOC, fieldSpecsKey } from "../../shared/config-types.js";
import { neededSpecs } from "../../shared/invalid-config.js";
import { setPairs } from "../../shared/string-pairs.js";
import { watchSelectors } from "./changed-selectors.js";

/** The builtin that sets labels in every map that its field specs name. */
export const KustomizePlugin = kustomizePlugin(
  {
    ...BUILTIN,
    kind: "LabelTransformer",
    doc: "Sets labels in every map that its field specs name.",
    config: { labels: optional(dict(looseString)), fieldSpecs: fieldSpecsKey },
    keyDocs: { labels: "The pairs to set.", fieldSpecs: FIELD_SPECS_DOC },
  },
  {
    transform(resources, { labels = {}, fieldSpecs }, context): void {
      const host = hostOf(context);
      const specs = neededSpecs(fieldSpecs, "metadata/labels", host);
      const reachesSelectors = specs.some(({ path = "" }) => /selector/i.test(path));
      const checkSelectors = reachesSelectors ? watchSelectors(resources, host) : undefined;
      setPairs(resources, labels, specs, host);
      checkSelectors?.();
    },
  },
);
