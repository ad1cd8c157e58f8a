// What cfg's own packages share. This entry promises nothing: any release may change or remove any of it.
export { readYaml11Documents } from "./yaml/read-yaml11.js";
export { hiddenScalars, maskedTree } from "./collection/secret-fields.js";
export { memoByKey } from "./yaml/memo.js";
export { scalarToPlain } from "./yaml/plain-values.js";
export { resolvedEntries } from "./yaml/resolve.js";
export { WRITTEN_AS } from "./yaml/node.js";
export type { InternalReadOptions } from "./yaml/documents.js";
