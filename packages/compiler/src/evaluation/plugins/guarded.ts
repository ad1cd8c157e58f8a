/** Takes the place of an item that a plugin may not read, such as an unknown. Reading it throws. */
export class Poison {
  constructor(readonly raise: () => never) {}
}

export function unguarded(item: unknown): unknown {
  return item instanceof Poison ? item.raise() : item;
}

/** Freezes an array or an object, after turning each poison value in it into a getter that throws. */
export function sealed<Container extends object>(container: Container, hasPoison: boolean): Container {
  if (hasPoison) {
    for (const [key, item] of Object.entries(container)) {
      if (item instanceof Poison) Object.defineProperty(container, key, { get: item.raise, enumerable: true });
    }
  }
  return Object.freeze(container);
}

/** A dict in the plain view. It has no prototype, so that `constructor` and `__proto__` are ordinary keys. */
export function plainDict(entries: readonly (readonly [string, unknown])[]): object {
  const hasPoison = entries.some(([, item]) => item instanceof Poison);
  return sealed(Object.setPrototypeOf(Object.fromEntries(entries), null) as object, hasPoison);
}

function refuseChange(): never {
  throw new TypeError("a dict of the model cannot be changed; copy it with `new Map(dict)`");
}

/** A dict in the exact view. Its size and keys read no value. */
export class GuardedDict extends Map<string, unknown> {
  constructor(entries: Iterable<readonly [string, unknown]>) {
    super();
    for (const [key, item] of entries) super.set(key, item);
  }

  override get(key: string): unknown {
    return unguarded(super.get(key));
  }

  override *entries(): MapIterator<[string, unknown]> {
    for (const key of this.keys()) yield [key, this.get(key)];
  }

  override *values(): MapIterator<unknown> {
    for (const key of this.keys()) yield this.get(key);
  }

  override [Symbol.iterator](): MapIterator<[string, unknown]> {
    return this.entries();
  }

  override forEach(visit: (item: unknown, key: string, dict: this) => void, self?: unknown): void {
    for (const [key, item] of this) visit.call(self, item, key, this);
  }

  override set(): never {
    return refuseChange();
  }

  override delete(): never {
    return refuseChange();
  }

  override clear(): never {
    return refuseChange();
  }
}
