import { labelled } from "@cfg/core-types";
import type { ImplementDefinition, Statement } from "../syntax/tree.js";
import { bindExpression, type BindingContext } from "./expressions.js";
import type { Namespace } from "./namespace.js";
import type { Implementation } from "./schema.js";
import { Scope } from "./scope.js";
import { bindBlock } from "./statements.js";

type ProgramContext = Omit<BindingContext, "scope">;

/** Binds every implementation, and gives each entity the `implement` statements that apply to it. */
export function bindImplementations(namespaces: readonly Namespace[], program: ProgramContext): void {
  const bodies = namespaces.flatMap((namespace) => declareImplementations(namespace, program));
  for (const namespace of namespaces) {
    for (const definition of namespace.loaded.file.implements) bindSelection(namespace, definition, program);
  }
  // The entities are ordered after their parents.
  for (const { selections, parents } of program.entities.values()) {
    if (selections.some(({ inherits }) => inherits))
      selections.push(...new Set(parents.flatMap((parent) => parent.selections)));
  }
  for (const [implementation, statements] of bodies) {
    implementation.body = bindBlock(statements, { ...program, scope: implementation.body.scope });
  }
  for (const entity of program.entities.values()) {
    entity.hasWork = entity.selections.some(
      ({ condition, implementations }) =>
        condition !== undefined || implementations.some(({ body }) => body.steps.length > 0),
    );
  }
}

function declareImplementations(
  namespace: Namespace,
  { report }: ProgramContext,
): [Implementation, readonly Statement[]][] {
  return namespace.loaded.file.implementations.flatMap((definition): [Implementation, readonly Statement[]][] => {
    const { text, span } = definition.name;
    const entity = namespace.resolve("entity", definition.entity);
    if (entity === undefined) {
      report.lostNames.add(text);
      return [];
    }
    const earlier = namespace.defined.implementation.get(text);
    if (earlier !== undefined) {
      report.error("duplicate-name", `the implementation \`${text}\` is defined twice`, [
        span,
        labelled(earlier.span, "first here"),
      ]);
    }
    const body = { scope: new Scope(namespace, namespace.scope, entity), steps: [] };
    const implementation: Implementation = { name: `${namespace.name}::${text}`, entity, span, body };
    namespace.defined.implementation.set(text, earlier ?? implementation);
    return [[implementation, definition.body]];
  });
}

function bindSelection(namespace: Namespace, definition: ImplementDefinition, program: ProgramContext): void {
  const { report } = program;
  const { inherits, span } = definition;
  const entity = namespace.resolve("entity", definition.entity);
  const implementations = definition.implementations.flatMap((name) => namespace.resolve("implementation", name) ?? []);
  if (entity === undefined) return;
  for (const { name, entity: meantFor, span: declared } of implementations) {
    if (entity.lineage.has(meantFor) || entity.isDamaged) continue;
    const message = `\`${name}\` is for \`${meantFor.shortName}\`, which \`${entity.shortName}\` does not extend`;
    report.error("invalid-definition", message, [span, labelled(declared, "the implementation")]);
  }
  if (inherits && definition.condition !== undefined) {
    report.error("invalid-definition", "`parents` cannot have a `when`", [span], {
      help: "the parents' own conditions apply",
    });
  }
  const scope = new Scope(namespace, namespace.scope, entity);
  const condition = definition.condition && bindExpression(definition.condition, { ...program, scope });
  entity.selections.push({ implementations, inherits, condition, scope, span });
}
