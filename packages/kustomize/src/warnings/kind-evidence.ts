import { memoByKey } from "@cfg/resources/internal";

/** What a field says of the kind that it refers to. */
export type KindEvidence =
  | { readonly stated: string }
  | {
      /** A key, a flag or a variable's name, such as `tlsSecretRef` or `TLS_SECRET_NAME`. */
      readonly hint: string;
      /** Whether a `key` stands beside the name, as it does for a value of a Secret or a ConfigMap. */
      readonly picksKey?: boolean;
    };

/** What follows the kind in a key such as `secretKeyRef` or `configMapNames`. */
const AFTER_KIND = /(?:key)?(?:ref|reference|selector)?(?:name)?s?$/;

const WORKLOADS = ["Deployment", "StatefulSet", "DaemonSet", "Rollout"];

/** Keys of common resources that name a kind without spelling it out. */
const IMPLIED_KINDS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^backendRefs?$|^(?:destination|mirror)Host$/, ["Service"]],
  [/^parentRefs?$/, ["Gateway"]],
  [/(?:certificate|credentials?)(?:Refs?|Names?)$|^secret\.reloader\./i, ["Secret"]],
  [/config(?:Refs?|Names?)$|^configmap\.reloader\./i, ["ConfigMap"]],
  [/(?:target|workload)Ref$/i, WORKLOADS],
  [/\/inject-ca-from$/, ["Certificate"]],
];

/** Whether a field may name a resource of this kind. */
export function isOfKind(evidence: KindEvidence, kind: string): boolean {
  if ("stated" in evidence) return evidence.stated === kind;

  const found = verdictOf(evidence.hint)(kind);
  return found === "open"
    ? evidence.picksKey === true && (kind === "Secret" || kind === "ConfigMap")
    : found === "named";
}

/** Whether a hint names a kind, names another, or leaves it open. A build asks about the same few again and again. */
const verdictOf = /* @__PURE__ */ memoByKey((hint) => memoByKey((kind) => verdict(hint, kind)));

function verdict(hint: string, kind: string): "named" | "other" | "open" {
  const key = hint.toLowerCase().replace(/[^a-z\d]/g, "");
  const stem = key.replace(AFTER_KIND, "");
  const spells = (each: string): boolean => stem.endsWith(each.toLowerCase()) || key.endsWith(each.toLowerCase());
  if (spells(kind)) return "named";
  if (spells("Secret") || spells("ConfigMap")) return "other";

  // As in `storeRef` for a SecretStore.
  const lastWord = /[A-Z][a-z]+$/.exec(kind)?.[0].toLowerCase();
  const isImplied =
    (stem === lastWord && /Refs?$|^claimName$/.test(hint)) ||
    IMPLIED_KINDS.some(([pattern, kinds]) => kinds.includes(kind) && pattern.test(hint));
  return isImplied ? "named" : "open";
}
