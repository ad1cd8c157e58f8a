import type { Resource } from "@cfg/plugin-sdk";
import { assignString, CLUSTER_SCOPE, specsFor, isNull, visitFields, wrongShape } from "@cfg/plugin-sdk/advanced";
import type { FieldSpec, FieldVisitor, MapNode, Origin } from "@cfg/plugin-sdk/advanced";

/** Which subjects of a role binding move to the namespace. */
export const SUBJECT_MODES = ["defaultOnly", "allServiceAccounts", "none"] as const;

export interface NamespaceMove {
  readonly namespace: string;
  readonly origin: Origin;
  readonly fieldSpecs?: readonly FieldSpec[] | undefined;
  readonly unsetOnly?: boolean | undefined;
  readonly subjects?: (typeof SUBJECT_MODES)[number] | undefined;
}

const OWN_NAMESPACE: FieldSpec = { path: "metadata/namespace", create: true };
const SUBJECT_NAMESPACE: FieldSpec = { path: "namespace", create: true };

function isBinding(kind: string | undefined): boolean {
  return kind === "RoleBinding" || kind === "ClusterRoleBinding";
}

/** A function that moves one resource to a namespace. */
export function namespaceMover(move: NamespaceMove): (resource: Resource) => void {
  const { namespace, origin, fieldSpecs = [], unsetOnly = false, subjects = "defaultOnly" } = move;
  const setter: FieldVisitor = {
    creates: "scalar",
    origin,
    visit(field, { path = "" }): void {
      if (field.kind !== "scalar") throw wrongShape(field, "a string to hold a namespace", `\`${path}\``);
      if (!unsetOnly || field.text === "" || isNull(field)) assignString(field, namespace, origin);
    },
  };
  const moves = (subject: MapNode): boolean =>
    subjects === "defaultOnly" ? subject.getText("name") === "default" : subject.getText("kind") === "ServiceAccount";

  function moveSubjects(root: MapNode): void {
    const list = root.get("subjects");
    if (list === undefined || isNull(list)) return;
    if (list.kind !== "list") throw wrongShape(list, "a list", "`subjects`");
    for (const subject of list.items) {
      if (isNull(subject)) continue;
      if (subject.kind !== "map") throw wrongShape(subject, "a map", "a subject");
      if (moves(subject)) visitFields(subject, SUBJECT_NAMESPACE, setter);
    }
  }

  const specsForV1 = fieldSpecs.filter(
    ({ kind, path }) => path !== "metadata/namespace" && !(path === "subjects/namespace" && isBinding(kind)),
  );
  const specsForOthers = specsForV1.filter(({ path }) => path !== "metadata/name");
  return (resource) => {
    const { id } = resource;
    const specs = specsFor(id, resource.apiVersion === "v1" ? specsForV1 : specsForOthers);
    resource.edit((root) => {
      if (id.effectiveNamespace !== CLUSTER_SCOPE) visitFields(root, OWN_NAMESPACE, setter);
      if (isBinding(id.kind) && subjects !== "none") moveSubjects(root);
      for (const spec of specs) visitFields(root, spec, setter);
    });
  };
}
