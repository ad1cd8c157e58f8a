import { type Completion, completionsAt, signatureAt } from "@cfg/compiler/internal";
import { type CompletionItem, CompletionItemKind, type SignatureHelp } from "vscode-languageserver";
import type { Features, Session } from "../language.js";
import type { Models } from "./models.js";

const KINDS: Readonly<Record<Completion["kind"], CompletionItemKind>> = {
  entity: CompletionItemKind.Class,
  self: CompletionItemKind.Variable,
  typedef: CompletionItemKind.TypeParameter,
  plugin: CompletionItemKind.Function,
  parameter: CompletionItemKind.Property,
  implementation: CompletionItemKind.Method,
  member: CompletionItemKind.Field,
  variable: CompletionItemKind.Variable,
  namespace: CompletionItemKind.Module,
  keyword: CompletionItemKind.Keyword,
  value: CompletionItemKind.EnumMember,
};

/** The features that assist typing. */
export function typingFeatures(
  { documents, client }: Session,
  models: Models,
): Pick<Features, "completion" | "signatureHelp"> {
  const takesOffsets =
    client.textDocument?.signatureHelp?.signatureInformation?.parameterInformation?.labelOffsetSupport === true;

  return {
    async completion({ path }, { position, context }): Promise<CompletionItem[]> {
      const at = await models.analyze(path);
      const importable = await models.analyzer.importable(at.analysis.project);
      const { span, items } = completionsAt(at, documents.offsetOf(path, at.file.source, position), importable);
      const range = documents.rangeOf(path, span);
      // After a bracket, a list of all names would be in the way.
      const wanted = context?.triggerCharacter === "(" ? items.filter(({ text }) => text !== undefined) : items;

      return wanted.map(({ label, kind, text = label, description, extraEdit }, rank): CompletionItem => {
        const item: CompletionItem = {
          label,
          kind: KINDS[kind],
          sortText: String(rank).padStart(5, "0"),
          textEdit: { range, newText: text },
        };
        if (description !== undefined) item.detail = description.code.replace(/:?\n[^]*/, "");
        if (description?.doc !== undefined) item.documentation = description.doc;
        if (extraEdit !== undefined)
          item.additionalTextEdits = [documents.editOf(path, extraEdit.span, extraEdit.text)];
        return item;
      });
    },

    async signatureHelp({ path }, { position }): Promise<SignatureHelp | undefined> {
      const at = await models.analyze(path);
      const signature = signatureAt(at, documents.offsetOf(path, at.file.source, position));
      if (signature === undefined) return undefined;

      const { label, doc, active } = signature;
      let end = 0;
      const parameters = signature.parameters.map((parameter) => {
        const start = label.indexOf(parameter.label, end);
        end = start + parameter.label.length;
        return {
          label: takesOffsets ? ([start, end] as [number, number]) : parameter.label,
          ...documentation(parameter.doc),
        };
      });
      return {
        signatures: [{ label, parameters, ...documentation(doc) }],
        activeSignature: 0,
        activeParameter: active < 0 ? parameters.length : active,
      };
    },
  };
}

function documentation(doc: string | undefined): { documentation?: string } {
  return doc === undefined ? {} : { documentation: doc };
}
