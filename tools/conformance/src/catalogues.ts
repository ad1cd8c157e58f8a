import { readdirSync } from "node:fs";
import { basename, join } from "node:path";

const PACKAGES = join(import.meta.dirname, "../../../packages");

/** A released code stays in its catalogue for good. If nothing can raise it any more, its text starts so, and says why. */
const RETIRED = "No longer reported:";

type CatalogueFile = Readonly<Record<string, Readonly<Record<string, string>>>>;

/** The codes in the packages' `codes.ts` files, without the retired ones. */
export async function codesInUse(): Promise<Set<string>> {
  const files = await Promise.all(catalogueFiles().map((path) => import(path) as Promise<CatalogueFile>));
  const entries = files.flatMap((file) => Object.values(file)).flatMap((catalogue) => Object.entries(catalogue));
  return new Set(entries.filter(([, text]) => !text.startsWith(RETIRED)).map(([code]) => code));
}

/** They are searched for, so that a new catalogue counts at once. */
function catalogueFiles(): string[] {
  const sources = readdirSync(PACKAGES, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => join(PACKAGES, name, "src"));
  return sources
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => join(folder, path)))
    .filter((path) => basename(path) === "codes.ts");
}
