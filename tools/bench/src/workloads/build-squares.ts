// Kustomizations on which a careless engine takes time that grows with the square of the size.
import { repeat, type Files } from "./files.js";
import { base, service } from "./fleet.js";

const pod = (n: number): string => `\
---
apiVersion: v1
kind: Pod
metadata:
  name: pod${n}
spec:
  containers:
  - name: app
    image: example.com/app:1.0
    envFrom:
    - configMapRef: {name: settings}
`;

export function patches(size: number): Files {
  const jsonPatch = (n: number): string => `[{"op": "add", "path": "/spec/priority", "value": ${n}}]`;
  const mergePatch = (n: number): string => `{kind: Pod, metadata: {name: any}, spec: {priority: ${n}}}`;
  const patch = (n: number): string =>
    `- target: {kind: Pod, name: pod${n}}\n  patch: '${n % 2 === 0 ? jsonPatch(n) : mergePatch(n)}'\n`;
  return {
    "kustomization.yaml": `resources: [pods.yaml]\npatches:\n${repeat(size, patch)}`,
    "pods.yaml": repeat(size, pod),
  };
}

export function replacements(size: number): Files {
  const replacement = (n: number): string => `\
- source: {kind: Pod, name: pod${(n + 1) % size}, fieldPath: metadata.name}
  targets:
  - select: {kind: Pod, name: pod${n}}
    fieldPaths: [spec.hostname]
    options: {create: true}
`;
  return {
    "kustomization.yaml": `resources: [pods.yaml]\nreplacements:\n${repeat(size, replacement)}`,
    "pods.yaml": repeat(size, pod),
  };
}

export function references(size: number): Files {
  return {
    "kustomization.yaml": "resources: [pods.yaml]\nconfigMapGenerator:\n- {name: settings, literals: [LEVEL=info]}\n",
    "pods.yaml": repeat(size, pod),
  };
}

/** Each overlay adds a service of its own, and renames and labels all that is below it. */
export function deepOverlays(size: number): Files {
  const files: Files = { "kustomization.yaml": `resources: [layer${size - 1}]\n` };
  for (let n = 0; n < size; n++) {
    const resources = n === 0 ? "[service.yaml]" : `[service.yaml, ../layer${n - 1}]`;
    files[`layer${n}/service.yaml`] = service(`svc${n}`);
    files[`layer${n}/kustomization.yaml`] =
      base(`svc${n}`).replace("[service.yaml]", resources) + `namePrefix: l-\nlabels:\n- pairs: {layer${n}: seen}\n`;
  }
  return files;
}

export function sharedBase(size: number): Files {
  const files: Files = {
    "kustomization.yaml": `resources:\n${repeat(size, (n) => `- tenant${n}\n`)}`,
    "base/service.yaml": service("web"),
    "base/kustomization.yaml": base("web"),
  };
  for (let n = 0; n < size; n++) {
    files[`tenant${n}/kustomization.yaml`] = `resources: [../base]\nnamespace: tenant${n}\nnamePrefix: t${n}-\n`;
  }
  return files;
}

/** A Pod and a ConfigMap of one name in each of many namespaces, each with its own patch, and their origins recorded. */
export function namesakes(size: number): Files {
  const inNamespace = (n: number): string =>
    pod(0).replace("name: pod0", `name: web\n  namespace: tenant${n}\n  labels: {tier: web, tenant: t${n}}`);
  const settings = (n: number): string => `- {name: settings, namespace: tenant${n}, literals: [N=${n}]}\n`;
  const patch = (n: number): string => `\
- target: {name: web, labelSelector: "tier=web,tenant in (t${n})"}
  patch: '[{"op": "add", "path": "/spec/priority", "value": ${n}}]'
`;
  const lists = `configMapGenerator:\n${repeat(size, settings)}patches:\n${repeat(size, patch)}`;
  return {
    "kustomization.yaml": `resources: [pods.yaml]\nbuildMetadata: [originAnnotations]\n${lists}`,
    "pods.yaml": repeat(size, inNamespace),
  };
}

export function largeFile(megabytes: number): Files {
  return {
    "kustomization.yaml": "configMapGenerator:\n- {name: large, files: [large.txt]}\n",
    "large.txt": repeat(megabytes * 10_000, (n) => `${`line ${n} `.padEnd(99, "lorem ipsum.")}\n`),
  };
}
