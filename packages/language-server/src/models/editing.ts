import {
  type Analysis,
  type Edit,
  type FileAnalysis,
  fixesFor,
  formatModel,
  rename,
  renameableAt,
  RenameRefusal,
} from "@cfg/compiler/internal";
import type { Diagnostic } from "@cfg/core-types";
import * as lsp from "vscode-languageserver";
import type { Features, Session } from "../language.js";
import type { Models } from "./models.js";

/** The features that change a model's text. */
export function editingFeatures(
  session: Session,
  models: Models,
): Pick<Features, "codeActions" | "prepareRename" | "rename" | "formatting"> {
  const { documents, diagnostics } = session;

  function workspaceEdit({ pathOf }: Analysis, edits: readonly Edit[]): lsp.WorkspaceEdit {
    const changes: Record<string, lsp.TextEdit[]> = {};
    for (const { span, text } of edits) {
      const path = pathOf(span.source)!;
      (changes[documents.uriOf(path)] ??= []).push(documents.editOf(path, span, text));
    }
    return { changes };
  }

  function diagnosticsIn({ analysis, file }: FileAnalysis, path: string, range: lsp.Range): Diagnostic[] {
    const start = documents.offsetOf(path, file.source, range.start);
    const end = documents.offsetOf(path, file.source, range.end);
    return analysis.diagnostics.filter(
      ({ spans: [span] }) => span?.source === file.source && span.start <= end && start <= span.end,
    );
  }

  return {
    async codeActions({ path }, { range }): Promise<lsp.CodeAction[]> {
      // Editors ask at every move of the cursor, and only a fix needs the modules that are not imported.
      if (diagnosticsIn(await models.analyze(path), path, range).length === 0) return [];
      const at = await models.analyze(path, "importable");

      return diagnosticsIn(at, path, range).flatMap((diagnostic) =>
        fixesFor(at, diagnostic).map(({ title, edits }, rank) => ({
          title,
          kind: lsp.CodeActionKind.QuickFix,
          isPreferred: rank === 0,
          diagnostics: [diagnostics.locate(diagnostic, at.analysis.pathOf, path).diagnostic],
          edit: workspaceEdit(at.analysis, edits),
        })),
      );
    },

    prepareRename: ({ path }, { position }) =>
      explainingRefusal(async () => {
        const at = await models.analyze(path);
        return documents.rangeOf(path, renameableAt(at, documents.offsetOf(path, at.file.source, position)).span);
      }),

    rename: ({ path }, { position, newName }) =>
      explainingRefusal(async () => {
        models.forget();
        const at = await models.analyze(path, "importable");
        const offset = documents.offsetOf(path, at.file.source, position);
        return workspaceEdit(
          at.analysis,
          await rename(models.analyzer, { at, offset, newName, folders: session.folders }),
        );
      }),

    formatting({ path, content }): lsp.TextEdit[] {
      const before = content.getText();
      const { text } = formatModel({ path, text: before });
      if (text === undefined || text === before) return [];
      return [{ range: { start: content.positionAt(0), end: content.positionAt(before.length) }, newText: text }];
    },
  };
}

async function explainingRefusal<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (thrown) {
    if (!(thrown instanceof RenameRefusal)) throw thrown;
    throw new lsp.ResponseError(lsp.LSPErrorCodes.RequestFailed, `Cannot rename: ${thrown.message}`);
  }
}
