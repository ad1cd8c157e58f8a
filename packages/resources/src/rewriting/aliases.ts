import { readYaml11, toPlain, type PlainValue, type YamlNode } from "../yaml/index.js";
import { flowText, layoutOf } from "./render.js";
import { nodesIn, type Splice, type WrittenDocument } from "./written-document.js";

/** Splices that write out the aliases whose anchors some other splices would delete. None if there are none. */
export function expansionsBefore(splices: readonly Splice[], written: WrittenDocument): Splice[] {
  const { root, trivia, text } = written;
  if (root === undefined || trivia.aliases.size === 0) return [];

  const kept = splices.map((splice) => splice.text).join("");
  const lost = Array.from(nodesIn(root)).flatMap((node) => {
    const anchor = /^&\S+/.exec(trivia.properties.get(node) ?? "")?.[0];
    if (anchor === undefined) return [];
    const offset = text.lastIndexOf(anchor, node.offset);
    const isCut = splices.some(({ start, end }) => start <= offset && offset < end);
    return isCut ? [{ alias: `*${anchor.slice(1)}`, node, isMoved: kept.includes(anchor) }] : [];
  });

  return lost.flatMap(({ alias, node, isMoved }) => {
    if (isMoved) return [];
    const uses = Array.from(trivia.aliases).filter((each) => each.kind === "scalar" && each.text === alias);
    const value = uses.length > 0 ? flowText(meaningOf(node, written), layoutOf(written)) : "";
    return uses.map(({ offset }) => ({ start: offset, end: offset + alias.length, text: value }));
  });
}

/** The value of a node with its own aliases resolved, which a reading that resolves them has at the same place. */
function meaningOf({ kind, offset }: YamlNode, { text }: WrittenDocument): PlainValue {
  const nodes = Array.from(nodesIn(readYaml11({ path: "", text })!));
  const resolved = nodes.find((node) => node.kind === kind && node.offset === offset);
  return resolved === undefined ? null : toPlain(resolved);
}
