const MOST_KEYS = 4096;

/**
 * A function of a map's key that remembers its answers. Manifests have a few hundred keys, which repeat endlessly.
 * `compute` gets the key {@link internalized}.
 */
export function memoByKey<Result>(compute: (key: string) => Result): (key: string) => Result {
  const known = new Map<string, Result>();
  return (key) => {
    let result = known.get(key);
    if (result !== undefined) return result;
    if (known.size === MOST_KEYS) known.clear();
    const shared = internalized(key);
    known.set(shared, (result = compute(shared)));
    return result;
  };
}

/** V8 keeps one copy of each property name, which it compares by address and which holds on to no file's text. */
export function internalized(text: string): string {
  return Object.keys({ __proto__: null, [text]: true })[0]!;
}
