import { existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createLoader } from "@cfg/plugin-sdk";
import { expect, it } from "vitest";
import { suiteFolderWith } from "../../../../../tools/config/test-folders.js";
import { newHelmChartInflationGenerator } from "../../linked.js";

// A stand-in for helm, which notes its arguments and renders the values as they are. The real one runs in the conformance cases.
const HELM = `#!/bin/sh
echo "$*" >> "$(dirname "$0")/calls"
case $1 in
  version) echo "\${VERSION:-v3.19.0}" ;;
  pull) mkdir -p "$4/stall" && echo "a: pulled" > "$4/stall/values.yaml" ;;
  template)
    while [ "$1" != -f ]; do shift; done
    printf 'kind: Rendered\\nmetadata: {name: x}\\nfile: %s\\nvalues:\\n' "$2"
    sed 's/^/  /' "$2" ;;
esac
`;
const scratch = suiteFolderWith();

async function inflate(config: object, options: object = {}) {
  const root = mkdtempSync(join(scratch, "app"));
  mkdirSync(join(root, "charts/stall"), { recursive: true });
  writeFileSync(join(root, "charts/stall/values.yaml"), "a: file\nb: file\n");
  writeFileSync(join(root, "helm"), HELM, { mode: 0o755 });
  const helm = newHelmChartInflationGenerator();
  const settings = { loader: createLoader({ root }), enableHelm: true, helmCommand: join(root, "helm"), ...options };
  helm.config({ name: "stall", ...config }, settings);
  const [rendered] = await helm.generate();
  const calls = readFileSync(join(root, "calls"), "utf8").replaceAll(`${root}/`, "");
  return {
    rendered: rendered!,
    calls: calls
      .replace(/-f \S+/g, "-f VALUES")
      .trim()
      .split("\n"),
  };
}

it.each([
  ["override", { a: "inline", b: "file" }],
  ["merge", { a: "file", b: "file" }],
  ["replace", { a: "inline" }],
])("combines values by %s", async (valuesMerge, values) => {
  expect((await inflate({ valuesInline: { a: "inline" }, valuesMerge })).rendered.get("values")).toEqual(values);
});

it("pulls a chart that is not there, passes its settings, and leaves no temporary file", async () => {
  const config = { repo: "oci://charts.test/", version: "1.0", releaseName: "r", skipHooks: true };
  const { calls, rendered } = await inflate(config, { helmKubeVersion: "1.30" });
  expect(calls).toEqual([
    "version --short",
    "pull --untar --untardir charts/stall-1.0 oci://charts.test/stall --version 1.0",
    "template r charts/stall-1.0/stall -f VALUES --kube-version 1.30 --no-hooks",
  ]);
  expect(existsSync(rendered.get("file") as string)).toBe(false);
});

it("runs with the flag for plugins alone", async () => {
  expect((await inflate({}, { enableHelm: false, enableAlphaPlugins: true })).rendered.kind).toBe("Rendered");
});

it.each([
  [{}, { enableHelm: false }, "not enabled"],
  [{ name: "" }, {}, "needs a `name`"],
  [{}, { environment: { ...process.env, VERSION: "v2.17.0" } }, "helm 3 or 4 is needed"],
  [{}, { helmCommand: join(scratch, "absent") }, "helm could not start"],
  [{ name: "other" }, {}, "there is no chart at charts/other"],
  [{ releaseName: "--dry-run" }, {}, "cannot start with `-`"],
])("refuses %j with other flags: %#", async (config, options, message) => {
  await expect(inflate(config, options)).rejects.toThrow(message);
});
