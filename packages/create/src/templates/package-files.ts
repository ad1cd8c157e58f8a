import type { Names } from "../names.js";
import { dependencies, type Dependency, PEERS } from "./versions.js";

/** Texts by their paths in the new folder. */
export type Files = Readonly<Record<string, string>>;

/** The parts in which one kind of scaffolded package differs from another. */
export interface PackagePlan {
  readonly description: string;
  /** Fields of the package.json that say what it offers. */
  readonly offers: Readonly<Record<string, unknown>>;
  /** The folder of its TypeScript. */
  readonly source: string;
  /** The script that writes its generated code, the command behind it, and the package that has the command. */
  readonly generator: { readonly script: string; readonly command: string; readonly from: Dependency };
  /** Further commands that `npm test` runs first. */
  readonly checks?: readonly string[];
  /** The command that `npm test` runs last. */
  readonly testCommand?: string;
}

export function json(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

/** The settings that a module and a plugin package share. */
export function packageFiles(
  names: Names,
  { description, offers, source, generator, checks = [], testCommand = "vitest run" }: PackagePlan,
): Files {
  const tools = ["@changesets/cli", "@types/node", "tsup", "typescript", "vitest"] as const;
  return {
    "package.json": json({
      name: names.package,
      version: "0.1.0",
      description,
      keywords: ["cfg"],
      type: "module",
      engines: { node: "^20.19 || >=22.12" },
      ...offers,
      exports: { ".": { types: "./dist/index.d.ts", default: "./dist/index.js" } },
      publishConfig: { access: "public" },
      scripts: {
        [generator.script]: generator.command,
        test: [...checks, `${generator.command} --check`, "tsc", testCommand].join(" && "),
        build: "tsup",
        prepack: "npm run build",
        release: "changeset publish",
      },
      peerDependencies: PEERS,
      devDependencies: dependencies("@cfg/plugin-sdk", "@cfg/testing", generator.from, ...tools),
    }),
    "tsconfig.json": `\
{
  "compilerOptions": {
    "target": "es2023",
    "module": "nodenext",
    "types": ["node"],
    "strict": true,
    "noUncheckedIndexedAccess": true,
    "verbatimModuleSyntax": true,
    "skipLibCheck": true,
    "noEmit": true,
    // tsup's declaration build sets baseUrl, which TypeScript 6 deprecates.
    "ignoreDeprecations": "6.0"
  },
  "include": ["${source}"]
}
`,
    "tsup.config.ts": `\
import { defineConfig } from "tsup";

export default defineConfig({
  entry: ["${source}/**/*.ts", "!**/*.test.ts"],
  format: "esm",
  target: "node20",
  // File for file, so that the SDK stays outside and each dataclass exists once: cfg knows a class by its identity.
  bundle: false,
  dts: true,
  clean: true,
});
`,
    ".changeset/config.json": json({
      changelog: "@changesets/cli/changelog",
      commit: false,
      access: "public",
      baseBranch: "main",
    }),
    ".gitignore": "node_modules/\ndist/\n*.tgz\n",
  };
}

/** The end of a package's README. `generator` is the row about its generated code. */
export function developmentSection(generator: string): string {
  return `\
## Development

| Command | Does |
| --- | --- |
| \`npm test\` | Checks the generated code and the types, and runs the tests |
${generator}
| \`npm publish\` | Builds the package and publishes it |
| \`npx changeset\` | Records a change for the next version |
| \`npx changeset version\`, then \`npm run release\` | Raises the version, writes the changelog and publishes |
`;
}
