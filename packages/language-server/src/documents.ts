import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { lineAt, lineSpan, type SourceFile, type Span } from "@cfg/core-types";
import { createWorkspace, type FileSystem, nodeFileSystem } from "@cfg/plugin-sdk/host";
import { realPathOfAny } from "@cfg/plugin-sdk/internal";
import type {
  Location,
  Position,
  Range,
  TextDocumentContentChangeEvent,
  TextDocumentItem,
  TextEdit,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";

const BYTE_ORDER_MARK = "\uFEFF";

/** A document that is open in the editor. */
export interface Document {
  readonly path: string;
  readonly content: TextDocument;
}

/** The path of a `file:` URI. */
export function pathOfUri(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

/**
 * The open documents. Their text overrides the saved files in `workspace`.
 *
 * A host may have read a file without its byte order mark or its carriage returns, so positions are worked out by line
 * and column in the host's own `SourceFile`, never from the editor's offsets.
 */
export class Documents {
  readonly workspace = createWorkspace();
  /** The files as they are at each look, with the unsaved text. */
  readonly fileSystem: FileSystem = {
    readFile: (path) => this.workspace.fileSystem.readFile(path),
    stat: (path) => this.workspace.fileSystem.stat(path),
    readDirectory: (path) => this.workspace.fileSystem.readDirectory(path),
    realPath: (path) => this.workspace.fileSystem.realPath(path),
  };
  private readonly byUri = new Map<string, Document>();
  private readonly realPaths = new Map<string, string>();

  /** @param home The folder in which a document stands that has no file yet. */
  constructor(private readonly home: string) {}

  all(): Document[] {
    return [...this.byUri.values()];
  }

  get(uri: string): Document | undefined {
    return this.byUri.get(uri);
  }

  /** The open document of a file, also if it was opened through a symbolic link. */
  at(path: string): Document | undefined {
    const real = this.realPath(path);
    return this.all().find((document) => this.realPath(document.path) === real);
  }

  open({ uri, languageId, version, text }: TextDocumentItem): Document {
    const path = pathOfUri(uri) ?? join(this.home, encodeURIComponent(uri));
    const document = { path, content: TextDocument.create(uri, languageId, version, text) };
    this.byUri.set(uri, document);
    this.realPaths.clear();
    this.workspace.setText(path, text);
    return document;
  }

  edit({ path, content }: Document, changes: TextDocumentContentChangeEvent[], version: number): void {
    this.workspace.setText(path, TextDocument.update(content, changes, version).getText());
  }

  close({ path, content }: Document): void {
    this.byUri.delete(content.uri);
    this.workspace.setText(path, this.at(path)?.content.getText());
  }

  /** The URI of a file, spelt as the editor does if the file is open. */
  uriOf(path: string): string {
    return this.at(path)?.content.uri ?? pathToFileURL(path).href;
  }

  /** The offset in `source`, which was read from the file at `path`, of a position in the editor. */
  offsetOf(path: string, source: SourceFile, { line, character }: Position): number {
    const { start, end } = lineSpan(source, line + 1);
    const column = character - (line === 0 ? this.firstLineShift(path, source) : 0);
    return Math.min(start + Math.max(column, 0), end);
  }

  rangeOf(path: string, { source, start, end }: Span): Range {
    return { start: this.positionOf(path, source, start), end: this.positionOf(path, source, end) };
  }

  locationOf(path: string, span: Span): Location {
    return { uri: this.uriOf(path), range: this.rangeOf(path, span) };
  }

  /** An edit whose lines end as those of the open document do. */
  editOf(path: string, span: Span, text: string): TextEdit {
    const usesCrlf = text.includes("\n") && this.at(path)?.content.getText().includes("\r\n") === true;
    return { range: this.rangeOf(path, span), newText: usesCrlf ? text.replaceAll("\n", "\r\n") : text };
  }

  private positionOf(path: string, source: SourceFile, offset: number): Position {
    const line = lineAt(source, offset);
    const shift = line === 1 ? this.firstLineShift(path, source) : 0;
    return { line: line - 1, character: Math.max(offset - lineSpan(source, line).start + shift, 0) };
  }

  /** Most editors hide a byte order mark, and some send it as a character. */
  private firstLineShift(path: string, source: SourceFile): number {
    const inEditor = this.at(path)?.content.getText().startsWith(BYTE_ORDER_MARK) ?? false;
    return Number(inEditor) - Number(source.text.startsWith(BYTE_ORDER_MARK));
  }

  private realPath(path: string): string {
    const real = this.realPaths.get(path) ?? realPathOfAny(nodeFileSystem, path);
    this.realPaths.set(path, real);
    return real;
  }
}
