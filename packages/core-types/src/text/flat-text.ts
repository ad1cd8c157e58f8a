const ANYTHING = /^/;

/**
 * The same text, for keeping. One that was built with `+` is a tree of its pieces, each of which the collector would
 * have to move. Matching it makes the engine copy them into one.
 */
export function flattened(text: string): string {
  ANYTHING.test(text);
  return text;
}
