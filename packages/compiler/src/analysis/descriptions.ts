import type { Span } from "@cfg/core-types";
import type { Entity, Member } from "../binding/schema.js";
import { typeName } from "../binding/types.js";
import { readDocstring } from "../syntax/docstrings.js";
import { signatureText } from "../evaluation/plugins/parameters.js";
import { MAIN_NAMESPACE } from "../modules/load-project.js";
import { textOf } from "../report.js";
import type { BoundModel } from "./analysis.js";
import type { Target } from "./occurrences.js";

/** What an editor shows of something. */
export interface Description {
  /** Its declaration, as a model would write it. */
  readonly code: string;
  readonly doc?: string | undefined;
}

export function describeTarget({ types, files }: BoundModel, target: Target): Description {
  switch (target.kind) {
    case "entity":
      return { code: entityText(target.value), doc: readDocstring(target.value.doc).text };
    case "self":
      return { code: `self: ${shortened(target.value.name)}`, doc: readDocstring(target.value.doc).text };
    case "member":
      return { code: memberText(target.value), doc: memberDoc(target.value) };
    case "typedef": {
      const { name, base, constraint, doc } = target.value;
      const condition = textAt(constraint.span).replace(/^matching\s*(?=\/)/, "");
      const code = `typedef ${shortened(name)} as ${typeName(base)} matching ${condition}`;
      return { code, doc: readDocstring(doc).text };
    }
    case "plugin":
      return { code: signatureText(target.value), doc: target.value.declaration.doc };
    case "parameter":
      return { code: `${target.value.name}: ${typeName(target.value.type)}`, doc: target.plugin.declaration.doc };
    case "implementation":
      return { code: `implementation ${shortened(target.value.name)} for ${shortened(target.value.entity.name)}` };
    case "variable":
      return { code: `${target.value.name}: ${typeName(types.ofVariable(target.value))}` };
    case "namespace": {
      const { source, outline } = files.get(target.value.name)!;
      const first = outline.tokens[0]!;
      const doc = first.kind === "long string" ? source.text.slice(first.start + 3, first.end - 3) : undefined;
      return { code: `import ${target.value.name}`, doc: readDocstring(doc).text };
    }
  }
}

export function memberDoc(member: Member): string | undefined {
  const own = member.kind === "attribute" ? undefined : readDocstring(member.doc).text;
  return readDocstring(member.owner.doc).members.get(member.name) ?? own;
}

function entityText({ name, parents, fields }: Entity): string {
  const named = parents.filter((parent) => parent.name !== "std::Entity").map((parent) => shortened(parent.name));
  const members = [...fields.values()].map(({ member }) => member).filter(({ owner }) => owner.name !== "std::Entity");
  return [
    `entity ${shortened(name)}${named.length > 0 ? ` extends ${named.join(", ")}` : ""}:`,
    ...members.filter(({ kind }) => kind === "attribute").map((member) => `    ${memberText(member)}`),
    "end",
    ...members.filter(({ kind }) => kind !== "attribute").map(memberText),
  ].join("\n");
}

function memberText(member: Member): string {
  if (member.kind === "attribute") {
    const written = textOf(member.span);
    const fallback = member.fallback === undefined ? "" : ` = ${written.slice(written.indexOf("=") + 1).trim()}`;
    return `${typeName(member.type)} ${member.name}${fallback}`;
  }
  const { owner, name, lower, upper, target } = member;
  const bounds = lower === upper ? String(lower) : `${lower}:${upper === Infinity ? "" : upper}`;
  return `${shortened(owner.name)}.${name} [${bounds}] -- ${shortened(target.name)}`;
}

/** A qualified name without the namespace of `main.cf`, which nobody writes. */
export function shortened(name: string): string {
  return name.replace(`${MAIN_NAMESPACE}::`, "");
}

export function textAt({ source, start, end }: Span): string {
  return source.text.slice(start, end);
}
