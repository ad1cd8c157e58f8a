import { LAST_APPLIED, MASK } from "@cfg/core-types/internal";
import type { Secrets, SecretSource } from "@cfg/core-types/internal";
import { assignPlain, isNull, type MapNode, type Origin, type ScalarNode, type YamlNode } from "../yaml/index.js";
import { annotationsOf } from "./bookkeeping.js";
import type { ResourceId } from "./id.js";
import type { Resource } from "./resource.js";

function scalarsIn(...nodes: readonly (YamlNode | undefined)[]): ScalarNode[] {
  const scalars: ScalarNode[] = [];
  const queue = [...nodes];
  // The loop also visits what it appends to the queue.
  for (const node of queue) {
    if (node?.kind === "scalar" && !isNull(node)) scalars.push(node);
    else if (node?.kind === "list") for (const item of node.items) queue.push(item);
    else if (node?.kind === "map") for (const { value } of node.entries) queue.push(value);
  }
  return scalars;
}

/** The values of a Secret. */
function secretScalars(root: MapNode): ScalarNode[] {
  return scalarsIn(root.get("data"), root.get("stringData"), annotationsOf(root)?.get(LAST_APPLIED));
}

function keysOf(secret: MapNode): string[] {
  return ["data", "stringData"].flatMap((field) => secret.getMap(field)?.entries.map(({ key }) => key) ?? []);
}

/** In an env file, each further line of a value such as a private key becomes a key: an invalid one, or base64. */
function isStrayValue(key: string): boolean {
  return !/^[\w.-]*$/.test(key) || /^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[a-zA-Z\d]{32,}$/.test(key);
}

function isOrWasSecret({ kind, previousIds }: Resource): boolean {
  return kind === "Secret" || previousIds.some((id) => id.kind === "Secret");
}

/** Tells a build's secrets what its Secrets held when they entered, and what they hold now. */
export class SecretTracker implements SecretSource {
  static readonly #bySecrets = new WeakMap<Secrets, SecretTracker>();

  /** A name that is set later may have been copied out of a Secret, so only the first counts as public. */
  readonly #firstIds = new Map<Resource, ResourceId>();
  readonly #firstValues: string[] = [];
  /** Where Secrets' values are written, by file and offset. */
  readonly #origins = new Map<Origin["file"], Set<number>>();

  private constructor(private readonly secrets: Secrets) {
    secrets.addSource(this);
  }

  static of(secrets: Secrets): SecretTracker {
    if (!this.#bySecrets.has(secrets)) this.#bySecrets.set(secrets, new SecretTracker(secrets));
    return this.#bySecrets.get(secrets)!;
  }

  enter(resource: Resource): void {
    if (this.#firstIds.has(resource)) return;
    this.#firstIds.set(resource, resource.id);
    if (resource.kind === "Secret") {
      for (const { text } of secretScalars(resource.node)) this.#firstValues.push(text);
      this.#noteOrigins(resource.node);
    }
    this.secrets.invalidate();
  }

  /**
   * A copy keeps the origin of what it copies, which identifies it even if the value is too common to be searched for.
   */
  isOriginOfSecret({ file, offset }: Origin): boolean {
    return this.#origins.get(file)?.has(offset) === true;
  }

  *values(): Iterable<string> {
    for (const { node } of this.#secretResources()) this.#noteOrigins(node);
    const present = this.#secretResources().flatMap(({ node }) => secretScalars(node).map(({ text }) => text));
    for (const text of new Set([...this.#firstValues, ...present])) {
      yield text;
      const decoded = Buffer.from(text, "base64").toString();
      if (!decoded.includes("\uFFFD")) yield decoded;
    }
    for (const { node } of this.#secretResources()) yield* keysOf(node).filter(isStrayValue);
  }

  *publicNames(): Iterable<string> {
    for (const { name, namespace } of this.#firstIds.values()) yield* [name, namespace];
    for (const { node } of this.#secretResources()) yield* keysOf(node).filter((key) => !isStrayValue(key));
  }

  #noteOrigins(secret: MapNode): void {
    const kind = secret.get("kind");
    for (const { file, offset } of secretScalars(secret)) {
      // Everything that a plugin makes has the same origin, so that origin identifies no secret.
      if (file === undefined || (file === kind?.file && offset === kind.offset)) continue;
      this.#origins.set(file, (this.#origins.get(file) ?? new Set<number>()).add(offset));
    }
  }

  #secretResources(): Resource[] {
    return Array.from(this.#firstIds.keys()).filter(isOrWasSecret);
  }
}

/**
 * The scalars of a resource that must not be shown: a Secret's values, what was copied from one, generated passwords,
 * and addresses with credentials. `secrets` are those of its build: `secretsOf(result)`.
 */
export function hiddenScalars(resource: Resource, secrets: Secrets): Set<ScalarNode> {
  const tracker = SecretTracker.of(secrets);
  const isCopy = (scalar: ScalarNode): boolean => secrets.occurIn(scalar.text) || tracker.isOriginOfSecret(scalar);
  const own = isOrWasSecret(resource) ? secretScalars(resource.node) : [];
  return new Set([...own, ...scalarsIn(resource.node).filter(isCopy)]);
}

/** A copy of a resource's tree, with `(masked)` in the place of each of its hidden scalars. Origins are kept. */
export function maskedTree(resource: Resource, secrets: Secrets): MapNode {
  const hidden = hiddenScalars(resource, secrets);
  const copy = resource.node.clone();
  const copies = scalarsIn(copy);
  scalarsIn(resource.node).forEach((scalar, index) => {
    if (hidden.has(scalar)) assignPlain(copies[index]!, MASK, "string", scalar);
  });
  return copy;
}
