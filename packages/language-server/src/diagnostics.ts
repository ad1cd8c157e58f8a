import type { Diagnostic, SourceFile } from "@cfg/core-types";
import * as lsp from "vscode-languageserver";
import type { Documents } from "./documents.js";

/** A diagnostic in the protocol's terms, and its file. */
export interface Finding {
  readonly uri: string;
  readonly diagnostic: lsp.Diagnostic;
}

const FILE_START: lsp.Range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

/** Keeps what each source of diagnostics found last, and publishes for each file what all of them say of it. */
export class Diagnostics {
  private readonly findings = new Map<string, readonly Finding[]>();
  /** What the editor shows for each file that has diagnostics, as JSON. */
  private readonly published = new Map<string, string>();
  private readonly awaited = new Set<string>();

  constructor(
    private readonly documents: Documents,
    private readonly send: (params: lsp.PublishDiagnosticsParams) => void,
  ) {}

  /**
   * Puts a host's diagnostic at the first of its places that is in a file, or else at the start of the file `fallback`.
   * `pathOf` gives the file that a source was read from.
   */
  locate(diagnostic: Diagnostic, pathOf: (source: SourceFile) => string | undefined, fallback: string): Finding {
    const { severity, code, message, help, notes = [] } = diagnostic;
    const [first, ...others] = diagnostic.spans.flatMap((span) => {
      const path = pathOf(span.source);
      return path === undefined
        ? []
        : [{ location: this.documents.locationOf(path, span), message: span.label ?? "also here" }];
    });
    return {
      uri: first?.location.uri ?? this.documents.uriOf(fallback),
      diagnostic: {
        range: first?.location.range ?? FILE_START,
        severity: severity === "error" ? lsp.DiagnosticSeverity.Error : lsp.DiagnosticSeverity.Warning,
        code,
        source: "cfg",
        message: [message, ...notes, ...(help === undefined ? [] : [help])].join("\n"),
        ...(others.length > 0 ? { relatedInformation: others } : {}),
      },
    };
  }

  /** Replaces all that a source has found. The editor learns of it at the next `publish`. */
  set(source: string, findings: readonly Finding[]): void {
    if (findings.length === 0) this.findings.delete(source);
    else this.findings.set(source, findings);
  }

  /** Makes the next `publish` send a file's diagnostics even if nothing changed, since the editor waits for that. */
  expect(uri: string): void {
    this.awaited.add(uri);
  }

  publish(): void {
    const byUri = new Map<string, Map<string, lsp.Diagnostic>>();
    for (const uri of [...this.awaited, ...this.published.keys()]) byUri.set(uri, new Map());
    for (const { uri, diagnostic } of [...this.findings.values()].flat()) {
      const ofFile = byUri.get(uri) ?? new Map<string, lsp.Diagnostic>();
      const key = JSON.stringify([
        diagnostic.code,
        diagnostic.message,
        diagnostic.range.start.line,
        diagnostic.range.end,
      ]);
      if (!ofFile.has(key)) ofFile.set(key, diagnostic);
      byUri.set(uri, ofFile);
    }

    for (const [uri, ofFile] of byUri) {
      const diagnostics = [...ofFile.values()];
      const json = JSON.stringify(diagnostics);
      if (json === this.published.get(uri) && !this.awaited.has(uri)) continue;
      if (diagnostics.length === 0) this.published.delete(uri);
      else this.published.set(uri, json);
      const version = this.documents.get(uri)?.content.version;
      this.send({ uri, diagnostics, ...(version === undefined ? {} : { version }) });
    }
    this.awaited.clear();
  }
}
