const LISTED = 30;

/** The first few of many items, for a message. */
export function joinFirst<Thing>(
  things: readonly Thing[],
  separator: string,
  textOf: (thing: Thing) => string = String,
): string {
  const more = things.length > LISTED ? [`and ${String(things.length - LISTED)} more`] : [];
  return [...things.slice(0, LISTED).map(textOf), ...more].join(separator);
}
