import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Options } from "tsup";

const NOTICES = "THIRD-PARTY-NOTICES.txt";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(?:licen[cs]e|copying|notice)/i;

/** Writes the licences of the packages that a bundle takes in to `directory`, since they ask to go with each copy. */
export function licenceNotices(
  directory: string,
  isShipped: (output: string) => boolean = () => true,
): NonNullable<Options["esbuildPlugins"]>[number] {
  return {
    name: "licence-notices",
    setup(bundler): void {
      bundler.initialOptions.metafile = true;
      bundler.onEnd(({ metafile }) => {
        if (metafile === undefined) return;
        const outputs = Object.entries(metafile.outputs).filter(([path]) => isShipped(path));
        const files = outputs.flatMap(([, { inputs }]) => Object.keys(inputs));
        const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
        mkdirSync(directory, { recursive: true });
        writeFileSync(
          join(directory, NOTICES),
          Array.from(folders, noticeOf)
            .sort()
            .join(`\n${"-".repeat(80)}\n\n`),
        );
      });
    },
  };
}

function noticeOf(folder: string): string {
  const read = (name: string): string => readFileSync(join(folder, name), "utf8").trim();
  const { name, version, license } = JSON.parse(read("package.json")) as Record<"name" | "version" | "license", string>;
  const texts = readdirSync(folder)
    .filter((each) => LICENCE_FILE.test(each))
    .map(read);
  return `${[`${name} ${version} (${license})`, ...texts].join("\n\n")}\n`;
}
