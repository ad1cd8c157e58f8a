import type { TreeMap } from "./layout.js";
import type { Random } from "./random.js";
import { oddWord } from "./scalars.js";

/** The images that the applications run. */
const IMAGES = ["shop", "shop:1", "registry.test:5000/team/proxy:2.0", "log@sha256:abc", "shop-admin:1@sha256:def"];

/** The resources of one application, which refer to each other and to its generated `NAME-config` and `NAME-keys`. */
export function application(random: Random, name: string, namespace: string | undefined): TreeMap[] {
  const resource = (apiVersion: string, kind: string, body: TreeMap, isNamespaced = true): TreeMap => ({
    apiVersion,
    kind,
    metadata: {
      name,
      namespace: isNamespaced ? namespace : undefined,
      labels: random.maybe(50, () => ({ app: name, tier: random.maybe(30, () => oddWord(random)) })),
      annotations: random.maybe(20, () => ({ note: oddWord(random) })),
    },
    ...body,
  });
  const rbac = "rbac.authorization.k8s.io";
  const subjects = [name, "default"].map((subject) => ({
    kind: "ServiceAccount",
    name: subject,
    namespace: random.maybe(70, () => namespace ?? "default"),
  }));
  const binding = (kind: string): TreeMap => ({ roleRef: { apiGroup: rbac, kind, name }, subjects });
  const rules = [{ resources: ["configmaps"], resourceNames: [`${name}-config`, "other"], verbs: ["get"] }];
  const backend = { service: { name, port: { number: 80 } } };
  const workload = { selector: { matchLabels: { app: name } }, template: podTemplate(random, name) };

  const optional = [
    resource("v1", "ServiceAccount", { imagePullSecrets: [{ name: `${name}-keys` }] }),
    resource(`${rbac}/v1`, "Role", { rules }),
    resource(`${rbac}/v1`, "RoleBinding", binding(random.pick(["Role", "ClusterRole"]))),
    resource(`${rbac}/v1`, "ClusterRole", { rules }, false),
    resource(`${rbac}/v1`, "ClusterRoleBinding", binding("ClusterRole"), false),
    resource("apps/v1", "StatefulSet", {
      spec: { ...workload, serviceName: name, volumeClaimTemplates: [{ metadata: { name: "data" } }] },
    }),
    resource("batch/v1", "CronJob", {
      spec: { schedule: "* * * * *", jobTemplate: { spec: { template: podTemplate(random, name) } } },
    }),
    resource("networking.k8s.io/v1", "Ingress", {
      spec: { tls: [{ secretName: `${name}-keys` }], rules: [{ http: { paths: [{ backend }] } }] },
    }),
    resource("networking.k8s.io/v1", "NetworkPolicy", {
      spec: { podSelector: random.pick([{}, { matchLabels: { app: name } }]) },
    }),
    resource("autoscaling/v2", "HorizontalPodAutoscaler", { spec: { scaleTargetRef: { kind: "Deployment", name } } }),
    resource(
      "admissionregistration.k8s.io/v1",
      "ValidatingWebhookConfiguration",
      { webhooks: [{ name: "check", clientConfig: { service: { name, namespace } } }] },
      false,
    ),
    resource("orchard.example/v1", "Sample", {
      spec: { containers: [{ image: random.pick(IMAGES) }], value: oddWord(random) },
    }),
  ];
  return [
    resource("apps/v1", "Deployment", {
      spec: { replicas: random.maybe(50, () => random.pick([1, "2"])), ...workload },
    }),
    resource("v1", "Service", { spec: { selector: random.maybe(80, () => ({ app: name })), ports: [{ port: 80 }] } }),
    ...random.some(optional, 2, 7),
  ];
}

function podTemplate(random: Random, name: string): TreeMap {
  const container = (containerName: string): TreeMap => ({
    name: containerName,
    image: random.pick(IMAGES),
    args: random.some(["--host=$(HOST)", "$(PORT)", "$(HOST)", "$$(HOST)", "$(UNKNOWN)", "$(HOST", "$$"], 0, 3),
    env: [{ name: "KEY", valueFrom: { secretKeyRef: { name: `${name}-keys`, key: "a" } } }],
    envFrom: random.maybe(60, () => [{ configMapRef: { name: `${name}-config` } }]),
  });
  return {
    metadata: random.maybe(80, () => ({ labels: { app: name } })),
    spec: {
      serviceAccountName: random.maybe(60, () => name),
      initContainers: random.maybe(30, () => [container("setup")]),
      containers: [container("app")],
      volumes: random.maybe(50, () => [{ name: "config", configMap: { name: `${name}-config` } }]),
    },
  };
}
