import type { Absence, TemplateHost, TemplateLoader } from "./host.js";
import type { TemplateLimits } from "./limits.js";
import { runPage } from "./rendering/composition.js";
import { Rendering } from "./rendering/rendering.js";
import { Page, type Template } from "./rendering/scope.js";
import { compileTemplate } from "./rendering/statements.js";
import { parseTemplate } from "./syntax/statements.js";

/** Renders Jinja templates. Each is loaded and compiled once, when it is first needed. */
export class Templates {
  private readonly compiled = new Map<string, Template | Absence>();

  constructor(
    private readonly load: TemplateLoader,
    private readonly limits: TemplateLimits,
  ) {}

  /**
   * The rendered text, or why there is no such template. A fault in a template is thrown as a `TemplateError`. After the
   * host has thrown to wait for a value, another call goes on from there.
   */
  render(name: string, host: TemplateHost): string | Absence {
    const template = this.find(name);
    if ("reason" in template) return template;

    const page = host.progress(() => new Page(template, new Rendering(host, this.limits, this.find), true));
    page.rendering.restart(host);
    const text = runPage(page);
    page.rendering.journal.clear();
    return text;
  }

  private readonly find = (name: string): Template | Absence => {
    let template = this.compiled.get(name);
    if (template === undefined) {
      const source = this.load(name);
      template = "reason" in source ? source : compileTemplate(name, source, parseTemplate(source, this.limits));
      this.compiled.set(name, template);
    }
    return template;
  };
}
