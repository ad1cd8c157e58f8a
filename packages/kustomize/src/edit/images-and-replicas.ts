import { imagePattern, splitImage } from "@cfg/kustomize-builtins/internal";
import { compareBytes } from "@cfg/resources";
import { invalidEdit, setOrRemove, withoutEmpty, type Draft, type Edit } from "./edit.js";

type Image = NonNullable<Draft["images"]>[number];

interface Named {
  readonly name?: string | undefined;
}

const IMAGE_FORMS = "write NAME:TAG, NAME@DIGEST, or NAME=NEW_NAME with either or both; `*` keeps a part as it is";

/** `edit set image`. */
export function setImages(args: readonly string[]): Edit {
  return (draft) => {
    moveImageTags(draft);
    const old = draft.images ?? [];
    const given = args.map(parseImage).map((image) => keepStarredParts(image, old));
    draft.images = replaceByName(old, given, mayAffect);
  };
}

/** `edit set replicas`. */
export function setReplicas(args: readonly string[]): Edit {
  return (draft) => {
    const given = args.map((arg) => {
      const [, name, count] = /^([^=]*)=([-+]?\d+)$/.exec(arg) ?? [];
      if (!Number.isSafeInteger(Number(count)))
        throw invalidEdit(`\`${arg}\` is not NAME=COUNT`, "write, for example, `web=3`");
      return withoutEmpty({ name, count: Number(count) + 0 });
    });
    // An entry finds its resource by any name that the resource has had, and a later name contains the earlier one.
    draft.replicas = replaceByName(draft.replicas ?? [], given, (one, other) => nameOf(other).includes(nameOf(one)));
  };
}

/** Moves the deprecated `imageTags` to the end of `images`. */
export function moveImageTags(draft: Draft): void {
  setOrRemove(draft, "images", [...(draft.images ?? []), ...(draft.imageTags ?? [])]);
  delete draft.imageTags;
}

function parseImage(arg: string): Image {
  const [before = "", after] = arg.split(/=(.*)/s);
  const reference = after ?? before;
  const { name, tag: newTag, digest } = splitImage(reference);
  if (after === undefined && name === reference) throw invalidEdit(`\`${arg}\` changes nothing`, IMAGE_FORMS);

  const renames = after !== undefined && before !== "";
  return renames ? { name: before, newName: name, newTag, digest } : { name, newTag, digest };
}

function keepStarredParts(image: Image, old: readonly Image[]): Image {
  const earlier = old.find((each) => nameOf(each) === image.name);
  const part = (key: keyof Image): string | undefined => (image[key] === "*" ? earlier?.[key] : image[key]);
  return withoutEmpty({ name: image.name, newName: part("newName"), newTag: part("newTag"), digest: part("digest") });
}

/** Whether an image that one entry matches, or makes, may be matched by the other. */
function mayAffect(one: Image, other: Image): boolean {
  const name = nameOf(other);
  const isPlainName = /^[\w./:-]*$/.test(name) && splitImage(name).name === name;
  const matches = (image: string | undefined): boolean =>
    image !== undefined && imagePattern(name)?.test(image) === true;
  return !isPlainName || matches(one.name) || matches(one.newName);
}

/**
 * Replaces or appends entries by their name, and drops the later of two with one name. kustomize then sorts the list.
 * Here only those entries are sorted whose order can change a build, since one may affect the other.
 */
function replaceByName<Entry extends Named>(
  old: readonly Entry[],
  given: readonly Entry[],
  affects: (one: Entry, other: Entry) => boolean,
): Entry[] {
  const byName = new Map<string, Entry>();
  for (const entry of old) if (!byName.has(nameOf(entry))) byName.set(nameOf(entry), entry);
  for (const entry of given) byName.set(nameOf(entry), entry);

  const entries = Array.from(byName.values());
  const isBound = (one: Entry): boolean =>
    entries.some((other) => other !== one && (affects(one, other) || affects(other, one)));
  const sorted = entries.filter(isBound).sort((left, right) => compareBytes(nameOf(left), nameOf(right)));
  return entries.map((entry) => (isBound(entry) ? sorted.shift()! : entry));
}

function nameOf({ name = "" }: Named): string {
  return name;
}
