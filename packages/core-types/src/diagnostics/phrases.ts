/** A number with its noun: `1 root`, `2 roots`. */
export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The first few names, and how many were left out: `a, b and 3 more`. */
export function listFirst(names: readonly string[], most: number): string {
  const listed = names.slice(0, most).join(", ");
  return names.length > most ? `${listed} and ${names.length - most} more` : listed;
}
