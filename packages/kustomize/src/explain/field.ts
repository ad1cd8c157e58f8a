import type { Origin, PlainValue, Resource, ResourceId, ScalarNode, YamlNode } from "@cfg/resources";

/** A step, or the part of one that a single patch or replacement makes. */
export interface Cause {
  readonly name: string;
  /** Where it was configured. */
  readonly origin: Origin;
}

/** A field that a value was copied from. */
export interface Source {
  readonly tracked: TrackedResource;
  /** As the user wrote it. */
  readonly path: string;
  /** The text that had set the field, if it held a scalar. */
  readonly origin: Origin | undefined;
  readonly secret: boolean;
  /** The texts that ask for the copy: the one that names its target, and the one that names its source. */
  readonly requests: readonly Origin[];
}

/** Who is responsible for a change: the step that made it, and the text that asked for it. */
export interface Attribution {
  readonly cause: Cause;
  readonly origin: Origin | undefined;
  readonly sources?: readonly Source[] | undefined;
}

/** A field got a value, or lost it. */
export interface Write extends Attribution {
  /** A scalar, `{}` or `[]`; `undefined` for a removal. */
  readonly value: PlainValue | undefined;
  /** The number of the edit that made it. Later edits have greater numbers. */
  readonly time: number;
}

/** One position in a resource, through all of a build. It outlives the nodes that stand there, and its own removal. */
export class Field {
  /** What stands there now. */
  node: YamlNode | undefined;
  /** Only a scalar or an empty collection has a value. What is in a map or a list has fields of its own. */
  readonly writes: Write[] = [];
  /** The last step since the last write that set the same value again. */
  restated: Attribution | undefined;
  /** What made the map or list. */
  created: Omit<Write, "value"> | undefined;
  /** The writes from this index on may hold a Secret's value, since a later edit can keep a part of an earlier one. */
  secretFrom = Infinity;

  /** For a map: its fields by key, including the removed ones. */
  children: Map<string, Field> | undefined;
  items: Field[] | undefined;
  removedItems: Field[] | undefined;
  /** For a list: the key that tells its items apart. */
  itemKey: string | undefined;
  /** For a removed item: the position that it last had. */
  lastIndex = 0;

  /** The scalar as it last was, since edits change nodes in place. */
  seen: ScalarNode | undefined;
  seenInFlow = false;
  /** The number of the last comparison that met it. */
  visit = 0;

  get value(): PlainValue | undefined {
    return this.writes.at(-1)?.value;
  }

  /** All that is or was directly within it. */
  get parts(): Field[] {
    return [...(this.children?.values() ?? []), ...(this.items ?? []), ...(this.removedItems ?? [])];
  }

  get holdsSecret(): boolean {
    return this.secretFrom < this.writes.length || this.parts.some((part) => part.holdsSecret);
  }
}

/** One resource and its history, from the step that makes it to the end of the build. */
export class TrackedResource {
  readonly root = new Field();
  /** Oldest first. */
  readonly ids: ResourceId[] = [];
  revision = -1;
  /** The generator that last made it, whose content the hash in its name stands for. */
  generator: Cause | undefined;
  removal: Attribution | undefined;

  /** A plugin may put another object in the place of `resource`. */
  constructor(public resource: Resource) {}

  get id(): ResourceId {
    return this.ids.at(-1)!;
  }
}
