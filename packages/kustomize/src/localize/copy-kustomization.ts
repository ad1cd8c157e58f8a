import { join, posix, resolve } from "node:path";
import { isDiagnosticError } from "@cfg/core-types";
import { withoutCredentials } from "@cfg/plugin-sdk/advanced";
import { isHttpUrl, isWithin } from "@cfg/plugin-sdk/internal";
import { editText, textOf } from "../edit/edit-kustomization.js";
import type { Draft } from "../edit/edit.js";
import { chooseFile } from "../kustomization/read-kustomization.js";
import type { BuildRun } from "../build-run.js";
import { cloneRepository } from "../remote/clone.js";
import { parseGitAddress, type GitAddress } from "../remote/git-address.js";
import { Copier, FETCHED, localizeError } from "./copier.js";
import { changeEach, copyFileFields, isInline } from "./file-fields.js";
import { copyPluginFiles } from "./plugin-files.js";

/** Copies a kustomization and all that it reads. `chain` names those that led to it. */
export async function copyKustomization(copier: Copier, chain: readonly string[] = []): Promise<void> {
  const { fileSystem, loader, files, root } = copier;
  if (chain.includes(root)) throw localizeError(`${copier.run.displayPath(root)} leads back to itself`);
  const fileName = chooseFile(fileSystem, loader);
  const destination = copier.destinationOf(fileName);
  if (files.has(destination)) return;

  const path = copier.run.displayPath(join(root, fileName));
  const original = textOf(path, await loader.load(fileName));
  copier.source = { path, text: original };
  const copyFields = (draft: Draft): Promise<void> => copyEntries(draft, copier, [...chain, root]);
  const { text } = await editText(original, copyFields, { fileSystem, loader, fileName: path });
  files.set(destination, { bytes: Buffer.from(text), executable: false });
}

async function copyEntries(draft: Draft, copier: Copier, chain: readonly string[]): Promise<void> {
  const copyEach = (entries: string[] | undefined, copy: (entry: string) => Promise<string>): Promise<void> =>
    changeEach(entries, (entry) =>
      copy(entry).catch((thrown: unknown) => {
        throw copier.blame(thrown, entry);
      }),
    );

  for (const entries of [draft.resources, draft.bases, draft.components]) {
    await copyEach(entries, (entry) => copyFileOrFolder(entry, copier, chain));
  }
  for (const entries of [draft.generators, draft.transformers, draft.validators]) {
    await copyEach(entries, (entry) => {
      if (isInline(entry)) return copyPluginFiles(entry, "an inline configuration", copier);
      const name = copier.loader.nameOf?.(entry) ?? entry;
      return copyFileOrFolder(entry, copier, chain, async (bytes) =>
        Buffer.from(await copyPluginFiles(textOf(name, bytes), name, copier)),
      );
    });
  }
  await copyFileFields(draft, copier);
}

async function copyFileOrFolder(
  entry: string,
  copier: Copier,
  chain: readonly string[],
  change?: (bytes: Uint8Array) => Promise<Uint8Array>,
): Promise<string> {
  const { area, files, run, root } = copier;
  if (copier.kindOf(entry) === "directory") {
    const local = copier.inScope(entry);
    await copyKustomization(new Copier(resolve(root, local), area, files, run), chain);
    return local;
  }

  const address = parseGitAddress(entry);
  try {
    if (address === undefined || isHttpUrl(entry)) return await copier.file(entry, change);
  } catch (thrown) {
    // As in a build, an address that gives no file may be a repository's.
    if (address === undefined || !isDiagnosticError(thrown)) throw thrown;
  }
  const top = posix.join(FETCHED, repositoryPath(address), posix.join("/", address.ref));
  const clone = await cloneAtRef(address, run);
  const remote = { source: clone.top, destination: copier.destinationOf(top) };
  await copyKustomization(new Copier(clone.root, remote, files, run), chain);
  return posix.join(top, address.folder);
}

/** The clone of a repository, and the folder that an address names in it. */
export async function cloneAtRef(address: GitAddress, run: BuildRun): Promise<{ top: string; root: string }> {
  const name = withoutCredentials(address.url);
  if (address.ref === "") throw localizeError(`the address of ${name} has no ref`, "add `?ref=` and a tag or a commit");

  const { fileSystem } = run.session;
  const top = fileSystem.realPath(await cloneRepository(address, run));
  const folder = join(top, address.folder);
  const root = fileSystem.stat(folder)?.kind === "directory" ? fileSystem.realPath(folder) : undefined;
  if (root === undefined || !isWithin(root, top)) throw localizeError(`${name} has no folder ${address.folder}`);
  return { top, root };
}

/** A repository's host and path, without its scheme, user, port and `.git`. */
export function repositoryPath({ url }: GitAddress): string {
  const local = url.replace(/^file:\/\//, "file-schemed/");
  const [, host = "", path = ""] = /^(?:\w+:\/\/)?(?:[^/]*@)?([^/:]*)(?::\d+(?=\/))?[/:]?(.*)$/s.exec(local) ?? [];
  return posix.join("/", host, posix.join("/", path.replace(/\.git$/, ""))).slice(1);
}
