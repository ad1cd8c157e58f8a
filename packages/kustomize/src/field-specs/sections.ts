import { hasType, type FieldSpec, type TypeFilter } from "@cfg/resources";
import defaultSpecs from "./data/field-specs.json" with { type: "json" };
import defaultReferences from "./data/name-references.json" with { type: "json" };
import { addSpecs, specListOf, type SpecList } from "./spec-list.js";
import { sortedByType } from "./type-order.js";

export type SectionName = keyof typeof defaultSpecs;

/** A type of resource, and the fields that hold the name of one. */
export interface NameReference extends TypeFilter {
  readonly fields: SpecList;
}

/** The field specs of a build, by the sections of a `configurations` file. */
export type Sections = Readonly<Record<SectionName, SpecList>> & { readonly nameReference: readonly NameReference[] };

/** Sections as a file has them. */
export type WrittenSections = { readonly [Name in SectionName]?: readonly FieldSpec[] | undefined } & {
  readonly nameReference?:
    readonly (TypeFilter & { readonly fieldSpecs?: readonly FieldSpec[] | undefined })[] | undefined;
};

function eachSection(listOf: (name: SectionName) => SpecList): Record<SectionName, SpecList> {
  const names = Object.keys(defaultSpecs) as SectionName[];
  return Object.fromEntries(names.map((name) => [name, listOf(name)])) as Record<SectionName, SpecList>;
}

function asWritten(written: WrittenSections): Sections {
  const { nameReference = [] } = written;
  return {
    ...eachSection((name) => specListOf(written[name])),
    nameReference: nameReference.map(({ fieldSpecs, ...type }) => ({ ...type, fields: specListOf(fieldSpecs) })),
  };
}

let defaults: Sections | undefined;

/** kustomize's own field specs. */
export function defaultSections(): Sections {
  return (defaults ??= asWritten({ ...defaultSpecs, nameReference: defaultReferences }));
}

/** The sections of a file, each sorted by type. */
export function sectionsOf(written: WrittenSections): Sections {
  const sections = asWritten(written);
  return { ...eachSection((name) => sorted(sections[name])), nameReference: sortedByType(sections.nameReference) };
}

function sorted(list: SpecList): SpecList {
  return { ...list, specs: sortedByType(list.specs) };
}

/** Adds field specs to those that there are, if any, and sorts the result. */
export function mergeSections(present: Sections | undefined, added: Sections): Sections {
  // Most builds never have anything but the defaults, which are sorted and displace none of each other.
  if (added === present || (present === undefined && added === defaultSections())) return added;
  const base = present ?? asWritten({});
  return {
    ...eachSection((name) => {
      const list = addSpecs(base[name], added[name]);
      if (list === base[name]) return list;
      // Returning the same array lets the next merge see, by identity, that there is nothing to add.
      return base[name].specs.length === 0 && list.specs.length === added[name].specs.length
        ? added[name]
        : sorted(list);
    }),
    nameReference: mergeReferences(base.nameReference, added.nameReference),
  };
}

function mergeReferences(present: readonly NameReference[], added: readonly NameReference[]): NameReference[] {
  const merged = [...present];
  for (const reference of added) {
    const index = merged.findIndex((each) => hasType(each, reference) && hasType(reference, each));
    const old = merged[index];
    if (old === undefined) merged.push(reference);
    else merged[index] = { ...old, fields: addSpecs(old.fields, reference.fields) };
  }
  return merged.length === present.length ? merged : sortedByType(merged);
}
