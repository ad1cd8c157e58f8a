export { LONGEST_TRAIL, TemplateError } from "./errors.js";
export type { Absence, TemplateHost } from "./host.js";
export { Templates } from "./templates.js";
