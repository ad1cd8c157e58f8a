import { defineConfig } from "tsup";
import { licenceNotices } from "../../tools/config/licence-notices.js";

export default defineConfig({
  entry: ["src/extension.ts", "src/pack.ts"],
  format: "cjs",
  target: "node20",
  external: ["vscode"],
  esbuildPlugins: [licenceNotices("dist", (output) => output.includes("extension"))],
  clean: true,
  silent: true,
  removeNodeProtocol: false,
});
