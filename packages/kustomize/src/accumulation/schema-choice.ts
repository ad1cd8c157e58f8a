import type { SourceFile } from "@cfg/core-types";
import { errorAt, type Session } from "@cfg/plugin-sdk/advanced";
import { BUILTIN_SCHEMA_VERSION, builtinSchema, hasBuiltinScope, readOpenApi, spanOf } from "@cfg/resources";
import type { Origin, ReadOptions, Resource, Schema, Warning } from "@cfg/resources";

const NO_TYPES: Schema = { typeOf: () => undefined, isClusterScoped: () => false };

/**
 * Settles which types a build merges by: those of the first `openapi` field that it meets, or else the builtin ones.
 * The outcome depends on whether kustomize would have needed its types by then. The build marks those moments
 * explicitly, through `noteResources` and `Session.beforeMerge`, so that reading `session.schema` changes nothing.
 */
export class SchemaChoice {
  readonly #session: Session;
  #chosen = false;
  /** kustomize loads its own types when it first needs them, and never unloads them. */
  #builtinTypesLoaded = false;
  #custom: CustomSchema | undefined;

  constructor(session: Session) {
    this.#session = session;
    session.beforeMerge = (): void => {
      this.#needTypes();
    };
  }

  /** Call this when resources join a build. kustomize looks up the scope of each kind that it does not know. */
  noteResources(resources: Iterable<Resource>): void {
    for (const { apiVersion, node } of resources) {
      if (!hasBuiltinScope(apiVersion, node.getText("kind") ?? "")) this.#needTypes();
    }
  }

  /** Takes note of an `openapi` field, and says whether it changed the schema. */
  offer(file: SourceFile | undefined, version: string | undefined, origin: Origin): boolean {
    if (this.#chosen || (file === undefined && !version)) return false;
    this.#chosen = true;
    if (file === undefined) {
      if (version === BUILTIN_SCHEMA_VERSION) return false;
      const help = `use ${BUILTIN_SCHEMA_VERSION}, or give the \`path\` of a schema`;
      throw errorAt(origin, "invalid-kustomization", `the openapi version ${version!} is not built in`, { help });
    }
    if (version !== undefined)
      throw errorAt(origin, "invalid-kustomization", "`openapi` takes a `path` or a `version`, not both");

    this.#custom = new CustomSchema(file, this.#session.readOptions, this.#builtinTypesLoaded);
    this.#session.schema = this.#custom;
    if (this.#builtinTypesLoaded) this.#warnOfBuiltinTypes(file, origin);
    return true;
  }

  #needTypes(): void {
    this.#builtinTypesLoaded = true;
    this.#custom?.reportFaults();
  }

  #warnOfBuiltinTypes(file: SourceFile, origin: Origin): void {
    const session = this.#session;
    const own = new CustomSchema(file, session.readOptions, false);
    session.beforeMerge = ({ apiVersion, kind }): void => {
      this.#needTypes();
      if (session.schema.typeOf(apiVersion, kind) === undefined || own.typeOf(apiVersion, kind) !== undefined) return;
      session.warn({
        code: "openapi-depends-on-order",
        message: `patches still merge a ${kind} by the builtin types, only because other resources came before this \`openapi\``,
        span: spanOf(origin),
        help: "put `openapi` in the top kustomization, with a file that has every type that is patched",
      });
    };
  }
}

/** The types of an `openapi` file. As in kustomize, a fault in the file counts only if the build needs a type. */
class CustomSchema implements Schema {
  #schema: Schema | undefined;
  #failure: { readonly thrown: unknown } | undefined;
  readonly #warnings: Warning[] = [];

  constructor(
    private readonly file: SourceFile,
    private readonly options: ReadOptions,
    private readonly keepBuiltinTypes: boolean,
  ) {}

  typeOf(apiVersion: string, kind: string): ReturnType<Schema["typeOf"]> {
    return this.#read().typeOf(apiVersion, kind);
  }

  isClusterScoped(apiVersion: string, kind: string): boolean {
    return (hasBuiltinScope(apiVersion, kind) ? builtinSchema : this.#read()).isClusterScoped(apiVersion, kind);
  }

  reportFaults(): void {
    this.#read();
    for (const warning of this.#warnings.splice(0)) this.options.warn?.(warning);
    if (this.#failure !== undefined) throw this.#failure.thrown;
  }

  #read(): Schema {
    if (this.#schema !== undefined) return this.#schema;
    const { file, options, keepBuiltinTypes } = this;
    const warn = (warning: Warning): void => void this.#warnings.push(warning);
    try {
      this.#schema = readOpenApi(file, { ...options, warn, keepBuiltinTypes });
    } catch (thrown) {
      this.#failure = { thrown };
      this.#schema = NO_TYPES;
    }
    return this.#schema;
  }
}
