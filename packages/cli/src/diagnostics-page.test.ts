import { fileURLToPath } from "node:url";
import { compilerCodes } from "@cfg/compiler";
import { buildCodes } from "@cfg/kustomize";
import { format, resolveConfig } from "prettier";
import { expect, it } from "vitest";
import { cliCodes } from "./codes.js";
import { commandTable } from "./command-table.js";

const PAGE = fileURLToPath(new URL("../../../docs/diagnostics.md", import.meta.url));

const INTRODUCTION = `# Diagnostic codes

<!-- Generated from the packages' catalogues of codes. To update it: npm test -- diagnostics-page -u -->

Every error and warning has a code, which stays the same from one release to the next; the wording may change.
\`--no-warn CODE\` leaves out a kind of warning, and \`--strict\` makes all of them errors.`;

type Catalogue = Readonly<Record<string, string>>;

function section(title: string, codes: [string, string][]) {
  const rows = codes
    .toSorted(([one], [other]) => (one < other ? -1 : 1))
    .map(([code, text]) => `| \`${code}\` | ${text.replaceAll("|", "\\|")} |`);
  return [`## ${title}`, "", "| Code | Meaning, and the way out |", "| --- | --- |", ...rows].join("\n");
}

it("keeps the page of diagnostic codes current", async () => {
  const commands = await Promise.all(Object.values(commandTable).map(({ load }) => load()));
  const all: Catalogue = Object.fromEntries(
    [cliCodes, ...commands.map(({ command }) => command.codes)].flatMap(Object.entries<string>),
  );
  const [models, builds] = [compilerCodes as Catalogue, buildCodes()];
  const only = (own: Catalogue, other: Catalogue) => Object.entries(own).filter(([code, text]) => other[code] !== text);
  const rest = Object.entries(all).filter(([code]) => models[code] === builds[code]);

  const page = [
    INTRODUCTION,
    section("Models", only(models, builds)),
    section("Builds", only(builds, models)),
    section("Both, and the other commands", rest),
  ];
  await expect(await format(page.join("\n\n"), { ...(await resolveConfig(PAGE)), filepath: PAGE })).toMatchFileSnapshot(
    PAGE,
  );
});
