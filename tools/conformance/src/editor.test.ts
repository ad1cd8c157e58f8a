import { join } from "node:path";
import { Editor } from "@cfg/editor-check";
import { it } from "vitest";
import { type Case, casesAnsweredBy } from "./case-file.js";
import { inCaseFolder } from "./case-folder.js";
import { CFG } from "./command-case.js";
import { expectReported, type Reported } from "./expect-reported.js";

const ERROR_SEVERITY = 1;

interface Session {
  readonly open: string;
  readonly save?: boolean;
  readonly initializationOptions?: object;
}

/** The diagnostics of the file that the case opens. */
async function shownInEditor(testCase: Case, root: string): Promise<Reported[]> {
  const { open, save, initializationOptions = {} } = JSON.parse(testCase.expected.text) as Session;
  const path = join(root, open);
  const editor = await Editor.start({ cfg: CFG, root, initializationOptions });
  try {
    const text = new TextDecoder().decode(testCase.files[open]);
    const onOpen = await editor.open(path, text, open.endsWith(".cf") ? "cfg" : "yaml");
    const shown = save ? await editor.save(path) : onOpen;
    return shown.map((diagnostic) => ({
      code: String(diagnostic.code),
      isError: diagnostic.severity === ERROR_SEVERITY,
      places: [`${open}:${diagnostic.range.start.line + 1}`],
      text: JSON.stringify(diagnostic),
    }));
  } finally {
    await editor.stop();
  }
}

for (const [name, testCase] of casesAnsweredBy("editor.json")) {
  it(name, async () => {
    expectReported(testCase, await inCaseFolder(testCase, (root) => shownInEditor(testCase, root)));
  });
}
