import { labelled, type Span } from "@cfg/core-types";
import { listed, ModelError } from "../report.js";
import type { ExpressionOf, Name } from "../syntax/tree.js";
import { type Initializer, type Node, placeholder } from "./code.js";
import { unknownField } from "./entities.js";
import { bindExpression, type Receiver, type BindingContext } from "./expressions.js";
import type { End, Entity } from "./schema.js";

export function bindConstructor(
  call: ExpressionOf<"construct">,
  context: BindingContext,
  receiver: Receiver | undefined,
): Node {
  const { report } = context;
  const { span } = call;
  const entity = resolveEntity(call.name, context, receiver?.end);
  if (entity !== undefined) context.scope.namespace.observer?.name(call.name, entity);
  const keyNames = new Set(entity?.indexes.flatMap(({ fields }) => fields));
  const keys: Initializer[] = [];
  const late: Initializer[] = [];
  const spreads: Node[] = [];
  let isSound = entity !== undefined && !entity.isDamaged;

  for (const { name, value } of call.args) {
    if (name === undefined) {
      spreads.push(bindExpression(value, context));
      continue;
    }
    const field = entity?.fields.get(name.text);
    const isKey = keyNames.has(name.text);
    const end = field?.member.kind === "attribute" ? undefined : field?.member;
    const bound = bindExpression(value, context, { end, isOwner: !isKey });
    if (field !== undefined)
      (isKey ? keys : late).push({ field, value: bound, span: { ...name.span, end: value.span.end } });
    else if (entity !== undefined && !entity.isDamaged) {
      if (!report.lostNames.has(name.text)) report.keep(unknownField(entity, name.text, name.span));
      isSound = false;
    }
  }
  if (entity === undefined || !isSound) return placeholder(span);

  const named = new Set([...keys, ...late].map(({ field }) => field.name));
  const defaults = [...entity.defaults.values()]
    .filter(({ name }) => !named.has(name))
    .map(({ name, fallback }) => ({ field: entity.fields.get(name)!, value: fallback! }));
  const openKeys = [...keyNames].filter((name) => !named.has(name) && !entity.defaults.has(name));
  const mayBeImplied = receiver?.isOwner === true && openKeys.length === 1;
  if (openKeys.length > 0 && spreads.length === 0 && !mayBeImplied && context.typedef === undefined) {
    report.keep(missingKeys(entity, openKeys, span));
  }
  return { kind: "construct", entity, keys, spreads, late, defaults, openKeys, span };
}

export function missingKeys(entity: Entity, names: readonly string[], span: Span): ModelError {
  const indexes = entity.indexes.filter(({ fields }) => fields.some((field) => names.includes(field)));
  const spans = [span, ...indexes.map((index) => labelled(index.span, "the index"))];
  return new ModelError(
    "invalid-constructor",
    `this \`${entity.shortName}\` lacks ${listed(names)}, which its index needs`,
    spans,
    {
      help: "every field of an index must be given to the constructor",
    },
  );
}

/** In a keyword argument, a name that is not found as usual may be short for an entity that fits the end. */
function resolveEntity(
  name: Name,
  { scope, entities, report }: BindingContext,
  end: End | undefined,
): Entity | undefined {
  const { namespace } = scope;
  if (end === undefined) return namespace.resolve("entity", name);
  if (name.namespace === undefined && namespace.findUnqualified("entity", name.text) === undefined) {
    const fitting = [...entities.values()].filter(
      (each) => each.shortName === name.text && each.lineage.has(end.target),
    );
    if (fitting.length === 1) return fitting[0];
    if (fitting.length > 1) {
      report.error(
        "invalid-constructor",
        `\`${name.text}\` could mean ${listed(fitting.map((each) => each.name))}`,
        [name.span],
        {
          help: "write the full name",
        },
      );
      return undefined;
    }
  }
  const entity = namespace.resolve("entity", name);
  if (entity !== undefined && !entity.isDamaged && !entity.lineage.has(end.target)) {
    const spans = [name.span, labelled(end.span, "declared here")];
    report.error("invalid-constructor", `\`${end.name}\` holds \`${end.target.name}\`, not \`${entity.name}\``, spans);
  }
  return entity;
}
