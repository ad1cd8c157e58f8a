import type { BoundPlugin, Entity, Member } from "../binding/schema.js";
import { typeName } from "../binding/types.js";
import { readDocstring } from "../syntax/docstrings.js";
import { parameterText, signatureText } from "../evaluation/plugins/parameters.js";
import type { FileAnalysis } from "./analysis.js";
import { Caret, type OpenCall } from "./caret.js";
import { memberDoc, shortened } from "./descriptions.js";
import { typeOfMember } from "./likely-types.js";

/** What a call takes. */
export interface Signature {
  readonly label: string;
  readonly doc: string | undefined;
  /** Each label is part of the signature's. */
  readonly parameters: readonly { readonly label: string; readonly doc?: string | undefined }[];
  /** The index of the parameter that is being given, or -1. */
  readonly active: number;
}

/** The signature of the innermost call, constructor or lookup that is open at an offset. */
export function signatureAt(at: FileAnalysis, offset: number): Signature | undefined {
  const caret = new Caret(at, offset);
  for (let opener = caret.openerBefore(caret.last + 1); opener !== undefined; opener = caret.openerBefore(opener)) {
    const call = caret.callAt(opener);
    if (call === undefined) continue;
    const { callee } = call;
    return "plugin" in callee
      ? pluginSignature(callee.plugin, call)
      : entitySignature(callee.entity, callee.isLookup, call);
  }
  return undefined;
}

/** The index of the parameter that takes the argument at the caret, or -1. */
export function activeParameter({ parameters }: BoundPlugin, { keywords }: OpenCall): number {
  const keyword = keywords.at(-1);
  if (keyword !== undefined) {
    const named = parameters.findIndex(({ name }) => name === keyword);
    return named >= 0 ? named : parameters.findIndex(({ form }) => form === "keywords");
  }
  const position = keywords.filter((each) => each === undefined).length - 1;
  return parameters[position]?.form === "ordinary" ? position : parameters.findIndex(({ form }) => form === "rest");
}

/** What the arguments of a constructor or a lookup may name. Those that every entity has come last. */
export function argumentsOf(entity: Entity, isLookup: boolean): Member[] {
  const members = [...entity.fields.values()].map(({ member }) => member);
  if (isLookup) return members.filter(({ name }) => entity.indexes.some(({ fields }) => fields.includes(name)));
  return members.sort((a, b) => Number(a.owner.name === "std::Entity") - Number(b.owner.name === "std::Entity"));
}

function pluginSignature(plugin: BoundPlugin, call: OpenCall): Signature {
  const parameters = plugin.parameters.map((parameter) => ({ label: parameterText(parameter) }));
  return {
    label: signatureText(plugin),
    doc: plugin.declaration.doc,
    parameters,
    active: activeParameter(plugin, call),
  };
}

function entitySignature(entity: Entity, isLookup: boolean, { keywords, given }: OpenCall): Signature {
  const keyword = keywords.at(-1);
  const members = argumentsOf(entity, isLookup).filter(
    ({ owner, name }) => owner.name !== "std::Entity" || name === keyword,
  );
  const parameters = members.map((member) => ({
    label: `${member.name}: ${typeName(typeOfMember(member))}`,
    doc: memberDoc(member),
  }));
  const list = parameters.map(({ label }) => label).join(", ");
  return {
    label: shortened(entity.name) + (isLookup ? `[${list}]` : `(${list})`),
    doc: readDocstring(entity.doc).text,
    parameters,
    active: members.findIndex(({ name }) => (keyword === undefined ? !given.has(name) : name === keyword)),
  };
}
