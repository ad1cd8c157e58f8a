// The names of compute resources, and the amounts that each can have.
import type { Quantity } from "@cfg/kubernetes-api";
import type { Field } from "../fields/field.js";
import { fits, qualifiedName, refined } from "../fields/formats.js";
import { amountOf, checkNotNegative, UNIT } from "../fields/quantity.js";

export type Amounts = Field<Readonly<Record<string, Quantity>>>;

const COMPUTE_RESOURCES = ["cpu", "memory", "ephemeral-storage"];

const COUNTED_OBJECTS = [
  "pods",
  "services",
  "services.nodeports",
  "services.loadbalancers",
  "replicationcontrollers",
  "resourcequotas",
  "secrets",
  "configmaps",
  "persistentvolumeclaims",
];

const QUOTA_RESOURCES = [
  ...COMPUTE_RESOURCES.flatMap((name) => [name, `requests.${name}`, `limits.${name}`]),
  ...COUNTED_OBJECTS,
  "requests.storage",
];

export function isHugePages(name: string): boolean {
  return name.startsWith("hugepages-");
}

function isNative(name: string): boolean {
  return !name.includes("/") || name.includes("kubernetes.io/");
}

/** Such as `nvidia.com/gpu`. */
function isExtended(name: string): boolean {
  return !isNative(name) && !name.startsWith("requests.") && fits(`requests.${name}`, qualifiedName);
}

/** Whether a request may be below its limit. */
export function canOvercommit(name: string): boolean {
  return isNative(name) && !isHugePages(name);
}

export function isStandardQuotaResource(name: string): boolean {
  return QUOTA_RESOURCES.includes(name) || isHugePages(name.replace(/^requests\./, ""));
}

const UNKNOWN = "is not a resource that Kubernetes knows here";

export const containerResource = refined(
  qualifiedName,
  (name) => {
    const isKnown = name.includes("/") ? isNative(name) || isExtended(name) : COMPUTE_RESOURCES.includes(name);
    return isKnown || isHugePages(name) ? undefined : UNKNOWN;
  },
  "use `cpu`, `memory`, `ephemeral-storage`, `hugepages-SIZE`, or a name with a domain such as `nvidia.com/gpu`",
);

export const quotaResource = refined(
  qualifiedName,
  (name) => (name.includes("/") || isStandardQuotaResource(name) ? undefined : UNKNOWN),
  "use a name such as `requests.cpu`, `limits.memory`, `pods` or `count/deployments.apps`",
);

export const anyResource = refined(
  qualifiedName,
  (name) => (name === "storage" ? undefined : quotaResource.fault(name)),
  "use a name such as `cpu`, `memory` or `storage`, or one with a domain",
);

/** An amount is not negative, and is whole if it counts things. */
export function checkAmount(amount: Field<Quantity>): void {
  checkNotNegative(amount);
  const name = String(amount.key);
  if ((COUNTED_OBJECTS.includes(name) || isExtended(name)) && amountOf(amount)! % UNIT !== 0n) {
    amount.error("k8s-invalid-value", `must be a whole number, and is ${amount.value!}`);
  }
}
