export { BUILTIN_SCHEMA_VERSION, builtinSchema, hasBuiltinScope } from "./builtin.js";
export { readOpenApi } from "./open-api.js";
export type { FieldType, Schema } from "./schema.js";
