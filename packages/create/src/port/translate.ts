import { isPairedDataclass, portDataclass } from "./dataclasses.js";
import { portHook, portPlugin } from "./plugins.js";
import { placeOf, type Porting } from "./porting.js";
import type { Definition, PythonClass, PythonFile, PythonFunction } from "./python/parse-file.js";
import { portResource } from "./resources.js";

/** Writes what the files declare into `porting.files`, and lists everything else in them. */
export function translate(porting: Porting, files: readonly PythonFile[]): void {
  for (const definition of files.flatMap(({ definitions }) => definitions)) {
    if (definition.kind === "variable") continue;
    const isDone = definition.kind === "class" ? portClass(porting, definition) : portFunction(porting, definition);
    if (isDone) porting.carriedOver.add(definition);
  }
  for (const file of files) listRemainder(porting, file);
}

function portFunction(porting: Porting, definition: PythonFunction): boolean {
  const decorators = (name: string): ReturnType<Porting["python"]["decorators"]> =>
    porting.python.decorators(definition, name);
  const [plugin] = decorators("plugin");

  if (plugin !== undefined && isRedefined(porting, definition)) {
    porting.review(definition, "it is defined again further down, and only that definition is written");
  } else if (plugin !== undefined) portPlugin(porting, definition, plugin);
  else if (decorators("dependency_manager").length > 0) portHook(porting, definition, "dependencyManager");
  else if (decorators("finalizer").length > 0) portHook(porting, definition, "finalizer");
  else return false;
  return true;
}

/** As by the branches of an `if` or a `try`. */
function isRedefined({ python }: Porting, definition: PythonFunction): boolean {
  const pluginName = (each: PythonFunction): string | undefined => {
    const [decorator] = python.decorators(each, "plugin");
    return decorator && (python.text(each.file, decorator.positional[0]) ?? each.name);
  };
  return definition.file.definitions.some(
    (other) =>
      other.kind === "function" && other.line > definition.line && pluginName(other) === pluginName(definition),
  );
}

function portClass(porting: Porting, definition: PythonClass): boolean {
  const { python, tasks } = porting;
  const resources = python.decorators(definition, "resource");
  for (const decorator of resources) portResource(porting, definition, decorator);

  const deployed = [...python.decorators(definition, "provider"), ...python.decorators(definition, "reference")];
  for (const { positional, keywords } of deployed) {
    const type = python.text(definition.file, keywords.get("resource_type") ?? positional[0] ?? keywords.get("name"));
    tasks.add("handler", `${placeOf(definition)}: ${definition.name}${type === undefined ? "" : `, for ${type}`}`);
  }

  const isDataclass = isPairedDataclass(porting, definition);
  if (isDataclass) portDataclass(porting, definition);
  return resources.length > 0 || deployed.length > 0 || isDataclass;
}

function listRemainder({ tasks, carriedOver }: Porting, file: PythonFile): void {
  const { path, definitions, otherStatements, unreadDecorators, faultyLine } = file;
  if (faultyLine !== undefined) {
    tasks.add(
      "review",
      `${path}:${String(faultyLine)}: this could not be parsed; check what the file declares from here on`,
    );
  }

  for (const { name, line } of unreadDecorators) {
    tasks.add("review", `${path}:${String(line)}: what this call of ${name} declares is left out; write it by hand`);
  }

  const others = new Set(definitions.filter((each) => !carriedOver.has(each)).map(nameWithDecorators));
  if (others.size > 0) tasks.add("helper", `${path}: ${[...others].join(", ")}`);
  for (const line of otherStatements) tasks.add("helper", `${path}:${String(line)}: a statement that runs on import`);
}

/** A decorator of the module's own may be what makes a function a plugin. */
function nameWithDecorators(definition: Definition): string {
  const decorators = definition.kind === "variable" ? [] : definition.decorators;
  return [...decorators.map(({ path }) => `@${path.join(".")}`), definition.name].join(" ");
}
