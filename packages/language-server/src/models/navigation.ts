import { type Analysis, definitionsAt, describeTarget, occurrenceAt, referencesAt } from "@cfg/compiler/internal";
import type { Span } from "@cfg/core-types";
import type { Hover, Location } from "vscode-languageserver";
import type { Features, Session } from "../language.js";
import { markup } from "../markup.js";
import type { Models } from "./models.js";

/** The features for finding one's way around a model. */
export function navigationFeatures(
  { documents, client }: Session,
  models: Models,
): Pick<Features, "hover" | "definition" | "references"> {
  function locationsOf({ pathOf }: Analysis, spans: readonly Span[]): Location[] {
    return spans.flatMap((span) => {
      const path = pathOf(span.source);
      return path === undefined ? [] : [documents.locationOf(path, span)];
    });
  }

  return {
    async hover({ path }, { position }): Promise<Hover | undefined> {
      const at = await models.analyze(path);
      const occurrence = occurrenceAt(at, documents.offsetOf(path, at.file.source, position));
      const [target, another] = occurrence?.targets ?? [];
      if (occurrence === undefined || target === undefined) return undefined;
      if (occurrence.isGuess === true && another !== undefined) return undefined;

      const description = { ...describeTarget(at.analysis, target), language: "cfg" };
      return {
        contents: markup(client.textDocument?.hover?.contentFormat, description),
        range: documents.rangeOf(path, occurrence.span),
      };
    },

    async definition({ path }, { position }): Promise<Location[]> {
      const at = await models.analyze(path);
      return locationsOf(at.analysis, definitionsAt(at, documents.offsetOf(path, at.file.source, position)));
    },

    async references({ path }, { position, context }): Promise<Location[]> {
      const at = await models.analyze(path, "importable");
      const found = referencesAt(at, documents.offsetOf(path, at.file.source, position));
      const wanted = found.filter(({ isDeclaration }) => context.includeDeclaration || isDeclaration !== true);
      return locationsOf(
        at.analysis,
        wanted.map(({ span }) => span),
      );
    },
  };
}
