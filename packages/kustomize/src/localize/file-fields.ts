import { posix } from "node:path";
import type { Draft } from "../edit/edit.js";
import type { Copier } from "./copier.js";

type DataSources = Pick<NonNullable<Draft["configMapGenerator"]>[number], "files" | "envs" | "env">;
type Chart = Pick<NonNullable<Draft["helmCharts"]>[number], "valuesFile" | "additionalValuesFiles">;

/** Copies the files that a kustomization's fields name, but for its resources and plugins. */
export async function copyFileFields(draft: Draft, copier: Copier): Promise<void> {
  const file = (path: string): Promise<string> => copier.file(path);
  for (const paths of [draft.configurations, draft.crds]) await changeEach(paths, file);
  await copyMergePatches(draft.patchesStrategicMerge, copier);

  const { patches = [], patchesJson6902 = [], replacements = [], openapi = {} } = draft;
  for (const holder of [...patches, ...patchesJson6902, ...replacements, openapi]) await copyPath(holder, copier);
  for (const entry of [...(draft.configMapGenerator ?? []), ...(draft.secretGenerator ?? [])]) {
    await copyDataSources(entry, copier);
  }

  for (const chart of draft.helmCharts ?? []) await copyValues(chart, copier);
  if (draft.helmCharts?.length || draft.helmGlobals?.chartHome) copyCharts(draft.helmGlobals ?? {}, copier);
  for (const chart of draft.helmChartInflationGenerator ?? []) {
    if (chart.values) chart.values = await file(chart.values);
    copyCharts(chart, copier);
  }
}

export async function copyPath(holder: { path?: string | undefined }, copier: Copier): Promise<void> {
  if (holder.path) holder.path = await copier.file(holder.path);
}

export async function copyMergePatches(entries: string[] | undefined, copier: Copier): Promise<void> {
  await changeEach(entries, async (entry) => (isInline(entry) ? entry : copier.file(entry)));
}

export async function copyDataSources(entry: DataSources, copier: Copier): Promise<void> {
  if (entry.env) entry.env = await copier.file(entry.env);
  await changeEach(entry.envs, (path) => copier.file(path));
  await changeEach(entry.files, async (source) => {
    const [, key, path = source] = /^([^=]+)=(.*)$/s.exec(source) ?? [];
    const local = await copier.file(path);
    // A file's name is its key in the data, so the key is written out when a link is replaced by its target.
    return local === path ? source : `${key ?? posix.basename(path)}=${local}`;
  });
}

export async function copyValues(chart: Chart, copier: Copier): Promise<void> {
  if (chart.valuesFile) chart.valuesFile = await copier.file(chart.valuesFile);
  await changeEach(chart.additionalValuesFiles, (path) => copier.file(path));
}

export function copyCharts(holder: { chartHome?: string | undefined }, copier: Copier): void {
  const local = copier.folder(holder.chartHome || "charts");
  if (holder.chartHome) holder.chartHome = local;
}

/** Whether an entry is YAML text, and not a path. */
export function isInline(entry: string): boolean {
  return /\n|:\s|^\s*\{/.test(entry);
}

export async function changeEach(entries: string[] = [], change: (entry: string) => Promise<string>): Promise<void> {
  for (const [index, entry] of entries.entries()) entries[index] = await change(entry);
}
