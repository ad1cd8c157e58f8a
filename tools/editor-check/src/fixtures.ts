import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import type * as lsp from "vscode-languageserver-protocol";
import { TextDocument } from "vscode-languageserver-textdocument";
import { folderWith } from "../../config/test-folders.js";
import { Editor, type EditorOptions } from "./editor.js";

export { folderWith };

const CFG = join(import.meta.dirname, "../../../packages/cli/bin/cfg.js");

/** Marks the cursor in a text. */
const CURSOR = "‸";

export type Files = Readonly<Record<string, string>>;

/** An editor that lasts for one test. */
export async function startEditor(options: Omit<EditorOptions, "cfg"> = {}): Promise<Editor> {
  const editor = await Editor.start({ cfg: CFG, ...options });
  onTestFinished(async () => {
    await editor.stop();
  });
  return editor;
}

/** One unsaved document in a folder of saved files. */
export class OpenFile {
  private constructor(
    readonly editor: Editor,
    readonly root: string,
    readonly path: string,
    readonly position: lsp.Position,
  ) {}

  static async open(editor: Editor, root: string, name: string, marked: string): Promise<OpenFile> {
    const path = join(root, name);
    await editor.open(path, marked.replace(CURSOR, ""), /\.ya?ml$/.test(name) ? "yaml" : "cfg");
    return new OpenFile(editor, root, path, editor.document(path).positionAt(marked.indexOf(CURSOR)));
  }

  /** Asks about the place of the cursor. */
  ask<Result>(method: string, params: object = {}): Promise<Result> {
    return this.editor.ask(method, this.path, { position: this.position, ...params });
  }

  /** Each diagnostic as its code and the text that it underlines. */
  get faults(): string[] {
    const document = this.editor.document(this.path);
    return this.editor.diagnostics(this.path).map(({ code, range }) => `${String(code)}: ${document.getText(range)}`);
  }

  /** A location as `file:line text`. */
  show({ uri, range }: lsp.Location): string {
    return `${this.nameOf(uri)}:${range.start.line + 1} ${this.contentOf(uri).getText(range)}`.trim();
  }

  /** The texts of the files that an edit changes, after it. */
  applied({ changes = {} }: lsp.WorkspaceEdit): Files {
    const entries = Object.entries(changes);
    return Object.fromEntries(
      entries.map(([uri, edits]) => [this.nameOf(uri), TextDocument.applyEdits(this.contentOf(uri), edits)]),
    );
  }

  private nameOf(uri: string): string {
    return relative(this.root, fileURLToPath(uri));
  }

  private contentOf(uri: string): TextDocument {
    const path = fileURLToPath(uri);
    return path === this.path
      ? this.editor.document(path)
      : TextDocument.create(uri, "", 0, readFileSync(path, "utf8"));
  }
}

/** Starts one untrusted server without a folder for a file of tests. Gives a function that opens a text in it. */
export function sharedEditor(saved: Files): (marked: string, name?: string, more?: Files) => Promise<OpenFile> {
  let editor: Editor;
  beforeAll(async () => {
    editor = await Editor.start({ cfg: CFG });
  });
  afterAll(async () => {
    expect(await editor.stop()).toBe(0);
    expect(editor.log).toEqual([]);
  });
  return async (marked, name = "main.cf", more = {}) => {
    const file = await OpenFile.open(editor, folderWith({ ...saved, ...more }), name, marked);
    onTestFinished(async () => {
      await editor.close(file.path);
    });
    return file;
  };
}

/** A module with a little of everything. */
export const NET: Files = {
  "libs/net/model/_init.cf": `"""Hosts and their ports."""
typedef protocol as string matching self in ["tcp", "udp"]
entity Host:
    """
    A machine.

    :attr name: Its name in DNS.
    """
    string name
    int cores = 2
end
entity Port:
    int number
    protocol protocol = "tcp"
end
Host.ports [0:] -- Port.host [1]
index Host(name)
implement Host using std::none
implement Port using std::none
`,
  "libs/net/model/dns.cf": "entity Zone:\n    string domain\nend\nimplement Zone using std::none\n",
  "libs/net/templates/motd.j2": "{{ greeting }} cores\n",
  "libs/net/plugins/index.ts": `import { optional, plugin } from "@cfg/plugin-sdk";
export * from "./more.js";

export const pad = plugin(
  { doc: "Pads with zeros.", params: { text: "string", width: optional("int", 3) }, returns: "string" },
  ({ text, width }) => text.padStart(width, "0"),
);
`,
  "libs/net/plugins/more.ts": `import { plugin as define } from "@cfg/plugin-sdk";
/** The host of a port. */
const owner = define({ name: "host_of", params: { port: "Port" }, returns: "Host" }, ({ port }) => port.host);
export { owner };
`,
};
