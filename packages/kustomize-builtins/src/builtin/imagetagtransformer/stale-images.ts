import type { Resource, Resources } from "@cfg/plugin-sdk";
import { labelled, spansAt } from "@cfg/plugin-sdk/advanced";
import type { FieldSpec, Origin, Session } from "@cfg/plugin-sdk/advanced";
import { imageFields } from "./image-fields.js";
import { findImageMentions } from "./image-mentions.js";
import { changeImage, splitImage, type ImageChange } from "./image-reference.js";

/** An entry of `images` that has run. */
interface Applied {
  readonly change: ImageChange;
  readonly origin: Origin;
  readonly specs: readonly FieldSpec[];
  /** The resources that it ran on. */
  readonly resources: Resources;
  /** Takes back the warning that no resource uses the image. */
  readonly noteUse: () => void;
}

const appliedByBuild = /* @__PURE__ */ new WeakMap<Session, Map<string, Applied[]>>();

/**
 * Registers a check for the end of the build, which finds the fields that still hold an image that an entry changed.
 */
export function watchForStaleImages(applied: Applied, session: Session): void {
  let byName = appliedByBuild.get(session);
  if (byName === undefined) {
    const all = (byName = new Map<string, Applied[]>());
    appliedByBuild.set(session, all);
    session.onResult((resources) => {
      for (const resource of resources) warnOfStaleImages(resource, all, session);
    });
  }
  const { name = "" } = applied.change;
  if (!byName.has(name)) byName.set(name, []);
  byName.get(name)!.push(applied);
}

function warnOfStaleImages(
  resource: Resource,
  byName: ReadonlyMap<string, readonly Applied[]>,
  session: Session,
): void {
  for (const { field, image, path, isWholeField } of findImageMentions(resource)) {
    // Of several entries for one image, the last says what it should be.
    const last = byName.get(splitImage(image).name)?.findLast(({ resources }) => resources.has(resource));
    if (last === undefined || changeImage(image, last.change) === image) continue;
    if (imageFields(resource, last.specs).includes(field)) continue;

    last.noteUse();
    const keys = path.map((key) => key.replaceAll("/", "\\/"));
    const spec = `{kind: ${resource.kind}, path: ${JSON.stringify(keys.join("/"))}}`;
    session.report({
      severity: "warning",
      code: "stale-image",
      message: `${String(resource)} keeps the image \`${image}\`, in a field that \`images\` does not search`,
      spans: [...spansAt(field), ...spansAt(last.origin).map((span) => labelled(span, "changed elsewhere by this"))],
      help: isWholeField
        ? `list a file with this line under \`configurations\`:\nimages: [${spec}]`
        : "`configurations` can add only a field that holds one whole image: change this with a replacement or a patch",
    });
  }
}
