import { isDiagnosticError, type Diagnostic, type SourceFile } from "@cfg/core-types";
import { secretsOf, withNote } from "@cfg/core-types/internal";
import { Session } from "@cfg/plugin-sdk/advanced";
import { Resource } from "@cfg/resources";
import { checkResources } from "./check-resources.js";
import type { CheckResult, Cluster } from "./options.js";
import { asManifest, documentsOf } from "./read-manifests.js";

/**
 * Checks files of plain manifests, such as the output of `helm template`. They are checked together, so a definition
 * in one serves the custom resources of another, and a file that does not parse hides no fault of the rest.
 */
export async function checkManifests(files: readonly SourceFile[], cluster: Cluster = {}): Promise<CheckResult> {
  const session = new Session();
  function reportingErrors<Item>(read: () => Item[]): Item[] {
    try {
      return read();
    } catch (thrown) {
      if (!isDiagnosticError(thrown)) throw thrown;
      session.report(thrown.diagnostic);
      return [];
    }
  }

  const documents = files.flatMap((file) => reportingErrors(() => documentsOf(file, session.warn)));
  const resources = documents.flatMap((document) => reportingErrors(() => [new Resource(asManifest(document))]));
  const { diagnostics, checked } = await checkResources(resources, cluster);
  return {
    diagnostics: [...secretsOf(session).mask(session.diagnostics), ...diagnostics.map(withTemplateName)],
    checked,
  };
}

/** Helm starts each document with a comment that names its template, which is the file to edit. */
function withTemplateName(diagnostic: Diagnostic): Diagnostic {
  const [span] = diagnostic.spans;
  if (span === undefined) return diagnostic;

  const { text } = span.source;
  const document = text.slice(text.lastIndexOf("\n---", span.start) + 1, span.start);
  const template = /^(?:---\n)?# Source: (.+)/.exec(document)?.[1];
  if (template === undefined) return diagnostic;
  return withNote(diagnostic, `helm rendered this from ${template}`);
}
