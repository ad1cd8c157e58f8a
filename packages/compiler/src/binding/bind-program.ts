import type { DataclassDeclaration } from "@cfg/dataclass";
import type { LoadedProject } from "../modules/load-project.js";
import type { Report } from "../report.js";
import type { Expression } from "../syntax/tree.js";
import type { Block, Step } from "./code.js";
import { checkDataclassEntity, pairDataclasses } from "./dataclasses.js";
import { declareEntities } from "./entities.js";
import { bindExpression, type BindingContext } from "./expressions.js";
import { bindImplementations } from "./implementations.js";
import { declareIndexes } from "./indexes.js";
import { Namespace } from "./namespace.js";
import type { BindingObserver } from "./observer.js";
import { PluginTypes } from "./plugin-types.js";
import { declareExtensions, type Extensions } from "./plugins.js";
import { rankEnds } from "./precedence.js";
import type { Entity } from "./schema.js";
import { bindBlock, declareVariables } from "./statements.js";
import { declareTypedefs } from "./types.js";

/** A model with every name resolved, ready to run any number of times. */
export interface Program extends Extensions {
  /** The top level of each file, `main.cf` first. */
  readonly files: readonly Block[];
  /** By qualified name, each after its parents. */
  readonly entities: ReadonlyMap<string, Entity>;
  readonly records: ReadonlyMap<DataclassDeclaration, Entity>;
  readonly moduleDirectories: ReadonlyMap<string, string>;
}

/** Resolves every name and checks every definition. The program must not run if an error was reported. */
export function bindProgram(project: LoadedProject, report: Report, observer?: BindingObserver): Program {
  const byName = new Map<string, Namespace>();
  for (const loaded of project.namespaces) byName.set(loaded.name, new Namespace(loaded, byName, report, observer));
  const namespaces = [...byName.values()];
  for (const namespace of namespaces) {
    namespace.link();
    declareVariables(namespace.loaded.file.statements, namespace.scope);
  }

  declareTypedefs(namespaces, report);
  const ordered = declareEntities(namespaces, report);
  const entities = new Map(ordered.map((entity) => [entity.name, entity]));
  declareIndexes(namespaces, ordered, report);
  rankEnds(project.precedenceRules, entities, report);

  const types = new PluginTypes(report);
  pairDataclasses(namespaces, types, report);
  const extensions = declareExtensions(namespaces, types, report);

  bindImplementations(namespaces, { report, entities });
  for (const entity of types.records.values()) checkDataclassEntity(entity, report);
  const files = namespaces.map(({ scope }) => bindFile({ report, entities, scope }));
  return { ...extensions, files, entities, records: types.records, moduleDirectories: project.moduleDirectories };
}

function bindFile(context: BindingContext): Block {
  const { loaded, defined } = context.scope.namespace;
  for (const { name, constraint } of loaded.file.typedefs) {
    const typedef = defined.typedef.get(name.text)!;
    typedef.constraint = bindExpression(constraint, { ...context, scope: typedef.scope, typedef });
    if (mentionsSelf(constraint)) continue;
    context.report.error("invalid-definition", `the constraint of \`${name.text}\` does not mention \`self\``, [
      constraint.span,
      name.span,
    ]);
  }
  const annotations = loaded.file.relations
    .flatMap((relation) => relation.annotations)
    .map((value): Step => ({ kind: "annotate", value: bindExpression(value, context), span: value.span }));
  const { scope, steps } = bindBlock(loaded.file.statements, context);
  return { scope, steps: [...steps, ...annotations] };
}

/** A comprehension's guard and `self is defined` do not count. */
function mentionsSelf(expression: Expression): boolean {
  switch (expression.kind) {
    case "regex":
      return true;
    case "variable":
      return expression.name.text === "self";
    case "literal":
    case "defined":
      return false;
    case "text":
      return expression.parts.some((part) => typeof part !== "string" && mentionsSelf(part.value));
    case "field":
      return mentionsSelf(expression.of);
    case "key":
      return mentionsSelf(expression.of) || mentionsSelf(expression.key);
    case "not":
      return mentionsSelf(expression.operand);
    case "list":
      return expression.items.some(mentionsSelf);
    case "dict":
      return expression.entries.some(([, value]) => mentionsSelf(value));
    case "comprehension":
      return mentionsSelf(expression.source) || mentionsSelf(expression.value);
    case "and":
    case "or":
    case "binary":
      return mentionsSelf(expression.left) || mentionsSelf(expression.right);
    case "choice":
      return [expression.condition, expression.then, expression.otherwise].some(mentionsSelf);
    default:
      return expression.args.some(({ value }) => mentionsSelf(value));
  }
}
