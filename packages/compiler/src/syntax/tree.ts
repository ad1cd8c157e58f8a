import type { Pattern, SourceFile, Span, Value } from "@cfg/core-types";

/** A plain name. */
export interface Word {
  readonly text: string;
  readonly span: Span;
}

/** A name that may be qualified. For `a::b::c`, `namespace` is `a::b` and `text` is `c`. */
export interface Name extends Word {
  readonly namespace: string | undefined;
}

export type ArithmeticOperator = "+" | "-" | "*" | "/" | "%" | "**";
export type ComparisonOperator = "<" | "<=" | ">" | ">=";
export type BinaryOperator = ArithmeticOperator | ComparisonOperator | "==" | "!=" | "in" | "not in";

/** An argument: `value`, `name=value` or `**value`. */
export interface Argument {
  readonly name: Word | undefined;
  readonly spread: boolean;
  readonly value: Expression;
}

/** A substitution in a string: `{{ value }}` or `{value!conversion:format}`. */
export interface Substitution<Node> {
  readonly value: Node;
  readonly conversion: string | undefined;
  readonly format: readonly (string | Substitution<Node>)[];
}

export type Expression = { readonly span: Span } & (
  | { readonly kind: "literal"; readonly value: Value }
  | { readonly kind: "text"; readonly parts: readonly (string | Substitution<Expression>)[] }
  | { readonly kind: "regex"; readonly pattern: Pattern }
  | { readonly kind: "variable"; readonly name: Name }
  | { readonly kind: "field"; readonly of: Expression; readonly name: Word }
  | { readonly kind: "key"; readonly of: Expression; readonly key: Expression }
  | { readonly kind: "defined"; readonly operand: Expression }
  | { readonly kind: "list"; readonly items: readonly Expression[] }
  | {
      readonly kind: "dict";
      readonly entries: readonly (readonly [string, Expression])[];
      readonly keySpans: ReadonlyMap<string, Span>;
    }
  | {
      readonly kind: "comprehension";
      readonly value: Expression;
      readonly variable: Word;
      readonly source: Expression;
      readonly guard: Expression | undefined;
    }
  | { readonly kind: "not"; readonly operand: Expression }
  | { readonly kind: "and" | "or"; readonly left: Expression; readonly right: Expression }
  | {
      readonly kind: "binary";
      readonly operator: BinaryOperator;
      readonly left: Expression;
      readonly right: Expression;
    }
  | {
      readonly kind: "choice";
      readonly condition: Expression;
      readonly then: Expression;
      readonly otherwise: Expression;
    }
  | { readonly kind: "call"; readonly name: Name; readonly args: readonly Argument[] }
  | { readonly kind: "construct"; readonly name: Name; readonly args: readonly Argument[] }
  | { readonly kind: "lookup"; readonly name: Name; readonly args: readonly Argument[] }
  | { readonly kind: "select"; readonly of: Expression; readonly name: Word; readonly args: readonly Argument[] }
);

/** The expressions of some kinds. */
export type ExpressionOf<Kind extends Expression["kind"]> = Expression & { readonly kind: Kind };

export type Statement = { readonly span: Span } & (
  | {
      readonly kind: "assign";
      readonly target: ExpressionOf<"variable" | "field">;
      readonly adds: boolean;
      readonly value: Expression;
    }
  | { readonly kind: "for"; readonly variable: Word; readonly source: Expression; readonly body: readonly Statement[] }
  /** A final `else` is a branch without a condition. */
  | {
      readonly kind: "if";
      readonly branches: readonly { readonly condition: Expression | undefined; readonly body: readonly Statement[] }[];
    }
  | { readonly kind: "evaluate"; readonly value: Expression }
);

export interface ImportDefinition {
  readonly namespace: string;
  readonly alias: string | undefined;
  readonly span: Span;
}

export interface TypedefDefinition {
  readonly name: Word;
  readonly base: Name;
  readonly constraint: Expression;
  readonly doc: string | undefined;
}

export interface AttributeDefinition {
  readonly name: Word;
  readonly type: Name;
  readonly isList: boolean;
  readonly isNullable: boolean;
  /** Undefined without a default, and for `undef`. */
  readonly fallback: Value | undefined;
  readonly fallbackSpan: Span | undefined;
  readonly span: Span;
}

export interface EntityDefinition {
  readonly name: Word;
  readonly parents: readonly Name[];
  readonly attributes: readonly AttributeDefinition[];
  readonly doc: string | undefined;
}

export interface EndDefinition {
  readonly name: Word;
  readonly lower: number;
  /** Infinity if it is unbounded. */
  readonly upper: number;
}

export interface RelationDefinition {
  readonly left: Name;
  readonly leftEnd: EndDefinition;
  readonly right: Name;
  readonly rightEnd: EndDefinition | undefined;
  readonly annotations: readonly Expression[];
  readonly doc: string | undefined;
}

export interface IndexDefinition {
  readonly entity: Name;
  readonly fields: readonly Word[];
  readonly span: Span;
}

export interface ImplementationDefinition {
  readonly name: Word;
  readonly entity: Name;
  readonly body: readonly Statement[];
}

export interface ImplementDefinition {
  readonly entity: Name;
  readonly implementations: readonly Name[];
  readonly inherits: boolean;
  readonly condition: Expression | undefined;
  readonly span: Span;
}

/** A parsed `.cf` file. */
export interface ModelFile {
  readonly source: SourceFile;
  readonly imports: ImportDefinition[];
  readonly typedefs: TypedefDefinition[];
  readonly entities: EntityDefinition[];
  readonly relations: RelationDefinition[];
  readonly indexes: IndexDefinition[];
  readonly implementations: ImplementationDefinition[];
  readonly implements: ImplementDefinition[];
  readonly statements: Statement[];
}

/** A name as it is written. */
export function nameText({ namespace, text }: Name): string {
  return namespace === undefined ? text : `${namespace}::${text}`;
}
