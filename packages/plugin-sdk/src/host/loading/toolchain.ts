// The parts of the loader that a cached plugin does not need. They are loaded with `import()`.
export { link } from "./link.js";
export { Resolver } from "./resolver.js";
export { toCommonJs } from "./transform.js";
