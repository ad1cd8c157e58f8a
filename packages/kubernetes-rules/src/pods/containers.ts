import type { Container } from "@cfg/kubernetes-api";
import { dnsLabel, formatOf } from "../fields/formats.js";
import { unique, warnOfRepeats } from "../fields/together.js";
import { givenFields, type FieldOf } from "../fields/typed.js";
import { checkEnvironment } from "./environment.js";
import { checkMounts } from "./mounts.js";
import { isSidecar, type PodParts } from "./pod.js";
import { checkPorts } from "./ports.js";
import { checkLifecycle, checkProbes } from "./probes.js";
import { checkRequirements } from "./resources.js";
import { checkContainerSecurity } from "./security.js";

const PULL_POLICIES = ["Always", "IfNotPresent", "Never"];

const unpadded = formatOf((text) => text === text.trim(), "starts or ends with white space", "remove the white space");

export function checkContainers(pod: PodParts): void {
  const { spec, containers, initContainers, allContainers } = pod;
  spec.at("containers").required("a pod needs at least one container");
  spec.at("ephemeralContainers").optional().forbidden("in a new pod or a template", {
    help: "remove it; `kubectl debug` adds one to a running pod",
  });

  unique(allContainers.map((container) => container.at("name").required().matches(dnsLabel)));
  for (const container of allContainers) checkContainer(container, pod);
  checkPorts(pod);

  for (const container of containers) {
    container.at("restartPolicy").forbidden("outside `initContainers`", { help: "set the pod's `restartPolicy`" });
  }
  for (const container of initContainers) container.at("restartPolicy").oneOf(["Always"]);

  for (const container of allContainers) {
    if (containers.includes(container) || isSidecar(container)) {
      checkProbes(container);
      checkLifecycle(container, pod);
    } else {
      refuseSidecarFields(container);
    }
  }
  warnOfPullSecrets(pod);
}

function checkContainer(container: FieldOf<Container>, pod: PodParts): void {
  const image = container.at("image").required();
  if (!pod.isTemplate) image.matches(unpadded);
  container.at("imagePullPolicy").optional().oneOf(PULL_POLICIES);
  container.at("terminationMessagePolicy").optional().oneOf(["File", "FallbackToLogsOnError"]);

  checkEnvironment(container);
  checkMounts(container, pod);
  checkRequirements(container.at("resources"), pod);
  checkResizePolicy(container, pod);
  checkContainerSecurity(container.at("securityContext"), pod);
}

function refuseSidecarFields(container: FieldOf<Container>): void {
  // A wrong `restartPolicy` has its own report.
  if (container.at("restartPolicy").isSet) return;

  for (const field of givenFields(container, ["lifecycle", "livenessProbe", "readinessProbe", "startupProbe"])) {
    field.forbidden("in an init container that runs to its end", {
      help: "remove it, or make the container a sidecar with `restartPolicy: Always`",
      related: [container.at("restartPolicy").labelled("has no `restartPolicy`")],
    });
  }
}

function checkResizePolicy(container: FieldOf<Container>, { spec }: PodParts): void {
  const policies = container.at("resizePolicy").items();
  unique(policies.map((policy) => policy.at("resourceName").required().oneOf(["cpu", "memory"])));

  for (const policy of policies) {
    const restart = policy.at("restartPolicy").required().oneOf(["NotRequired", "RestartContainer"]);
    if (restart.value !== "RestartContainer" || spec.value!.restartPolicy !== "Never") continue;
    restart.error("k8s-conflict", "must be `NotRequired` in a pod that never restarts its containers", {
      related: [spec.at("restartPolicy").labelled("the pod's policy")],
    });
  }
}

function warnOfPullSecrets({ spec }: PodParts): void {
  const names = spec
    .at("imagePullSecrets")
    .items()
    .map((secret) => secret.at("name"));
  for (const name of names) if (name.isEmpty) name.warn("k8s-suspect-value", "is empty, and names no Secret");
  warnOfRepeats(names, "remove one of them");
}
