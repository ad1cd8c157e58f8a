/** What a search does after it has met a cycle: pass over the edge that closes it, or go to the next start. */
export type AfterCycle = "go on" | "leave";

/**
 * The nodes that can be reached from `starts`, each after its successors. It needs no stack, however long a path is.
 * @param onCycle Gets the nodes of a cycle in order. The last leads back to the first.
 */
export function successorsFirst<Node>(
  starts: Iterable<Node>,
  successorsOf: (node: Node) => readonly Node[],
  onCycle: (cycle: readonly Node[]) => AfterCycle,
): Node[] {
  const ordered: Node[] = [];
  const seen = new Set<Node>();
  const path: { readonly node: Node; readonly successors: readonly Node[]; taken: number }[] = [];
  const placeOnPath = new Map<Node, number>();

  function enter(node: Node): void {
    seen.add(node);
    placeOnPath.set(node, path.push({ node, successors: successorsOf(node), taken: 0 }) - 1);
  }

  for (const start of starts) {
    if (!seen.has(start)) enter(start);
    for (let top = path.at(-1); top !== undefined; top = path.at(-1)) {
      const next = top.successors[top.taken++];
      if (next === undefined) {
        ordered.push(path.pop()!.node);
        placeOnPath.delete(top.node);
      } else if (!seen.has(next)) {
        enter(next);
      } else if (placeOnPath.has(next)) {
        if (onCycle(path.slice(placeOnPath.get(next)).map(({ node }) => node)) === "go on") continue;
        path.length = 0;
        placeOnPath.clear();
      }
    }
  }
  return ordered;
}
