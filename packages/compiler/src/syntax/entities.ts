import { isList, type Value } from "@cfg/core-types";
import { ModelError } from "../report.js";
import type { Cursor } from "./cursor.js";
import { parseDict, parseExpression } from "./expressions.js";
import { parseLiteral } from "./literals.js";
import { refuseForeignConstant, spellingHelp, TYPE_SPELLINGS } from "./spellings.js";
import type {
  AttributeDefinition,
  EndDefinition,
  EntityDefinition,
  Expression,
  Name,
  RelationDefinition,
  Word,
} from "./tree.js";

/** A documentation string, if one stands here. */
export function parseDoc(cursor: Cursor): string | undefined {
  return cursor.at("long string") ? cursor.text(cursor.next()).slice(3, -3) : undefined;
}

export function parseEntityName(cursor: Cursor): Name {
  return cursor.name("entity name", "an entity's name, which starts with a capital");
}

export function parseEntity(cursor: Cursor): EntityDefinition {
  const opener = cursor.next();
  const name = cursor.declaredWord("entity name", "an entity's name, which starts with a capital");
  const parents = cursor.accept("extends") ? cursor.commaSeparated(() => parseEntityName(cursor)) : [];
  cursor.expect(":");
  const doc = parseDoc(cursor);
  const attributes: AttributeDefinition[] = [];
  // An indented line is meant as an attribute, whatever it starts with.
  while (cursor.at("name") || cursor.at("dict") || (cursor.token.indent > opener.indent && !cursor.at("end"))) {
    if (cursor.at("end of file")) break;
    cursor.recovering(() => attributes.push(parseAttribute(cursor)));
  }
  cursor.close("end", opener, "an attribute or `end`");
  return { name, parents, attributes, doc };
}

function parseAttribute(cursor: Cursor): AttributeDefinition {
  const first = cursor.token;
  if (cursor.at("entity name", cursor.qualifierLength())) {
    const { text, span } = parseEntityName(cursor);
    const help = spellingHelp(TYPE_SPELLINGS, text);
    if (help !== undefined) throw new ModelError("syntax", `there is no type \`${text}\``, [span], { help });
    throw new ModelError(
      "syntax",
      `an attribute's type starts with a lower-case letter, and \`${text}\` does not`,
      [span],
      {
        help: `if it is an entity, declare a relation after this one instead: \`Owner.name [1] -- ${text}\``,
      },
    );
  }
  const isDict = cursor.accept("dict");
  const type = isDict
    ? { namespace: undefined, text: "dict", span: cursor.spanOf(first) }
    : cursor.name("name", "a type");
  const hasBrackets = !isDict && cursor.accept("[");
  if (hasBrackets) cursor.expect("]");
  const isNullable = cursor.accept("?");
  const name = cursor.declaredWord("name", "an attribute's name, which starts with a lower-case letter");
  const hasDefault = cursor.accept("=");
  const defaultStart = cursor.token;
  const fallback = hasDefault ? (isDict ? parseDictDefault : parseDefault)(cursor) : undefined;
  const fallbackSpan = fallback === undefined ? undefined : cursor.spanFrom(defaultStart);
  return { name, type, isList: hasBrackets, isNullable, fallback, fallbackSpan, span: cursor.spanFrom(first) };
}

function currentWord(cursor: Cursor): Word {
  return { text: cursor.text(cursor.token), span: cursor.spanOf(cursor.token) };
}

function parseDictDefault(cursor: Cursor): Value {
  refuseForeignConstant(currentWord(cursor));
  return cursor.accept("null") ? null : constantOf(parseDict(cursor));
}

function parseDefault(cursor: Cursor): Value | undefined {
  const literal = (): Value => {
    const found = parseLiteral(cursor);
    if (found !== undefined) return constantOf(found);
    refuseForeignConstant(currentWord(cursor));
    throw cursor.unexpected("a constant", "compute the value in an implementation instead");
  };
  if (cursor.accept("undef")) return undefined;
  return cursor.at("[") ? cursor.listUntil("]", cursor.next(), literal) : literal();
}

function constantOf(expression: Expression): Value {
  switch (expression.kind) {
    case "literal":
      return expression.value;
    case "list":
      return expression.items.map(constantOf).flatMap((item) => (isList(item) ? item : [item]));
    case "dict":
      return new Map(expression.entries.map(([key, value]) => [key, constantOf(value)]));
    default:
      throw new ModelError("syntax", "a default must be a constant", [expression.span], {
        help: "compute the value in an implementation instead",
      });
  }
}

export function parseRelation(cursor: Cursor): RelationDefinition {
  const left = parseEntityName(cursor);
  cursor.expect(".");
  const leftEnd = parseEnd(cursor);
  const hasArrow = cursor.accept("--") || cursor.accept("->") || cursor.accept("<-");
  if (!hasArrow && cursor.at("-")) throw cursor.unexpected("`--`");
  const annotations = hasArrow ? [] : cursor.commaSeparated(() => parseExpression(cursor));
  const right = parseEntityName(cursor);
  const rightEnd = cursor.accept(".") ? parseEnd(cursor) : undefined;
  return { left, leftEnd, right, rightEnd, annotations, doc: parseDoc(cursor) };
}

function parseEnd(cursor: Cursor): EndDefinition {
  const name = cursor.declaredWord("name", "the name of a relation's end");
  const bound = (): number => Number(cursor.text(cursor.expect("int", "a number")));
  const opener = cursor.expect("[", "a multiplicity, such as `[1]` or `[0:]`");
  const hasLower = !cursor.at(":");
  const lower = hasLower ? bound() : 0;
  let upper = lower;
  if (cursor.accept(":")) upper = hasLower && cursor.at("]") ? Infinity : bound();
  cursor.close("]", opener);
  return { name, lower, upper };
}
