import { didYouMean } from "@cfg/core-types";
import { ConfigMapGenerator, SecretGenerator } from "@cfg/kustomize-builtins";
import { instantiate } from "@cfg/plugin-sdk";
import { invalidEdit, setOrRemove, withoutEmpty, type Draft, type Edit, type Folder } from "./edit.js";
import { globOrWarn } from "./paths.js";

export type GeneratorField = "configMapGenerator" | "secretGenerator";

type Entry = NonNullable<Draft["secretGenerator"]>[number];

/** What `edit add configmap` and `edit add secret` are given. */
export interface AddedData {
  readonly name: string;
  readonly namespace?: string | undefined;
  readonly literals: readonly string[];
  /** `PATTERN` or `KEY=PATTERN`. */
  readonly files: readonly string[];
  readonly envFile?: string | undefined;
  readonly behavior?: string | undefined;
  /** For a new Secret. */
  readonly type?: string | undefined;
  readonly disableNameSuffixHash: boolean;
}

/** `edit add configmap` and `edit add secret`. The data joins that of an entry with the same name and namespace. */
export function addData(field: GeneratorField, data: AddedData): Edit {
  return async (draft, folder) => {
    const { name, namespace, literals, envFile, behavior, type } = data;
    const files = data.files.flatMap((source) => expandSource(source, folder));
    if (!envFile && literals.length + files.length === 0) {
      throw invalidEdit("there is no data to add", "pass `--from-literal`, `--from-file` or `--from-env-file`");
    }
    if (envFile && literals.length + files.length > 0) {
      throw invalidEdit(
        "`--from-env-file` cannot be used with `--from-literal` or `--from-file`",
        "add them in two edits",
      );
    }

    let entry: Entry | undefined = draft[field]?.find((each) => isEntryOf(each, name, namespace));
    if (entry === undefined) (draft[field] ??= []).push((entry = withoutEmpty({ name, namespace, type })));
    if (behavior) entry.behavior = behavior;
    setOrRemove(entry, "literals", [...(entry.literals ?? []), ...literals]);
    setOrRemove(entry, "files", [...(entry.files ?? []), ...files]);
    if (envFile) (entry.envs ??= []).push(envFile);
    if (data.disableNameSuffixHash) disableHash(entry, folder);
    await tryGenerating(field, entry, folder);
  };
}

/** `edit set configmap` and `edit set secret`. */
export function setData(
  field: GeneratorField,
  {
    name,
    namespace,
    literals,
    newNamespace,
  }: Pick<AddedData, "name" | "namespace" | "literals"> & { readonly newNamespace: string | undefined },
): Edit {
  return async (draft, folder) => {
    if (literals.length === 0 && !newNamespace)
      throw invalidEdit("there is nothing to set", "pass `--from-literal` or `--new-namespace`");
    const entry = draft[field]?.find((each) => isEntryOf(each, name, namespace));
    if (entry === undefined) throw invalidEdit(noEntry(field, name, namespace), nearestEntry(draft[field], name));

    // Of two literals with one key, the last holds.
    const byKey = new Map(entry.literals?.map((literal) => [keyOf(literal), literal]));
    for (const literal of literals) {
      const key = keyOf(literal);
      if (key === literal) throw invalidEdit("a literal has no `=`", "write KEY=VALUE");
      if (!byKey.has(key)) {
        throw invalidEdit(
          `${name} has no literal \`${key}\``,
          didYouMean(key, byKey.keys()) ?? "use `edit add` for a new key",
        );
      }
      byKey.set(key, literal);
    }
    if (literals.length > 0) entry.literals = Array.from(byKey.values());
    if (newNamespace) entry.namespace = newNamespace;
    await tryGenerating(field, entry, folder);
  };
}

/** `edit remove configmap` and `edit remove secret`. At least one of the names must be there. */
export function removeData(field: GeneratorField, names: readonly string[], namespace: string | undefined): Edit {
  return (draft, { warn }) => {
    const entries = draft[field] ?? [];
    const missing = names.filter((name) => !entries.some((entry) => isEntryOf(entry, name, namespace)));
    for (const name of missing) {
      const [message, help] = [noEntry(field, name, namespace), nearestEntry(entries, name)];
      if (missing.length === names.length) throw invalidEdit(message, help);
      warn("edit-ignored", message, help);
    }
    setOrRemove(
      draft,
      field,
      entries.filter((entry) => !names.some((name) => isEntryOf(entry, name, namespace))),
    );
  };
}

/** Moves an entry's deprecated `env` to the end of its `envs`. */
export function moveEnv(entry: Entry): void {
  if (entry.env) (entry.envs ??= []).push(entry.env);
  delete entry.env;
}

function isEntryOf(entry: Entry, name: string, namespace: string | undefined): boolean {
  return entry.name === name && (entry.namespace || "default") === (namespace || "default");
}

function noEntry(field: GeneratorField, name: string, namespace: string | undefined): string {
  return `\`${field}\` has no entry for ${name}${namespace ? ` in the namespace ${namespace}` : ""}`;
}

function nearestEntry(entries: readonly Entry[] = [], name: string): string | undefined {
  const sameName = entries.find((entry) => entry.name === name);
  if (sameName !== undefined) return `pass \`--namespace ${sameName.namespace || "default"}\``;
  return didYouMean(
    name,
    entries.map((entry) => entry.name ?? ""),
  );
}

function keyOf(literal: string): string {
  return literal.split("=")[0]!;
}

function expandSource(source: string, folder: Folder): string[] {
  const parts = source.split("=");
  if (parts.length !== 2) return globOrWarn(parts[0]!, folder);

  const matches = globOrWarn(parts[1]!, folder);
  if (matches.length !== 1) throw invalidEdit(`${source} must match one file, and matches ${matches.length}`);
  return [`${parts[0]!}=${matches[0]!}`];
}

/** kustomize replaces all of an entry's options. */
function disableHash(entry: Entry, { warn }: Folder): void {
  const lost = Object.keys(withoutEmpty(entry.options ?? {})).filter((key) => key !== "disableNameSuffixHash");
  if (lost.length > 0) {
    const message = `\`--disableNameSuffixHash\` drops the entry's other options: ${lost.join(", ")}`;
    warn("edit-loses-fields", message, "add them again by hand");
  }
  entry.options = { disableNameSuffixHash: true };
}

/** Refuses what a build would: a missing file, a malformed literal or a repeated key. */
async function tryGenerating(field: GeneratorField, entry: Entry, { loader }: Folder): Promise<void> {
  const config = structuredClone(entry);
  moveEnv(config);
  const generator = field === "secretGenerator" ? instantiate(SecretGenerator) : instantiate(ConfigMapGenerator);
  generator.config(config, { loader });
  await generator.generate();
}
