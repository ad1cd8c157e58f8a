import { DiagnosticError, nearestName } from "@cfg/core-types";
import { compareBytes, parsePath } from "@cfg/resources";
import type { Field } from "./field.js";
import { joinFirst } from "./listing.js";
import { joinPath, stepOfKey, stepOfMatch } from "./path-steps.js";

/** A field, and the path or the step that leads to it. */
export type Located = readonly [path: string, field: Field];

function stepsOf(path: string): string[] {
  return parsePath(path).flatMap(({ kind, text }) => (kind === "empty" ? [] : text));
}

/** All that is or was directly within a field, by the step that names it best. */
function partsOf({ children = new Map(), items = [], removedItems = [], itemKey = "" }: Field): Located[] {
  const nameOf = (item: Field): string | undefined => {
    const key = item.children?.get(itemKey);
    const name = key?.holdsSecret === false && (key.node || !item.node) ? key.seen?.text : undefined;
    return name === undefined ? undefined : stepOfMatch(itemKey, name);
  };
  const counts = new Map<string | undefined, number>();
  for (const name of [...items, ...removedItems].map(nameOf)) counts.set(name, (counts.get(name) ?? 0) + 1);
  const stepOfItem = (item: Field, otherwise: string): Located => {
    const name = nameOf(item);
    return [name !== undefined && counts.get(name) === 1 ? name : otherwise, item];
  };
  return [
    ...Array.from(children as ReadonlyMap<string, Field>)
      .sort(([left], [right]) => compareBytes(left, right))
      .map(([key, child]): Located => [stepOfKey(key), child]),
    ...items.map((item, index) => stepOfItem(item, String(index))),
    ...removedItems.map((item) => stepOfItem(item, `[was ${String(item.lastIndex)}]`)),
  ];
}

/** A field and all that is or was beneath it. */
export function* walk([path, field]: Located): Generator<Located> {
  yield [path, field];
  for (const [step, part] of partsOf(field)) yield* walk([joinPath(path, step), part]);
}

function itemAt({ items = [], removedItems = [] }: Field, step: string): Field | undefined {
  const removedAt = (index: number): Field | undefined => removedItems.findLast((item) => item.lastIndex === index);
  if (/^[-+]?\d+$/.test(step)) return items.at(Number(step)) ?? removedAt(Number(step));
  if (step === "-") return items.at(-1);
  if (step.startsWith("was ")) return removedAt(Number(step.slice("was ".length)));
  const [, key, value] = /^([^=]*)=(.*)$/s.exec(step) ?? [];
  if (key === undefined) return undefined;
  const all = [...items, ...removedItems];
  const keyOf = (item: Field): Field | undefined => (key === "" ? item : item.children?.get(key));
  const had = (item: Field): boolean | undefined =>
    keyOf(item)?.writes.some((write) => typeof write.value !== "object" && String(write.value) === value);
  const has = (item: Field): boolean => keyOf(item)?.seen?.text === value && (!item.node || !!keyOf(item)?.node);
  return all.find(has) ?? all.find(had);
}

/** The part that the first steps lead to, and how many it takes: a key may hold dots that were not escaped. */
function partAt(field: Field, steps: readonly string[]): [part: Field, taken: number] | undefined {
  const item = itemAt(field, steps[0]!);
  if (item !== undefined && field.node?.kind !== "map") return [item, 1];
  for (let taken = 1; taken <= steps.length; taken++) {
    const child = field.children?.get(steps.slice(0, taken).join("."));
    if (child !== undefined && (taken === steps.length || child.children || child.items || child.removedItems)) {
      return [child, taken];
    }
  }
  return item && [item, 1];
}

/** The fields that a path leads through, as far as it leads, and the steps that are left. */
function follow(root: Field, steps: readonly string[]): { trail: Field[]; rest: readonly string[] } {
  const trail = [root];
  let rest = steps;
  while (rest.length > 0) {
    const [part, taken] = partAt(trail.at(-1)!, rest) ?? [];
    if (part === undefined) break;
    trail.push(part);
    rest = rest.slice(taken);
  }
  return { trail, rest };
}

function pathOf(trail: readonly Field[]): string {
  const steps = trail.slice(1).map((field, index) => partsOf(trail[index]!).find(([, part]) => part === field)![0]);
  return steps.join(".");
}

/** The field that is or was at a path. */
export function fieldAt(root: Field, path: string): Field | undefined {
  const { trail, rest } = follow(root, stepsOf(path));
  return rest.length === 0 ? trail.at(-1) : undefined;
}

/** The fields at some steps, of which `*` stands for each item that is or was in a list. */
function allAt([path, field]: Located, steps: readonly string[]): Located[] {
  const { trail, rest } = follow(field, steps);
  const reached: Located = [trail.length === 1 ? path : joinPath(path, pathOf(trail)), trail.at(-1)!];
  if (rest.length === 0) return [reached];
  if (rest[0] !== "*" || reached[1].node?.kind === "map") return [];
  return partsOf(reached[1]).flatMap(([step, item]) => allAt([joinPath(reached[0], step), item], rest.slice(1)));
}

/** The fields that are or were at a path, each with its path in the usual form. If there is none, the error has the nearest. */
export function locateFields(root: Field, path: string, resourceName: string): Located[] {
  const steps = stepsOf(path);
  const found = allAt(["", root], steps);
  if (found.length > 0) return found;

  const { trail, rest } = follow(root, steps);
  const reached: Located = [pathOf(trail), trail.at(-1)!];
  const respelt = correctSpelling(reached, rest);
  const meant = respelt === undefined ? endingIn(root, steps.at(-1)!) : [respelt];
  const present = partsOf(reached[1]).map(([step]) => step);
  throw new DiagnosticError({
    code: "unknown-field",
    message: `${resourceName} never had \`${path}\``,
    spans: [],
    notes: meant.length > 0 || present.length === 0 ? [] : [`\`${reached[0] || "."}\` has ${joinFirst(present, ", ")}`],
    help:
      meant.length === 0
        ? "leave the path out to see the whole resource"
        : meant.length === 1
          ? `did you mean \`${meant[0]!}\`?`
          : `did you mean one of these?\n${joinFirst(meant, "\n")}`,
  });
}

/** The path that results when each step that leads nowhere is replaced by the nearest one that does. */
function correctSpelling([path, field]: Located, steps: readonly string[]): string | undefined {
  if (steps.length === 0) return path;
  const parts = partsOf(field);
  const byText = new Map(parts.map((part) => [stepsOf(part[0])[0]!, part]));
  const [exact, taken] = partAt(field, steps) ?? [];
  const attempts: [Located | undefined, number][] = [
    [parts.find(([, part]) => part === exact), taken ?? 1],
    [byText.get(nearestName(steps[0]!, byText.keys()) ?? ""), 1],
    [byText.get(nearestName(steps.join("."), byText.keys()) ?? ""), steps.length],
  ];
  for (const [part, count] of attempts) {
    const found = part && correctSpelling([joinPath(path, part[0]), part[1]], steps.slice(count));
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The paths whose last key is this one, or the nearest to it. */
function endingIn(root: Field, key: string): string[] {
  const all = Array.from(walk(["", root]));
  const keys = new Set(all.flatMap(([, { children }]) => Array.from(children?.keys() ?? [])));
  const meant = keys.has(key) ? key : nearestName(key, keys);
  if (meant === undefined) return [];
  return all.flatMap(([path, { children }]) => (children?.has(meant) ? joinPath(path, stepOfKey(meant)) : []));
}
