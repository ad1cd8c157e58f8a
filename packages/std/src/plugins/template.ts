import {
  type Context,
  type ExactEntity,
  exact,
  keywords,
  plugin,
  PluginException,
  type SourceFile,
  tryRead,
  type Value,
} from "@cfg/plugin-sdk";
import { DiagnosticError } from "@cfg/plugin-sdk/advanced";
import { isDiagnosticError } from "@cfg/plugin-sdk/host";
import type { Dict } from "@cfg/plugin-sdk/values";
import { type Absence, LONGEST_TRAIL, TemplateError, type TemplateHost, Templates } from "../jinja/index.js";
import { explainAbsence, findModuleFile, readText, withModuleName } from "../module-files.js";
import { refuse } from "../refusals.js";

export const template = plugin(
  {
    doc: "Renders a Jinja template below `templates/`. It sees the keywords or, if there are none, the variables at the call.",
    params: { path: "string", kwargs: keywords(exact("any")) },
    returns: "string",
    pure: true,
  },
  ({ path, kwargs }, context) => {
    const templates = context.shared(Templates, () => new Templates((name) => load(context, name), context.limits));
    try {
      const result = templates.render(withModuleName(context, path), hostOf(context, kwargs));
      return typeof result === "string" ? result : refuse(result.reason);
    } catch (error) {
      throw error instanceof TemplateError ? reportable(error, context) : error;
    }
  },
);

function load(context: Context, name: string): SourceFile | Absence {
  const found = findModuleFile(context, "templates", name);
  if (found?.kind !== "file") return { reason: explainAbsence(name, found, "file") };
  return { path: found.shownPath, text: readText(context, found) };
}

function hostOf(context: Context, variables: Dict): TemplateHost {
  return {
    variable: (name) => (variables.size > 0 ? variables.get(name) : context.variable(name)),
    attribute: (instance, name) => tryRead(instance as ExactEntity, name),
    progress: (make) => context.progress(Templates, make),
    hasFilter: (name) => context.hasPlugin(name.replaceAll(".", "::")),
    callFilter(name, args, named): Value {
      try {
        return context.call(name.replaceAll(".", "::"), args, named);
      } catch (error) {
        // The engine gives a deliberate error the filter's place.
        if (!isDiagnosticError(error)) throw error;
        throw new PluginException(error.message, { cause: error });
      }
    },
  };
}

/** A filter's own diagnostic keeps its code and its notes, and gains the template's places before that of the call. */
function reportable({ message, help, spans, cause }: TemplateError, { location }: Context): Error {
  if (!isDiagnosticError(cause)) return new PluginException(message, { help, spans });
  const own = cause.diagnostic.spans;
  const call = Math.max(
    0,
    own.findIndex(({ source }) => source.path === location.file),
  );
  const steps = spans.filter(
    (span) => !own.some(({ source, start }) => source === span.source && start === span.start),
  );
  const trail = [...own.slice(0, call), ...steps].slice(0, LONGEST_TRAIL);
  return new DiagnosticError({ ...cause.diagnostic, spans: [...trail, ...own.slice(call)] });
}
