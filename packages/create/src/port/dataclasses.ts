import { AnnotationReader } from "./annotations.js";
import { typeCode } from "./port-types.js";
import { namespaceOf, type Porting } from "./porting.js";
import type { PythonClass } from "./python/parse-file.js";
import { objectCode, propertyKey, quote, quotedComment } from "./typescript.js";

/** Whether a class is a dataclass that pairs with an entity. Any other class is private to the plugins. */
export function isPairedDataclass({ python, model }: Porting, declared: PythonClass): boolean {
  const entity = model.entities.get(`${namespaceOf(declared.file)}::${declared.name}`);
  return entity?.isA("std::Dataclass") === true && python.decorators(declared, "dataclass").length > 0;
}

/** Writes a dataclass, with the fields that it inherits. */
export function portDataclass(porting: Porting, declared: PythonClass): void {
  const file = porting.fileFor(namespaceOf(declared.file));
  const types = new AnnotationReader(porting, declared);
  const fields = new Map<string, string>();

  for (const ancestor of porting.python.ancestry(declared).toReversed()) {
    if (ancestor.kind === "external") {
      if (ancestor.path[0] === "inmanta_plugins")
        porting.review(declared, `the fields of ${ancestor.path.join(".")} are missing`);
      continue;
    }
    for (const member of ancestor.members) {
      if (
        member.kind !== "variable" ||
        member.annotation === undefined ||
        /\bClassVar\b/.test(member.annotation.text)
      ) {
        porting.review(declared, `the member ${member.name} is left out`);
        continue;
      }
      fields.set(member.name, typeCode(types.read(member.annotation, member.file), file));
      if (member.value !== undefined) {
        porting.review(
          declared,
          `the default ${member.name}=${member.value.text} is left out; pass every field to new`,
        );
      }
    }
  }

  const properties = objectCode(Array.from(fields, ([name, type]) => `${propertyKey(name)}: ${type}`));
  const base = `${file.use("dataclass")}(${quote(declared.name)}, ${properties})`;
  const comment = declared.doc === undefined ? "" : `${quotedComment(declared.doc)}\n`;
  file.add(`${comment}export class ${file.exportName(declared.name)} extends ${base} {}`);
}
