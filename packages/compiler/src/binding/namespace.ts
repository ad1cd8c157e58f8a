import { didYouMean, labelled } from "@cfg/core-types";
import { DECLARES } from "@cfg/plugin-sdk/internal";
import type { CompilerCode } from "../codes.js";
import type { LoadedNamespace } from "../modules/load-project.js";
import type { Report } from "../report.js";
import { spellingHelp, TYPE_SPELLINGS } from "../syntax/spellings.js";
import { type ImportDefinition, type Name, nameText } from "../syntax/tree.js";
import type { BindingObserver } from "./observer.js";
import type { BoundPlugin, Entity, Implementation, Typedef } from "./schema.js";
import { Scope } from "./scope.js";

export interface Definitions {
  entity: Entity;
  typedef: Typedef;
  plugin: BoundPlugin;
  implementation: Implementation;
}

/** A suggestion compares with every name, so a model with thousands of errors gets only the first ones. */
const MOST_SUGGESTIONS = 100;

const UNKNOWN_CODES: Readonly<Record<keyof Definitions, CompilerCode>> = {
  entity: "unknown-type",
  typedef: "unknown-type",
  plugin: "unknown-plugin",
  implementation: "unknown-implementation",
};

/** One file's definitions, and the names by which it reaches those of others. */
export class Namespace {
  readonly name: string;
  readonly scope: Scope = new Scope(this, undefined, undefined);
  readonly defined: { readonly [Kind in keyof Definitions]: Map<string, Definitions[Kind]> } = {
    entity: new Map(),
    typedef: new Map(),
    plugin: new Map(),
    implementation: new Map(),
  };
  /** Undefined stands for an import that failed. */
  readonly visible = new Map<string, Namespace | undefined>();
  /** Itself, and then the namespaces that it is part of. */
  readonly lineage: Namespace[] = [];

  constructor(
    readonly loaded: LoadedNamespace,
    private readonly all: ReadonlyMap<string, Namespace>,
    private readonly report: Report,
    readonly observer?: BindingObserver,
  ) {
    this.name = loaded.name;
  }

  /** Works out what the file sees. Every namespace must exist by then. */
  link(): void {
    const parts = this.name.split("::");
    for (; parts.length > 0; parts.pop()) this.lineage.push(this.all.get(parts.join("::"))!);
    this.visible.set("std", this.all.get("std")).set(this.name, this);
    const imported = new Map<string, ImportDefinition>();
    for (const each of this.loaded.file.imports) {
      const name = each.alias ?? each.namespace;
      const earlier = imported.get(name);
      if (earlier !== undefined) {
        this.report.error("duplicate-name", `\`${name}\` is imported twice`, [
          each.span,
          labelled(earlier.span, "first here"),
        ]);
      }
      imported.set(name, each);
      this.visible.set(name, this.all.get(each.namespace));
    }
  }

  /** The namespace that qualifies a name. Reports one that the file cannot see. */
  qualifierOf(name: Name & { readonly namespace: string }): Namespace | undefined {
    const { namespace, span } = name;
    if (this.visible.has(namespace)) return this.visible.get(namespace);
    const alias = this.loaded.file.imports.find((each) => each.namespace === namespace)?.alias;
    const guess = this.all.has(namespace) ? undefined : didYouMean(namespace, this.visible.keys());
    const help = alias === undefined ? (guess ?? `add \`import ${namespace}\``) : `it is imported as \`${alias}\``;
    this.report.unknown(namespace, "unknown-namespace", `the namespace \`${namespace}\` is not imported here`, [span], {
      help: namespace === "__config__" ? "a module cannot see the names of main.cf" : help,
    });
    return undefined;
  }

  /** An unqualified name, in this namespace and then in its ancestors. */
  findUnqualified<Kind extends keyof Definitions>(kind: Kind, name: string): Definitions[Kind] | undefined {
    return this.lineage.find(({ defined }) => defined[kind].has(name))?.defined[kind].get(name);
  }

  /** A name in a plugin's declaration, which may be of any namespace that the model loads. */
  findForPlugin<Kind extends keyof Definitions>(kind: Kind, name: string): Definitions[Kind] | undefined {
    const cut = name.lastIndexOf("::");
    if (cut < 0) return this.findUnqualified(kind, name);
    const qualifier = name.slice(0, cut);
    return (this.visible.get(qualifier) ?? this.all.get(qualifier))?.defined[kind].get(name.slice(cut + "::".length));
  }

  /** The definition that a name in this file means. Reports a name that means nothing. */
  resolve<Kind extends keyof Definitions>(
    kind: Kind,
    name: Name,
    builtins: readonly string[] = [],
  ): Definitions[Kind] | undefined {
    const { namespace, text } = name;
    const homes = namespace === undefined ? this.lineage : [this.qualifierOf({ ...name, namespace })];
    for (const home of homes) {
      if (home === undefined) return undefined;
      const found = home.defined[kind].get(text);
      if (found === undefined) continue;
      this.observer?.name(name, found);
      return found;
    }
    if (kind === "plugin" && homes.some((home) => home?.loaded.exports === undefined)) return undefined;
    const what = kind === "typedef" ? "type" : kind;
    this.report.unknown(text, UNKNOWN_CODES[kind], `there is no ${what} \`${nameText(name)}\``, [name.span], {
      help:
        this.report.diagnostics.length < MOST_SUGGESTIONS
          ? this.suggest(kind, name, homes as Namespace[], builtins)
          : undefined,
    });
    return undefined;
  }

  private exportsFunction(name: string): boolean {
    return Object.entries(this.loaded.exports ?? {}).some(
      ([key, value]) => key === name && typeof value === "function" && !(DECLARES in value),
    );
  }

  private suggest(
    kind: keyof Definitions,
    name: Name,
    homes: readonly Namespace[],
    builtins: readonly string[],
  ): string | undefined {
    const isBuiltin = name.namespace === undefined && builtins.includes(TYPE_SPELLINGS.get(name.text) ?? "");
    if (isBuiltin) return spellingHelp(TYPE_SPELLINGS, name.text);
    if (kind === "plugin" && homes.some((home) => home.exportsFunction(name.text))) {
      return `\`${name.text}\` is exported as a plain function; declare it with \`plugin({ params, returns }, handler)\``;
    }
    const python = kind === "plugin" ? homes.find(({ loaded }) => loaded.hasOnlyPython) : undefined;
    if (python !== undefined) {
      return `the plugins of \`${python.name}\` are written in Python, which cfg does not run; port them to TypeScript`;
    }
    const elsewhere = [...this.all.values()].find(({ defined }) => defined[kind].has(name.text));
    if (elsewhere !== undefined) return `did you mean \`${elsewhere.name}::${name.text}\`?`;
    if (kind === "plugin" && name.namespace === undefined && this.scope.variables.has(name.text)) {
      return `\`${name.text}\` is a variable; a name before \`(\` is a call, even across lines`;
    }
    const candidates = homes.flatMap(({ defined }) => [...defined[kind].keys()]);
    return didYouMean(name.text, name.namespace === undefined ? [...builtins, ...candidates] : candidates);
  }
}
