import type { Slot } from "../instance.js";
import { type ClaimNode, claimNodeOf, type ClaimGraph } from "./claim-graph.js";

/** What a search upstream of some slots found. */
export interface Findings {
  /** The node with waiting claims that can make a slot grow; undefined if there is none. */
  blockerOf(slot: Slot): ClaimNode | undefined;
  /** The open slots on the way that nothing can make grow. */
  readonly settled: readonly Slot[];
}

/**
 * Finds out which slots can still grow. Loops and copies that only feed each other keep none of them open, so this is
 * a least fixed point: it spreads downstream from the nodes that waiting code claims.
 * @param reach With "exact", claims on a whole end or an entity are ignored, and the findings are only a guess.
 */
export function searchUpstream(slots: readonly Slot[], graph: ClaimGraph, reach: "all" | "exact"): Findings {
  const memory = reach === "all" ? "blocker" : "exactBlocker";
  // A slot that nothing claims by itself shares the fate of its end.
  const startOf = (slot: Slot): ClaimNode =>
    reach === "exact" || isClaimed(slot) ? claimNodeOf(slot) : graph.of(slot.field.member);
  const downstream = new Map<ClaimNode, ClaimNode[]>();
  const blocked: ClaimNode[] = [];
  for (const slot of slots) {
    const start = startOf(slot);
    if (start.waiting > 0) start[memory] = start;
    else if (!downstream.has(start)) downstream.set(start, []);
  }

  for (const node of downstream.keys()) {
    if (node.waiting > 0) node[memory] = node;
    // An earlier finding is trusted while its blocker lasts, so that no region is searched again and again.
    if ((node[memory]?.waiting ?? 0) > 0) {
      blocked.push(node);
      continue;
    }
    node[memory] = undefined;
    for (const source of sourcesOf(node, graph, reach)) {
      const fed = downstream.get(source);
      if (fed === undefined) downstream.set(source, [node]);
      else fed.push(node);
    }
  }
  for (const origin of blocked.sort((one, other) => rankOf(other[memory]!) - rankOf(one[memory]!))) {
    const reached = [origin];
    for (const node of reached) {
      for (const fed of downstream.get(node)!) {
        if (fed[memory] !== undefined) continue;
        fed[memory] = origin[memory];
        reached.push(fed);
      }
    }
  }

  const settled: Slot[] = [];
  for (const node of downstream.keys())
    if (node.slot !== undefined && node[memory] === undefined) settled.push(node.slot);
  return { blockerOf: (slot) => startOf(slot)[memory], settled };
}

/**
 * Of several blockers the highest in rank is taken. Each time that one ends, the search is repeated. The ranks of slots
 * are scattered, so that this happens a logarithmic number of times in whatever order the blockers end.
 */
function rankOf({ slot }: ClaimNode): number {
  return slot === undefined ? 2 ** 31 : Math.imul(slot.owner.id, 0x9e3779b1);
}

function isClaimed({ claimNode }: Slot): boolean {
  return claimNode !== undefined && (claimNode.waiting > 0 || claimNode.feeds !== undefined);
}

function sourcesOf(node: ClaimNode, graph: ClaimGraph, reach: "all" | "exact"): ClaimNode[] {
  node.feeds &&= node.feeds.filter(({ isActive }) => isActive);
  const sources = node.feeds?.map(({ source }) => claimNodeOf(source!)) ?? [];
  if (reach === "exact") return sources;
  return sources.concat(node.slot === undefined ? (node.entities ?? []) : graph.of(node.slot.field.member));
}
