import { isDeepStrictEqual } from "node:util";
import { invalidEdit, setOrRemove, withoutEmpty, type Draft, type Edit } from "./edit.js";

type Patch = NonNullable<Draft["patches"]>[number];

/** `edit add patch`. */
export function addPatch(patch: Patch): Edit {
  return (draft, { warn }) => {
    const added = entryOf(patch);
    if (added.path === undefined && added.patch === undefined) throw invalidEdit("a patch needs `--path` or `--patch`");
    if (draft.patches?.some((each) => isSame(each, added))) warn("edit-ignored", "`patches` has this patch already");
    else (draft.patches ??= []).push(added);
  };
}

/** `edit remove patch`. Only an entry that is equal in all its fields goes. */
export function removePatch(patch: Patch): Edit {
  return (draft, { warn }) => {
    const removed = entryOf(patch);
    const { patches = [] } = draft;
    const kept = patches.filter((each) => !isSame(each, removed));
    setOrRemove(draft, "patches", kept);
    if (kept.length < patches.length) return;

    const sameName = patches.find(({ path }) => path !== undefined && path === removed.path);
    const help = sameName && "the entry with this path differs in its `target` or `options`; give all of its target";
    warn("edit-ignored", "`patches` has no such patch, so none is removed", help);
  };
}

function entryOf({ path, patch, target = {} }: Patch): Patch {
  if (path && patch) throw invalidEdit("a patch has `--path` or `--patch`, not both");
  return withoutEmpty({ path, patch, target: withoutEmpty(target) });
}

/** An empty string equals an absent field, but an empty `target` or `options` is not. */
function isSame({ path, patch, target, options }: Patch, entry: Patch): boolean {
  const written = { ...withoutEmpty({ path, patch }), ...(target && { target: withoutEmpty(target) }) };
  return options === undefined && isDeepStrictEqual(written, entry);
}
