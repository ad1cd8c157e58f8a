import { type Context, exact, plugin } from "@cfg/plugin-sdk";
import { join } from "node:path";
import {
  explainAbsence,
  findModuleFile,
  type ModuleFile,
  readingFile,
  readText,
  withModuleName,
} from "../module-files.js";
import { refuse } from "../refusals.js";

function expectFile(context: Context, path: string, kind: "file" | "directory" = "file"): ModuleFile {
  const found = findModuleFile(context, "files", withModuleName(context, path));
  return found?.kind === kind ? found : refuse(explainAbsence(path, found, kind === "file" ? kind : "folder"));
}

export const source = plugin(
  {
    doc: "The text of a file below `files/`, with line feeds as line ends.",
    params: { path: "string" },
    returns: "string",
    pure: true,
  },
  ({ path }, context) => readText(context, expectFile(context, path)).replace(/\r\n?/g, "\n"),
);

export const file = plugin(
  {
    doc: "A marker for a file below `files/`: `imp-module-source:file://` and its absolute path.",
    params: { path: "string" },
    returns: "string",
    pure: true,
  },
  ({ path }, context) => `imp-module-source:file://${expectFile(context, path).path}`,
);

export const list_files = plugin(
  {
    doc: "The sorted names of the files in a folder below `files/`.",
    params: { path: "string" },
    returns: exact("string[]"),
    pure: true,
  },
  ({ path }, context) => {
    const { fileSystem } = context;
    const folder = expectFile(context, path, "directory");
    return readingFile(folder.shownPath, () =>
      fileSystem.readDirectory(folder.path).filter((name) => fileSystem.stat(join(folder.path, name))?.kind === "file"),
    );
  },
);
