import type { MapNode, Origin, YamlNode } from "../yaml/index.js";
import type { Resource } from "./resource.js";

/** A value that is taken from a field of a resource. */
export interface Copy {
  readonly source: Resource;
  /** A field path, or a JSON pointer. */
  readonly path: string;
  /** The text that asks for the copy, if any does. */
  readonly origin?: Origin | undefined;
  /** Where `path` is written, if that is another place. */
  readonly pathOrigin?: Origin | undefined;
}

/** One of the edits that a step may make several of. */
export type Edit =
  | { readonly kind: "merge"; readonly patch: MapNode; readonly deletes: boolean }
  /** One operation of a JSON patch. `root` is the tree so far, which the resource gets after the last one. */
  | { readonly kind: "operation"; readonly origin: Origin; readonly root: MapNode; readonly copy: Copy | undefined }
  | { readonly kind: "replacement"; readonly origin: Origin; readonly copy: Copy | undefined };

/** Is told of the edits and copies that the origins of nodes do not record. It must change nothing. */
export interface Watcher {
  /** A resource was added, was removed, or may have changed. */
  touched?(resource: Resource): void;
  /** Told right after the edit. */
  edited?(resource: Resource, edit: Edit): void;
  /** A var or a name reference gives a node its value, or a part of it. */
  copied?(into: YamlNode, copy: Copy): void;
}
