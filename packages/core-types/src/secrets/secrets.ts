import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { lineAt, lineSpan, type SourceFile, type Span } from "../diagnostics/source.js";
import { findAddressSecrets } from "./addresses.js";
import { lineHoldsSecret, secretRanges } from "./source-secrets.js";
import { replaceRanges, type SecretRange } from "./secret-range.js";
import { isDistinctive, isGivenAsValue, spellingsOf, ValueIndex } from "./value-index.js";
import { findYamlSecrets } from "./yaml-secrets.js";

/** What stands in the place of a secret. */
export const MASK = "(masked)";

/** Supplies secret values. It is asked only when something is about to be shown. */
export interface SecretSource {
  values(): Iterable<string>;
  /** The names of resources and of keys. A value such as `postgres` that is part of one is known to all anyway. */
  publicNames?(): Iterable<string>;
}

const KEYWORD = /^\s*(?:true|false|null|yes|off)\s*$/i;

/** A Secret that a program has echoed. It ends at an empty line. */
const ECHOED_SECRET = /^[ \t-]*(?:apiVersion|kind|data|stringData):.*(?:\n[ \t-]*[\w"'].*|\n +\S.*)+/gm;
const ECHOED_MAP = /stringData\\?["']?\s*:\s*(?:\{|map\[)([^\n}]*)/dg;

/**
 * The secrets of one run, and the one place that decides what is hidden. They are marked where they enter, which only
 * appends to a list; all searching waits until there is something to show.
 */
export class Secrets {
  readonly #sources: SecretSource[] = [];
  readonly #values = new Set<string>();
  readonly #publicNames = new Set<string>();
  readonly #isPublic = new Map<string, boolean>();
  readonly #index = new ValueIndex();
  /** Plain words and numbers, which are hidden only where a text gives them as a value. */
  readonly #plainIndex = new ValueIndex();
  readonly #indexed = new Set<string>();
  readonly #files = new Set<SourceFile>();
  #maskedFiles = new Map<SourceFile, SourceFile>();
  #isCurrent = true;

  /** Marks a value as secret. */
  add(value: string): void {
    this.#values.add(value);
    this.#isCurrent = false;
  }

  addSource(source: SecretSource): void {
    this.#sources.push(source);
    this.#isCurrent = false;
  }

  /** Marks the secrets that are written in a file, also if no message points at it. */
  addFile(source: SourceFile): void {
    if (this.#files.has(source)) return;
    this.#files.add(source);
    this.addSource({ values: () => secretRanges(source).flatMap(({ value }) => value ?? []) });
  }

  /** Says that a source has more to tell than when it was last asked. */
  invalidate(): void {
    this.#isCurrent = false;
  }

  /** Takes over all that another run knows, such as the compile of a model within a build. */
  include(other: Secrets): void {
    this.addSource({ values: () => other.#update().#values, publicNames: () => other.#publicNames });
  }

  /** Whether a text holds a secret value, or credentials in an address. */
  occurIn(text: string): boolean {
    return this.#update().#find(text).length > 0 || findAddressSecrets(text).length > 0;
  }

  /** A message, or what a program printed, with each secret replaced. */
  maskText(text: string): string {
    return this.#update().#maskText(text);
  }

  /**
   * The diagnostics without a secret in any part. A line that holds one is not quoted, and is starred out in the span's
   * file too, so the results are plain data that can be logged, or sent to another thread, as they are.
   */
  mask(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    if (diagnostics.length === 0) return [];
    for (const { spans } of diagnostics) for (const { source } of spans) this.addFile(source);
    this.#update();
    return diagnostics.map((diagnostic) => this.#maskDiagnostic(diagnostic));
  }

  #update(): this {
    if (this.#isCurrent) return this;
    this.#isCurrent = true;
    this.#maskedFiles = new Map();
    this.#isPublic.clear();

    for (const source of this.#sources) {
      for (const value of source.values()) this.#values.add(value);
      for (const name of source.publicNames?.() ?? []) this.#publicNames.add(name);
    }
    for (const value of this.#values) {
      if (this.#indexed.has(value) || isStarred(value)) continue;
      this.#indexed.add(value);
      if (isDistinctive(value.trim())) for (const spelling of spellingsOf(value)) this.#index.add(spelling);
      else if (!KEYWORD.test(value)) this.#plainIndex.add(value.trim());
    }
    return this;
  }

  #find(text: string, index = this.#index): SecretRange[] {
    return index.find(text).filter(({ value }) => {
      if (!this.#isPublic.has(value)) {
        const isInName = Array.from(this.#publicNames).some((name) => name.includes(value));
        this.#isPublic.set(value, isInName);
      }
      return !this.#isPublic.get(value);
    });
  }

  #maskText(text: string, nearby?: ValueIndex): string {
    const plain = this.#find(text, this.#plainIndex).filter((range) => isGivenAsValue(text, range));
    const values = [...this.#find(text), ...plain, ...(nearby ? this.#find(text, nearby) : [])];
    return replaceRanges(text, [...values, ...findAddressSecrets(text), ...findEchoedSecrets(text)], () => MASK);
  }

  #maskDiagnostic(diagnostic: Diagnostic): Diagnostic {
    const nearby = valuesOnLinesOf(diagnostic.spans);
    const mask = (text: string): string => this.#maskText(text, nearby);
    const { message, spans, notes, help, resource, field } = diagnostic;
    return {
      ...diagnostic,
      message: mask(message),
      spans: spans.map((span) => ({ ...this.#maskSpan(span), ...(span.label && { label: mask(span.label) }) })),
      ...(notes && { notes: notes.map(mask) }),
      ...(help && { help: mask(help) }),
      ...(resource && { resource: this.#maskText(resource) }),
      ...(field && { field: field.map((step) => (typeof step === "string" ? this.#maskText(step) : step)) }),
    };
  }

  #maskSpan(span: Span): Span {
    const source = this.#maskFile(span.source);
    if (source === span.source) return span;

    const { start, end } = lineSpan(span.source, lineAt(span.source, span.start));
    const isChanged = source.text.slice(start, end) !== span.source.text.slice(start, end);
    return isChanged ? { ...span, source, masked: true } : { ...span, source };
  }

  #maskFile(source: SourceFile): SourceFile {
    if (!this.#maskedFiles.has(source)) {
      const text = replaceRanges(source.text, [...secretRanges(source), ...this.#find(source.text)], starsFor);
      const path = maskAddresses(source.path);
      this.#maskedFiles.set(source, text === source.text && path === source.path ? source : { path, text });
    }
    return this.#maskedFiles.get(source)!;
  }
}

/** A text with the credentials and tokens of its addresses replaced. */
export function maskAddresses(text: string): string {
  return replaceRanges(text, findAddressSecrets(text), () => MASK);
}

/** Keeps every offset, line and column, so a character of two code units becomes a star of two. */
function starsFor(hidden: string): string {
  return hidden.replace(/[^\r\n]/gu, (character) => (character.length === 1 ? "*" : "\u{1F7B6}"));
}

function isStarred(value: string): boolean {
  return /^[\s*\u{1F7B6}]*$/u.test(value);
}

/** A message about a line is likely to repeat what stands there, so those values are hidden however plain they are. */
function valuesOnLinesOf(spans: readonly Span[]): ValueIndex {
  const index = new ValueIndex();
  for (const { source, start } of spans) {
    if (!lineHoldsSecret(source, start)) continue;
    const line = lineSpan(source, lineAt(source, start));
    for (const { start: from, end: to, value } of secretRanges(source)) {
      if (value !== undefined && from < line.end && to > line.start && !isStarred(value)) index.add(value);
    }
  }
  return index;
}

/** The values of Secrets that a text spells out, such as those that helm has rendered and no build has seen yet. */
function findEchoedSecrets(text: string): SecretRange[] {
  const inMaps = Array.from(text.matchAll(ECHOED_MAP), ({ indices }) => ({
    start: indices![1]![0],
    end: indices![1]![1],
  }));
  const inYaml = Array.from(text.matchAll(ECHOED_SECRET)).flatMap(({ 0: yaml, index }) =>
    findYamlSecrets(yaml).map(({ start, end }) => ({ start: index + start, end: index + end })),
  );
  return [...inMaps, ...inYaml];
}

/** The key under which a compile shares its secrets with its plugins. */
export const SHARED_SECRETS = Symbol.for("cfg.shared-secrets");

const SECRETS = Symbol.for("cfg.secrets");

/** The secrets of a build's session, or of the result of a build or a compile. */
export function secretsOf(owner: object): Secrets {
  return (owner as { [SECRETS]?: Secrets })[SECRETS] ?? secretsOf(withSecrets(owner, new Secrets()));
}

/** Ties secrets to an object, invisibly to `Object.keys`, to equality and to a copy for another thread. */
export function withSecrets<Owner extends object>(owner: Owner, secrets: Secrets): Owner {
  return Object.defineProperty(owner, SECRETS, { value: secrets });
}
