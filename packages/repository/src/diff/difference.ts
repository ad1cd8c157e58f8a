import type { PlainValue } from "@cfg/resources";

export type Change = "added" | "removed" | "changed";

/** A field that differs. Its values are scalars, `{}` or `[]`; for a list in another order, the keys of its items. */
export interface FieldDifference {
  /** As `cfg explain` takes it. */
  readonly path: string;
  readonly change: Change;
  readonly before?: PlainValue;
  readonly after?: PlainValue;
  /** The values are secret, and left out. */
  readonly masked?: true;
  /** The text that sets the field, or for a removed one, that set it at the revision. */
  readonly file?: string;
  readonly line?: number;
}

/** A resource that differs. */
export interface ResourceDifference {
  /** `Kind/name`, with the present name if the hash in it changed. */
  readonly resource: string;
  readonly namespace?: string;
  /** Its API group, if another group has a resource of this kind and name. */
  readonly group?: string;
  readonly change: Change;
  /** All fields of an added resource, and none of a removed one. */
  readonly fields: readonly FieldDifference[];
}

/** A root whose output differs. */
export interface RootDifference {
  readonly root: string;
  readonly resources: readonly ResourceDifference[];
}
