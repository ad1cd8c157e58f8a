import type { MapNode, Resource, ScalarNode, YamlNode } from "@cfg/resources";
import type { KindEvidence } from "./kind-evidence.js";

/** A field that, by its key, its neighbours or its form, holds the name of a resource. */
export interface Mention {
  /** The resource that has the field. */
  readonly resource: Resource;
  readonly field: ScalarNode;
  /** The keys that lead to it, without the indexes of lists. */
  readonly path: readonly string[];
  /** The field's whole text, or a part of it. */
  readonly name: string;
  /** The namespace that stands with the name. */
  readonly namespace: string | undefined;
  readonly kind: KindEvidence;
}

type Reading = Pick<Mention, "name" | "namespace" | "kind">;

/** Maps in which a key says nothing about its value. */
const FREE_FORM = new Set(["labels", "matchLabels", "selector", "nodeSelector", "stringData", "openAPIV3Schema"]);

const HAS_PARTS = /[/=]|^system:|\.svc/;
const SERVICE_ADDRESS = /(?<![\w.-])(?:[\w*-]+\.)?([a-z\d-]+)\.([a-z\d-]+)\.svc\b/g;
const ACCOUNT_AS_USER = /^system:serviceaccount:([^:]+):([^:]+)$/;
const FLAG = /^--?([\w.-]+)=(.+)$/;
const WITH_NAMESPACE = /^([a-z\d-]+)\/([a-z\d.-]+)$/;

/** The fields of a resource that look like references to any of some names, whether kustomize knows them or not. */
export function findMentions(resource: Resource, names: ReadonlySet<string>): Mention[] {
  const mentions: Mention[] = [];
  const path: string[] = [];

  // Every build that renames goes through all of its nodes here, before the loops have been optimized.
  function visit(node: YamlNode, holder: MapNode): void {
    if (node.kind === "list") {
      for (let index = 0; index < node.items.length; index++) visit(node.items[index]!, holder);
    } else if (node.kind === "map") {
      const parent = path[path.length - 1];
      for (let index = 0; index < node.entries.length; index++) {
        const { key, value } = node.entries[index]!;
        if (isOwnIdentity(key, parent)) continue;
        if (value.kind === "scalar" && !mayName(value.text, names)) continue;
        if (FREE_FORM.has(key) || isSecretData(key, resource)) continue;
        path.push(key);
        visit(value, node);
        path.pop();
      }
    } else if (mayName(node.text, names)) {
      for (const { name, namespace, kind } of readingsOf(node.text, holder, path)) {
        if (names.has(name)) mentions.push({ name, namespace, kind, resource, field: node, path: path.slice() });
      }
    }
  }

  visit(resource.node, resource.node);
  return mentions;
}

function mayName(text: string, names: ReadonlySet<string>): boolean {
  return names.has(text) || HAS_PARTS.test(text);
}

function isSecretData(key: string, resource: Resource): boolean {
  return key === "data" && resource.kind === "Secret";
}

/** A resource's own type, name and namespace refer to nothing, and neither does a note of the build's own. */
function isOwnIdentity(key: string, parent: string | undefined): boolean {
  if (parent === "annotations") return key.includes("config.kubernetes.io/");
  return key === "namespace" || key === "apiVersion" || (key === "name" && parent === "metadata");
}

function readingsOf(text: string, holder: MapNode, path: readonly string[]): Reading[] {
  if (text.includes(".svc")) {
    const kind = { stated: "Service" };
    return Array.from(text.matchAll(SERVICE_ADDRESS), ([, name = "", namespace]) => ({ name, namespace, kind }));
  }
  const account = ACCOUNT_AS_USER.exec(text);
  if (account) return [{ name: account[2]!, namespace: account[1], kind: { stated: "ServiceAccount" } }];

  const flag = FLAG.exec(text);
  const key = path.at(-1) ?? "";
  const parent = path.at(-2) ?? "";
  if (key === "name" && !flag) {
    return [{ name: text, namespace: holder.getText("namespace"), kind: evidenceBesideName(holder, parent) }];
  }

  if (key === "resourceNames") {
    const plurals = holder.getList("resources")?.items.filter((item) => item.kind === "scalar") ?? [];
    return plurals.map((plural) => ({ name: text, namespace: undefined, kind: { hint: plural.text } }));
  }

  const variable = key === "value" && parent === "env" ? holder.getText("name") : undefined;
  const hint = flag?.[1] ?? variable ?? (key === "host" ? `${parent}Host` : key);
  const value = flag?.[2] ?? text;
  const parts = WITH_NAMESPACE.exec(value);
  return [{ name: parts?.[2] ?? value, namespace: parts?.[1], kind: { hint } }];
}

function evidenceBesideName(holder: MapNode, hint: string): KindEvidence {
  const stated = holder.getText("kind");
  return stated ? { stated } : { hint, picksKey: holder.get("key") !== undefined };
}
