import type { Session } from "@cfg/plugin-sdk/advanced";
import { Resources } from "@cfg/resources";
import { mergeSections, type Sections } from "../field-specs/sections.js";
import { Vars } from "../references/vars.js";

/** What a kustomization and everything that it lists have given so far. */
export class Accumulator {
  readonly resources: Resources;
  readonly vars = new Vars();
  #sections: Sections | undefined;

  constructor(session: Session) {
    this.resources = new Resources([], session);
  }

  /** The field specs. They are absent until a kustomization's own have been added. */
  get sections(): Sections {
    return this.#sections!;
  }

  addSections(sections: Sections): void {
    this.#sections = mergeSections(this.#sections, sections);
  }

  /** Takes over all that a base has. */
  addBase(base: Accumulator): void {
    for (const resource of base.resources) this.resources.add(resource);
    this.addSections(base.sections);
    this.vars.addAll(base.vars);
  }
}
