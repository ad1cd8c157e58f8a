// Every export of these files is a plugin or a resource definition of `std`, under the name that models use.
export * from "./addresses.js";
export * from "./agent-config.js";
export * from "./collections.js";
export * from "./files.js";
export * from "./instances.js";
export * from "./references.js";
export * from "./server.js";
export * from "./environment.js";
export * from "./template.js";
export * from "./text.js";
export * from "./values.js";
