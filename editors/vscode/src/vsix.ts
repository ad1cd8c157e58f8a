import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import manifest from "../package.json" with { type: "json" };

const { name, displayName, description, version, publisher, engines, main, contributes } = manifest;

const FILES = [
  "package.json",
  "README.md",
  main,
  "dist/THIRD-PARTY-NOTICES.txt",
  ...contributes.grammars.map(({ path }) => path),
  ...contributes.languages.flatMap(({ configuration }) => configuration ?? []),
];

const CONTENT_TYPES = `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".cjs" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".md" ContentType="text/markdown"/>
  <Default Extension=".txt" ContentType="text/plain"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
`;

const VSIX_MANIFEST = `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${name}" Version="${version}" Publisher="${publisher}"/>
    <DisplayName>${displayName}</DisplayName>
    <Description xml:space="preserve">${description}</Description>
    <Properties><Property Id="Microsoft.VisualStudio.Code.Engine" Value="${engines.vscode}"/></Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets>
    <Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/>
    <Asset Type="Microsoft.VisualStudio.Services.Content.Details" Path="extension/README.md" Addressable="true"/>
  </Assets>
</PackageManifest>
`;

/** The .vsix of the bundled extension in a folder. It is a plain zip, and vsce would need Node 22 to write it. */
export function vsixOf(folder: string): Uint8Array {
  const files = FILES.map((path) => [`extension/${path.replace("./", "")}`, readFileSync(join(folder, path))] as const);
  return zipSync({
    "[Content_Types].xml": strToU8(CONTENT_TYPES),
    "extension.vsixmanifest": strToU8(VSIX_MANIFEST),
    "extension/LICENSE.txt": readFileSync(join(folder, "../../LICENSE")),
    ...Object.fromEntries(files),
  });
}
