import type { Resource, Resources, Selector } from "@cfg/plugin-sdk";
import { blaming, didYouMean, nodeOf, type Origin, type PluginHost } from "@cfg/plugin-sdk/advanced";

const ID_PARTS = ["kind", "name", "group", "version", "namespace"] as const;
const PARTS = [...ID_PARTS, "labelSelector", "annotationSelector"] as const;

/** The resources that a patch's `target` selects. Selecting none is allowed, and gets a warning. */
export function selectTargets(resources: Resources, target: Selector, origin: Origin, host: PluginHost): Resource[] {
  const select = (selector: Selector): Resource[] => resources.select(selector);
  const selected = blaming(origin, () => select(target));
  noteSelection(selected.length > 0, "patch", target, select, origin, host);
  return selected;
}

/** Tells the build whether a target selected anything, and if not, which part of it is to blame. */
export function noteSelection(
  matched: boolean,
  owner: string,
  target: Selector,
  select: (selector: Selector) => Resource[],
  origin: Origin,
  host: PluginHost,
): void {
  host.session.noteMatch(origin, matched, (thorough) => {
    const { reason, suggestion, at } = explainMiss(target, select, thorough ? undefined : matchingSelectorsOf(host));
    return {
      code: "target-matches-nothing",
      message: `the target of this ${owner} matches nothing${reason === undefined ? "" : `: ${reason}`}`,
      help: suggestion ?? "correct the target, or remove it",
      at,
    };
  });
}

const matchingSelectors = /* @__PURE__ */ new WeakMap<object, Set<string>>();

function matchingSelectorsOf({ session }: PluginHost): Set<string> {
  if (!matchingSelectors.has(session)) matchingSelectors.set(session, new Set());
  return matchingSelectors.get(session)!;
}

/** Why a selector matches nothing. */
interface Miss {
  readonly reason?: string;
  readonly suggestion?: string | undefined;
  /** The key of the selector after which no resource is left. */
  readonly at?: Origin | undefined;
}

/**
 * Narrows the search part by part, up to the one that leaves nothing. A build with very many misses passes the
 * selectors that are known to match, which are then not tried again, and gets no suggestion.
 */
export function explainMiss(target: Selector, select: (selector: Selector) => Resource[], known?: Set<string>): Miss {
  let narrowed: Selector = {};
  for (const part of PARTS) {
    const wanted = target[part];
    if (!wanted) continue;
    const next = { ...narrowed, [part]: wanted };
    if (known?.has(JSON.stringify(next)) === true || select(next).length > 0) {
      known?.add(JSON.stringify(next));
      narrowed = next;
      continue;
    }

    const written = nodeOf(target);
    const at = written?.kind === "map" ? written.entry(part) : undefined;
    const subject = [narrowed.kind ?? "resource", ...(narrowed.name ? [`named \`${narrowed.name}\``] : [])].join(" ");
    if (part === "labelSelector" || part === "annotationSelector")
      return { reason: `no ${subject} fits \`${wanted}\``, at };

    const left = known === undefined ? select(narrowed) : [];
    const present = new Set(left.flatMap((resource) => [resource.id[part], resource.originalId[part]]));
    const only = present.size === 1 && narrowed.name ? onlyValue(part, Array.from(present)[0]!) : undefined;
    return {
      reason: `no ${subject} has the ${part} \`${wanted}\``,
      suggestion: only ?? didYouMean(wanted, present),
      at,
    };
  }
  return {};
}

function onlyValue(part: string, value: string): string {
  return value === "" ? `at this point it has no ${part}` : `at this point its ${part} is \`${value}\``;
}
