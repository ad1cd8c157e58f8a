const ANYTHING = /^/;

/**
 * The same text as one flat string, for long-term storage. One that was built with `+` is a tree of its pieces, each of
 * which the collector would
 * have to move. Matching it makes V8 copy them into one.
 */
export function flattened(text: string): string {
  ANYTHING.test(text);
  return text;
}
