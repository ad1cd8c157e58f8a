import { defineConfig } from "tsup";
import { licenceNotices } from "../config/licence-notices.js";

// Self-contained, as the CLI is. The SDK in the bundle serves the plugins of a folder that has none installed.
export default defineConfig({
  entry: ["src/main.ts"],
  format: "esm",
  target: "node20",
  clean: true,
  // The bundle takes in CommonJS libraries, which require Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  esbuildPlugins: [licenceNotices("dist")],
  silent: true,
  removeNodeProtocol: false,
  esbuildOptions(options): void {
    options.conditions = ["@cfg/source"];
  },
});
